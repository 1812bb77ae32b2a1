// All that lasts from one step to the next, and the bounds that every part of a step shares.
#pragma once

#include <cstdint>
#include <vector>

#include "step/agenda.hpp"
#include "step/scene.hpp"
#include "step/touches.hpp"

namespace collide::detail::stepping {

/// Two bodies whose boxes meet and outlast the step, so that the next need not search for them.
struct NearPair {
    std::uint32_t a;
    std::uint32_t b;
    std::uint64_t serial;
};

struct Stage {
    Scene scene;
    Touches touches;
    Agenda agenda;
    std::vector<NearPair> pairs;
    std::vector<std::uint32_t>
        disturbed;                   ///< Bodies that the user has changed, or left unsupported.
    std::vector<bool> is_disturbed;  ///< By slot.

    void disturb(std::uint32_t slot) {
        if (slot >= is_disturbed.size()) {
            is_disturbed.resize(slot + 1);
        }
        if (!is_disturbed[slot]) {
            disturbed.push_back(slot);
            is_disturbed[slot] = true;
        }
    }
};

/// A body is held for the rest of a step once this much work has gone into it.
inline constexpr int most_effort = 8192;
inline constexpr int bounce_effort = 4;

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

/// Whether a body's touch may stand for the surfaces that are flush with it. A body with no
/// thickness would take the load on its back for a ceiling, and follow it into a joint.
inline bool can_guide(const Scene& scene, const Touch& touch, std::uint32_t slot,
                      const Fields& shape, double tolerance) {
    const Mover* partner = scene.mover(touch.other(slot));
    return partner == nullptr || !partner->dynamic() ||
           -facing(shape, shape, touch.normal, tolerance).gap > 4 * tolerance;
}

/// Lossy bodies that are pressed together hit each other without end. After this many hits with
/// next to no travel between, they stop rebounding.
inline constexpr int most_jostles = 16;

inline void count_jostle(Mover& mover, double now) {
    const bool near = taxicab(mover.path.position_at(now) - mover.path.origin) <= mover.size / 16;
    mover.jostles = static_cast<std::uint16_t>(std::min(mover.jostles + (near ? 1 : 0), 1000));
}

}  // namespace collide::detail::stepping
