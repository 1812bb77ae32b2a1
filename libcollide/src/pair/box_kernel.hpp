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
/// with round corners.
///
/// The stages run in the order written, each filling in its own results. A batch runs one stage
/// over several sweeps before the next, since the CPU overlaps short chains better than long ones.
template <class L, BoxParts parts>
class BoxSweep {
public:
    using N = typename L::Number;
    using V = typename L::Pair;
    using Mask = typename N::batch_bool_type;

    Mask hit;        ///< Until `settle`, whether it still may be.
    Mask undecided;  ///< The general sweep must answer; the rest means nothing.
    N time;
    V normal;
    V point;
    Mask distant;  ///< A hit from so far that rounding may land it in overlap.

    /// Mirrors each axis so that the motion is positive. `interval` must be finite.
    void frame(const MovingBox<L>& a, const MovingBox<L>& b, const N& interval, const N& share) {
        const N a_extent = extent_of<parts.size_a>(a);
        const N b_extent = extent_of<parts.size_b>(b);
        least_extent_ = min(a_extent, b_extent);
        extent_ = max(a_extent, b_extent);
        magnitude_ = max(L::greater(max(abs(a.position), abs(b.position))), extent_);
        tolerance_ = magnitude_ * share;
        radius_ = parts.radius ? a.radius + b.radius : zero();

        relative_ = a.velocity - b.velocity;
        speed_ = abs(relative_);
        const V one_side = L::mirrored(low<parts.size_b>(b) - high<parts.size_a>(a), relative_);
        const V other_side = L::mirrored(high<parts.size_b>(b) - low<parts.size_a>(a), relative_);
        near_ = sized ? min(one_side, other_side) : one_side;
        far_ = sized ? max(one_side, other_side) : one_side;
        hit = L::greater(max(near_ - speed_ * interval, -far_)) <= radius_ + tolerance_;
    }

    /// Keeps the sweeps whose line crosses the box, ahead. It crosses if it passes inside both
    /// silhouette corners by more than the tolerance.
    void judge() {
        const V nearest = sized ? max(near_, min(far_, L::both(zero()))) : near_;
        const N slim = tolerance_ * N(4.0);
        start_ = dot(nearest, nearest);
        speed2_ = dot(speed_, speed_);
        const N inside = signed_square(
            L::lesser(L::times(speed_, L::swapped(far_)) - L::times(L::swapped(speed_), near_)));
        const Mask crosses = inside + signed_square(radius_ - tolerance_) * speed2_ > zero();
        const Mask closing = dot(nearest, speed_) > zero();

        const N outer = radius_ + slim;
        const N thickness = sized ? radius_ + L::lesser(far_ - near_) : radius_;
        const Mask point_grazes =
            (least_extent_ == zero()) &
            (abs(inside + radius_ * radius_ * speed2_) <= slim * (outer + radius_) * speed2_);
        const Mask delicate =
            (start_ <= outer * outer) | (thickness <= slim) | point_grazes | (speed2_ < N(crawl));
        is_delicate_ = any(hit & delicate);
        if (!is_delicate_) [[likely]] {
            undecided = Mask(false);
            hit = hit & crosses & closing;
            return;
        }
        // The start's signed distance from the box, squared with its sign.
        const N sunk = min(L::greater(max(near_, -far_)), zero());
        const N start = start_ - sunk * sunk;
        touching_ = start <= signed_square(radius_ + tolerance_);
        const Mask overlapping = start < signed_square(radius_ - tolerance_ * N(0.875));
        const Mask crawling = (speed2_ < N(crawl)) & (L::greater(speed_) > zero());
        const Mask ahead = select_mask(touching_ & (radius_ <= slim),
                                       L::lesser(far_) + radius_ > tolerance_, closing);
        undecided = hit & (overlapping | (thickness <= slim) | crawling |
                           (point_grazes & ~crosses & (speed2_ > zero())));
        hit = hit & crosses & ahead & ~undecided;
    }

