#pragma once

#include <collide/svg.hpp>

#include "shapes/planar.hpp"

namespace collide::detail {

/// The box around every stroke, or around the origin if there are none.
Box frame_of(const std::vector<Stroke>& lines);

}  // namespace collide::detail
