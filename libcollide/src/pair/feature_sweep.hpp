// The general sweep: any two shapes, in any motion, ties included.
#pragma once

#include <collide/entity.hpp>

#include "pair/features.hpp"
#include "pair/pair_motion.hpp"

namespace collide::detail {

/// Why a hit's landing needs a second look.
struct Caution {
    bool brushed = false;  ///< An earlier contact, too slight to count, may be a little sunk.
    bool at_tips = false;  ///< Two corners meet.
};

/// The two must not overlap at the start, nor touch before `contact.time`. On a hit, fills in
/// `contact`, whose point is where b has not travelled. It leaves nothing undecided.
Verdict sweep_features(const Fields& a, const Fields& b, const PairMotion& pair, Contact& contact,
                       Caution& caution);

}  // namespace collide::detail
