// The straight sweep of points, circles and rects, written once for one pair and for many at a
// time.
//
// This header is also compiled for AVX2, so it must hold only templates on the lane type: any
// other inline code could be linked into callers that lack AVX2.
#pragma once

#include <collide/detail/xy.hpp>

namespace collide::detail {

/// `Lanes` gives the kernel a SIMD `Number`, a `Pair` of x and y, and the operations on pairs.
template <class Lanes>
struct MovingBox {
    using Number = typename Lanes::Number;
    using Pair = typename Lanes::Pair;
    Pair position;
    Pair size;
    Pair velocity;
    Number radius;
};

/// Which parts of a pair may be other than zero. Leaving one out saves work and changes no bits.
struct BoxParts {
    bool size_a = true;
    bool size_b = true;
    bool radius = true;
};

/// Calls `work<p>()` for the leanest `p`, of those worth compiling, that covers `parts`.
template <class Work>
[[gnu::always_inline]] inline auto with_parts(BoxParts parts, const Work& work) {
    if (!parts.radius) {
        return work.template operator()<BoxParts{true, true, false}>();
    }
    if (parts.size_a) {
        return work.template operator()<BoxParts{true, true, true}>();
    }
    if (parts.size_b) {
        return work.template operator()<BoxParts{false, true, true}>();
    }
    return work.template operator()<BoxParts{false, false, true}>();
}

template <class Lanes>
struct BoxSweep {
    using Number = typename Lanes::Number;
    using Mask = typename Number::batch_bool_type;
    using Pair = typename Lanes::Pair;
    Mask hit = Mask(false);
    Mask undecided = Mask(false);  ///< The general sweep must answer; the rest means nothing.
    Mask distant = Mask(false);    ///< A hit from so far that rounding may land it in overlap.
    Number time = Number(0.0);
    Pair normal = Lanes::both(Number(0.0));
    Pair point = Lanes::both(Number(0.0));
};

/// A ray from the origin along `velocity`, against the circle of `radius` about `centre`.
template <class Number, class Pair = XyOf<Number>>
struct RayAndCircle {
    Number lateral;       ///< How far aside the centre lies, times the speed.
    Number discriminant;  ///< Negative if the ray's line misses.

    // Written as r^2 |v|^2 - (v x c)^2, the discriminant has no two huge terms to cancel.
    RayAndCircle(const Pair& centre, const Pair& velocity, const Number& radius)
        : lateral(cross(velocity, centre)),
          discriminant(radius * radius * dot(velocity, velocity) - lateral * lateral) {}

