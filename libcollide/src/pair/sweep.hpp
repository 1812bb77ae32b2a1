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

inline bool is_straight_box(const Fields& shape) { return is_box(shape) & !shape.curved; }

inline Axis axis_of(Xy normal) {
    const int index = static_cast<int>(normal.y != 0) * (1 + static_cast<int>(normal.x != 0));
    return static_cast<Axis>(index);
}

}  // namespace collide::detail
