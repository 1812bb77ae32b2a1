// Whether a point is inside an outline.
#pragma once

#include "shapes/ring.hpp"

namespace collide::detail {

/// Whether `point` is inside the ring's corners, and at least `depth` from every edge. The radius
/// plays no part.
bool encloses(const Ring& ring, Xy point, double depth);

}  // namespace collide::detail
