// The general sweep: any two shapes, in any motion, ties included.
#pragma once

#include <collide/entity.hpp>

#include "pair/features.hpp"
#include "pair/pair_motion.hpp"

namespace collide::detail {

/// The two must not overlap at the start, nor touch before `contact.time`. On a hit, fills in
/// `contact`, whose point is where b has not travelled. It leaves nothing undecided.
/// `clear_cut` tells whether the tolerance had no part in the hit.
Verdict sweep_features(const Fields& a, const Fields& b, const PairMotion& pair, Contact& contact,
                       bool& clear_cut);

}  // namespace collide::detail
