// What the tests of stepping share.
#pragma once

#include <algorithm>
#include <collide/collide.hpp>
#include <vector>

#include "support/scenes.hpp"

namespace step_test {

using namespace collide;
using scenes::between;
using scenes::Dice;

inline constexpr double frame = 1.0 / 60;

inline BodyOptions dynamic(double elasticity = 1, double friction = 0, double mass = 1) {
    return {
        .type = BodyType::dynamic, .mass = mass, .elasticity = elasticity, .friction = friction};
}

inline const BodyOptions kinematic{.type = BodyType::kinematic};
inline const BodyOptions sensor{.sensor = true};

/// Walls around [0, width] by [0, height].
inline void add_room(World& world, double width, double height) {
    const double thick = width / 8;
    world.add(between(-thick, width + thick, -thick, 0));
    world.add(between(-thick, width + thick, height, height + thick));
    world.add(between(-thick, 0, 0, height));
    world.add(between(width, width + thick, 0, height));
}

/// Steps for `time` in equal parts. The events' times count from the start of the first.
inline std::vector<Event> play(World& world, double time, int steps) {
    std::vector<Event> all;
    for (int i = 0; i < steps; ++i) {
        for (Event& event : world.step(time / steps)) {
            event.time += time * i / steps;
            all.push_back(event);
        }
    }
    return all;
}

inline std::vector<double> times_of(const std::vector<Event>& events, EventType type) {
    std::vector<double> times;
    for (const Event& event : events) {
        if (event.type == type) {
            times.push_back(event.time);
        }
    }
    return times;
}

inline std::size_t begins(const std::vector<Event>& events) {
    return times_of(events, EventType::begin).size();
}
inline std::size_t ends(const std::vector<Event>& events) {
    return times_of(events, EventType::end).size();
}
inline std::size_t crushes(const std::vector<Event>& events) {
    return times_of(events, EventType::crush).size();
}

inline double miss(const Vec2& a, const Vec2& b) { return (a - b).norm(); }

inline std::vector<Body> dynamic_bodies(const World& world) {
    std::vector<Body> bodies = world.bodies();
    std::erase_if(bodies, [&](Body body) { return world.options(body).type != BodyType::dynamic; });
    return bodies;
}

/// The other bodies that overlap `body`.
inline std::vector<Body> overlaps(const World& world, Body body) {
    return world.overlapping(world.entity(body), {.ignore = body});
}

/// Kinetic plus potential.
inline double energy(const World& world) {
    double sum = 0;
    for (const Body body : dynamic_bodies(world)) {
        const Entity entity = world.entity(body);
        sum += world.options(body).mass *
               (entity.velocity().squaredNorm() / 2 - world.gravity().dot(entity.position()));
    }
    return sum;
}

inline Vec2 momentum(const World& world) {
    Vec2 sum(0, 0);
    for (const Body body : dynamic_bodies(world)) {
        sum += world.options(body).mass * world.entity(body).velocity();
    }
    return sum;
}

}  // namespace step_test
