// The same calls give the same bits, under any compiler and on any CPU.
#include <bit>

#include "step/scenes.hpp"
#include "support/catch.hpp"

using namespace step_test;

TEST_CASE("a long run has a pinned hash", "[hash]") {
    std::uint64_t hash = 0xCBF2'9CE4'8422'2325;  // FNV-1a, a word at a time
    const auto mix = [&hash](double value) {
        hash = (hash ^ std::bit_cast<std::uint64_t>(value)) * 0x100'0000'01B3;
        hash ^= hash >> 32;
    };
    std::size_t events = 0;
    for (const Recipe& recipe :
         {Recipe{.extras = true, .bodies = 30},
          Recipe{.gravity = true, .lossy = true, .machines = true, .extras = true},
          Recipe{.whole_numbers = true, .gravity = true, .lossy = true, .kinds = 2},
          Recipe{.gravity = true, .lossy = true, .kinds = 1, .bodies = 60}}) {
        World world = SceneMaker(1, recipe).make();
        for (const Event& event : play(world, 5, 300)) {
            ++events;
            for (const double value :
                 {event.time, event.normal.x(), event.point.y(), 1.0 * event.a.slot}) {
                mix(value);
            }
        }
        for (const Body body : world.bodies()) {
            const Entity entity = world.entity(body);
            for (const Vec2& vector : {entity.position(), entity.velocity()}) {
                mix(vector.x());
                mix(vector.y());
            }
        }
    }
    CHECK(events > 1000);
    CHECK(hash == 0xF5FB'67CF'3705'70ED);
}
