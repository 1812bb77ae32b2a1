// Checks what must hold after every step of any scene.
#pragma once

#include <set>
#include <string>

#include "step/scenes.hpp"
#include "support/catch.hpp"

namespace step_test {

class Audit {
public:
    Audit(const World& world, const Recipe& recipe)
        : recipe_(recipe), first_energy_(energy(world)), last_energy_(first_energy_) {}

    /// Fails the test if anything is wrong after a step that gave these events.
    void require_sound(const World& world, const std::vector<Event>& events, double dt) {
        const std::string in_events = event_fault(events, dt);
        const std::string fault = in_events + place_fault(world) + energy_fault(world);
        CAPTURE(fault);
        REQUIRE(fault.empty());
    }

private:
    using Pair = std::pair<Body, Body>;

    static std::string named(const std::string& fault, Body a, Body b) {
        return fault + " " + std::to_string(a.slot) + " " + std::to_string(b.slot) + ". ";
    }

    std::string event_fault(const std::vector<Event>& events, double dt) {
        double time = 0;
        for (const Event& event : events) {
            const Pair pair = std::minmax(event.a, event.b);
            if (!(event.time >= time && event.time <= dt) ||
                !(std::abs(event.normal.norm() - 1) < 1e-6)) {
                return named("bad time or normal", event.a, event.b);
            }
            time = event.time;
            const bool paired = event.type == EventType::begin ? open_.insert(pair).second
                                : event.type == EventType::end ? open_.erase(pair) == 1
                                                               : open_.contains(pair);
            if (!paired) {
                return named("unpaired event", event.a, event.b);
            }
            apart_.erase(pair);
            if (event.type == EventType::crush) {
                crushed_.insert(event.a);
            }
        }
        return "";
    }

    std::string place_fault(const World& world) {
        const double side = SceneMaker::side * recipe_.scale;
        for (const Body body : dynamic_bodies(world)) {
            const Bounds bounds = world.entity(body).bounds();
            if (!(bounds.low.minCoeff() > -1e-9 * side &&
                  bounds.high.maxCoeff() < side * (1 + 1e-9))) {
                return named("escape", body, body);
            }
            for (const Body other : overlaps(world, body)) {
                const BodyOptions options = world.options(other);
                const bool reported = open_.contains(std::minmax(body, other));
                const bool crushing =
                    options.type == BodyType::kinematic && crushed_.contains(body);
                if (!options.one_way && !((options.sensor || crushing) && reported)) {
                    return named("overlap", body, other);
                }
            }
        }
        // A crowd reports an end when it next plans, which may be in the next step.
        const std::set<Pair> were_apart = std::exchange(apart_, {});
        for (const Pair& pair : open_) {
            const auto [a, b] = pair;
            if (!world.contains(a) || !world.contains(b) ||
                distance(world.entity(a), world.entity(b)) > 0.1 * recipe_.scale) {
                apart_.insert(pair);
            }
            if (apart_.contains(pair) && were_apart.contains(pair)) {
                return named("lost end", a, b);
            }
        }
        return "";
    }

    std::string energy_fault(const World& world) {
        const double before = std::exchange(last_energy_, energy(world));
        if (!recipe_.machines && !(last_energy_ <= before + 1e-11 * first_energy_)) {
            return "energy rose. ";
        }
        // A lasting contact with a curve loses a little, and only gravity makes elastic ones last.
        // With whole numbers, a body may be pinched in a slot of exactly its own width.
        const bool keeps =
            !recipe_.machines && !recipe_.lossy && !recipe_.gravity && !recipe_.whole_numbers;
        return keeps && last_energy_ < first_energy_ * (1 - 1e-9) ? "energy fell. " : "";
    }

    Recipe recipe_;
    double first_energy_;
    double last_energy_;
    std::set<Pair> open_;
    std::set<Pair> apart_;
    std::set<Body> crushed_;
};

inline void audit_run(World& world, const Recipe& recipe, double dt, int steps) {
    Audit audit(world, recipe);
    for (int i = 0; i < steps; ++i) {
        CAPTURE(i);
        audit.require_sound(world, world.step(dt), dt);
    }
}

/// One of many mixtures, by its number.
inline Recipe recipe_for(int number) {
    const auto bit = [number](int place) { return (number >> place & 1) != 0; };
    return {.whole_numbers = bit(0),
            .gravity = bit(1),
            .lossy = bit(2),
            .machines = bit(3),
            .extras = bit(4),
            .kinds = bit(5) ? 2 : 8,
            .bodies = number % 37 == 6 ? 150 : 10,
            .speed = number % 7 == 0 ? 200.0 : 12.0};
}

}  // namespace step_test
