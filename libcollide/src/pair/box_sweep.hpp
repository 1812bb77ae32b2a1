// The box kernel for one pair.
#pragma once

#include "pair/features.hpp"
#include "pair/single_lane.hpp"
#include "shapes/geometry.hpp"

namespace collide::detail {

inline bool is_straight_box(const Fields& shape) { return is_box(shape) & !shape.curved; }

inline MovingBox<SingleLane> moving_box(const Fields& shape) {
    return {shape.position, shape.extent, shape.velocity, SingleLane::Number(shape.radius)};
}

/// Answers where the tolerance plays no part and a hit needs no landing.
template <BoxParts parts>
[[gnu::always_inline]] inline Verdict sweep_clear_boxes(const MovingBox<SingleLane>& a,
                                                        const MovingBox<SingleLane>& b,
                                                        double interval, Contact& contact) {
    const SingleLane::Number last(interval);
    BoxSweep<SingleLane, parts> sweep;
    sweep.frame(a, b, tolerance_factor);
    if (any(sweep.misses(last))) {
        return Verdict::miss;
    }
    if (any(sweep.is_delicate())) [[unlikely]] {
        return Verdict::undecided;
    }
    if constexpr (sweep.sized) {
        sweep.find_face();
    }
    if constexpr (parts.radius) {
        sweep.find_arc();
    }
    if (any(sweep.is_outside(last))) [[unlikely]] {
        return any(sweep.is_untimely(last)) ? Verdict::miss : Verdict::undecided;
    }
    const SingleLane::Pair point = sweep.point(a, b);
    if (any(sweep.has_doubtful_normal() | sweep.is_distant(point))) [[unlikely]] {
        return Verdict::undecided;
    }
    contact = {sweep.time.data[0], sweep.normal().xy(), point.xy()};
    return Verdict::hit;
}

/// Gives the same answers, and also settles most grazes and starts in contact. Acceleration plays
/// no part.
Verdict sweep_boxes(const Fields& a, const Fields& b, double interval, Contact& contact);

}  // namespace collide::detail
