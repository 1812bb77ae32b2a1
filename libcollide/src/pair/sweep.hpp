// The sweep of one pair, for callers inside the library.
#pragma once

#include <collide/collision.hpp>
#include <collide/entity.hpp>
#include <limits>
#include <optional>

#include "pair/single_lane.hpp"
#include "shapes/geometry.hpp"

namespace collide::detail {

/// The kernels take this for an infinite interval, so that a zero speed times it is zero.
inline constexpr double longest_interval = std::numeric_limits<double>::max();

inline MovingBox<SingleLane> moving_box(const Fields& shape) {
    return {shape.position, shape.extent, shape.velocity, SingleLane::Number(shape.radius)};
}

/// A cheap way to know that two straight boxes miss: along some axis, their centres at half time
/// are farther apart than they and the travel can span.
inline bool boxes_out_of_reach(const Fields& a, const Fields& b, double interval) {
    using Pair = SingleLane::Pair;
    using Number = SingleLane::Number;
    const Pair travel = (Pair(a.velocity) - Pair(b.velocity)) * Number(interval);
    const Pair apart = (Pair(b.position) - Pair(a.position)) * Number(2.0) +
                       (Pair(b.extent) - Pair(a.extent)) - travel;
    const Pair span = abs(Pair(a.extent)) + abs(Pair(b.extent)) + abs(travel) +
                      SingleLane::both(Number(2 * (a.radius + b.radius)));
    const Number size = SingleLane::greater(span + abs(Pair(a.position)) + abs(Pair(b.position)));
    return any((abs(apart) - span).parts > size * Number(4 * tolerance_factor));
}

inline bool is_straight_box(const Fields& shape) { return is_box(shape) & !shape.curved; }

inline Axis axis_of(Xy normal) {
    const int index = static_cast<int>(normal.y != 0) * (1 + static_cast<int>(normal.x != 0));
    return static_cast<Axis>(index);
}

}  // namespace collide::detail
