// The straight sweep of two small convex shapes, where the answer is clear-cut.
#pragma once

#include <cstdint>

#include "pair/features.hpp"

namespace collide::detail {

enum class Verdict : std::uint8_t {
    miss,
    hit,
    undecided,  ///< A tie, or a start in contact or past the other shape.
};

/// Sweeps `a` at `velocity` against a still `b`. On a hit, fills in `contact`.
Verdict sweep_convex(const Ring& a, const Ring& b, Xy velocity, double interval, double tolerance,
                     Contact& contact);

}  // namespace collide::detail
