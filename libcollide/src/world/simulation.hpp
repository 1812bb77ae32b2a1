// What a world tells the layer that steps it, and what it asks of that layer.
#pragma once

#include <collide/entity.hpp>
#include <cstdint>
#include <memory>
#include <vector>

#include "shapes/planar.hpp"

namespace collide::detail {

struct WorldState;

/// Between steps the world's store holds every body as it is. While a handler runs, the store and
/// the index are out of date for the bodies that are not static: ask here for those.
class Simulation {
public:
    virtual ~Simulation() = default;

    /// For a new copy of the world. One made in a handler becomes the world at that moment.
    [[nodiscard]] virtual std::unique_ptr<Simulation> copy_for(WorldState& world) const = 0;

    // Call each of these once the store and the index have taken the change...
    virtual void entity_changed(std::uint32_t slot) = 0;  ///< Also for a new body.
    virtual void options_changed(std::uint32_t slot) = 0;
    virtual void gravity_changed() = 0;

    /// ...and this one while they still hold the body.
    virtual void removing(std::uint32_t slot) = 0;

    /// In a handler: a body of any type as it is at that moment.
    [[nodiscard]] virtual Fields fields_now(std::uint32_t slot) const = 0;

    /// In a handler: the slots of at least every body that is not static and may reach `box`
    /// within `interval`, each once. Either may be infinite.
    [[nodiscard]] virtual std::vector<std::uint32_t> movers_near(const Box& box,
                                                                 double interval) const = 0;
};

}  // namespace collide::detail
