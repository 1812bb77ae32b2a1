// Padding a shape inwards.
#pragma once

#include <collide/entity.hpp>

namespace collide::detail {

/// Moves the sides in by `margin`, as `Entity::inset` describes. False if nothing is left.
bool shrink(Fields& shape, Xy margin);

}  // namespace collide::detail
