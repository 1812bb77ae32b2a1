// Whether and where a vertex that crosses a face's line really meets that face.
#pragma once

#include <optional>

#include "pair/pair_motion.hpp"

namespace collide::detail {

/// A vertex of the guest against the edge of the host that runs from `start` to `end`.
struct FacePair {
    const Motion& motion;
    const Corner& start;
    const Corner& end;
    const Corner& vertex;

    /// How far outside the edge the vertex is, and how far along it.
    [[nodiscard]] Xy place(double time) const {
        return in_face_frame(motion.host.placed(start, time), motion.guest_corner(vertex, time).at);
    }

    [[nodiscard]] bool over_face(double along, double slack) const {
        return along >= -slack && along <= start.length + slack;
    }

    /// Whether the vertex, sunk by `depth`, has gone in. It has not if it is past an end of the
    /// face, or if at an end the two corners only slide by each other.
    [[nodiscard]] bool goes_in(const Crossing& crossing, double depth, double slack, bool thin,
                               bool rounded) const {
        const double time = crossing.deep;
        const Corner from = motion.host.placed(start, time);
        const Corner to = motion.host.placed(end, time);
        const Corner tip = motion.guest_corner(vertex, time);
        const double along = in_face_frame(from, tip.at).y;
        if (along < -slack - depth * mitre(start) ||
            along > from.length + slack + depth * mitre(end)) {
            return false;
        }
        if (rounded) {
            return true;
        }
        const Xy slip = motion.slip(tip.at, time);
        const auto passes = [&](const Corner& corner, Xy axis, double share) {
            return dot(axis, tip.at - corner.at) - corner.overhang(axis) - tip.overhang(-axis) >
                   -share * depth * length(axis);
        };
        // Corners that start a little sunk may be parting along another of their faces.
        const auto parts = [&](const Corner& corner, Xy edge) {
            const Xy axis = -perp(edge);
            return dot(axis, slip) >= 0 && dot(axis, corner.at * 2 - from.at - to.at) >= 0 &&
                   passes(corner, axis, 1.03) &&
                   dot(edge, from.out) > -(1 - 0x1p-20) * length(edge) * from.length;
        };
        const auto leaves = [&](const Corner& corner, Xy other_edge) {
            return !crossing.arrives &&
                   (parts(corner, other_edge) || parts(corner, -tip.in) || parts(corner, -tip.out));
        };
        const Xy across = thin ? from.out : -perp(slip);
        // A curved path may yet sink, so it must be clearly passing.
        const double share = motion.spins() || motion.acceleration != Xy{0, 0} ? 0.875 : 1;
        return faces(from, tip, depth) && !passes(from, -across, share) &&
               !passes(to, across, share) && !leaves(from, from.in) && !leaves(to, to.out);
    }

    /// A point that crosses the face's line beyond an end may pass that end within the band of
    /// that moment.
    [[nodiscard]] std::optional<double> grazes_end(double time, const PairMotion& pair) const {
        const Corner from = motion.host.placed(start, time);
        const double along = place(time).y;
        const double speed =
            dot(motion.slip(motion.guest_corner(vertex, time).at, time), from.out) / from.length;
        const double passing = time + (std::clamp(along, 0.0, from.length) - along) / speed;
        const auto [height, there] = place(passing);
        const double band = pair.band(passing);
        return passing > 0 && std::abs(height) <= band && over_face(there, band)
                   ? std::optional(passing)
                   : std::nullopt;
    }

    /// The moment between `outside` and `inside` at which the vertex comes over the face.
    [[nodiscard]] double comes_over(double outside, double inside, double slack) const {
        for (double middle = (outside + inside) / 2; middle > outside && middle < inside;
             middle = (outside + inside) / 2) {
            (over_face(place(middle).y, slack) ? inside : outside) = middle;
        }
        return inside;
    }

    /// How far past a hollow corner its faces must run to meet one unit deep: tan(turn / 2).
    static double mitre(const Corner& corner) {
        if (corner.convex()) {
            return 0;
        }
        return (length(corner.in) * corner.length - dot(corner.in, corner.out)) /
               -cross(corner.in, corner.out);
    }
};

}  // namespace collide::detail
