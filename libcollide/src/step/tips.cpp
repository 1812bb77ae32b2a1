#include "step/tips.hpp"

#include <collide/pair.hpp>

#include "pair/separation.hpp"
#include "shapes/ring.hpp"
#include "step/facing.hpp"
#include "step/grid.hpp"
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
    const double drift =
        std::abs(cross(along, needle.velocity - other.velocity)) +
        std::abs(cross(along, needle.acceleration - other.acceleration)) * interval;
    for (const Xy tip : {ring.vertex(0), ring.vertex(1)}) {
        const bool leads = hit ? largest(carried(needle, tip, hit->time) - xy(hit->point)) <= near
                               : drift * interval <= near || largest(ring.edge(0)) <= near;
        if (leads) {
            // A point that starts exactly on a line would not hit it, so start a hair short.
            const Xy inwards = tip == ring.vertex(0) ? along : -along;
            const Entity point(Fields{.position = hit ? tip : tip + inwards * (near / 8),
                                      .velocity = needle.velocity,
                                      .curved = needle.curved,
                                      .acceleration = needle.acceleration,
                                      .outline = nullptr});
            const std::optional<Collision> first =
                dynamic_collision(point, b, hit ? hit->time * (1 + 0x1p-40) : interval);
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
    const Xy velocity = thin.velocity - other.velocity;
    if (velocity == zero) {
        return std::nullopt;
    }
    const Ring ring(thin);
    const double near = tolerance(thin, other);
    const Xy hair = unit(velocity / largest(velocity)) * (16 * near);
    for (std::size_t i = 0; i < ring.count(); ++i) {
        Fields tip;
        tip.position = ring.vertex(i) + hair;
        if (!meet(bounds_of(tip).grown(near), loose_bounds(other)) ||
            gap_between(tip, other).distance > near) {
            continue;
        }
        Fields still = other;
        still.spin = 0;
        set_motion(still, zero, zero);
        tip.position = ring.vertex(i) - hair;
        tip.velocity = hair;
        std::optional<Collision> hit = dynamic_collision(Entity(tip), Entity(still), 1.25);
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

std::optional<Collision> with_tips(const std::optional<Collision>& hit, const Entity& a,
                                   const Entity& b, double interval) {
    if (!is_bare(a.fields())) {
        return hit;
    }
    const std::optional<Collision> amended = with_needle_tips(hit, a, b, interval);
    return amended ? amended : hit_at_corner(a.fields(), b);
}

std::optional<Collision> entry_through(const Fields& edge, const Fields& thin, double interval,
                                       double near) {
    const Xy normal = Ring(edge).corner(0).normal();
    const Facing sides = facing(thin, edge, normal, near);
    if (std::abs(sides.gap) > near || !sides.faces(near)) {
        return std::nullopt;
    }
    const Xy surface = edge.velocity + whirl(edge, sides.point);
    const double closing = dot(normal, surface - thin.velocity - whirl(thin, sides.point));
    const double pressing = dot(normal, edge.acceleration - thin.acceleration);
    if (time_to_cover(sides.gap + near, closing, pressing) > interval) {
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