    /// From where the ray enters to the centre, times |v|^2, given the discriminant's root.
    [[nodiscard]] Pair inwards(const Pair& velocity, const Number& root) const {
        return velocity * root + perp(velocity) * lateral;
    }
};

/// Sweeps the origin along the relative velocity against the pair's Minkowski difference, a box
/// with round corners. `interval` must be finite.
template <BoxParts parts = BoxParts{}, class L, class N = typename L::Number>
[[gnu::always_inline]] inline BoxSweep<L> sweep_boxes(const MovingBox<L>& a, const MovingBox<L>& b,
                                                      const N& interval, const N& tolerance_share) {
    using V = typename L::Pair;
    constexpr bool sized = parts.size_a || parts.size_b;
    const N zero(0.0);
    const V origin = L::both(zero);
    const auto signed_square = [](const N& n) { return n * abs(n); };
    BoxSweep<L> result;

    const V a_low = parts.size_a ? min(a.position, a.position + a.size) : a.position;
    const V a_high = parts.size_a ? max(a.position, a.position + a.size) : a.position;
    const V b_low = parts.size_b ? min(b.position, b.position + b.size) : b.position;
    const V b_high = parts.size_b ? max(b.position, b.position + b.size) : b.position;
    const auto extent_of = [&](const MovingBox<L>& box, bool has_size) {
        const N size = has_size ? L::greater(abs(box.size)) : zero;
        return parts.radius ? (has_size ? max(size, box.radius) : box.radius) : size;
    };
    const N a_extent = extent_of(a, parts.size_a);
    const N b_extent = extent_of(b, parts.size_b);
    const N extent = max(a_extent, b_extent);
    const N magnitude = max(L::greater(max(abs(a.position), abs(b.position))), extent);
    const N tolerance = magnitude * tolerance_share;
    const N radius = parts.radius ? a.radius + b.radius : zero;
    const N outer = radius + tolerance;

    // Mirror each axis so that the motion is positive; the box then spans `near` to `far`.
    const V relative = a.velocity - b.velocity;
    const V speed = abs(relative);
    const V one_side = L::mirrored(b_low - a_high, relative);
    const V other_side = L::mirrored(b_high - a_low, relative);
    const V near = sized ? min(one_side, other_side) : one_side;
    const V far = sized ? max(one_side, other_side) : one_side;
    const auto in_reach = L::greater(max(near - speed * interval, -far)) <= outer;
    if (!any(in_reach)) {
        return result;
    }

    // The start's signed distance from the box, squared with its sign.
    const V nearest = sized ? max(near, min(far, origin)) : near;
    const N sunk = sized ? min(L::greater(max(near, -far)), zero) : zero;
    const N start = dot(nearest, nearest) - sunk * sunk;
    const auto touching = start <= outer * outer;
    const auto maybe_overlapping = start < signed_square(radius - tolerance * N(0.875));

    // The line crosses if it passes inside both silhouette corners by more than the tolerance.
    const N speed2 = dot(speed, speed);
    const N inside = signed_square(
        L::lesser(L::times(speed, L::swapped(far)) - L::times(L::swapped(speed), near)));
    const auto crosses = inside + signed_square(radius - tolerance) * speed2 > zero;
    const auto point_grazes =
        (min(a_extent, b_extent) == zero) & !crosses & (inside + outer * outer * speed2 > zero);
    const N slim = tolerance * N(4.0);
    const auto thin = (sized ? radius + L::lesser(far - near) : radius) <= slim;
    const auto crawling = (speed2 < N(0x1p-400)) & (L::greater(speed) > zero);
    const auto ahead =
        (L::lesser(far) + radius > tolerance) & ((dot(nearest, speed) > zero) | (radius <= slim));
    result.undecided = in_reach & (maybe_overlapping | point_grazes | thin | crawling);
    const auto enters = in_reach & crosses & ahead & !result.undecided;
    if (!any(enters)) {
        return result;
    }

    // The later of the two faces' planes is the way in. Where corners meet within the tolerance,
    // the normal is that of the face reached last from one tolerance deeper: the slower axis.
    const V gap = near - L::both(radius);
    N time = select(touching, zero, max(L::greater(L::over(gap, speed)), zero));
    V inwards = L::axis(cross(gap, speed) > tolerance * L::x_minus_y(speed));

    if constexpr (parts.radius) {
        const V entry = speed * time;
        const V corner = sized ? max(near, min(far, entry)) : near;
        const auto round = L::lesser(abs(entry - corner)) > tolerance;
        if (any(round)) {
            const RayAndCircle<N, V> ray(corner, speed, radius);
            const N root = sqrt(select(touching, start, max(ray.discriminant, zero)));
            const V way = select(touching, corner, ray.inwards(speed, root));
            const N arc_time = max((dot(corner, speed) - root) / speed2, zero);
            time = select(round & !touching, arc_time, time);
            inwards =
                select(round, way * (N(1.0) / select(touching, root, radius * speed2)), inwards);
        }
    }

    result.hit = enters & (time <= interval);
    result.undecided = result.undecided | (enters & !result.hit &
                                           ((time - interval) * dot(inwards, speed) <= tolerance));
    result.time = time;
    result.normal = origin - L::mirrored(inwards, relative);

    // Midway between the boxes, or along their shared stretch, then out to the surface. Adding zero
    // turns -0 into 0, since CPUs differ on which of the two is the smaller.
    const V a_moved = a.velocity * time;
    const V b_moved = b.velocity * time;
    const V sum =
        sized ? max(a_low + a_moved, b_low + b_moved) + min(a_high + a_moved, b_high + b_moved)
              : (a_low + a_moved) + (b_low + b_moved);
    result.point =
        (parts.radius ? sum + result.normal * (b.radius - a.radius) : sum) * N(0.5) + origin;
    result.distant = result.hit & (magnitude > N(4.0) * max(L::greater(abs(result.point)), extent));
    return result;
}

}  // namespace collide::detail
