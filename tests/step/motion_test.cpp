// Bounces: their order, their times, and what they keep.
#include "step/support.hpp"
#include "support/catch.hpp"

using namespace step_test;

TEST_CASE("each type of body moves as it should") {
    World world(Vec2(0, -2));
    const Body still = world.add(circle({0, 0}, 1).moving({5, 0}));
    const Body driven = world.add(
        box({10, 0}, {2, 2}).moving({1, 0}).accelerating({0, 4}).spinning(0.5), kinematic);
    const Body thrown =
        world.add(circle({20, 0}, 1).moving({1, 3}).accelerating({2, 0}), dynamic());

    CHECK(play(world, 2, 4).empty());

    CHECK(world.entity(still).position() == Vec2(0, 0));
    CHECK(world.entity(driven).position() == Vec2(12, 8));
    CHECK(world.entity(driven).angle() == 1);
    CHECK(world.entity(thrown).position() == Vec2(26, 2));
    CHECK(world.entity(thrown).velocity() == Vec2(5, -1));
    CHECK(world.entity(thrown).acceleration() == Vec2(2, 0));
}

TEST_CASE("a bad dt changes nothing") {
    World world;
    const Body ball = world.add(circle({0, 0}, 1).moving({1, 0}), dynamic());
    const double dt = GENERATE(-1.0, NAN, INFINITY, 1e31);

    CHECK_THROWS_WITH(world.step(dt), ContainsSubstring("dt"));

    CHECK(world.step(0).empty());
    CHECK(world.entity(ball).position() == Vec2(0, 0));
}

TEST_CASE("a step that would go or turn too far is refused") {
    World world;
    const Body ball = world.add(circle({0, 0}, 1).moving({1, 0}), dynamic());
    const Body wild = world.add(box({9, 9}, {1, 1}).spinning(1e6), kinematic);
    CHECK_THROWS_WITH(world.step(1), ContainsSubstring("spin"));
    world.set(wild, point({9, 9}).moving({1e30, 0}));
    CHECK_THROWS_WITH(world.step(2), ContainsSubstring("position"));

    world.remove(wild);
    world.step(1);
    CHECK(world.entity(ball).position() == Vec2(1, 0));
}

TEST_CASE("two bullets hit each other") {
    World world;
    const Body a = world.add(circle({-500, 0}, 0.25).moving({1000, 0}), dynamic());
    const Body b = world.add(circle({500.5, 0}, 0.25).moving({-1000, 0}), dynamic(1, 0, 3));

    const std::vector<Event> events = world.step(1);

    REQUIRE(events.size() == 2);
    CHECK(events[0].time == 0.5);
    CHECK(events[0].a == a);
    CHECK(events[0].b == b);
    CHECK(events[0].normal == Vec2(-1, 0));
    CHECK(events[0].point == Vec2(0.25, 0));
    CHECK(events[1].type == EventType::end);
    CHECK(world.entity(a).velocity() == Vec2(-2000, 0));
    CHECK(world.entity(b).velocity() == Vec2(0, 0));
}

TEST_CASE("nothing tunnels at any speed") {
    const double speed = GENERATE(1e3, 1e6, 1e12, 1e25);
    const Entity shot = GENERATE(point({1, 1}), circle({1, 1}, 0.1), segment({1, 1}, {1, 1.5}),
                                 rect({1, 1}, {0.1, 0.1}));
    World world;
    world.add(segment({0, 0}, {3, 0.5}));
    world.add(segment({3, 0.5}, {2.5, 3}));
    world.add(segment({2.5, 3}, {0, 2}));
    world.add(segment({0, 2}, {0, 0}));
    const Entity inside = polygon({0, 0}, {{0, 0}, {3, 0.5}, {2.5, 3}, {0, 2}});
    const Body body = world.add(shot.moving(Vec2(0.6, 0.8) * speed), dynamic());

    for (int i = 0; i < 3; ++i) {
        world.step(1);
        REQUIRE(touching(point(world.entity(body).position()), inside));
        REQUIRE_THAT(world.entity(body).velocity().norm(), WithinRel(speed, 1e-9));
    }
}

TEST_CASE("there is room for 1,000 bounces in a step, and a body is held beyond the bound") {
    World world;
    add_room(world, 3, 3);
    const Body ball = world.add(circle({1.5, 1.5}, 1).moving({1000, 0}), dynamic());
    CHECK(begins(world.step(1)) == 1000);
    CHECK_THAT(world.entity(ball).position().x(), WithinAbs(1.5, 1e-9));

    world.set(ball, circle({1.5, 1.5}, 1).moving({1e9, 0}));
    CHECK(begins(world.step(1)) < 3000);
    CHECK_THAT(std::abs(world.entity(ball).position().x() - 1.5), WithinAbs(0.5, 1e-12));
    CHECK(world.entity(ball).velocity().norm() == 1e9);
}

