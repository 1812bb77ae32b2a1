// Events and handlers.
#include <memory>
#include <numbers>
#include <set>
#include <stdexcept>
#include <utility>

#include "step/support.hpp"
#include "support/catch.hpp"

using namespace step_test;

TEST_CASE("a bullet that crosses a sensor inside a step gives a begin and an end") {
    const bool bullet_senses = GENERATE(false, true);
    World world;
    const Body bullet = world.add(circle({0, 0}, 0.1).moving({100, 0}),
                                  {.type = BodyType::dynamic, .data = 7, .sensor = bullet_senses});
    const Body gate = world.add(between(50, 51, -1, 1), {.data = 8, .sensor = !bullet_senses});

    const std::vector<Event> events = world.step(1);

    REQUIRE(events.size() == 2);
    CHECK_THAT(events[0].time, WithinAbs(0.499, 1e-13));
    CHECK(events[0].normal == Vec2(-1, 0));
    CHECK(events[1].type == EventType::end);
    CHECK_THAT(events[1].time, WithinAbs(0.511, 1e-13));
    CHECK(miss(events[1].point, {51, 0}) < 1e-11);
    for (const Event& event : events) {
        CHECK((event.a == bullet && event.b == gate && event.data_a == 7 && event.data_b == 8));
    }
    CHECK(world.entity(bullet).position() == Vec2(100, 0));
}

TEST_CASE("a point that crosses a line gives one begin and one end, from any distance") {
    World world;
    const double distance = GENERATE(1.0, 1e3, 1e9);
    world.add(point({-distance, -0.3 * distance}).moving({3 * distance, 0.9 * distance}),
              dynamic());
    world.add(segment({-0.1, -1}, {0.2, 1}), sensor);

    const std::vector<Event> events = play(world, 1, GENERATE(1, 3, 60));

    CHECK(begins(events) == 1);
    CHECK(ends(events) == 1);
}

TEST_CASE("each of several touches of one sensor in a step is reported") {
    World world;
    std::vector<double> expected;
    SECTION("a lob through it and back") {
        world.set_gravity({0, -2});
        world.add(point({0, 0}).moving({0, 6}), dynamic());
        world.add(between(-1, 1, 5, 8), sensor);
        expected = {1, 2, 4, 5};
    }
    SECTION("a shot through both arms of a cup") {
        world.add(point({0, 1}).moving({1, 0}), dynamic());
        world.add(
            polygon({0, 0}, {{1, -1}, {5, -1}, {5, 2}, {4, 2}, {4, 0}, {2, 0}, {2, 2}, {1, 2}}),
            sensor);
        expected = {1, 2, 4, 5};
    }
    SECTION("a turning bar") {
        world.add(segment({0, 0}, {4, 0}).spinning(std::numbers::pi * 2 / 3, {0, 0}), kinematic);
        world.add(circle({-2, 0}, std::sqrt(3.0)), sensor);
        expected = {1, 2, 4, 5};
    }
    const std::vector<Event> events = world.step(6);

    REQUIRE(events.size() == expected.size());
    for (std::size_t i = 0; i < events.size(); ++i) {
        CHECK(events[i].type == (i % 2 == 0 ? EventType::begin : EventType::end));
        CHECK_THAT(events[i].time, WithinAbs(expected[i], 1e-9));
    }
}

TEST_CASE("kinematic bodies report what they pass through") {
    World world;
    world.add(between(0, 1, 0, 1).moving({4, 0}), kinematic);
    world.add(between(2, 3, 0, 1), GENERATE(BodyOptions{}, kinematic));

    const std::vector<Event> events = play(world, 1, GENERATE(1, 4, 64));

    CHECK(times_of(events, EventType::begin) == std::vector{0.25});
    CHECK(times_of(events, EventType::end) == std::vector{0.75});
}

TEST_CASE("a point just off the end that a stick turns about does not stall the step") {
    const double off = GENERATE(range(1.0, 20.0, 1.5)) * 0x1p-46 * 12;
    World world;
    world.add(polygon({-9, -9}, {{0, 0}, {-3, 3}}).spinning(GENERATE(-3, 3)), kinematic);
    world.add(point({-9 + off, -9 - 0.9 * off}), kinematic);

    CHECK(begins(play(world, 3, 12)) <= 3);
}

TEST_CASE("layers and masks must agree both ways") {
    World world;
    const Body ball = world.add(circle({0, 0}, 1).moving({10, 0}),
                                {.type = BodyType::dynamic, .layer = 1, .mask = 6});
    world.add(between(2, 3, -1, 1), {.layer = 1});
    world.add(between(4, 5, -1, 1), {.layer = 2, .mask = 2});
    world.add(between(8, 9, -1, 1), {.layer = 4, .mask = 1});

    CHECK(begins(world.step(1)) == 1);

    CHECK_THAT(world.entity(ball).position().x(), WithinAbs(4, 1e-12));
}

