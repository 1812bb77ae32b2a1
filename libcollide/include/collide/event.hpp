// What `World::step` reports.
#pragma once

#include <collide/body.hpp>
#include <collide/entity.hpp>
#include <cstdint>
#include <functional>

namespace collide {

enum class EventType : std::uint8_t { begin, end, crush };

struct Event {
    EventType type = EventType::begin;
    double time = 0;  ///< From the start of the step.
    Body a;           ///< In a crush, the body that is squeezed.
    Body b;           ///< Either body of an `end` may have been removed.
    std::uint64_t data_a = 0;
    std::uint64_t data_b = 0;
    Vec2 normal{0, 0};  ///< From `b` towards `a`.
    Vec2 point{0, 0};
};

using EventHandler = std::function<void(const Event&)>;

}  // namespace collide
