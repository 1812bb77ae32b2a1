// Whole numbers, where corners, tips and faces meet exactly.
#include "step/audit.hpp"
#include "support/catch.hpp"

using namespace step_test;

namespace {

// Two wide and two tall, with a notch down to its middle, `at`.
Entity notched(const Vec2& at) { return polygon(at, {{-1, -1}, {1, -1}, {1, 1}, {0, 0}, {-1, 1}}); }

}  // namespace

TEST_CASE("a tip that falls straight into a hollow stops there") {
    World world(Vec2(0, -8));
    world.add(notched({10, 16}));
    const Entity shape = GENERATE(point({10, 17}), segment({10, 17}, {10, 19}));
    const Body body = world.add(shape, dynamic(0));

    play(world, 1, GENERATE(1, 60));

    CHECK(miss(world.entity(body).position(), {10, 16}) < 1e-11);
}

TEST_CASE("a tip that slides into a hollow of an outline stops there") {
    World world(Vec2(0, -10));
    const Entity cup = polygon({0, 0}, {{-4, -1}, {4, -1}, {4, 3}, {0, 0}, {-4, 3}});
    world.add(between(-9, 9, -2, -1));
    const bool cup_first = GENERATE(true, false);
    const BodyOptions options = GENERATE(BodyOptions{}, dynamic(0));
    const Body first =
        world.add(cup_first ? cup : segment({2, 1.5}, {2.1, 3}), cup_first ? options : dynamic(0));
    const Body second =
        world.add(cup_first ? segment({2, 1.5}, {2.1, 3}) : cup, cup_first ? dynamic(0) : options);

    play(world, 3, GENERATE(1, 180));

    CHECK(miss(world.entity(first).position(), world.entity(second).position()) < 1e-9);
}

TEST_CASE("a point that starts in a hollow slides up one side, and back into it") {
    World world(Vec2(0, -8));
    world.add(polygon({4, 5}, {{-0.5, -1}, {0.5, -1}, {0.5, 1}, {0, 0}, {-0.5, 1}}));
    const Body body = world.add(point({4, 5}).moving({3, -1}), dynamic(0));

    play(world, 0.25, GENERATE(1, 15));

    CHECK(miss(world.entity(body).position(), {4, 5}) < 1e-11);
}

TEST_CASE("a tip stays in the hollow of an outline that turns") {
    World world(Vec2(0, -8));
    const Body cup = world.add(notched({0, 0}).spinning(GENERATE(-0.5, 0.25, 0.5)), kinematic);
    const double x = GENERATE(-0.5, -0.25, 0.125, 0.75);
    const Entity shape = GENERATE(point({0, 0}), segment({0, 0}, {0, 1}));
    const Body body = world.add(shape.at({x, 0.875}), dynamic(0));

    for (int i = 0; i < 60; ++i) {
        world.step(frame);
        REQUIRE(!intersection(world.entity(body), world.entity(cup)));
    }
}

TEST_CASE("an outline that slides along a ceiling does not sink on to the point beneath it") {
    World world(Vec2(0, -8));
    world.add(point({7, 9}));
    world.add(circle({7, 12}, 1));
    const Body body = world.add(notched({8, 10}).moving({-10, 9}), dynamic(0, 0.5));

    world.step(1.0 / 16);

    CHECK_THAT(world.entity(body).position().y(), WithinAbs(10, 1e-11));
}

TEST_CASE("a tip that starts in the corner of a room cannot slide into the joint") {
    World world(Vec2(0, GENERATE(0, -8)));
    add_room(world, 8, 8);
    const Entity shape = GENERATE(point({0, 0}), segment({0, 0}, {1, 0}));
    const Body body = world.add(shape.moving({-2, 0}), dynamic(0.5));

    world.step(1);

    CHECK(miss(world.entity(body).position(), {1, 0}) < 1e-11);
}