TEST_CASE("removing, teleporting or refiltering either body ends its contact once") {
    World world;
    const Body ball = world.add(circle({0, 0}, 1).moving({10, 0}), dynamic());
    const Body zone = world.add(between(3, 20, -1, 1), sensor);
    REQUIRE(world.step(1).size() == 1);
    const Body changed = GENERATE(true, false) ? ball : zone;
    BodyOptions options = world.options(changed);
    options.mask = 0;

    SECTION("removed") { world.remove(changed); }
    SECTION("removed, and its slot used again") {
        world.remove(changed);
        world.add(circle({0, 50}, 1), dynamic());
    }
    SECTION("teleported") { world.set(changed, world.entity(changed).at({0, 100})); }
    SECTION("refiltered") { world.set_options(changed, options); }
    SECTION("refiltered and then removed") {
        world.set_options(changed, options);
        world.remove(changed);
    }
    const std::vector<Event> events = play(world, 3, 3);

    REQUIRE(events.size() == 1);
    CHECK(events[0].type == EventType::end);
    CHECK(events[0].time == 0);
    CHECK((events[0].a == ball && events[0].b == zone));
}

TEST_CASE("a contact outlives changes that leave the bodies touching") {
    World world(Vec2(0, -10));
    const Body floor = world.add(between(-50, 50, -1, 0));
    world.add(between(-50, 50, 0, 5), {.layer = 2, .sensor = true});
    const Body player = world.add(between(0, 1, 0, 1), dynamic(0));
    CHECK(world.step(frame).size() == 2);

    for (int i = 0; i < 100; ++i) {
        world.set(player, world.entity(player).moving({i % 3 - 1, 0}));
        world.move(player, {0.1, -0.1});
        world.set_options(floor, {.data = static_cast<std::uint64_t>(i)});
        REQUIRE(world.step(frame).empty());
    }
}

TEST_CASE("a sensor put over a sleeping body notices it") {
    World world;
    world.add(circle({0, 0}, 1), dynamic());
    play(world, 1, 3);

    world.add(between(-2, 2, -2, 2), sensor);

    CHECK(times_of(play(world, 1, 3), EventType::begin) == std::vector{0.0});
}

TEST_CASE("a handler sees the world as it is at the hit") {
    World world;
    const Body ball = world.add(circle({0, 0}, 1).moving({8, 0}), dynamic());
    const Body bystander = world.add(between(0, 1, 10, 11).moving({0, 40}), kinematic);
    world.add(between(5, 6, -1, 1));
    int calls = 0;

    world.step(1, [&](const Event& event) {
        ++calls;
        CHECK(event.time == 0.5);
        CHECK(world.entity(ball).position() == Vec2(4, 0));
        CHECK(world.entity(ball).velocity() == Vec2(-8, 0));
        CHECK(world.overlapping(point({0.5, 30.5})) == std::vector{bystander});
        CHECK(world.overlapping(point({0.5, 10.5})).empty());
        CHECK(world.cast(point({0.5, 431}), 100).value().time == 10);
        CHECK(world.nearest(point({3, 30.5})).value().distance == 2);
    });

    CHECK(calls == 1);
}

TEST_CASE("a handler may remove what lies ahead") {
    World world;
    world.add(circle({0, 0}, 1).moving({10, 0}), dynamic());
    const Body a = world.add(between(3, 4, -1, 1), sensor);
    const Body b = world.add(between(6, 7, -1, 1), sensor);

    const std::vector<Event> events = world.step(1, [&](const Event&) {
        world.remove(a);
        world.remove(b);
    });

    REQUIRE(events.size() == 2);
    CHECK(times_of(events, EventType::begin) == std::vector{0.2});
    CHECK(times_of(events, EventType::end) == std::vector{0.2});
    CHECK((events[0].b == a && events[1].b == a));
}

TEST_CASE("a bullet kills one enemy, and a dead enemy absorbs no bullet") {
    World world;
    const BodyOptions bullet =
        GENERATE(dynamic(), kinematic, BodyOptions{.type = BodyType::dynamic, .sensor = true});
    const auto kill = [&](const Event& event) {
        world.remove(event.a);
        world.remove(event.b);
    };
    world.add(point({0, 0}).moving({10, 0}), bullet);
    world.add(between(2, 3, 0, 1), kinematic);

    SECTION("two enemies, one behind the other or side by side") {
        const Body second =
            world.add(GENERATE(between(4, 5, -1, 1), between(2, 3, -1, 0)), kinematic);
        CHECK(world.step(1, kill).size() == 2);
        CHECK(world.bodies() == std::vector{second});
    }
    SECTION("two bullets") {
        const Body second = world.add(point({-4, 0.5}).moving({10, 0}), bullet);
        CHECK(world.step(1, kill).size() == 2);
        CHECK(world.entity(second).position() == Vec2(6, 0.5));
    }
}

