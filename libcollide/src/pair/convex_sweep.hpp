// The straight sweep of two small convex shapes, where the answer is clear-cut.
#pragma once

#include "pair/features.hpp"

namespace collide::detail {

/// Sweeps `a` at `velocity` against a still `b`. On a hit, fills in `contact`.
Verdict sweep_convex(const Ring& a, const Ring& b, Xy velocity, double interval, double tolerance,
                     Contact& contact);

}  // namespace collide::detail
