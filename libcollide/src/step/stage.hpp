// All that lasts from one step to the next.
#pragma once

#include <cstdint>
#include <vector>

#include "step/agenda.hpp"
#include "step/scene.hpp"
#include "step/thresholds.hpp"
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

    /// Bodies that the user has changed, or left unsupported.
    std::vector<std::uint32_t> disturbed;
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

}  // namespace collide::detail::stepping
