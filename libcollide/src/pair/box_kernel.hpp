// The straight sweep of points, circles and rects, written once for doubles and for SIMD lanes.
//
// This header is also compiled for AVX2, so it must hold only templates on the lane type: any
// other inline code could be linked into callers that lack AVX2.
#pragma once

#include <cmath>
#include <collide/detail/xy.hpp>

namespace collide::detail {

/// The operations that differ between a double and a SIMD batch of them.
template <class Number>
struct Lanes;

template <>
struct Lanes<double> {
    using Mask = bool;
    static double min(double a, double b) { return a < b ? a : b; }
    static double max(double a, double b) { return a > b ? a : b; }
    static double abs(double a) { return std::fabs(a); }
    static double sqrt(double a) { return std::sqrt(a); }
    static double sign(double a) { return std::copysign(1.0, a); }
    static double select(bool mask, double a, double b) { return mask ? a : b; }
    static bool any(bool mask) { return mask; }
};

template <class Number>
struct MovingBox {
    XyOf<Number> position;
    XyOf<Number> size;
    XyOf<Number> velocity;
    Number radius;
};

template <class Number>
struct BoxSweep {
    using Mask = typename Lanes<Number>::Mask;
    Mask hit = Mask(false);
    Mask undecided = Mask(false);  ///< The general sweep must answer; the rest means nothing.
    Mask distant = Mask(false);    ///< A hit from so far that rounding may land it in overlap.
    Number time = Number(0.0);
    XyOf<Number> normal{Number(0.0), Number(0.0)};
    XyOf<Number> point{Number(0.0), Number(0.0)};
};

/// A ray from the origin along `velocity`, against the circle of `radius` about `centre`.
template <class Number>
struct RayAndCircle {
    Number lateral;       ///< How far aside the centre lies, times the speed.
    Number discriminant;  ///< Negative if the ray's line misses.

    // Written as r^2 |v|^2 - (v x c)^2, the discriminant has no two huge terms to cancel.
    RayAndCircle(const XyOf<Number>& centre, const XyOf<Number>& velocity, const Number& radius)
        : lateral(cross(velocity, centre)),
          discriminant(radius * radius * dot(velocity, velocity) - lateral * lateral) {}

