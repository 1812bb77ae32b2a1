// The reference's own model of a moving shape. It shares no geometry with the library.
#pragma once

#include <vector>

#include "real.hpp"
#include "spec.hpp"

namespace reference {

/// Corners wound from +x to +y, none repeated or collinear. One is a point, and two a segment.
using Ring = std::vector<Point>;

inline Point after(const Ring& ring, std::size_t i) { return ring[(i + 1) % ring.size()]; }
inline Point before(const Ring& ring, std::size_t i) { return after(ring, i + ring.size() - 2); }

/// The unit normal of the edge that starts at corner `i`.
inline Point outward(const Ring& ring, std::size_t i) {
    return unit(perp(ring[i] - after(ring, i)));
}

inline bool is_reflex(const Ring& ring, std::size_t i) {
    return ring.size() > 3 && cross(ring[i] - before(ring, i), after(ring, i) - ring[i]) < 0;
}

/// The least of `dot(axis, corner)`.
Real lowest(const Ring& ring, Point axis);

/// The least extent of `ring` across any of its edges.
Real width(const Ring& ring);

/// How far `p` is from the edges of `ring`.
Real distance_to(const Ring& ring, Point p);

/// The same, but negative inside.
Real signed_distance(const Ring& ring, Point p);

/// Whether the outline neither crosses nor touches itself. One that lies on a line is a segment.
bool is_simple(const std::vector<Xy>& points);

/// The ring that `points` outline.
Ring tidy(const Ring& points);

/// Where a solid's pivot is, and the cosine and sine of how far it has turned.
struct Pose {
    Point pivot;
    Point turn;

    [[nodiscard]] Point rotate(Point v) const {
        return turn.y == 0 && turn.x == 1 ? v : turned(v, turn);
    }
    [[nodiscard]] Point place(Point arm) const { return pivot + rotate(arm); }
    [[nodiscard]] Ring place(Ring arms) const;
};

/// A convex part of a solid.
struct Piece {
    explicit Piece(Ring ring);
    [[nodiscard]] Piece at(const Pose& pose) const;

    Ring corners;
    std::vector<Point> normals;
    Point centre{};  ///< With `spread`, a disc that holds it.
    Real spread = 0;
};

/// A ring grown by a radius. Its corners are kept as arms from the pivot.
struct Solid {
    explicit Solid(const Spec& spec);

    [[nodiscard]] Point pivot_at(Real time) const { return pivot + velocity_at(time / 2) * time; }
    [[nodiscard]] Pose pose(Real time) const { return {pivot_at(time), direction(spin * time)}; }
    [[nodiscard]] Ring ring_at(Real time) const { return pose(time).place(ring); }
    [[nodiscard]] Point velocity_at(Real time) const { return velocity + acceleration * time; }

    /// What spin adds to the velocity of the solid at `where`.
    [[nodiscard]] Point swirl(Real time, Point where) const {
        return perp(where - pivot_at(time)) * spin;
    }

    [[nodiscard]] bool is_point() const { return ring.size() == 1 && radius == 0; }

    Ring ring;

    /// They overlap one another, so that whatever is inside the ring is inside some piece.
    std::vector<Piece> pieces;

    Real radius;
    Point pivot;
    Point velocity;
    Point acceleration;
    Real spin;
    Real reach = 0;      ///< The longest arm.
    Real magnitude = 0;  ///< The largest coordinate or size.
};

}  // namespace reference
