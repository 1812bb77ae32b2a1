// Random shapes, and the families of cases that the library is judged on.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "dice.hpp"
#include "spec.hpp"

namespace reference {

enum class Shape : std::uint8_t {
    point,
    circle,
    rect,
    rounded_rect,
    segment,
    capsule,
    box,
    convex,
    concave,
    large_convex,  ///< From 17 corners to some hundreds.
    large_concave,
};

/// How many kinds of shape come before the large ones.
inline constexpr int small_shapes = static_cast<int>(Shape::large_convex);

/// A still shape a few units wide at the origin.
Spec real_shape(Dice& dice, Shape shape);

/// The same in small whole numbers.
Spec whole_shape(Dice& dice, Shape shape);

struct Family {
    std::string_view name;
    Case (*draw)(Dice& dice, Shape a, Shape b);
};

std::span<const Family> families();

}  // namespace reference