TEST_CASE("what a handler adds or changes takes part in the rest of the step") {
    World world;
    const Body ball = world.add(circle({0, 0}, 1).moving({8, 0}), dynamic());
    const Body trigger = world.add(between(3, 3.5, -1, 1), sensor);
    const auto end_after = [&](const std::function<void()>& act) {
        bool done = false;
        world.step(1, [&](const Event& event) {
            if (event.b == trigger && !std::exchange(done, true)) {
                act();
            }
        });
        return world.entity(ball).position();
    };

    SECTION("a wall") {
        CHECK(end_after([&] { world.add(between(7, 8, -1, 1)); }) == Vec2(4, 0));
    }
    SECTION("a ball") {
        CHECK(end_after([&] { world.add(circle({8, 0}, 1), dynamic()); }) == Vec2(6, 0));
    }
    SECTION("a velocity") {
        CHECK(end_after([&] { world.set(ball, world.entity(ball).moving({0, 4})); }) == Vec2(2, 3));
    }
    SECTION("a move") {
        CHECK(end_after([&] { world.move(ball, {0, 5}); }) == Vec2(8, 5));
    }
    SECTION("a mass") {
        world.add(circle({8, 0}, 1), dynamic());
        CHECK(end_after([&] { world.set_options(ball, dynamic(1, 0, 3)); }) == Vec2(7, 0));
    }
    SECTION("a type") {
        CHECK(end_after([&] { world.set_options(ball, {}); }) == Vec2(2, 0));
        CHECK(world.overlapping(point({1.5, 0})) == std::vector{ball});
    }
    SECTION("gravity") {
        CHECK(end_after([&] { world.set_gravity({0, 32}); }) == Vec2(8, 9));
    }
}

TEST_CASE("a handler that throws stops the world at that moment and loses no event") {
    World world;
    const Body ball = world.add(circle({0, 0}, 1).moving({8, 0}), dynamic());
    world.add(between(5, 6, -1, 1));

    SECTION("its own error") {
        CHECK_THROWS_WITH(world.step(1, [](const Event&) { throw std::runtime_error("oops"); }),
                          "oops");
    }
    SECTION("by stepping") {
        CHECK_THROWS_AS(world.step(1, [&](const Event&) { world.step(1); }), std::logic_error);
    }

    CHECK(world.overlapping(point({4, 0})) == std::vector{ball});
    const std::vector<Event> events = world.step(1, [](const Event&) { FAIL("told twice"); });
    CHECK(times_of(events, EventType::begin) == std::vector{0.0});
    CHECK(times_of(events, EventType::end) == std::vector{0.0});
    CHECK(world.entity(ball).position() == Vec2(-4, 0));
}

TEST_CASE("steps that keep failing hold back a bounded number of events, which still pair up") {
    World world;
    add_room(world, 4, 4);
    world.add(circle({2, 2}, 1).moving({8, 0}), dynamic());
    const Body left_behind = world.add(between(0, 4, 0, 4), sensor);
    std::vector<Event> events = world.step(0);
    world.remove(left_behind);
    const Body entered = world.add(between(0, 4, 0, 4), sensor);

    const int failures = GENERATE(100, 30'000);
    for (int i = 0; i < failures; ++i) {
        try {
            world.step(1, [](const Event&) { throw std::runtime_error("oops"); });
        } catch (const std::runtime_error&) {
            continue;
        }
        FAIL("the handler did not run");
    }
    std::ranges::copy(world.step(0), std::back_inserter(events));

    CHECK((failures == 100 ? begins(events) == 101 : events.size() < 10'010));
    std::set<Body> touching;
    CHECK(std::ranges::all_of(events, [&](const Event& event) {
        return event.type == EventType::begin ? touching.insert(event.b).second
                                              : touching.erase(event.b) == 1;
    }));
    CHECK(touching == std::set{entered});
}

TEST_CASE("a handler may copy or destroy the world") {
    auto world = std::make_unique<World>();
    const Body ball = world->add(circle({0, 0}, 1).moving({8, 0}), dynamic());
    world->add(between(5, 6, -1, 1));
    World copy;

    const std::vector<Event> events = world->step(1, [&](const Event&) {
        copy = *world;
        world.reset();
    });

    CHECK(events.size() == 2);
    CHECK(copy.entity(ball).position() == Vec2(4, 0));
    copy.step(0.5);
    CHECK(copy.entity(ball).position() == Vec2(0, 0));
}

TEST_CASE("a handler that sets itself off for ever is stopped") {
    World world;
    world.add(circle({0, 0}, 1), dynamic());
    world.add(circle({0, 0}, 1), sensor);

    CHECK_THROWS_AS(world.step(1,
                               [&](const Event& event) {
                                   world.remove(event.b);
                                   world.add(circle({0, 0}, 1), sensor);
                               }),
                    std::length_error);
}
