// Points and segments where solids meet, and could be left by either side.
#include <array>

#include "step/support.hpp"
#include "support/catch.hpp"

using namespace step_test;

namespace {

// Gives a body a new velocity before each step, as a player would.
void steer_through_maze(int kind, int style, int seed) {
    Dice dice(static_cast<std::uint64_t>(100 * seed + 10 * style + kind));
    World world(Vec2(0, seed % 3 == 0 ? -8 : 0));
    for (const Entity& wall : scenes::maze(style, dice)) {
        world.add(wall);
    }
    const Entity room = scenes::room_of_maze(style);
    const double elasticity = std::array{0.0, 0.0, 0.5, 1.0}.at(seed % 4);
    const Body body =
        world.add(scenes::shape(kind, {0, 0}, 1), dynamic(elasticity, seed % 5 == 0 ? 0.5 : 0));
    Vec2 velocity{1, 1};
    for (int i = 0; i < 600; ++i) {
        velocity = dice.below(3) == 0 ? velocity : dice.vector(dice.below(2) == 0 ? 1.5 : 20);
        world.set(body, world.entity(body).moving(velocity));
        world.step(1);
        const Entity now = world.entity(body);
        if (!overlaps(world, body).empty() || std::max(distance(point(now.position()), room),
                                                       distance(point(now.end()), room)) > 1e-9) {
            FAIL("kind " << kind << " style " << style << " seed " << seed << " step " << i);
        }
    }
    SUCCEED();
}

}  // namespace

TEST_CASE("a point that rests where two tiles meet corner to corner leaves only by the room") {
    World world;
    world.add(between(0, 8, -2, 0));
    world.add(between(-2, 0, 0, 8));
    const Vec2 start = GENERATE(Vec2(2, 2), Vec2(1, 3), Vec2(3, 0));
    const Body body = world.add(point(start).moving({-4, -4}), dynamic(0));
    world.step(2);
    CHECK(miss(world.entity(body).position(), {0, 0}) < 1e-12);

    const Vec2 away = GENERATE(Vec2(-1, -1), Vec2(-1, 0), Vec2(0, -1), Vec2(-1, 2), Vec2(2, -1));
    world.set(body, world.entity(body).moving(away));
    world.step(1);

    CHECK(miss(world.entity(body).position(), away.cwiseMax(0)) < 1e-12);
}

TEST_CASE("a point rests exactly in a corner that has one way out") {
    World world;
    add_room(world, 8, 8);
    const Body body = world.add(point({1, 3}).moving({-4, -4}), dynamic(0));

    CHECK(times_of(world.step(2), EventType::begin) == std::vector{0.25, 0.75});

    CHECK(world.entity(body).position() == Vec2(0, 0));
}

TEST_CASE("a shot along a seam of a flat wall hits it at the exact time") {
    World world;
    world.add(polygon({8, 0}, {{0, 0}, {0, 2}, {3, 1}}));
    world.add(polygon({8, 0}, {{0, 0}, {0, -2}, {3, -1}}));
    const Body body = world.add(point({0, 0}).moving({16, 0}), dynamic());

    CHECK(times_of(world.step(1), EventType::begin) == std::vector{0.5, 0.5});

    CHECK(world.entity(body).position() == Vec2(0, 0));
}

TEST_CASE("a point that has left a pinch lies on the floor again") {
    World world(Vec2(0, -8));
    world.add(between(0, 64, -2, 0));
    world.add(between(-2, 0, 0, 8));
    const Body body = world.add(point({1, 0}).moving({-2, 0}), dynamic(0.5));

    CHECK(begins(play(world, 3, 3)) == 2);

    CHECK(touching(world.entity(body), between(0, 64, -2, 0)));
    CHECK(miss(world.entity(body).position(), {2.5, 0}) < 1e-11);
}

TEST_CASE("a steered point or segment stays in the maze") {
    const int kind = GENERATE(0, 3, 4);  // a point, a level segment and a slanted one
    const int style = GENERATE(0, 1, 2);
    steer_through_maze(kind, style, GENERATE(range(0, 6)));
}

TEST_CASE("a steered point or segment stays in the maze at its rarest ties") {
    const auto [kind, style, seed] = GENERATE(table<int, int, int>({
        {0, 2, 6},     // a cusp that ends on a seam
        {0, 2, 420},   // a hop that grazes the next tile
        {0, 2, 1782},  // a slide down both sides of a cusp
        {3, 0, 541},   // an exact fit between a wall and a corner
        {3, 0, 1573},  // a step that ends as the tip reaches a joint
        {3, 1, 78},    // a slide that sinks to the floor on its way to a joint
        {3, 1, 545},   // a hollow that is flush with a ceiling
        {4, 0, 196},   // a nudge towards a thin wall
        {4, 0, 321},   // a gap too slight to close by more than rounding
        {4, 2, 153},   // a fall from rest, tip first
        {4, 2, 248},   // a push along its own length
        {4, 2, 380},   // a round tip on a seam
    }));
    steer_through_maze(kind, style, seed);
}

TEST_CASE("a point that slides just up to the corner of a room stays in it") {
    const std::vector<Vec2> corners{Vec2(23, 26) * (1.0 / 3), Vec2(27, 30) * (1.0 / 3),
                                    Vec2(23, 34) * (1.0 / 3), Vec2(19, 30) * (1.0 / 3)};
    World world(Vec2(0, -8.0 / 3));
    for (std::size_t i = 0; i < corners.size(); ++i) {
        world.add(segment(corners[i], corners[(i + 1) % corners.size()]));
    }
    const Body shot =
        world.add(point({8, 9.6666666666666661}).moving({2, 0.66666666666666785}), dynamic(0));
    play(world, 1.5, 6);
    CHECK(touching(world.entity(shot), polygon({0, 0}, corners)));
}
