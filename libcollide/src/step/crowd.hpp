// The velocities of a pile too large for the exact solver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "step/solver.hpp"

namespace collide::detail::stepping {

/// One contact of a crowd. Iteration never quite converges, so it aims at `target`, which leaves a
/// cushion for its error, and `limit` is enforced afterwards.
struct CrowdRow {
    std::uint32_t a;
    std::uint32_t b;
    Xy normal;
    Xy target;    ///< For the velocity of `a` against `b`: the least along the normal, then across.
    Xy impulse;   ///< Along the normal, then across.
    double mass;  ///< The impulse that changes that velocity by 1.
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
