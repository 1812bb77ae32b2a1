// Resting, sliding, riding and piling up.
#include <numbers>

#include "step/support.hpp"
#include "support/catch.hpp"

using namespace step_test;

namespace {

// Shapes whose lowest point is at (0.5, 0).
auto standing_shapes() {
    return Catch::Generators::values({circle({0.5, 0.25}, 0.25), rect({0.25, 0}, {0.5, 0.5}),
                                      capsule({0.4, 0.1}, {0.6, 0.1}, 0.1), point({0.5, 0}),
                                      polygon({0.5, 0}, {{0, 0}, {0.2, 0.4}, {-0.2, 0.4}})});
}

}  // namespace

TEST_CASE("endless small bounces come to rest") {
    World world(Vec2(0, -2));
    world.add(between(-5, 5, -1, 0));
    const Body ball = world.add(circle({0, 2}, 1), dynamic(0.5));

    const std::vector<Event> events = play(world, 4, GENERATE(1, 4, 240));

    const std::vector<double> hits = times_of(events, EventType::begin);
    REQUIRE(hits.size() > 10);
    for (std::size_t i = 0; i < hits.size(); ++i) {
        CHECK_THAT(hits[i], WithinAbs(3 - std::ldexp(2, -static_cast<int>(i)), 1e-9));
    }
    CHECK(ends(events) == hits.size() - 1);
    CHECK(play(world, 100, 1000).empty());
    CHECK(world.entity(ball).position() == Vec2(0, 1));
    CHECK(world.entity(ball).velocity() == Vec2(0, 0));
}

TEST_CASE("a body slides over seams with no bump, and always stands on a tile") {
    const double scale = GENERATE(1.0, 32.0, 0.1);
    const Entity unit = GENERATE(standing_shapes());
    World world(Vec2(0, -10 * scale));
    for (int i = 0; i < 12; ++i) {
        world.add(rect({i * scale, -scale}, {scale, scale}));
    }
    std::vector<Vec2> corners = unit.vertices();
    for (Vec2& corner : corners) {
        corner *= scale;
    }
    const Entity shape = polygon({0, 0}, corners).rounded(unit.radius() * scale);
    const Entity start = scale == 1 ? unit : shape;
    const Body body = world.add(start.moving({5 * scale, 0}), dynamic(GENERATE(0.0, 1.0)));

    const std::vector<Event> events = play(world, 2, GENERATE(1, 20, 120));

    CHECK(miss(world.entity(body).position(), start.position() + Vec2(10 * scale, 0)) <
          1e-11 * scale);
    CHECK(world.entity(body).velocity() == Vec2(5 * scale, 0));
    CHECK(begins(events) == 11);
    int standing = 0;
    for (const Event& event : events) {
        standing += event.type == EventType::begin ? 1 : -1;
        CHECK(standing > 0);
    }
    CHECK(standing == 1);
}

TEST_CASE("friction stops a slide where it should") {
    World world(Vec2(0, -10));
    world.add(between(-50, 50, -1, 0), {.friction = 0.25});
    const Entity shape = GENERATE(standing_shapes());
    const Body body = world.add(shape.moving({5, 0}), dynamic(0));

    CHECK(play(world, 3, GENERATE(1, 7, 180)).size() == 1);

    // It slides for v^2 / (2 mu g).
    CHECK(miss(world.entity(body).position(), shape.position() + Vec2(5, 0)) < 1e-12);
    CHECK(world.entity(body).velocity() == Vec2(0, 0));
}

TEST_CASE("on a slope, a ball slides or sticks by its friction") {
    const double friction = GENERATE(0.0, 0.5, 0.8);
    World world(Vec2(0, -10));
    if (GENERATE(true, false)) {
        world.add(GENERATE(segment({-4, 3}, {400, -300}),
                           polygon({0, 0}, {{-4, 3}, {400, -300}, {0, -200}, {-90, -300}})));
    } else {
        for (int i = -1; i < 100; ++i) {
            world.add(polygon({4 * i + 0.4, -3 * i - 0.3}, {{0, 0}, {4, -3}, {0, -3}}));
        }
    }
    const Body ball = world.add(circle({0.6, 0.8}, 1), dynamic(0.5, friction));

    play(world, 10, GENERATE(1, 600));

    const double gain = std::max(6 - 8 * friction, 0.0);
    CHECK(miss(world.entity(ball).position(), Vec2(0.6, 0.8) + Vec2(0.8, -0.6) * gain * 50) < 1e-9);
}

