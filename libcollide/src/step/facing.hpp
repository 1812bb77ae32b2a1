// How two convex shapes face each other across a contact.
#pragma once

#include <algorithm>
#include <collide/entity.hpp>

namespace collide::detail::stepping {

/// Two convex shapes seen along a normal. While the gap is not negative they cannot overlap.
struct Facing {
    double gap;

    /// How far `a` can go along `perp(normal)`, and the other way, with the nearest sides still
    /// facing. Either is negative if they do not face now.
    double ahead = 0;
    double behind = 0;

    Xy point{};       ///< The middle of the stretch along which they face.
    double span = 0;  ///< Half the length of that stretch.

    [[nodiscard]] bool faces(double tolerance) const {
        return std::min(ahead, behind) >= -tolerance;
    }

    /// Whether one of the nearest sides is a straight one.
    [[nodiscard]] bool is_flat(double tolerance) const { return ahead + behind > 4 * tolerance; }

    /// Whether `a` lies on a flat of `b`, or would by sliding along.
    [[nodiscard]] bool is_flush(const Fields& a, const Fields& b, double tolerance) const;
};

[[nodiscard]] Facing facing(const Fields& a, const Fields& b, Xy normal, double tolerance);

}  // namespace collide::detail::stepping
