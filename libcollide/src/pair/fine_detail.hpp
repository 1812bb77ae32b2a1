// Parts of an outline that are about as fine as the tolerance: tiny edges, hair-thin spikes and
// cracks. There, one face and one vertex do not tell what the shapes as a whole are doing.
#pragma once

#include <array>

#include "pair/face_pair.hpp"
#include "shapes/inside.hpp"

namespace collide::detail {

/// Whether the outline near `place` is more than one plain face or corner.
bool is_intricate(const Ring& ring, Xy place, double band);

/// Whether a vertex that sinks behind a face does take the shapes into or through each other.
bool is_borne_out(const Ring& host, const Ring& guest, const FacePair& pair,
                  const Crossing& crossing, const PairMotion& sweep);

/// Whether the vertex starts behind the face and yet outside, beyond the far side of a thin part.
bool starts_beyond(const Ring& host, const FacePair& pair, double band);

/// Whether the vertex, which seems only to slide past a sharp tip, has come down that spike and is
/// inside the host at `time`.
bool enters_by_spike(const Ring& host, const FacePair& pair, double time, double band);

/// The time of a hit, brought forward a little if the host is so thin there that a flat vertex
/// would land on neither side of it.
double keeping_side(const Ring& host, const FacePair& pair, double time, const PairMotion& sweep);

/// Whether a point that grazes the face at `time` has been on the outline all along, as in a
/// slide down a spike or into a hollow.
bool was_on_outline(const Ring& host, const FacePair& pair, double time, const PairMotion& sweep);

/// Whether the shapes were in contact already, a little before the graze of an arc at `time`, as
/// when a point slides into a slot that fits it exactly.
bool were_touching(const Ring& a, const Ring& b, const PairMotion& sweep, double time, Xy slip);

/// Makes the end of each hairline crack plainly hollow. What comes straight down the crack meets
/// neither side, so `visit` gets the corner's index, and the two ends of a short face across it.
template <class Visit>
void visit_cracks(const Ring& ring, Stretch& stretch, double tolerance, const Visit& visit) {
    for (std::size_t i = 0; i <= stretch.edges && !ring.convex(); ++i) {
        Corner& corner = stretch.corners[i];
        if (!corner.is_hairpin(hairline) || !ends_crack(ring, corner, tolerance)) {
            continue;
        }
        corner.in = perp(corner.out) * 0x1p-44 - corner.out;
        const Xy half = perp(corner.out) * (tolerance / corner.length);
        const std::array<Corner, 2> floor{
            {{corner.at - half, corner.in, half * 2, 2 * tolerance},
             {corner.at + half, half * 2, corner.out, corner.length}}};
        if (i < stretch.edges) {
            visit(i, floor.data());
        }
    }
}

}  // namespace collide::detail