TEST_CASE("a fast body leaves the end of a floor on a parabola") {
    World world(Vec2(0, -2));
    world.add(between(-5, 2.5, -1, 0));
    const Entity shape =
        GENERATE(circle({0.5, 0.25}, 0.25), rect({0.5, 0}, {1, 1}), point({0.5, 0}));
    const Body body = world.add(shape.moving({4, 0}), dynamic(0));

    const std::vector<Event> events = play(world, 1.5, GENERATE(1, 90));

    REQUIRE(events.size() == 2);
    CHECK_THAT(events[1].time, WithinAbs(0.5, 1e-12));
    CHECK(miss(world.entity(body).position(), shape.position() + Vec2(6, -1)) < 1e-11);
}

TEST_CASE("a slow ball rolls round the end of a floor") {
    World world(Vec2(0, -10));
    world.add(between(-5, 0, -1, 0));
    const Body ball =
        world.add(circle({-0.1, 1}, 1).moving({0.5, 0}), dynamic(GENERATE(0.0, 0.5, 1.0)));
    const int steps = GENERATE(1, 120, 1000);

    std::size_t events = 0;
    for (int i = 0; i < steps; ++i) {
        const double before = energy(world);
        events += world.step(2.0 / steps).size();
        REQUIRE(energy(world) <= before + 1e-12);
    }

    CHECK(events == 2);
    // It leaves at the angle whose cosine is c = (2 + v^2 / g r) / 3,
    // going sideways at c sqrt(g r c).
    CHECK_THAT(world.entity(ball).velocity().x(), WithinRel(0.675 * std::sqrt(6.75), 0.02));
}

TEST_CASE("a rider goes with its platform") {
    World world(Vec2(0, -10));
    const Vec2 velocity = GENERATE(Vec2(0, 2), Vec2(0, -2), Vec2(3, 1));
    const Vec2 acceleration = GENERATE(Vec2(0, 0), Vec2(1, -1));
    const Body platform =
        world.add(between(-2, 2, -1, 0).moving(velocity).accelerating(acceleration), kinematic);
    const Entity shape = GENERATE(standing_shapes());
    const Body rider = world.add(shape.moving(velocity), dynamic(0.5, 0.5));

    CHECK(play(world, 5, 300).size() == 1);

    const Vec2 offset = world.entity(rider).position() - world.entity(platform).position();
    CHECK(miss(offset, shape.position() - Vec2(-2, -1)) < 1e-10);
}

TEST_CASE("a rider stays on a platform that tilts, until it slides off") {
    World world(Vec2(0, -10));
    const Body platform =
        world.add(box({0, -0.1}, {8, 0.2}).spinning(GENERATE(0.1, -0.1)), kinematic);
    const Body rider =
        world.add(GENERATE(circle({2, 0.5}, 0.5), rect({1.5, 0}, {1, 1})), dynamic(0, 0.5));

    std::size_t events = 0;
    for (int i = 0; i < 240; ++i) {
        events += world.step(frame).size();
        const double gap = distance(world.entity(rider), world.entity(platform));
        CAPTURE(i, gap);
        REQUIRE(gap >= 0);
        REQUIRE((i < 5 || gap < 1e-4));
    }
    CHECK(events <= 3);
    CHECK_THAT(world.entity(rider).position().norm(), WithinAbs(2, 0.6));

    play(world, 6, 360);
    CHECK(world.entity(rider).position().y() < -10);
}

