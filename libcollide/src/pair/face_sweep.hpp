// One vertex followed against one face.
#pragma once

#include "pair/face_pair.hpp"
#include "pair/sweep_state.hpp"

namespace collide::detail {

/// Offers `state` their first true contact. `which` has their indices in the two rings.
void sweep_face(SweepState& state, const FacePair& pair, FaceAndVertex which, double from);

}  // namespace collide::detail
