// Whether a point is inside an outline, which may first be shrunk by a hair.
#pragma once

#include "shapes/ring.hpp"

namespace collide::detail {

/// The foot of a crack moves in farther than its sides do, but at most this many times as far.
inline constexpr double longest_mitre = 0x1p14;

/// Where a corner lies once both its edges have moved in by `depth`.
Xy eroded(const Corner& corner, double depth);

/// Whether `point` is inside the ring's corners, once each is eroded. The radius plays no part.
bool encloses(const Ring& ring, Xy point, double erosion);

}  // namespace collide::detail
