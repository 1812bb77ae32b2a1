// What `World::step` keeps from one step to the next, and how the world keeps it informed.
#pragma once

#include <collide/entity.hpp>
#include <collide/event.hpp>
#include <cstdint>
#include <memory>
#include <vector>

namespace collide::detail {

struct WorldState;

namespace stepping {
struct Stage;
}

/// Between steps the world's store holds every body as it is. While a handler runs, the store and
/// the index are out of date for the bodies that are not static: ask here for those.
class Simulation {
public:
    Simulation();
    Simulation(const Simulation& other);
    Simulation& operator=(const Simulation& other) = delete;
    Simulation(Simulation&& other) = delete;
    Simulation& operator=(Simulation&& other) = delete;
    ~Simulation();

    /// Call on a new copy of a world. One made in a handler becomes the world at that moment.
    void copied(WorldState& world);

    // Call each of these once the store and the index have taken the change...
    void added(WorldState& world, std::uint32_t slot);
    void entity_changed(WorldState& world, std::uint32_t slot);
    void options_changed(WorldState& world, std::uint32_t slot);
    void gravity_changed(WorldState& world);

    /// ...and this one while they still hold the body.
    void removing(WorldState& world, std::uint32_t slot);

    std::vector<Event> step(WorldState& world, double dt, const EventHandler& on_begin);

    /// Whether a step is under way, so that the caller is a handler.
    [[nodiscard]] bool running() const { return running_; }

    /// While running: a body of any type as it is at the handler's moment.
    [[nodiscard]] Fields fields_now(const WorldState& world, std::uint32_t slot) const;

    /// While running: the slots of at least every body that is not static and may reach the box
    /// from `low` to `high` within `interval`, each once. Any of these may be infinite.
    [[nodiscard]] std::vector<std::uint32_t> movers_near(Xy low, Xy high, double interval) const;

private:
    void stop(bool cut_short);

    std::unique_ptr<stepping::Stage> stage_;
    std::size_t last_event_count_ = 0;
    bool running_ = false;
};

}  // namespace collide::detail
