// One vertex followed against one round corner.
#pragma once

#include "pair/sweep_state.hpp"

namespace collide::detail {

/// Offers `state` the first contact of a's `vertex` with the circle about b's `corner`.
void sweep_arc(SweepState& state, const Corner& corner, const Corner& vertex, double from);

}  // namespace collide::detail