    /// The later of the two faces' planes is the way in. Where corners meet within the tolerance,
    /// the normal is that of the face reached last from one tolerance deeper: the slower axis.
    void find_face() {
        const V gap = near_ - L::both(radius_);
        time = max(L::greater(L::over(gap, speed_)), zero());
        if (is_delicate_) [[unlikely]] {
            time = select(touching_, zero(), time);
        }
        inwards_ = L::axis(cross(gap, speed_) > tolerance_ * L::x_minus_y(speed_));
        if constexpr (parts.radius) {
            const V entry = speed_ * time;
            corner_ = sized ? max(near_, min(far_, entry)) : near_;
            round_ = L::lesser(abs(entry - corner_)) > tolerance_;
        }
    }

    /// Where that way in is beyond the ends of both faces, it is by the arc between them.
    void find_arc() {
        if constexpr (parts.radius) {
            const RayAndCircle<N, V> ray(corner_, speed_, radius_);
            const N root = sqrt(max(ray.discriminant, zero()));
            N arc_time = max((dot(corner_, speed_) - root) / speed2_, zero());
            V way = ray.inwards(speed_, root) * (N(1.0) / (radius_ * speed2_));
            if (is_delicate_) [[unlikely]] {
                arc_time = select(touching_, zero(), arc_time);
                way = select(touching_, corner_ * (N(1.0) / sqrt(start_)), way);
            }
            time = select(round_, arc_time, time);
            inwards_ = select(round_, way, inwards_);
        }
    }

    void settle(const MovingBox<L>& a, const MovingBox<L>& b, const N& interval) {
        const Mask late = hit & (time > interval);
        hit = hit ^ late;
        undecided = undecided | (late & ((time - interval) * dot(inwards_, speed_) <= tolerance_));
        normal = L::both(zero()) - L::mirrored(inwards_, relative_);

        // Midway between the boxes, or along their shared stretch, then out to the surface. Adding
        // zero turns -0 into 0, since CPUs differ on which of the two is the smaller.
        const V a_moved = a.velocity * time;
        const V b_moved = b.velocity * time;
        const V a_low = low<parts.size_a>(a) + a_moved;
        const V b_low = low<parts.size_b>(b) + b_moved;
        const V sum = sized ? max(a_low, b_low) + min(high<parts.size_a>(a) + a_moved,
                                                      high<parts.size_b>(b) + b_moved)
                            : a_low + b_low;
        point =
            (parts.radius ? sum + normal * (b.radius - a.radius) : sum) * N(0.5) + L::both(zero());
        distant = hit & (magnitude_ > N(4.0) * max(L::greater(abs(point)), extent_));
    }

private:
    static constexpr bool sized = parts.size_a || parts.size_b;
    static constexpr double crawl = 0x1p-400;  // a squared speed that may have lost digits

    static N zero() { return N(0.0); }
    static N signed_square(const N& n) { return n * abs(n); }
    static Mask select_mask(const Mask& first, const Mask& a, const Mask& b) {
        return b ^ (first & (a ^ b));
    }

    template <bool has_size>
    static V low(const MovingBox<L>& box) {
        return has_size ? min(box.position, box.position + box.size) : box.position;
    }

    template <bool has_size>
    static V high(const MovingBox<L>& box) {
        return has_size ? max(box.position, box.position + box.size) : box.position;
    }

    template <bool has_size>
    static N extent_of(const MovingBox<L>& box) {
        const N size = has_size ? L::greater(abs(box.size)) : zero();
        return parts.radius ? (has_size ? max(size, box.radius) : box.radius) : size;
    }

    N least_extent_;
    N extent_;
    N magnitude_;
    N tolerance_;
    N radius_;
    V relative_;
    V speed_;
    V near_;
    V far_;
    N start_;  // the squared distance from the box, radius aside
    N speed2_;
    bool is_delicate_;  // a start in contact, or something else that few sweeps meet
    Mask touching_;
    V inwards_;
    V corner_;
    Mask round_;
};

}  // namespace collide::detail
