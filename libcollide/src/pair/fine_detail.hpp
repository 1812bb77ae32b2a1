// Parts of an outline that are about as fine as the tolerance: tiny edges, hair-thin spikes and
// cracks. There, one face and one vertex do not tell what the shapes as a whole are doing.
#pragma once

#include <array>

#include "pair/face_pair.hpp"

namespace collide::detail {

/// Whether the outline near `place` is more than one plain face or corner.
bool is_intricate(const Ring& ring, Xy place, double band);

/// Whether a vertex that sinks behind a face does take the shapes into or through each other.
bool is_borne_out(const Ring& host, const Ring& guest, const FacePair& pair,
                  const Crossing& crossing, const PairMotion& sweep);

/// Whether the vertex, which seems only to slide past a sharp tip, has come down that spike and is
/// inside the host at `time`.
bool enters_by_spike(const Ring& host, const FacePair& pair, double time, double band);

/// The time of a hit, brought forward a little if the host is so thin there that a flat vertex
/// would land on neither side of it.
double keeping_side(const Ring& host, const FacePair& pair, double time, const PairMotion& sweep);

/// Whether a point that grazes the face at `time` has come along the outline, as down a spike.
bool slides_up_to(const Ring& host, const FacePair& pair, double time, const PairMotion& sweep);

/// Whether `corner` ends a crack so narrow that it could be taken for a needle's tip.
bool ends_crack(const Ring& ring, const Corner& corner, double tolerance);

/// The ends of a short face across such a crack, for what comes straight down it.
std::array<Corner, 2> crack_floor(const Corner& corner, double tolerance);

}  // namespace collide::detail
