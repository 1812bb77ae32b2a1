// Small facts about how a shape moves.
#pragma once

#include "pair/crossing.hpp"
#include "shapes/geometry.hpp"

namespace collide::detail::stepping {

inline constexpr Xy zero{0, 0};

/// Whether its outline moves as it spins, unlike that of a circle spun about its centre.
inline bool turns(const Fields& shape) { return shape.spin != 0 && arm_of(shape) > 0; }

inline Fields advanced(Fields shape, double time) {
    advance(shape, time);
    return shape;
}

/// No corner goes faster than this by spin alone.
inline double rim_speed(const Fields& shape) {
    return shape.spin == 0 ? 0 : std::abs(shape.spin) * arm_of(shape);
}

/// When `speed t + gain t^2 / 2` first reaches `distance`, which is not negative; or infinity.
inline double time_to_cover(double distance, double speed, double gain) {
    return falling_root(distance, -speed, -gain);
}

}  // namespace collide::detail::stepping
