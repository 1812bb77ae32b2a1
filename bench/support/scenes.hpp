// The seeded scenes that fill worlds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "random.hpp"

namespace bench {

inline constexpr double frame = 1.0 / 60;

/// Shapes in the square from 0 to `side`.
struct Scene {
    std::vector<Entity> shapes;
    double side = 0;
};

/// The four thick walls round the square from 0 to `side`.
inline std::vector<Entity> walls_round(double side) {
    return {collide::rect({-1, -1}, {side + 2, 1}), collide::rect({-1, side}, {side + 2, 1}),
            collide::rect({-1, 0}, {1, side}), collide::rect({side, 0}, {1, side})};
}

/// Unit tiles in runs of 3 to 12, 70% of them horizontal, that fill 20% of the square.
Scene tiles(std::size_t count, std::uint64_t seed);

/// Rects whose long side is log-uniform from 0.1 to 100, that fill 10% of the square.
Scene scatter(std::size_t count, std::uint64_t seed);

/// Balls of radius 0.1, clear of each other, that fill 10% of the square.
Scene balls(std::size_t count, double radii_a_step, std::uint64_t seed);

}  // namespace bench
