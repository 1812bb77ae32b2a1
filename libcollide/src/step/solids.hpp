// What a body could run into, as it is now.
#pragma once

#include <vector>

#include "step/scene.hpp"

namespace collide::detail::stepping {

struct Solid {
    Fields shape;
    std::uint32_t slot;
    bool dynamic;
};

inline std::vector<Solid> solids_near(Scene& scene, const Mover& mover, const Box& box) {
    std::vector<std::uint32_t> slots = scene.statics_in(box);
    const std::span<const std::uint32_t> movers = scene.movers_in(box, mover.kinds_met());
    slots.insert(slots.end(), movers.begin(), movers.end());
    std::vector<Solid> solids;
    for (const std::uint32_t slot : slots) {
        const Traits traits = scene.traits(slot);
        if (slot != mover.slot && relation_of(mover.traits, traits) == Relation::solid) {
            solids.push_back({scene.shape(slot), slot, traits.type == BodyType::dynamic});
        }
    }
    return solids;
}

}  // namespace collide::detail::stepping
