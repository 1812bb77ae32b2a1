// The depth of an overlap that no one axis gives.
#pragma once

#include "shapes/ring.hpp"

namespace collide::detail {

/// The shortest move of `a` that ends its overlap with `b`.
/// @throws std::invalid_argument if they are too entangled to work that out promptly.
Xy way_out(const Ring& a, const Ring& b, double tolerance);

}  // namespace collide::detail
