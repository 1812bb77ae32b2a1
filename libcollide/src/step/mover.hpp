// A body that is not static, as a step sees it: on its own parabola, from its own start time.
#pragma once

#include <collide/body.hpp>
#include <cstdint>

#include "step/grid.hpp"
#include "step/kinematics.hpp"
#include "world/store.hpp"

namespace collide::detail::stepping {

inline constexpr std::uint32_t none = 0xFFFF'FFFF;

struct Parabola {
    Xy origin{};
    Xy velocity{};
    Xy acceleration{};
    double start = 0;

    [[nodiscard]] Xy position_at(double time) const {
        const double t = time - start;
        return origin + velocity * t + acceleration * (t * t / 2);
    }

    [[nodiscard]] Xy velocity_at(double time) const {
        return velocity + acceleration * (time - start);
    }
};

/// How a body is to move from now on.
struct Course {
    Xy velocity{};
    Xy acceleration{};
    double expiry = infinity;  ///< When it must be planned again.
    bool free = true;          ///< Nothing but its own pull acts on it.
    bool restful = false;      ///< It will stay as it is until something disturbs it.
    bool exits_late = false;   ///< The end of a solid overlap may wait for its next plan.

    /// A held or crowded body's true velocity is not that of its path. This is the difference at
    /// the start, of which the share `fade` goes in each unit of time.
    Xy lag{};
    double fade = 0;
};

/// The options that a step reads often.
struct Traits {
    std::uint32_t layer = 0;
    std::uint32_t mask = 0;
    BodyType type = BodyType::static_;
    bool sensor = false;
    bool one_way = false;
    std::uint32_t generation = 0;
    std::uint64_t data = 0;
    double elasticity = 1;
    double friction = 0;
};

/// A body that is not static. Each group of fields fills a cache line, the most read first.
struct alignas(64) Mover {
    Parabola path;
    double reach = 0;  ///< No part of it is farther than this from its position.

    double until = 0;              ///< Its box in the grid holds it until then.
    std::uint64_t valid_from = 0;  ///< What was foreseen for it before this serial is void.
    std::uint32_t slot = none;
    bool disc = false;  ///< A point or circle with no spin or pivot: `path` and `reach` say it all.
    bool unscouted = false;
    bool free = true;
    bool restful = false;
    Traits traits;

    double mass = 1;
    Xy pull{};        ///< Its own acceleration, plus gravity if it is dynamic.
    double size = 0;  ///< Half its thickness.
    double expiry = infinity;
    double stride = 0;          ///< How far it may go before it looks around again.
    double stored_at = 0;       ///< The time at which the store has it.
    std::uint16_t effort = 0;   ///< The work done for it in this step.
    std::uint16_t jostles = 0;  ///< Its lossy hits in this step that came after next to no travel.
    bool compound = false;
    bool spins = false;
    bool exits_late = false;
    bool listed = false;  ///< In the list of those awake.

    Xy lag{};  ///< With `fade`, as in its course. Neither means anything while it is free.
    double fade = 0;
    double skin = 0;         ///< A radius that a point or segment wears in a pinch.
    double calm = 0;         ///< How long it has been all but still in a crowd.
    std::uint32_t seat = 0;  ///< Its place in the island being resolved, or 0.

    [[nodiscard]] bool dynamic() const { return traits.type == BodyType::dynamic; }

    [[nodiscard]] bool only_hits() const { return free && !traits.sensor && !traits.one_way; }

    /// Its layers, and those that it may meet. Points have their own, as they never meet each
    /// other.
    [[nodiscard]] Kinds kinds() const { return Kinds{traits.layer} << (reach == 0 ? 32 : 0); }
    [[nodiscard]] Kinds kinds_met() const {
        return traits.mask | (reach == 0 ? 0 : Kinds{traits.mask} << 32);
    }

    [[nodiscard]] Xy velocity_at(double time) const {
        const Xy along_path = path.velocity_at(time);
        return free ? along_path : along_path + lag * (1 - (time - path.start) * fade);
    }
};

enum class Relation : std::uint8_t {
    strangers,  ///< They never meet.
    solid,
    through,  ///< They pass through each other, and that is reported.
    passing,  ///< The same unreported: a one-way body met from its open side.
};

inline Relation relation_of(const Traits& a, const Traits& b) {
    if (!layers_meet(a, b)) {
        return Relation::strangers;
    }
    const bool yields = a.type == BodyType::dynamic || b.type == BodyType::dynamic;
    return yields && !a.sensor && !b.sensor ? Relation::solid : Relation::through;
}

/// Whether the first is the `a` of their events: dynamic before kinematic before static.
inline bool leads(const Traits& first, std::uint32_t first_slot, const Traits& second,
                  std::uint32_t second_slot) {
    return first.type != second.type ? first.type > second.type : first_slot < second_slot;
}

}  // namespace collide::detail::stepping
