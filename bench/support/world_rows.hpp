// Workloads on a world of static bodies. Each builds its scene only if its row is wanted.
#pragma once

#include <collide/world.hpp>
#include <functional>

#include "harness.hpp"
#include "scenes.hpp"

namespace bench {

using SceneMaker = std::function<Scene()>;

enum class Cast : std::uint8_t {
    near,      ///< From 0 to 4, in any direction.
    far,       ///< Half the map, in any direction.
    diagonal,  ///< From corner to corner, along a lane that has been cleared.
};

collide::World world_of(const std::vector<Entity>& shapes);

/// Circles that start clear of `world` and within 3 of some shape, and move `least` to `most`.
std::vector<Entity> circles_near(const Scene& scene, const collide::World& world, double least,
                                 double most, std::uint64_t seed);

void time_casts(const Bench& bench, const Row& row, const SceneMaker& make, Cast cast);

/// `walker` slides along in steps of 0.1 to 0.3.
void time_walk(const Bench& bench, const Row& row, const SceneMaker& make, const Entity& walker);

/// Each frame 100 bodies leave, 100 arrive and 100 short casts are made. Timed for one of each.
void time_churn(const Bench& bench, const Row& row, const SceneMaker& make);

/// Adding every body, until the first query returns. Timed for one body.
void time_building(const Bench& bench, const Row& row, const SceneMaker& make);

void measure_bytes(const Bench& bench, const Row& row, const SceneMaker& make);

}  // namespace bench
