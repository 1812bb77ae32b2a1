// What a world holds.
#pragma once

#include <collide/entity.hpp>
#include <compare>
#include <cstdint>
#include <optional>

namespace collide {

inline constexpr std::uint32_t all_layers = 0xFFFF'FFFF;

enum class BodyType : std::uint8_t {
    static_,    ///< `step` leaves it where it is.
    kinematic,  ///< Follows its own velocity, acceleration and spin, whatever it meets.
    dynamic,    ///< Falls and bounces.
};

/// Two bodies meet if each one's layer has a bit in the other's mask.
struct BodyOptions {
    BodyType type = BodyType::static_;
    std::uint64_t data = 0;  ///< The caller's own: an index, an id or a pointer.
    std::uint32_t layer = 1;
    std::uint32_t mask = all_layers;
    bool sensor = false;            ///< Reports contacts and blocks nothing.
    std::optional<Vec2> one_way{};  ///< Blocks only from the side that this points to.
    double mass = 1;
    double elasticity = 1;
    double friction = 0;
};

/// A handle to a body. It also names that body in every copy of its world.
struct Body {
    std::uint64_t world = 0;
    std::uint32_t slot = 0;  ///< Small and dense; used again after a removal.
    std::uint32_t generation = 0;

    friend auto operator<=>(const Body&, const Body&) = default;
};

}  // namespace collide
