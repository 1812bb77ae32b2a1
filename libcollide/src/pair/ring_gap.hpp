// The signed distance between any two shapes.
#pragma once

#include "pair/features.hpp"

namespace collide::detail {

/// Whether testing each face of the pair as a separating axis is both valid and cheap.
inline bool is_small_and_convex(const Ring& a, const Ring& b) {
    return a.small() && b.small() && a.convex() && b.convex();
}

Gap ring_gap(const Ring& a, const Ring& b, double tolerance);

/// Whether `ring_gap` would be below `-tolerance`.
bool rings_overlap(const Ring& a, const Ring& b, double tolerance);

}  // namespace collide::detail
