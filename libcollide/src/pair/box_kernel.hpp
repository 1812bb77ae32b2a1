// The straight sweep of points, circles and rects, written once for one pair and for many at a
// time.
//
// This header is also compiled for AVX2, so it must hold only templates on the lane type: any
// other inline code could be linked into callers that lack AVX2.
#pragma once

#include <collide/detail/xy.hpp>

namespace collide::detail {

/// A hit is distant if the pair starts over this many times as far from the origin as it lands.
inline constexpr double distant_ratio = 3;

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
/// with round corners. Each axis is mirrored so that the motion is positive.
///
/// The stages run in the order written. A batch runs one stage over several sweeps before the next,
/// since the CPU overlaps short chains better than long ones.
template <class L, BoxParts parts>
struct BoxSweep {
    using N = typename L::Number;
    using V = typename L::Pair;
    using Mask = typename L::Mask;

    static constexpr bool sized = parts.size_a || parts.size_b;
    static constexpr double crawl = 0x1p-400;  // a squared speed that may have lost digits

    V extents;    ///< Holds the largest size.
    N magnitude;  ///< The largest size or coordinate.
    N slack;      ///< Four tolerances.
    N radius;
    V relative;
    V speed;
    N speed2;
    V near;
    V far;
    V inwards;  ///< Minus the normal, mirrored.
    V corner;
    Mask round;  ///< Whether the way in is by the arc about `corner`.
    N time;

    /// `share` is the tolerance's share of the magnitude.
    void frame(const MovingBox<L>& a, const MovingBox<L>& b, double share) {
        const V radii = L::pair(a.radius, b.radius);
        if constexpr (!parts.radius) {
            extents = max(abs(a.size), abs(b.size));
        } else if constexpr (parts.size_a) {
            extents = max(radii, max(abs(a.size), abs(b.size)));
        } else if constexpr (parts.size_b) {
            extents = max(radii, abs(b.size));
        } else {
            extents = max(radii, radii);
        }
        magnitude = L::greater(max(max(abs(a.position), abs(b.position)), extents));
        slack = magnitude * N(4 * share);
        radius = parts.radius ? L::sum(radii) : zero();
        relative = a.velocity - b.velocity;
        speed = mirrored(relative);
        speed2 = dot(speed, speed);
        const V one = mirrored(one_end<parts.size_b>(b) - other_end<parts.size_a>(a));
        const V other = mirrored(other_end<parts.size_b>(b) - one_end<parts.size_a>(a));
        near = sized ? min(one, other) : one;
        far = sized ? max(one, other) : one;
    }

    /// Whether the path stays well clear. Zero speed for an infinite interval gives a NaN, which
    /// rules out nothing.
    [[nodiscard]] Mask misses(const N& interval) const {
        const N outer = plus_radius(slack);
        const V gaps = max(near - speed * interval, -far);
        if constexpr (!parts.radius) {
            return L::either_above(gaps, L::both(outer)) |
                   L::either_above(aside(), L::both(outer * (L::sum(speed) + N(crawl))));
        }
        const N line_reach2 = outer * outer * (speed2 + N(crawl));
        if constexpr (!sized) {
            const N ahead = dot(near, speed);
            const N short_by = max(ahead - speed2 * interval, zero());
            return (cross(speed, near) * cross(speed, near) + short_by * short_by > line_reach2) |
                   ((ahead <= zero()) & (start2() > outer * outer));
        }
        const V outside = max(gaps, L::both(zero()));
        return (dot(outside, outside) > outer * outer) |
               L::either_above(aside2(), L::both(line_reach2));
    }

    /// Whether the tolerance may decide: a start in contact, a graze, no thickness or a crawl. The
    /// later stages need the line to cross the box, from a start that is clear of it.
    [[nodiscard]] Mask is_delicate() const {
        const Mask thin = L::either_above(L::both(-plus_radius(-slack)), far - near);
        if constexpr (!parts.radius) {
            return thin | (L::greater(near) <= slack) | (L::sum(speed) < N(0x1p-199)) |
                   L::either_above(aside(), L::both(-slack * L::sum(speed)));
        }
        const N outer = radius + slack;
        const Mask close =
            (start2() <= outer * outer) | (speed2 < N(crawl)) |
            L::either_above(aside2(), L::both(signed_square(radius - slack) * speed2));
        return sized ? close | thin : close;
    }

    /// The later of the two faces' planes is the way in. Where corners meet within the tolerance,
    /// the normal is that of the face reached last from one tolerance deeper: the slower axis.
    void find_face() {
        const V gap = face_gaps();
        time = L::greater(L::over(gap, speed));
        inwards = L::axis(meets_x_face(tolerance()));
        if constexpr (parts.radius) {
            // Where the line crosses each plane, against that face's ends; all times a speed.
            const V across = L::swapped(speed);
            const V crossing = L::times(L::swapped(gap), speed);
            const V beyond = crossing - L::times(far, across);
            corner = L::where_positive(beyond, far, near);
            round = L::lesser(max(L::times(near, across) - crossing, beyond) -
                              across * tolerance()) > zero();
        }
    }

