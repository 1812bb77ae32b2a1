// A hit, and the bounce that follows from it.
#pragma once

#include <collide/entity.hpp>
#include <cstdint>

namespace collide {

/// The direction of a hit's normal.
enum class Axis : std::uint8_t { x, y, oblique };

/// How a body takes a hit. The mass may be infinite; the elasticity is from 0 to 1.
struct Material {
    double mass = 1;
    double elasticity = 1;
    double friction = 0;
};

/// The velocities of both shapes after a bounce.
struct Rebound {
    Vec2 a;
    Vec2 b;
};

/// The first contact between two shapes, `a` and `b`.
struct Collision {
    double time = 0;
    double depth = 0;          ///< Above zero only if they overlap at the start.
    Vec2 normal{0, 0};         ///< Of unit length, from `b` towards `a`.
    Vec2 point{0, 0};          ///< The middle of the shared stretch where two flats meet.
    Vec2 velocity_a{0, 0};     ///< At the moment of the hit.
    Vec2 velocity_b{0, 0};     ///< At the moment of the hit.
    Vec2 spin_velocity{0, 0};  ///< What spin adds to the velocity of `a`'s surface against `b`'s.
    Axis axis = Axis::oblique;

    /// The velocity of `a` after the hit, if `b` has infinite mass. A parting pair is left alone.
    /// @throws std::invalid_argument if `elasticity` is negative or not finite.
    [[nodiscard]] Vec2 bounce_vector(double elasticity = 1) const;

    /// Both velocities after the hit. The elasticities multiply and the larger friction counts.
    /// @throws std::invalid_argument if a mass is not positive, both are infinite, an elasticity
    /// is outside 0 to 1, or a friction is negative.
    [[nodiscard]] Rebound bounce(const Material& a, const Material& b) const;

    /// The same hit with `a` and `b` exchanged.
    [[nodiscard]] Collision inverted() const;
};

}  // namespace collide
