// What the peers' adapters have in common.
#pragma once

#include <collide/entity.hpp>
#include <cstdint>
#include <functional>
#include <vector>

#include "harness.hpp"
#include "pair_sets.hpp"
#include "scenes.hpp"

namespace bench {

inline constexpr double cast_radius = 0.4;

/// Whether a peer's index is asked for a box round the whole cast, or walked along it.
enum class Reach : std::uint8_t { near, far };

/// Static rects in a peer's index. Given circles of `cast_radius`, returns their hits' checksum.
using Caster = std::function<double(const std::vector<Entity>&)>;

/// Elastic circles in the square from 0 to `side`, in some engine.
struct BallPit {
    std::function<void()> step;                  ///< Runs one `frame`.
    std::function<std::vector<Entity>()> balls;  ///< Where they are now, and how they move.
};

}  // namespace bench
