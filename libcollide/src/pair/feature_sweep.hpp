// The general sweep: any two shapes, in any motion, ties included.
#pragma once

#include <collide/entity.hpp>
#include <optional>

#include "pair/features.hpp"
#include "pair/pair_motion.hpp"

namespace collide::detail {

/// The first contact of two shapes that do not overlap at the start, nor touch before `from`.
/// Its point is where b has not travelled.
std::optional<Contact> sweep_features(const Fields& a, const Fields& b, const PairMotion& pair,
                                      double from);

}  // namespace collide::detail
