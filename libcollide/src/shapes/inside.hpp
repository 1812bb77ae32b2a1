// Whether a point is inside an outline.
#pragma once

#include "shapes/ring.hpp"

namespace collide::detail {

/// Whether `point` is inside the ring's corners, and at least `depth` from every edge. The radius
/// plays no part.
bool encloses(const Ring& ring, Xy point, double depth);

/// Whether a corner that turns right back is the end of a crack, and not the tip of a needle.
bool ends_crack(const Ring& ring, const Corner& corner, double tolerance);

}  // namespace collide::detail