TEST_CASE("Newton's cradle") {
    const int count = GENERATE(5, 100);
    const int swung = GENERATE(1, 2);
    const bool on_floor = GENERATE(false, true);
    World world(Vec2(0, on_floor ? -10 : 0));
    world.add(between(-50, 500, -2, -1));
    std::vector<Body> balls;
    for (int i = 0; i < count; ++i) {
        const Entity ball =
            i < swung ? circle({2 * i - 1, 0}, 1).moving({4, 0}) : circle({2 * i, 0}, 1);
        balls.push_back(world.add(ball, dynamic()));
    }

    play(world, 1, GENERATE(1, 60));

    for (int i = 0; i < count; ++i) {
        CHECK(miss(world.entity(balls[i]).velocity(), {i >= count - swung ? 4 : 0, 0}) < 1e-12);
    }
}

TEST_CASE("a ball that meets two bricks at once reflects once") {
    World world;
    world.add(between(-4, 0, 0, 1));
    world.add(between(0, 4, 0, 1));
    const double sideways = GENERATE(0.0, 2.0);
    const Entity shape = GENERATE(circle({0, -3}, 1), point({0, -2}), rect({-1, -4}, {2, 2}));
    const Body ball = world.add(
        shape.at(shape.position() - Vec2(sideways / 2, 0)).moving({sideways, 4}), dynamic());

    const std::vector<Event> events = world.step(1);

    CHECK(times_of(events, EventType::begin) == std::vector{0.5, 0.5});
    CHECK(ends(events) == 2);
    CHECK(world.entity(ball).velocity() == Vec2(sideways, -4));
}

TEST_CASE("a ball that meets two balls at once sends them off alike") {
    World world;
    const Body cue = world.add(circle({-10, 0}, 2.5).moving({12, 0}), dynamic());
    const Body upper = world.add(circle({0, 3}, 2.5), dynamic());
    const Body lower = world.add(circle({0, -3}, 2.5), dynamic());

    world.step(1);

    const Vec2 up = world.entity(upper).velocity();
    CHECK(miss(world.entity(lower).velocity(), {up.x(), -up.y()}) < 1e-12);
    CHECK_THAT(world.entity(cue).velocity().y(), WithinAbs(0, 1e-12));
    CHECK_THAT(energy(world), WithinRel(72, 1e-14));
    CHECK(miss(momentum(world), {12, 0}) < 1e-12);
}

TEST_CASE("a point shot into a corner comes back") {
    World world;
    world.add(GENERATE(between(-1, 0, 0, 9), segment({0, 0}, {0, 9})));
    world.add(GENERATE(between(0, 9, -1, 0), segment({0, 0}, {9, 0})));
    const Body shot = world.add(point({2, 2}).moving({-8, -8}), dynamic());

    world.step(1);

    CHECK(miss(world.entity(shot).position(), {6, 6}) < 1e-12);
}

TEST_CASE("a segment cannot slip through a joint along its own length") {
    World world;
    world.add(segment({5, -2}, {5, 0}));
    world.add(segment({5, 0}, {5, 2}));
    const Body needle = world.add(segment({0, 0}, {1, 0}).moving({8, 0}), dynamic());

    world.step(1);

    CHECK(miss(world.entity(needle).position(), {0, 0}) < 1e-12);
}

TEST_CASE("one step and sixty give the same path") {
    const auto end_after = [elasticity = GENERATE(1.0, 0.8)](int steps) {
        World world(Vec2(0, -30));
        add_room(world, 4, 3);
        world.add(segment({1, 0}, {4, 1}));
        const Body ball = world.add(circle({1, 2}, 0.25).moving({21, 4}), dynamic(elasticity));
        REQUIRE(begins(play(world, 1, steps)) > 3);
        return world.entity(ball).position();
    };
    CHECK(miss(end_after(1), end_after(60)) < 1e-10);
}

TEST_CASE("a flipper gives a ball its surface's speed") {
    World world;
    world.add(segment({0, 0}, {4, 0}).spinning(10, {0, 0}), kinematic);
    const Body ball = world.add(circle({3, 0.5}, 0.5), dynamic());

    CHECK(begins(world.step(0.05)) == 1);

    CHECK(miss(world.entity(ball).velocity(), {0, 60}) < 1e-9);
}

TEST_CASE("a dynamic body spins until it presses on something") {
    World world(Vec2(0, -10));
    world.add(between(-9, 9, -1, 0));
    const Body crate = world.add(box({0, 6}, {1, 1}).spinning(2), dynamic(0));
    play(world, 1, 60);
    CHECK_THAT(world.entity(crate).angle(), WithinAbs(2, 1e-12));

    play(world, 1, 60);

    CHECK(world.entity(crate).spin() == 0);
    CHECK(world.entity(crate).velocity() == Vec2(0, 0));
    CHECK_THAT(world.entity(crate).bounds().low.y(), WithinAbs(0, 1e-12));
}
