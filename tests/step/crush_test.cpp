// Bodies that are squeezed between things that cannot yield.
#include <set>

#include "step/support.hpp"
#include "support/catch.hpp"

using namespace step_test;

TEST_CASE("closing walls give one crush") {
    World world;
    const Body ball = world.add(circle({5, 0}, 1).moving({-8, 0}), dynamic());
    world.add(between(-1, 0, -5, 5));
    const Body wall = world.add(between(10, 11, -5, 5).moving({-8, 0}), kinematic);

    const std::vector<Event> events = play(world, 1.1, GENERATE(1, 11, 66));

    REQUIRE(crushes(events) == 1);
    const Event crush = *std::ranges::find(events, EventType::crush, &Event::type);
    CHECK_THAT(crush.time, WithinAbs(1, 1e-9));
    CHECK(crush.a == ball);
    CHECK(crush.b == wall);
    CHECK_THAT(world.entity(ball).position().x(), WithinAbs(1, 1e-9));
    CHECK_THAT(world.entity(wall).position().x(), WithinAbs(1.2, 1e-12));
}

TEST_CASE("a box pushed into a wall is crushed once, until it is freed") {
    World world;
    const Body pusher = world.add(between(-2, 0, 0, 1).moving({4, 0}), kinematic);
    const Body crate = world.add(between(1, 2, 0, 1), dynamic(0));
    world.add(between(3, 4, -5, 5));
    const int steps = GENERATE(1, 5, 40);

    const std::vector<Event> events = play(world, 0.625, steps);
    CHECK(times_of(events, EventType::begin) == std::vector{0.25, 0.5});
    CHECK(times_of(events, EventType::crush) == std::vector{0.5});
    CHECK(world.entity(crate).position() == Vec2(2, 0));

    world.set(pusher, world.entity(pusher).moving({-4, 0}));
    const std::vector<Event> freed = play(world, 0.25, steps);
    REQUIRE(freed.size() == 1);
    CHECK_THAT(freed[0].time, WithinAbs(0.125, 1e-12));

    world.set(pusher, world.entity(pusher).moving({4, 0}));
    CHECK(crushes(play(world, 2, steps)) == 1);
    CHECK(world.entity(crate).position() == Vec2(2, 0));
}

TEST_CASE("a lift that has crushed its rider carries it back down") {
    World world(Vec2(0, -10));
    world.add(between(-5, 5, 2, 3));
    const Body lift = world.add(between(-5, 5, -1, 0).moving({0, 1}), kinematic);
    const Body rider = world.add(between(0, 1, 0, 1), dynamic(0));
    CHECK(crushes(play(world, 1.25, 20)) == 1);

    world.set(lift, world.entity(lift).moving({0, -1}));
    CHECK(crushes(play(world, 2.25, 36)) == 0);

    CHECK_THAT(world.entity(rider).position().y(), WithinAbs(-1, 1e-9));
}

TEST_CASE("a press reports one crush for each touch of a pile") {
    World world(Vec2(0, -10));
    add_room(world, 12, 40);
    Dice dice(1);
    for (int i = 0; i < 20; ++i) {
        const int row = i / 9;
        const Vec2 place(1 + 1.2 * (i % 9) + dice.real(0, 0.1), 1 + 1.2 * row);
        world.add(i % 2 == 1 ? circle(place, 0.5) : box(place, {0.7, 0.7}, i), dynamic(0));
    }
    const Body press = world.add(between(0, 12, 30, 70).moving({0, -10}), kinematic);

    std::set<Body> crushed;
    for (const Event& event : play(world, 3.25, 195)) {
        if (event.type == EventType::crush) {
            REQUIRE(crushed.insert(event.a).second);
        } else if (event.type == EventType::end && event.b == press) {
            crushed.erase(event.a);
        }
    }
    CHECK(crushed.size() == 20);
}
