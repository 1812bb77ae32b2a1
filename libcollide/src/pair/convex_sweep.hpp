// The straight sweep of two small convex shapes, where the answer is clear-cut.
#pragma once

#include "pair/features.hpp"
#include "pair/pair_motion.hpp"

namespace collide::detail {

/// On a hit, fills in `contact`, whose point is where b has not travelled.
Verdict sweep_convex(const Ring& a, const Ring& b, const PairMotion& pair, Contact& contact);

}  // namespace collide::detail
