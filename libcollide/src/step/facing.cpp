#include "step/facing.hpp"

#include <collide/pair.hpp>

#include "pair/separation.hpp"
#include "shapes/ring.hpp"

namespace collide::detail::stepping {
namespace {

// The corners of a ring that reach farthest along `outwards`.
struct Side {
    double height = -infinity;
    double low = infinity;
    double high = -infinity;

    Side(const Ring& ring, Xy outwards, Xy tangent, double tolerance) {
        for (std::size_t i = 0; i < ring.count(); ++i) {
            height = std::max(height, dot(ring.vertex(i), outwards));
        }
        for (std::size_t i = 0; i < ring.count(); ++i) {
            const Xy corner = ring.vertex(i);
            if (dot(corner, outwards) >= height - tolerance) {
                low = std::min(low, dot(corner, tangent));
                high = std::max(high, dot(corner, tangent));
            }
        }
        height += ring.radius();
    }
};

Entity reversed(const Fields& shape, double time) {
    Fields later = advanced(shape, time);
    later.velocity = -later.velocity;
    later.spin = -later.spin;
    return Entity(std::move(later));
}

class ExitSearch {
public:
    ExitSearch(const Fields& a, const Fields& b, double interval, double blur)
        : a_(a),
          b_(b),
          interval_(interval),
          clearance_(tolerance(a, b) + blur),
          speed_(taxicab(a.velocity - b.velocity) +
                 taxicab(a.acceleration - b.acceleration) * interval + rim_speed(a) +
                 rim_speed(b)) {}

    std::optional<Exit> run() {
        if (speed_ == 0 || !find_outside()) {
            return std::nullopt;
        }
        // Played backwards, the exit is a hit.
        const std::optional<Collision> hit =
            dynamic_collision(reversed(a_, outside_), reversed(b_, outside_), outside_ - inside_);
        if (hit) {
            inside_ = outside_ - hit->time;
        }
        const double last_touch = inside_;
        const double blink = std::max(4 * clearance_ / speed_, 0x1p-52 * outside_);
        for (double leap = blink; outside_ - inside_ > 2 * blink; leap *= 8) {
            const double time = inside_ + std::min(leap, (outside_ - inside_) / 2);
            (is_outside(time, gap_at(time)) ? outside_ : inside_) = time;
        }
        // With no thickness between them, that moment may find a shape still on the near side.
        const double near = tolerance(a_, b_);
        const bool exact = outside_ - last_touch <= 16 * blink &&
                           !is_thin(Ring(a_), Ring(b_), near) &&
                           std::abs(gap_at(last_touch).distance) <= near / 4;
        return Exit{outside_, exact ? last_touch : outside_};
    }

private:
    static double rim_speed(const Fields& shape) {
        return shape.spin == 0 ? 0 : std::abs(shape.spin) * arm_of(shape);
    }

    [[nodiscard]] Gap gap_at(double time) const {
        return gap_between(advanced(a_, time), advanced(b_, time));
    }

    // A pair that landed a hair short and is still closing has not left.
    [[nodiscard]] bool is_outside(double time, const Gap& gap) const {
        const Xy velocity = a_.velocity - b_.velocity + (a_.acceleration - b_.acceleration) * time;
        const double reached = tolerance_factor * largest(gap.point_a);
        return gap.distance >
               (dot(velocity, gap.normal) < 0 ? 16 : 1) * std::max(clearance_, reached);
    }

    // Convex shapes in straight motion never meet again. Others cannot leave sooner than their
    // depth allows, and where that is little, the samples spread out from the start.
    bool find_outside() {
        const bool simple = Ring(a_).convex() && Ring(b_).convex() && !turns(a_) && !turns(b_) &&
                            a_.acceleration == b_.acceleration;
        const Box one = loose_bounds(a_);
        const Box other = loose_bounds(b_);
        const double extent = largest(one.high - one.low) + largest(other.high - other.low);
        const double first =
            std::max(std::min(interval_, extent / speed_) / 1024, interval_ * 0x1p-80);
        double longest = interval_ / 32;
        for (const Fields* shape : {&a_, &b_}) {
            longest = turns(*shape) ? std::min(longest, 0.25 / std::abs(shape->spin)) : longest;
        }
        double leap = simple ? interval_ : first;
        while (inside_ < interval_) {
            outside_ = std::min(inside_ + leap, interval_);
            const Gap gap = gap_at(outside_);
            if (is_outside(outside_, gap)) {
                return true;
            }
            inside_ = outside_;
            leap = std::max({-gap.distance / speed_, first, std::min(inside_ / 4, longest)});
        }
        return false;
    }

