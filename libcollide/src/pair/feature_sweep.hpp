// The general sweep: any two shapes, in any motion, ties included.
#pragma once

#include <collide/entity.hpp>

#include "pair/features.hpp"
#include "pair/pair_motion.hpp"

namespace collide::detail {

/// The two must not overlap at the start, nor touch before `contact.time`. On a hit, fills in
/// `contact`, whose point is where b has not travelled. It leaves nothing undecided. `brushed`
/// is set if an earlier contact, too slight to count, may be a little sunk at the hit.
Verdict sweep_features(const Fields& a, const Fields& b, const PairMotion& pair, Contact& contact,
                       bool& brushed);

}  // namespace collide::detail
