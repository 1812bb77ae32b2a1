// Overlap with a concave or large outline, which has no one separating axis.
#pragma once

#include "shapes/ring.hpp"

namespace collide::detail {

/// Whether they overlap by more than `tolerance`. One of the two must have an area.
bool outlines_overlap(const Ring& a, const Ring& b, double tolerance);

/// The same with both radii taken as zero.
bool cores_overlap(const Ring& a, const Ring& b, double tolerance);

}  // namespace collide::detail