TEST_CASE("a sleeping body wakes when its world changes") {
    World world(Vec2(0, -2));
    const Body floor = world.add(between(-5, 5, -1, 0));
    world.add(between(0, 1, 0, 1), dynamic(0));
    const Body top = world.add(between(0, 1, 1, 2), dynamic(0));
    play(world, 1, 60);

    double expected = 0;
    SECTION("the floor is removed") { world.remove(floor); }
    SECTION("the floor is moved") { world.set(floor, between(-5, 5, -11, -10)); }
    SECTION("the floor becomes a sensor") { world.set_options(floor, sensor); }
    SECTION("the floor becomes dynamic") { world.set_options(floor, dynamic()); }
    SECTION("gravity turns") {
        world.set_gravity({0, 2});
        expected = 2;
    }
    world.step(1);

    CHECK(world.entity(top).position() == Vec2(0, expected));
}

TEST_CASE("one-way platforms judge by relative velocity") {
    World world(Vec2(0, -2));
    BodyOptions one_way = kinematic;
    one_way.one_way = Vec2(0, 1);

    SECTION("a ball jumps through and lands on top, in one step or many") {
        world.add(between(-2, 2, -0.5, 0), one_way);
        const Body ball = world.add(circle({0, -2}, 1).moving({0, 4}), dynamic(0));
        const std::vector<Event> events = play(world, 4, GENERATE(1, 240));
        REQUIRE(events.size() == 1);
        CHECK_THAT(events[0].time, WithinAbs(3, 1e-12));
        CHECK(world.entity(ball).position() == Vec2(0, 1));
    }
    SECTION("a platform catches a ball that rises more slowly") {
        world.add(between(-2, 2, -0.5, 0).moving({0, 8}), one_way);
        const Body ball = world.add(circle({0, 2}, 1).moving({0, 4}), dynamic(0));
        world.step(1);
        CHECK_THAT(world.entity(ball).position().y(), WithinAbs(9, 1e-12));
    }
    SECTION("a platform passes down over a ball that falls more slowly") {
        world.add(between(-2, 2, -0.5, 0).moving({0, -9}), one_way);
        const Body ball = world.add(circle({0, -3}, 1), dynamic(0));
        CHECK(world.step(1).empty());
        CHECK(world.entity(ball).position() == Vec2(0, -4));
    }
}

TEST_CASE("a stack stands, whatever its masses") {
    const int height = GENERATE(3, 20, 100);
    const double top_mass = GENERATE(1.0, 1e9);
    World world(Vec2(0, -10));
    world.add(between(-5, 5, -1, 0));
    Body top;
    for (int i = 0; i < height; ++i) {
        top =
            world.add(between(0, 1, i, i + 1), dynamic(0.25, 0.5, i == height - 1 ? top_mass : 1));
    }

    CHECK(play(world, 2, 120).size() == static_cast<std::size_t>(height));

    CHECK(miss(world.entity(top).position(), {0, height - 1}) < 1e-9);
    CHECK(world.entity(top).velocity() == Vec2(0, 0));
}

TEST_CASE("a vast weight does not wedge a light body into a wall") {
    World world;
    const std::vector<Vec2> corners{{24, 24}, {-24, 24}, {-24, -24}, {24, -24}};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        world.add(segment(corners[i], corners[(i + 1) % corners.size()]));
    }
    const Body pill =
        world.add(capsule({-1, -1}, {-4, 3}, 5).moving({400, 350}), dynamic(1, 0, 1e9));
    world.move(pill, {-8, 4}, Response::touch);
    world.step(frame);
    world.move(pill, {8, 4}, Response::slide);
    world.add(segment({2, -4}, {1, -3}), dynamic(0));
    world.step(0.25);

    const Body light =
        world.add(rect({-9, 9}, {4, -4}).rounded(2).moving({1, -8}), dynamic(0.5, 0.5, 3));
    const Body heavy = world.add(segment({1, 0}, {-1, 0}).moving({-4, -7}), dynamic(1, 0.5, 1e9));
    const Entity rock = polygon({4, -4}, {{3, -1}, {3, 3}, {-1, 3}, {-2, 0}, {-3, 0}, {-3, -1}});
    bool swapped = false;
    world.step(0.25, [&](const Event&) {
        if (!std::exchange(swapped, true)) {
            world.set(heavy, rock.moving({-400, 200}));
        }
    });
    world.add(circle({0, 6}, 5).moving({0, 4}), {.elasticity = 0.5});
    world.step(1);
    CHECK(overlaps(world, light).empty());
}

