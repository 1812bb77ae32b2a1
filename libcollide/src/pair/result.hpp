// From a kernel's contact to the collision that the caller gets.
#pragma once

#include <collide/collision.hpp>
#include <optional>

#include "pair/features.hpp"
#include "shapes/geometry.hpp"

namespace collide::detail {

inline Axis axis_of(Xy normal) {
    const auto is_set = XyRegister{normal.x, normal.y} != XyRegister{0, 0};  // -1 for true
    return static_cast<Axis>(is_set[1] & (1 - is_set[0]));
}

/// Written in one piece, since two halves would stall a caller that reads it whole.
inline Vec2 whole_vec(Xy v) {
    const XyRegister both{v.x, v.y};
    return Vec2::Map(reinterpret_cast<const double*>(&both));
}

/// The collision of two shapes that neither accelerate nor spin.
inline Collision straight_collision(const Fields& a, const Fields& b, const Contact& contact) {
    return {.time = contact.time,
            .normal = whole_vec(contact.normal),
            .point = whole_vec(contact.point),
            .velocity_a = vec(a.velocity),
            .velocity_b = vec(b.velocity),
            .axis = axis_of(contact.normal)};
}

inline std::optional<Collision> collision_at(const Fields& a, const Fields& b,
                                             const Contact& contact) {
    std::optional<Collision> hit = straight_collision(a, b, contact);
    if (a.curved || b.curved) {
        hit->velocity_a = vec(a.velocity + a.acceleration * contact.time);
        hit->velocity_b = vec(b.velocity + b.acceleration * contact.time);
        hit->spin_velocity =
            vec(whirl(a, contact.point, contact.time) - whirl(b, contact.point, contact.time));
    }
    return hit;
}

}  // namespace collide::detail