    /// Where that way in is beyond the ends of both faces, it is by the arc between them.
    void find_arc() {
        const V centre = sized ? corner : near;
        const RayAndCircle<N, V> ray(centre, speed, radius);
        const N root = sqrt(ray.discriminant);
        const N arc_time = (dot(centre, speed) - root) / speed2;
        const V way = ray.inwards(speed, root) * (N(1.0) / (radius * speed2));
        time = sized ? select(round, arc_time, time) : arc_time;
        inwards = sized ? select(round, way, inwards) : way;
    }

    /// Whether the tolerance may decide the normal: two circles, which may skip `find_face`, meet
    /// on an axis, or the radius is so fine that a face's ends hide most of the arc.
    [[nodiscard]] Mask has_doubtful_normal() const {
        if constexpr (!sized) {
            // A fine radius passes this too, as one part of the normal is at most sqrt(1/2).
            return L::either_above(L::both(slack * N(1.5)), abs(inwards) * radius);
        }
        if constexpr (!parts.radius) {
            return is_near_tie();
        }
        const Mask sharp = radius < slack * N(2);
        return any(sharp) ? has_fine_radius() | (sharp & is_near_tie()) : sharp;
    }

    /// Whether the finer tolerance where the pair lands may choose the other face.
    [[nodiscard]] Mask is_near_tie() const {
        return meets_x_face(tolerance()) ^ meets_x_face(tolerance() * N(0.25));
    }

    [[nodiscard]] Mask has_fine_radius() const {
        return (radius > zero()) & (radius < slack * N(2));
    }

    /// Whether the way in is not within the interval. Only round a corner can it be behind.
    [[nodiscard]] Mask is_outside(const N& interval) const {
        return sized && parts.radius ? (time < zero()) | (time > interval) : time > interval;
    }

    /// Whether the way in is behind the start, or well after the end.
    [[nodiscard]] Mask is_untimely(const N& interval) const {
        return (time < zero()) | ((time - interval) * dot(inwards, speed) > tolerance());
    }

    [[nodiscard]] V normal() const { return L::both(zero()) - mirrored(inwards); }

    /// Midway between the boxes, or along their shared stretch, then out to the surface. Adding
    /// zero turns -0 into 0, since CPUs differ on which of the two is the smaller.
    [[nodiscard]] V point(const MovingBox<L>& a, const MovingBox<L>& b) const {
        const V a_moved = a.velocity * time;
        const V b_moved = b.velocity * time;
        const V a_low = low<parts.size_a>(a) + a_moved;
        const V b_low = low<parts.size_b>(b) + b_moved;
        const V sum = sized ? max(a_low, b_low) + min(high<parts.size_a>(a) + a_moved,
                                                      high<parts.size_b>(b) + b_moved)
                            : a_low + b_low;
        return (parts.radius ? sum + normal() * (b.radius - a.radius) : sum) * N(0.5) +
               L::both(zero());
    }

    /// Whether a hit at `where` comes from so far that rounding may land it in overlap.
    [[nodiscard]] Mask is_distant(const V& where) const {
        return magnitude * N(1 / distant_ratio) > L::greater(max(abs(where), extents));
    }

    /// The squared distance from the start to the box, radius aside.
    [[nodiscard]] N start2() const {
        const V nearest = sized ? max(near, min(far, L::both(zero()))) : near;
        return dot(nearest, nearest);
    }

    /// How far the line passes outside each silhouette corner, times the speed.
    [[nodiscard]] V aside() const {
        const V across = L::swapped(speed);
        return L::times(near, across) - L::swapped(L::times(far, across));
    }

    /// The same, squared with its sign.
    [[nodiscard]] V aside2() const {
        return sized ? L::times(aside(), abs(aside()))
                     : L::both(cross(speed, near) * cross(speed, near));
    }

    [[nodiscard]] N tolerance() const { return slack * N(0.25); }
    static N signed_square(const N& n) { return n * abs(n); }

private:
    static N zero() { return N(0.0); }
    [[nodiscard]] N plus_radius(const N& n) const { return parts.radius ? radius + n : n; }

    [[nodiscard]] V face_gaps() const { return parts.radius ? near - L::both(radius) : near; }

    [[nodiscard]] Mask meets_x_face(const N& depth) const {
        return cross(face_gaps(), speed) > depth * L::x_minus_y(speed);
    }

    template <bool has_size>
    static V low(const MovingBox<L>& box) {
        return has_size ? min(box.position, box.position + box.size) : box.position;
    }

    template <bool has_size>
    static V high(const MovingBox<L>& box) {
        return has_size ? max(box.position, box.position + box.size) : box.position;
    }

    // The ends of a lone box may come in either order, since `frame` sorts them.
    template <bool has_size>
    static V one_end(const MovingBox<L>& box) {
        return low<(has_size && parts.size_a && parts.size_b)>(box);
    }

    template <bool has_size>
    static V other_end(const MovingBox<L>& box) {
        if (parts.size_a && parts.size_b) {
            return high<true>(box);
        }
        return has_size ? box.position + box.size : box.position;
    }

    // Two circles look the same in a mirror.
    [[nodiscard]] V mirrored(const V& v) const { return sized ? L::mirrored(v, relative) : v; }
};

}  // namespace collide::detail
