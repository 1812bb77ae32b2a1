#include "step/tips.hpp"

#include <collide/pair.hpp>

#include "pair/separation.hpp"
#include "shapes/ring.hpp"
#include "step/facing.hpp"
#include "step/kinematics.hpp"
#include "step/parts.hpp"

namespace collide::detail::stepping {
namespace {

// The tip of a segment counts as a point, for which a graze is a hit.
std::optional<Collision> with_needle_tips(std::optional<Collision> hit, const Entity& a,
                                          const Entity& b, double interval) {
    const Fields& needle = a.fields();
    const Fields& other = b.fields();
    if (needle.spin != 0 || (hit && hit->depth > 0) || Ring(needle).count() != 2) {
        return hit;
    }
    const Ring ring(needle);
    const double near = 4 * tolerance(needle, other);
    const Xy along = unit(ring.edge(0));
    const Xy way = (needle.velocity - other.velocity) * interval;
    const Xy bend = (needle.acceleration - other.acceleration) * interval * interval;
    const bool lengthwise = std::abs(cross(along, way)) + std::abs(cross(along, bend)) <=
                            near + 0x1p-20 * (largest(way) + largest(bend));
    for (const Xy tip : {ring.vertex(0), ring.vertex(1)}) {
        const bool leads = hit ? largest(carried(needle, tip, hit->time) - xy(hit->point)) <= near
                               : lengthwise || largest(ring.edge(0)) <= near;
        if (leads) {
            // A point that starts exactly on a line would not hit it, so start a hair short.
            const Xy inwards = tip == ring.vertex(0) ? along : -along;
            const Entity point(Fields{.position = hit ? tip : tip + inwards * (near / 8),
                                      .velocity = needle.velocity,
                                      .curved = needle.curved,
                                      .acceleration = needle.acceleration,
                                      .outline = nullptr});
            const double overtime = largest(way) > near ? near / 8 / largest(way) : 0;
            std::optional<Collision> first = dynamic_collision(
                point, b, hit ? hit->time * (1 + 0x1p-40) : interval * (1 + overtime));
            if (first) {
                first->time = std::min(first->time, interval);
            }
            const auto clears = [&](const Collision& at) {
                return is_compound(other) || facing(advanced(needle, at.time),
                                                    advanced(other, at.time), xy(at.normal), near)
                                                     .gap >= -near;
            };
            hit = first && first->depth == 0 && clears(*first) ? first : hit;
        }
    }
    return hit;
}

// A sweep lets a point that starts on a corner go along an edge. That may be the way into a joint,
// so this is the hit that a point or a tip would have had if it had come from just short of there.
std::optional<Collision> hit_at_corner(const Fields& thin, const Entity& b) {
    const Fields& other = b.fields();
    const double near = tolerance(thin, other);
    const Xy velocity = thin.velocity - other.velocity;
    const Xy pull = thin.acceleration - other.acceleration;
    const Xy way = dot(velocity, velocity) < near * largest(pull) ? pull : velocity;
    if (way == zero) {
        return std::nullopt;
    }
    const Ring ring(thin);
    const Xy hair = unit(way / largest(way)) * (16 * near);
    for (std::size_t i = 0; i < ring.count(); ++i) {
        // A point on a corner may be leaving it, but a segment shows where its tip has come from.
        const Xy shaft = ring.vertex(i) - ring.vertex(ring.next(i));
        const bool leads = std::abs(cross(shaft, hair)) < 0x1p-20 * dot(shaft, hair);
        Fields tip;
        tip.position = leads ? ring.vertex(i) : ring.vertex(i) + hair;
        if (!meet(bounds_of(tip).grown(near), loose_bounds(other)) ||
            gap_between(tip, other).distance > near) {
            continue;
        }
        tip.position = ring.vertex(i) - hair;
        tip.velocity = hair;
        std::optional<Collision> hit =
            dynamic_collision(Entity(tip), Entity(without_motion(other)), 1.25);
        if (hit && hit->depth == 0 && dot(xy(hit->normal), hair) < -near &&
            (is_compound(other) || facing(thin, other, xy(hit->normal), near).gap >= -4 * near)) {
            hit->time = 0;
            return hit;
        }
    }
    return std::nullopt;
}

}  // namespace

bool is_bare(const Fields& shape) { return shape.radius == 0 && Ring(shape).count() <= 2; }

Fields with_skin(const Fields& bare, double skin) {
    Fields shape = bare;
    if (const Ring ring(bare); ring.lengths()[0] > 4 * skin) {
        const Xy inwards = unit(ring.edge(0)) * skin;
        shape = part_of(bare, 0);
        shape.position = shape.position + inwards;
        shape.extent = shape.extent - inwards;
    }
    set_radius(shape, skin);
    return shape;
}

std::optional<Collision> with_tips(const std::optional<Collision>& hit, const Entity& a,
                                   const Entity& b, double interval) {
    if (!is_bare(a.fields())) {
        return hit;
    }
    const std::optional<Collision> amended = with_needle_tips(hit, a, b, interval);
    return amended ? amended : hit_at_corner(a.fields(), b);
}

bool back_to_back(const Fields& edge, const Fields& other, double near) {
    const Xy normal = Ring(other).corner(0).normal();
    return dot(normal, Ring(edge).corner(0).normal()) < -0.999 &&
           facing(edge, other, normal, near).span > 2 * near;
}

std::optional<Collision> entry_through(const Fields& edge, const Fields& thin, double interval,
                                       double near) {
    const Xy normal = Ring(edge).corner(0).normal();
    const Facing sides = facing(thin, edge, normal, near);
    // A crowd's rounding may have left a tip a little way under.
    if (sides.gap > near || sides.gap < -256 * near || !sides.faces(near)) {
        return std::nullopt;
    }
    const Xy surface = edge.velocity + whirl(edge, sides.point);
    const double closing = dot(normal, surface - thin.velocity - whirl(thin, sides.point));
    const double pressing = dot(normal, edge.acceleration - thin.acceleration);
    if (time_to_cover(sides.gap < -near ? near : sides.gap + near, closing, pressing) > interval) {
        return std::nullopt;
    }
    const bool hops = closing < 0 && closing * closing > 2 * pressing * near;
    const double time = hops ? -2 * closing / pressing : 0;
    const Facing then = facing(advanced(thin, time), advanced(edge, time), normal, near);
    if (!then.faces(near) || (hops && (edge.spin != 0 || thin.spin != 0))) {
        return std::nullopt;
    }
    return Collision{.time = time,
                     .normal = vec(normal),
                     .point = vec(then.point),
                     .velocity_a = vec(thin.velocity + thin.acceleration * time),
                     .velocity_b = vec(edge.velocity + edge.acceleration * time)};
}

}  // namespace collide::detail::stepping