TEST_CASE("a tip that is pushed into the corner of a room stays in the room") {
    World world(Vec2(0, -8));
    add_room(world, 8, 8);
    const double length = GENERATE(0, 1);
    const Body body = world.add(segment({0, 0}, {length, 0}), dynamic(0.25, 0.5));
    const Entity pusher =
        GENERATE(between(2, 3, -1, 1), polygon({2, 0}, {{-1, -1}, {2, -1}, {1, 2}}));
    world.add(pusher.moving({-1, GENERATE(-0.25, 0.0)}), kinematic);

    for (int i = 0; i < 48; ++i) {
        world.step(1.0 / 16);
        REQUIRE(world.entity(body).position().minCoeff() > -1e-11);
    }
}

TEST_CASE("a lift cannot press a point through a thin ceiling") {
    World world(Vec2(0, -8));
    world.add(segment({0, 24}, {24, 24}));
    world.add(between(8, 20, 22, 23).moving({GENERATE(0, 1), 1}), kinematic);
    const Body body = world.add(point({GENERATE(12.0, 16.5), GENERATE(23.0, 23.5)}),
                                dynamic(GENERATE(0.0, 0.5, 0.75), 0.25));

    CHECK(crushes(play(world, 1.5, 24)) == 1);

    CHECK(world.entity(body).position().y() <= 24);
}

TEST_CASE("a paddle that comes flush with a wall crushes the ball between, and no more") {
    World world(Vec2(0, -8));
    add_room(world, 24, 24);
    world.add(box({21, 1}, {4, 2}, GENERATE(range(0, 16)) / 8.0).moving({0, -1}).spinning(-3),
              kinematic);
    const Body ball = world.add(circle({23, 1}, 1), dynamic(0, 0, GENERATE(1.0, 1e9)));

    for (int i = 0; i < 8; ++i) {
        world.step(0.25);
        REQUIRE(world.entity(ball).position().x() <= 23 + 1e-11);
        REQUIRE(world.entity(ball).position().y() >= 1 - 1e-11);
    }
}

TEST_CASE("pieces that fit into each other exactly stay apart") {
    const std::vector<std::vector<Vec2>> pieces{
        {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}},
        {{0, 0}, {2, 0}, {2, 2}, {1, 2}, {1, 1}, {0, 1}},
        {{0, 1}, {1, 1}, {1, 0}, {2, 0}, {2, 2}, {0, 2}},
        {{0, 0}, {3, 0}, {3, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}},
        {{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}},
        {{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}},
        {{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    const int seed = GENERATE(range(0, 300));
    CAPTURE(seed);
    Dice dice(static_cast<std::uint64_t>(seed));
    World world(Vec2(0, -10 * (seed % 2)));
    world.add(between(-50, 50, -1, 0));
    for (int i = 0; i < 30; ++i) {
        const auto& outline = pieces[static_cast<std::size_t>(dice.below(pieces.size()))];
        const Entity piece = polygon(Vec2{dice.below(5), dice.below(5)}, outline)
                                 .moving(Vec2{dice.below(7) - 3, dice.below(7) - 3});
        if (world.overlapping(piece).empty()) {
            world.add(piece, dynamic(0.5 * (i % 3), 0.5 * (i % 2)));
        }
    }

    for (int i = 0; i < 4; ++i) {
        world.step(0.125);
        for (const Body body : dynamic_bodies(world)) {
            REQUIRE(overlaps(world, body).empty());
        }
    }
}

TEST_CASE("cramped rooms keep every promise") {
    const int seed = GENERATE(range(0, 400));
    CAPTURE(seed);
    const Recipe recipe{.whole_numbers = true,
                        .gravity = seed % 4 != 0,
                        .lossy = true,
                        .machines = seed % 5 == 0,
                        .bodies = 5,
                        .speed = 3,
                        .spread = 3,
                        .obstacles = 2};
    World world = SceneMaker(seed, recipe).make();
    audit_run(world, recipe, seed % 3 == 0 ? 0.25 : 1.0 / 16, 12);
}
