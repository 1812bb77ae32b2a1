// Questions about two shapes. All are safe to ask from several threads at once.
//
// Those that give the depth of an overlap throw std::invalid_argument if two concave outlines are
// too entangled to find it in about a second. `intersection` and `touching` always answer.
#pragma once

#include <collide/collision.hpp>
#include <collide/entity.hpp>
#include <optional>

namespace collide {

/// The most that a shape may turn within one sweep, in radians.
inline constexpr double max_sweep_angle = 1e5;

/// How two shapes lie, motion aside. Moving `a` by `-distance * normal` makes them touch.
struct Separation {
    double distance = 0;  ///< Negative in overlap, and zero when touching.
    Vec2 normal{0, 0};    ///< From `b` towards `a`.
    Vec2 point_a{0, 0};   ///< The closest point of `a`; in overlap, the one that leaves last.
    Vec2 point_b{0, 0};   ///< The same for `b`.
};

/// Finds when two moving shapes first collide within `interval`.
///
/// Returns nothing if they stay apart, graze or slide along each other. Shapes that already overlap
/// collide at time 0. The interval may be infinite unless one of them spins.
/// @throws std::invalid_argument if `interval` is negative or not a number, or if a shape would
/// turn by more than `max_sweep_angle`.
[[nodiscard]] std::optional<Collision> dynamic_collision(const Entity& a, const Entity& b,
                                                         double interval = 1);

/// Whether they overlap. Touching is not overlapping.
[[nodiscard]] bool intersection(const Entity& a, const Entity& b);

/// Whether they overlap or touch.
[[nodiscard]] bool touching(const Entity& a, const Entity& b);

/// The gap between them, or minus the length of the shortest way out if they overlap.
[[nodiscard]] double distance(const Entity& a, const Entity& b);

/// The distance with its direction and the closest points.
[[nodiscard]] Separation separation(const Entity& a, const Entity& b);

}  // namespace collide
