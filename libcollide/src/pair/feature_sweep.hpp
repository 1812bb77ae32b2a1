// The general sweep: any two shapes, in any motion, ties included.
#pragma once

#include <collide/entity.hpp>
#include <optional>

#include "pair/features.hpp"

namespace collide::detail {

/// The first contact within a finite `interval` of two shapes that do not overlap at the start.
std::optional<Contact> sweep_features(const Fields& a, const Fields& b, double interval);

}  // namespace collide::detail
