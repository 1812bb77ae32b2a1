// Workloads that step a world.
#pragma once

#include <collide/world.hpp>

#include "harness.hpp"
#include "scenes.hpp"

namespace bench {

inline constexpr collide::BodyOptions dynamic{.type = collide::BodyType::dynamic};

/// A world with walls round the scene, and its shapes added with `options`.
collide::World walled_world(const Scene& scene, const collide::BodyOptions& options = dynamic);

/// The mean cost of a frame for each of `movers`. The checksum is the number of events.
void time_frames(const Bench& bench, const Row& row, collide::World& world, std::size_t movers,
                 int frames);

}  // namespace bench
