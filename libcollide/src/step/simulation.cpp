#include "step/simulation.hpp"

#include <collide/world.hpp>
#include <stdexcept>

#include "shapes/checks.hpp"
#include "step/stepper.hpp"
#include "world/state.hpp"

namespace collide {
namespace detail {

using namespace stepping;

Simulation::Simulation() = default;

Simulation::Simulation(const Simulation& other)
    : stage_(other.stage_ ? std::make_unique<Stage>(*other.stage_) : nullptr),
      running_(other.running_) {}

Simulation::~Simulation() = default;

void Simulation::copied(WorldState& world) {
    if (running_) {
        stage_->scene.attach(world);
        stop(true);
    }
}

// A world that has never stepped has no stage, and pays nothing. Between steps a change is only
// noted, so that several in a row are judged together.
void Simulation::entity_changed(WorldState& world, std::uint32_t slot) {
    if (!stage_) {
        return;
    }
    stage_->disturb(slot);
    if (running_) {
        stage_->scene.attach(world);
        stage_->scene.load(slot);
    }
}

void Simulation::added(WorldState& world, std::uint32_t slot) { entity_changed(world, slot); }

void Simulation::options_changed(WorldState& world, std::uint32_t slot) {
    // The world brings a body up to now itself only if its type changes.
    Mover* mover = running_ ? stage_->scene.mover(slot) : nullptr;
    if (mover != nullptr && mover->traits.type == world.bodies.record(slot).type) {
        stage_->scene.save(*mover);
    }
    entity_changed(world, slot);
}

void Simulation::gravity_changed(WorldState& world) {
    if (!stage_) {
        return;
    }
    stage_->scene.attach(world);
    for (const std::uint32_t slot : stage_->scene.mover_slots()) {
        if (running_) {
            stage_->scene.save(*stage_->scene.mover(slot));
        }
        entity_changed(world, slot);
    }
}

void Simulation::removing(WorldState& world, std::uint32_t slot) {
    if (!stage_) {
        return;
    }
    Scene& scene = stage_->scene;
    scene.attach(world);
    stage_->touches.for_each_of(slot, [&](std::uint32_t id, const Touch& touch) {
        if (touch.binds()) {
            stage_->disturb(touch.other(slot));
        }
        stage_->touches.remove(id, scene);
    });
    scene.forget(slot);
}

Fields Simulation::fields_now(const WorldState& /*world*/, std::uint32_t slot) const {
    return stage_->scene.entity(slot);
}

std::vector<std::uint32_t> Simulation::movers_near(Xy low, Xy high, double interval) const {
    return stage_->scene.movers_reaching({low, high}, interval);
}

void Simulation::stop(bool cut_short) {
    running_ = false;
    stage_->agenda.clear();
    stage_->scene.finish(cut_short);
    if (cut_short) {
        // These are reported with the next step.
        for (Event& event : stage_->touches.events) {
            event.time = 0;
        }
    }
}

std::vector<Event> Simulation::step(WorldState& world, double dt, const EventHandler& on_begin) {
    if (running_) {
        throw std::logic_error("step cannot be called from a handler");
    }
    checked_non_negative("dt", dt);
    if (!stage_) {
        auto stage = std::make_unique<Stage>();
        stage->scene.attach(world);
        for (const std::uint32_t slot : stage->scene.slots_that_move()) {
            stage->disturb(slot);
        }
        stage_ = std::move(stage);
    }
    stage_->scene.attach(world);
    stage_->scene.dt = dt + 0.0;
    stage_->scene.watched = static_cast<bool>(on_begin);
    std::vector<Event>& events = stage_->touches.events;
    events.reserve(last_event_count_ + last_event_count_ / 8);
    running_ = stage_->scene.running = true;
    try {
        Stepper(*stage_, on_begin).run();
    } catch (...) {
        stop(true);
        throw;
    }
    stop(false);
    last_event_count_ = events.size();
    return std::exchange(events, {});
}

}  // namespace detail

std::vector<Event> World::step(double dt, const EventHandler& on_begin) {
    detail::WorldState& world = state();
    const std::shared_ptr<detail::WorldState> keep = state_;  // a handler may destroy the world
    return world.simulation.step(world, dt, on_begin);
}

}  // namespace collide
