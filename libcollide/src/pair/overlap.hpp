// Overlap with a concave or large outline, which has no one separating axis.
#pragma once

#include "shapes/ring.hpp"

namespace collide::detail {

/// Whether they overlap by more than `tolerance`. One of the two must have an area.
bool outlines_overlap(const Ring& a, const Ring& b, double tolerance);

/// The same with both radii taken as zero.
bool cores_overlap(const Ring& a, const Ring& b, double tolerance);

/// The shortest move of `a` that ends its overlap with `b`.
/// @throws std::invalid_argument if they are too entangled to work that out promptly.
Xy way_out(const Ring& a, const Ring& b, double tolerance);

}  // namespace collide::detail
