// The velocities of a pile too large for the exact solver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "step/solver.hpp"

namespace collide::detail::stepping {

/// One contact of a crowd. Iteration never quite converges, so it aims at `press`, which leaves a
/// cushion for its error, and `limit` is enforced afterwards.
struct CrowdRow {
    Row press;
    Row grip;
    double friction;
    double limit;    ///< The bodies overlap if they part more slowly than this.
    double cushion;  ///< What to add to `limit` when putting that right.
};

/// Iterates from the impulses in the rows until no change is above `accuracy`, or for a set number
/// of sweeps.
void relax_crowd(std::span<Particle> particles, std::span<CrowdRow> rows, double accuracy);

/// Meets every row's limit. If the ground's motion forbids that, returns a row to blame.
std::optional<std::size_t> secure_crowd(std::span<Particle> particles,
                                        std::span<const CrowdRow> rows);

}  // namespace collide::detail::stepping
