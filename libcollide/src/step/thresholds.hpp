// Where a step stops following bodies exactly, so that its cost is bounded.
#pragma once

#include <algorithm>
#include <cstdint>

#include "step/mover.hpp"

namespace collide::detail::stepping {

// As work goes into a body in one step, it is given less and less freedom, so that the step ends.
inline constexpr int most_effort = 8192;  ///< It is held, and only kinematic bodies move it.
inline constexpr int yielding_effort = 2 * most_effort;  ///< Those crush it; its course is final.
inline constexpr int binding_effort =
    3 * most_effort;  ///< It parts from nothing, so cannot hit again.

inline constexpr int bounce_effort = 4;
inline constexpr int crowd_effort = 32;  ///< For each plan of a crowd.

/// A body this busy may be rattling between things that it parts from at each hit.
inline constexpr int rattling_effort = 64;

inline void charge(Mover& mover, int effort) {
    mover.effort = static_cast<std::uint16_t>(std::min(mover.effort + effort, 4 * most_effort));
}

/// Curves and spins are followed in turns of about this many radians.
inline constexpr double least_turn = 1.0 / 64;

/// A hop no higher than this is rest, and an overlap no deeper is rounding.
inline double least_hop(double size, double tolerance) {
    return std::max(0x1p-30 * size, 16 * tolerance);
}

/// Lossy bodies that are pressed together hit each other without end. After this many hits with
/// next to no travel between, they stop rebounding.
inline constexpr int most_jostles = 16;

inline void count_jostle(Mover& mover, double now) {
    const bool near = taxicab(mover.path.position_at(now) - mover.path.origin) <= mover.size / 16;
    mover.jostles = static_cast<std::uint16_t>(std::min(mover.jostles + (near ? 1 : 0), 1000));
}

}  // namespace collide::detail::stepping
