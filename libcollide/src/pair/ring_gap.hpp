// The signed distance between any two shapes.
#pragma once

#include "pair/features.hpp"

namespace collide::detail {

Gap ring_gap(const Ring& a, const Ring& b, double tolerance);

/// Whether `ring_gap` would be below `-tolerance`.
bool rings_overlap(const Ring& a, const Ring& b, double tolerance);

}  // namespace collide::detail
