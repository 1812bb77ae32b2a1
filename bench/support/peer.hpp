// What the peers' adapters have in common.
#pragma once

#include <collide/entity.hpp>
#include <cstdint>
#include <functional>
#include <vector>

#include "harness.hpp"
#include "pair_sets.hpp"

namespace bench {

inline constexpr double cast_radius = 0.4;
inline constexpr double frame = 1.0 / 60;

/// Whether a peer's index is asked for a box round the whole cast, or walked along it.
enum class Reach : std::uint8_t { near, far };

/// Static rects in a peer's index. Given circles of `cast_radius`, returns their hits' checksum.
using Caster = std::function<double(const std::vector<Entity>&)>;

/// Elastic circles in the square from 0 to `side`, in some engine.
struct BallPit {
    std::function<void()> step;                  ///< Runs one `frame`.
    std::function<std::vector<Entity>()> balls;  ///< Where they are now, and how they move.
};

/// The four thick walls round the square from 0 to `side`.
inline std::vector<Entity> walls_round(double side) {
    return {collide::rect({-1, -1}, {side + 2, 1}), collide::rect({-1, side}, {side + 2, 1}),
            collide::rect({-1, 0}, {1, side}), collide::rect({side, 0}, {1, side})};
}

}  // namespace bench