    const Fields& a_;
    const Fields& b_;
    double interval_;
    double clearance_;
    double speed_;  // no two of their points part faster than this
    double inside_ = 0;
    double outside_ = 0;
};

}  // namespace

bool is_bare(const Fields& shape) { return shape.radius == 0 && Ring(shape).count() <= 2; }

bool has_part(const Fields& shape, std::uint32_t part) {
    return part == whole ? !is_compound(shape)
                         : is_compound(shape) && part < shape.outline->points.size();
}

Fields part_of(const Fields& shape, std::uint32_t part) {
    if (part == whole) {
        return shape;
    }
    const Ring ring(shape);
    Fields edge = shape;
    edge.kind = shape.radius > 0 ? Kind::capsule : Kind::segment;
    edge.position = ring.vertex(part);
    edge.extent = ring.vertex(ring.next(part));
    edge.pivot = pivot_of(shape);
    edge.has_pivot = true;
    edge.angle = 0;
    edge.outline.reset();
    return edge;
}

Fields part_of(const Fields& shape, std::uint32_t part, double extra) {
    Fields edge = part_of(shape, part);
    if (part != whole && extra > 0) {
        const Ring ring(shape);
        const Xy way = unit(ring.edge(part)) * extra;
        edge.position = edge.position - (ring.corner(part).convex() ? Xy{0, 0} : way);
        edge.extent = edge.extent + (ring.corner(ring.next(part)).convex() ? Xy{0, 0} : way);
    }
    return edge;
}

bool leads_out(const Fields& shape, std::uint32_t part, Xy direction) {
    if (part == whole) {
        return true;
    }
    // Beyond a sharp corner, the way out points behind one of the corner's two edges.
    const Ring ring(shape);
    const Corner start = ring.corner(part);
    const Corner end = ring.corner(ring.next(part));
    const double slack = 0x1p-30 * start.length;
    return dot(direction, start.normal()) > 0 || start.overhang(direction) <= slack ||
           end.overhang(direction) <= slack;
}

std::optional<Xy> normal_in_hollow(const Fields& shape, std::uint32_t part, Xy point,
                                   double tolerance) {
    if (part == whole) {
        return std::nullopt;
    }
    const Ring ring(shape);
    for (const Corner& end : {ring.corner(part), ring.corner(ring.next(part))}) {
        if (!end.convex() && largest(end.at - point) <= 4 * tolerance) {
            return ring.corner(part).normal();
        }
    }
    return std::nullopt;
}

std::vector<Parts> parts_near(const Fields& a, const Fields& b, double distance) {
    if (!is_compound(a) && !is_compound(b)) {
        return {Parts{}};
    }
    const auto parts_in = [](const Fields& shape, Span span) {
        return is_compound(shape) ? std::pair(span.first, span.last)
                                  : std::pair(std::size_t{whole}, std::size_t{whole} + 1);
    };
    std::vector<Parts> found;
    search_by_distance(Ring(a), Ring(b), distance + a.radius + b.radius, [&](Span one, Span other) {
        const auto [first_a, last_a] = parts_in(a, one);
        const auto [first_b, last_b] = parts_in(b, other);
        for (std::size_t i = first_a; i < last_a; ++i) {
            for (std::size_t j = first_b; j < last_b; ++j) {
                found.push_back({static_cast<std::uint32_t>(i), static_cast<std::uint32_t>(j)});
            }
        }
    });
    return found;
}

Facing facing(const Fields& a, const Fields& b, Xy normal, double tolerance) {
    const Xy tangent = perp(normal);
    const Side one(Ring(a), -normal, tangent, tolerance);
    const Side other(Ring(b), normal, tangent, tolerance);
    const double low = std::max(one.low, other.low);
    const double high = std::min(one.high, other.high);
    return {.gap = -one.height - other.height,
            .ahead = other.high - one.low,
            .behind = one.high - other.low,
            .point = normal * other.height + tangent * ((low + high) / 2),
            .span = std::max(high - low, 0.0) / 2};
}

std::optional<Exit> find_exit(const Fields& a, const Fields& b, double interval, double blur) {
    return ExitSearch(a, b, interval, blur).run();
}

}  // namespace collide::detail::stepping
