#include <future>

#include "support/catch.hpp"
#include "support/scenes.hpp"

using namespace scenes;

TEST_CASE("const queries agree from several threads at once", "[threads]") {
    Dice dice(3);
    World world;
    const Entity shared = shape(8, {0, 0}, 1);
    for (int i = 0; i < 300; ++i) {
        world.add(shared.at(dice.vector(50)));
        world.add(circle({60 + 3 * i, 0}, 1).moving({0, 5}), {.type = BodyType::dynamic});
    }
    const Body walker = world.add(shared.at({-60, 0}));
    const auto ask = [&] {
        double sum = 0;
        for (int i = 0; i < 20; ++i) {
            const Entity mover = shared.at({-60, i}).moving({200, 0});
            sum += world.cast(mover)->time + world.nearest(mover)->distance +
                   distance(mover, shared) + world.check(walker, {50, i}).position.x() +
                   static_cast<double>(world.overlapping(shared.at({i, i})).size());
        }
        return sum + World(world).cast(point({60, -9}).moving({0, 99}))->time;
    };
    // The first query after loading, and after a step, builds the index.
    for (int round = 0; round < 3; ++round) {
        std::array<std::future<double>, 4> answers;
        for (auto& answer : answers) {
            answer = std::async(std::launch::async, ask);
        }
        for (auto& answer : answers) {
            CHECK(answer.get() == ask());
        }
        world.step(0.1);
    }
}
