// `World::step`, and how a stage follows the changes that are made to its world.
#include <collide/world.hpp>
#include <stdexcept>

#include "shapes/checks.hpp"
#include "step/stepper.hpp"
#include "world/state.hpp"

namespace collide {
namespace detail::stepping {
namespace {

class StagedSimulation final : public Simulation {
public:
    explicit StagedSimulation(WorldState& world) : world_(&world) {
        stage_.scene.attach(world);
        for (std::uint32_t slot = 0; slot < world.bodies.end(); ++slot) {
            if (world.bodies.holds(slot) && world.bodies.record(slot).type != BodyType::static_) {
                stage_.disturb(slot);
            }
        }
    }

    std::unique_ptr<Simulation> copy_for(WorldState& world) const override {
        auto copy = std::make_unique<StagedSimulation>(*this);
        copy->world_ = &world;
        copy->stage_.scene.attach(world);
        if (world_->in_step) {
            copy->stop(true);
        }
        return copy;
    }

    // Between steps a change is only noted, so that several in a row are judged together.
    void entity_changed(std::uint32_t slot) override {
        stage_.disturb(slot);
        if (world_->in_step) {
            stage_.scene.load(slot);
        }
    }

    void options_changed(std::uint32_t slot) override {
        // The world brings a body up to now itself only if its type changes.
        Mover* mover = world_->in_step ? stage_.scene.mover(slot) : nullptr;
        if (mover != nullptr && mover->traits.type == world_->bodies.record(slot).type) {
            stage_.scene.save(*mover);
        }
        entity_changed(slot);
    }

    void gravity_changed() override {
        for (const std::uint32_t slot : stage_.scene.mover_slots()) {
            options_changed(slot);
        }
    }

    void removing(std::uint32_t slot) override {
        stage_.touches.for_each_of(slot, [&](std::uint32_t id, const Touch& touch) {
            if (touch.binds()) {
                stage_.disturb(touch.other(slot));
            }
            stage_.touches.remove(id, stage_.scene);
        });
        stage_.scene.forget(slot);
    }

    Fields fields_now(std::uint32_t slot) const override { return stage_.scene.entity(slot); }

    std::vector<std::uint32_t> movers_near(const Box& box, double interval) const override {
        return stage_.scene.movers_reaching(box, interval);
    }

    std::vector<Event> step(double dt, const EventHandler& on_begin) {
        stage_.scene.dt = dt + 0.0;
        stage_.scene.watched = static_cast<bool>(on_begin);
        stage_.touches.journal.start_step();
        world_->in_step = true;
        try {
            Stepper(stage_, on_begin).run();
        } catch (...) {
            stop(true);
            throw;
        }
        stop(false);
        return stage_.touches.journal.hand_over();
    }

private:
    void stop(bool cut_short) {
        world_->in_step = false;
        stage_.agenda.clear();
        stage_.scene.finish(cut_short);
        if (cut_short) {
            stage_.touches.hold_back();
        }
    }

    WorldState* world_;
    Stage stage_;
};

}  // namespace
}  // namespace detail::stepping

std::vector<Event> World::step(double dt, const EventHandler& on_begin) {
    using detail::stepping::StagedSimulation;
    detail::WorldState& world = state();
    if (world.in_step) {
        throw std::logic_error("step cannot be called from a handler");
    }
    detail::checked_non_negative("dt", dt);
    if (!world.simulation) {
        world.simulation = std::make_unique<StagedSimulation>(world);
    }
    const std::shared_ptr<detail::WorldState> keep = state_;  // a handler may destroy the world
    return static_cast<StagedSimulation&>(*world.simulation).step(dt, on_begin);
}

}  // namespace collide
