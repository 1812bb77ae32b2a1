// The straight sweep of two small convex shapes, where the answer is clear-cut.
#pragma once

#include "pair/features.hpp"
#include "pair/pair_motion.hpp"

namespace collide::detail {

/// The straight motion of a, where b does not travel.
struct Flight {
    Xy velocity;
    double interval;
    double tolerance;
    Drift drift;
};

/// On a hit, fills in `contact`, whose point is where b has not travelled.
Verdict sweep_convex(const Ring& a, const Ring& b, const Flight& flight, Contact& contact);

}  // namespace collide::detail