TEST_CASE("a vast weight that slides over light bodies does not sink into them") {
    World world(Vec2(0, -10));
    const std::vector<Vec2> corners{{-24, -24}, {24, -24}, {24, 24}, {-24, 24}};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        world.add(segment(corners[i], corners[(i + 1) % corners.size()]));
    }
    world.add(capsule({-10, -10}, {-9, -14}, 1), {.one_way = Vec2(0, 1)});
    world.add(point({-7, -7}));
    world.add(point({7, 7}).moving({-400, -400}), dynamic(0.5, 0.5));
    play(world, 4.25, 17);

    const Entity stick = polygon({0, 0}, {{-3, 3}, {0, 0}}).moving({-5, -5});
    const Entity pill = capsule({10, 10}, {11, 11}, 1).moving({-50, -50});
    const Body light = world.add(stick, dynamic(0));
    world.add(stick, dynamic(0));
    world.add(stick, dynamic(0));
    world.add(stick.at({10, 10}).moving({-50, -50}), dynamic(0.5, 0.5));
    world.add(pill, dynamic(0.5, 0.5));
    const Body heavy = world.add(pill, dynamic(1, 0, 1e9));
    world.add(polygon({0, 0}, {{0, 0}, {-4, 4}}).moving({-5, -5}), dynamic(0.5, 0.5));

    for (int i = 0; i < 4; ++i) {
        world.step(0.25);
        CHECK_FALSE(intersection(world.entity(light), world.entity(heavy)));
    }
}

TEST_CASE("a ball on two others pushes them apart") {
    World world(Vec2(0, -10));
    world.add(between(-50, 50, -1, 0));
    const Body left = world.add(circle({-3, 2.5}, 2.5), dynamic(0));
    const Body right = world.add(circle({3, 2.5}, 2.5), dynamic(0));
    const Body top = world.add(circle({0, 6.5}, 2.5), dynamic(0));

    play(world, 3, 180);

    CHECK(miss(world.entity(top).position(), {0, 2.5}) < 1e-9);
    // With c the cosine of the contacts' tilt, v^2 = 100 (0.8 - c) c^2 / (1 + c^2) until it peaks.
    CHECK_THAT(world.entity(right).velocity().x(), WithinRel(2.45, 0.02));
    CHECK(miss(world.entity(left).velocity(), -world.entity(right).velocity()) < 1e-9);
}

TEST_CASE("500 balls poured into a box settle without overlap") {
    const auto [elasticity, friction] = GENERATE(std::pair(0.3, 0.0), std::pair(0.7, 0.3));
    World world(Vec2(0, -9.8));
    add_room(world, 5, 20);
    Dice dice(1);
    std::vector<Body> balls;
    for (int i = 0; i < 500; ++i) {
        const int row = i / 16;
        const Vec2 centre(0.25 + 0.3 * (i % 16) + dice.real(-0.04, 0.04), 1 + 0.3 * row);
        balls.push_back(world.add(circle(centre, 0.1), dynamic(elasticity, friction)));
    }

    double before = energy(world);
    for (int i = 0; i < 480; ++i) {
        world.step(frame);
        const double after = energy(world);
        REQUIRE(after <= before * (1 + 1e-12));
        before = after;
        for (std::size_t k = i % 5; k < balls.size(); k += 5) {
            REQUIRE(overlaps(world, balls[k]).empty());
        }
    }

    CHECK(play(world, 1, 60).empty());
    double mean_height = 0;
    for (const Body ball : balls) {
        CHECK(world.entity(ball).velocity() == Vec2(0, 0));
        CHECK(world.entity(ball).position().minCoeff() > 0);
        mean_height += world.entity(ball).position().y() / 500;
    }
    // Smooth discs pack to over 0.8 of the area. Rough ones that cannot turn leave more room.
    const double packing = 500 * std::numbers::pi * 0.01 / (5 * 2 * mean_height);
    CHECK(packing > (friction == 0 ? 0.8 : 0.7));
}