    /// From where the ray enters to the centre, times |v|^2, given the discriminant's root.
    [[nodiscard]] XyOf<Number> inwards(const XyOf<Number>& velocity, const Number& root) const {
        return velocity * root + perp(velocity) * lateral;
    }
};

/// Sweeps the origin along the relative velocity against the pair's Minkowski difference, a box
/// with round corners. `interval` must be finite.
template <class N>
[[gnu::always_inline]] inline BoxSweep<N> sweep_boxes(const MovingBox<N>& a, const MovingBox<N>& b,
                                                      const N& interval, const N& tolerance_share) {
    using L = Lanes<N>;
    using V = XyOf<N>;
    const N zero(0.0);
    const auto min = [](const V& p, const V& q) { return V{L::min(p.x, q.x), L::min(p.y, q.y)}; };
    const auto max = [](const V& p, const V& q) { return V{L::max(p.x, q.x), L::max(p.y, q.y)}; };
    const auto times = [](const V& p, const V& q) { return V{p.x * q.x, p.y * q.y}; };
    const auto largest = [](const V& p) { return L::max(L::abs(p.x), L::abs(p.y)); };
    const auto signed_square = [](const N& n) { return n * L::abs(n); };
    const V origin{zero, zero};
    BoxSweep<N> result;

    const V a_low = min(a.position, a.position + a.size);
    const V a_high = max(a.position, a.position + a.size);
    const V b_low = min(b.position, b.position + b.size);
    const V b_high = max(b.position, b.position + b.size);
    const N a_extent = L::max(largest(a.size), a.radius);
    const N b_extent = L::max(largest(b.size), b.radius);
    const N extent = L::max(a_extent, b_extent);
    const N magnitude = L::max(L::max(largest(a.position), largest(b.position)), extent);
    const N tolerance = magnitude * tolerance_share;
    const N radius = a.radius + b.radius;
    const N outer = radius + tolerance;

    // Mirror each axis so that the motion is positive; the box then spans `near` to `far`.
    const V relative = a.velocity - b.velocity;
    const V mirror{L::sign(relative.x), L::sign(relative.y)};
    const V speed = times(relative, mirror);
    const V one_side = times(b_low - a_high, mirror);
    const V other_side = times(b_high - a_low, mirror);
    const V near = min(one_side, other_side);
    const V far = max(one_side, other_side);
    const V short_by = max(near - speed * interval, -far);
    const auto in_reach = L::max(short_by.x, short_by.y) <= outer;
    if (!L::any(in_reach)) {
        return result;
    }

    // The start's signed distance from the box, squared with its sign.
    const V nearest = max(near, min(far, origin));
    const V outside = max(near, -far);
    const N sunk = L::min(L::max(outside.x, outside.y), zero);
    const N start = dot(nearest, nearest) - sunk * sunk;
    const auto touching = start <= outer * outer;
    const auto maybe_overlapping = start < signed_square(radius - tolerance * N(0.875));

    // The line crosses if it passes inside both silhouette corners by more than the tolerance.
    const N speed2 = dot(speed, speed);
    const N inside = signed_square(
        L::min(speed.x * far.y - speed.y * near.x, speed.y * far.x - speed.x * near.y));
    const auto crosses = inside + signed_square(radius - tolerance) * speed2 > zero;
    const auto point_grazes =
        (L::min(a_extent, b_extent) == zero) & !crosses & (inside + outer * outer * speed2 > zero);
    const N slim = tolerance * N(4.0);
    const auto thin = radius + L::min(far.x - near.x, far.y - near.y) <= slim;
    const auto crawling = (speed2 < N(0x1p-400)) & (speed.x + speed.y > zero);
    const auto ahead = (L::min(far.x, far.y) + radius > tolerance) &
                       ((dot(nearest, speed) > zero) | (radius <= slim));
    result.undecided = in_reach & (maybe_overlapping | point_grazes | thin | crawling);
    const auto enters = in_reach & crosses & ahead & !result.undecided;
    if (!L::any(enters)) {
        return result;
    }

    // The later of the two faces' planes is the way in. Where corners meet within the tolerance,
    // the normal is that of the face reached last from one tolerance deeper: the slower axis.
    const V gap = near - V{radius, radius};
    const N x_later = cross(gap, speed);
    N time = L::max(
        L::select(x_later > zero, gap.x, gap.y) / L::select(x_later > zero, speed.x, speed.y),
        zero);
    const auto along_x = x_later > tolerance * (speed.x - speed.y);
    V inwards{L::select(along_x, N(1.0), zero), L::select(along_x, zero, N(1.0))};

    time = L::select(touching, zero, time);
    const V entry = speed * time;
    const V corner = max(near, min(far, entry));
    const auto round =
        enters & (L::min(L::abs(entry.x - corner.x), L::abs(entry.y - corner.y)) > tolerance);
    if (L::any(round)) {
        const RayAndCircle<N> ray(corner, speed, radius);
        const N root = L::sqrt(L::select(touching, start, L::max(ray.discriminant, zero)));
        const V way = ray.inwards(speed, root);
        const N scale = N(1.0) / L::select(touching, root, radius * speed2);
        time =
            L::select(round & !touching, L::max((dot(corner, speed) - root) / speed2, zero), time);
        inwards = {L::select(round, L::select(touching, corner.x, way.x) * scale, inwards.x),
                   L::select(round, L::select(touching, corner.y, way.y) * scale, inwards.y)};
    }

    result.hit = enters & (time <= interval);
    result.undecided = result.undecided | (enters & !result.hit &
                                           ((time - interval) * dot(inwards, speed) <= tolerance));
    result.time = time;
    result.normal = origin - times(inwards, mirror);

    // Midway between the boxes, or along their shared stretch, then out to the surface. Adding zero
    // turns -0 into 0, since CPUs differ on which of the two is the smaller.
    const V a_moved = a.velocity * time;
    const V b_moved = b.velocity * time;
    const V sum = max(a_low + a_moved, b_low + b_moved) + min(a_high + a_moved, b_high + b_moved);
    result.point = (sum + result.normal * (b.radius - a.radius)) * N(0.5) + origin;
    result.distant = result.hit & (magnitude > N(4.0) * L::max(largest(result.point), extent));
    return result;
}

}  // namespace collide::detail
