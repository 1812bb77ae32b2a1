// The sweep of two small convex shapes in any motion, where the answer is clear-cut.
#pragma once

#include <collide/entity.hpp>

#include "pair/features.hpp"
#include "pair/pair_motion.hpp"

namespace collide::detail {

/// They must be apart before the time `from`. On a hit, fills in `contact`, whose point is where b
/// has not travelled. If undecided, sets `contact.time` to a time before which they do not touch.
Verdict approach(const Fields& a, const Fields& b, const PairMotion& pair, double from,
                 Contact& contact);

}  // namespace collide::detail
