// Bodies that are added in overlap, and those that touch them.
#include <array>

#include "step/support.hpp"
#include "support/catch.hpp"

using namespace step_test;

namespace {

Entity ell(const Vec2& at, double size) { return scenes::shape(8, at, size); }

// How much deeper any two bodies get in one step.
double deepening(World& world, double dt) {
    const World before = world;
    world.step(dt);
    double most = 0;
    for (const Body a : world.bodies()) {
        for (const Body b : overlaps(world, a)) {
            const double gap = std::min(distance(before.entity(a), before.entity(b)), 0.0);
            most = std::max(most, gap - distance(world.entity(a), world.entity(b)));
        }
    }
    return most;
}

BodyOptions random_material(Dice& dice, BodyType type) {
    return {.type = type,
            .mass = 1.0 + 2 * dice.below(2),
            .elasticity = 0.5 * dice.below(3),
            .friction = dice.below(3) == 0 ? 0.5 : 0};
}

World tangle(std::uint64_t seed) {
    Dice dice(seed);
    World world(Vec2(0, -10));
    if (seed % 4 < 2) {
        world.add(between(-30, 30, -9, -8));
    }
    for (int count = 8 + dice.below(12); count > 0; --count) {
        const int kind = dice.below(scenes::shape_kinds);
        const Vec2 place = dice.vector(3);
        const Entity still = scenes::shape(kind, place, 1 + dice.below(3));
        const Entity shape = still.moving(dice.vector(6));
        world.add(shape, random_material(dice, BodyType::dynamic));
    }
    return world;
}

void require_no_gain(World& world, double dt, int steps) {
    for (int i = 0; i < steps; ++i) {
        const double before = energy(world);
        world.step(dt);
        REQUIRE(energy(world) <= before + 1e-8);
    }
}

}  // namespace

TEST_CASE("a body added in overlap goes no deeper, and may leave") {
    World world(Vec2(0, -10));
    const Entity floor = GENERATE(between(-9, 9, -4, 0),
                                  polygon({0, 0}, {{-9, -4}, {9, -4}, {9, 5}, {8, 0}, {-9, 0}}));
    world.add(floor);
    const Body ball = world.add(circle({0, 0.5}, 1).moving({1, 0}), dynamic());

    const std::vector<Event> events = play(world, 1, 60);
    CHECK(begins(events) == 1);
    CHECK(ends(events) == 0);
    CHECK(miss(world.entity(ball).position(), {1, 0.5}) < 1e-12);

    world.set(ball, world.entity(ball).moving({0, 5.5}));
    const std::vector<Event> leaving = world.step(0.5);
    REQUIRE(leaving.size() == 1);
    CHECK_THAT(leaving[0].time, WithinAbs(0.1, 1e-9));
    CHECK_THAT(world.entity(ball).position().y(), WithinAbs(2, 1e-9));
}

TEST_CASE("a body added in overlap with any shape goes no deeper, unless it is crushed") {
    const int seed = GENERATE(range(0, 200));
    CAPTURE(seed);
    Dice dice(seed);
    const auto vector = [&](double most) {
        const double x = dice.real(-most, most);
        return Vec2(x, dice.real(-most, most));
    };
    const auto shape = [&](int kind) {
        const Vec2 at = vector(1);
        const std::array shapes{circle(at, 1), rect(at, {2, 3}).rounded(0.25),
                                box(at, {3, 1}, seed),
                                polygon(at, {{-2, 0}, {2, 0}, {2, 3}, {0, 1}, {-2, 3}}, seed)};
        return shapes.at(kind % shapes.size());
    };
    World world(Vec2(0, -10));
    const Entity obstacle = shape(seed);
    const Body solid = world.add(obstacle.moving(vector(1)).spinning(seed / 16 % 3), kinematic);
    const Entity mover = shape(seed / 4);
    const Body body = world.add(mover.moving(vector(3)), dynamic(0.5, 0.25));

    for (int i = 0; i < 20; ++i) {
        const double before = std::min(distance(world.entity(body), world.entity(solid)), 0.0);
        if (crushes(world.step(frame)) > 0) {
            REQUIRE(world.entity(solid).spin() != 0);
            return;
        }
        REQUIRE(distance(world.entity(body), world.entity(solid)) >= before - 1e-12);
    }
}

TEST_CASE("concave bodies in a tangled crowd go no deeper") {
    const int seed = GENERATE(range(0, 30));
    CAPTURE(seed);
    Dice dice(static_cast<std::uint64_t>(seed));
    World world(Vec2(0, -10));
    for (int i = 0; i < 16; ++i) {
        const int kind = std::min(dice.below(12), 8);
        const Vec2 place = dice.vector(3);
        const Entity shape = scenes::shape(kind, place, 1 + dice.below(3));
        world.add(shape.moving(dice.vector(6)), i % 4 == 0 ? BodyOptions{} : dynamic(0.5));
    }

    for (int i = 0; i < 3; ++i) {
        REQUIRE(deepening(world, seed % 2 == 0 ? 0.25 : frame) < 1e-11);
    }
}

TEST_CASE("friction that cuts a slide short leaves it no deeper in a hollow") {
    World world(Vec2(0, -10));
    world.add(rect({1, -1}, {2, 2}).moving({-1, 1}), dynamic(0, 0.5));
    world.add(scenes::shape(7, {0, 0}, 2).moving({-3, -2}), dynamic(0.5, 0.5));
    world.add(ell({0, 1}, 3), {.elasticity = 0, .friction = 0.5});

    CHECK(deepening(world, frame) < 1e-11);
}

TEST_CASE("a body that overlaps a point does not open a way into the hollow that holds it") {
    World world(Vec2(0, -10));
    world.add(ell({2, -1}, 1));
    world.add(ell({3, 0.5}, 3), {.elasticity = 0});
    world.add(point({2, -1}).moving({5, -1}), dynamic(0, 0.5));

    CHECK(deepening(world, frame) < 1e-11);
}

TEST_CASE("an outline that overlaps others does not slide on to the tip in its hollow") {
    World world(Vec2(0, -10));
    world.add(ell({0, 2}, 2).moving({-4.3, 2.5}), dynamic(0.5));
    world.add(segment({0, 2}, {3, 2}), {.elasticity = 0.5});
    world.add(ell({-2.95, 0.625}, 3).moving({2, 0}), dynamic(0.5, 0.5));
    world.add(ell({-1, -1}, 3).moving({3, 1}), dynamic(0, 0.5));

    CHECK(deepening(world, 0.25) < 1e-11);
}

TEST_CASE("a point that a crowd has left a hair under an edge does not go through it") {
    World world = tangle(2005);

    for (int i = 0; i < 6; ++i) {
        REQUIRE(deepening(world, 0.25) < 1e-11);
    }
}

TEST_CASE("a tangled crowd gains no energy as it thins out") {
    const std::uint64_t seed = GENERATE(176U, 247U, 583U, 1007U, 1058U, 1109U);
    CAPTURE(seed);
    World world = tangle(seed);

    require_no_gain(world, seed % 2 == 1 ? 0.25 : frame, 8);
}

TEST_CASE("bodies that are added in overlap gain no energy on their way out") {
    const std::uint64_t seed = GENERATE(range(0U, 200U), 618U, 1473U, 1667U, 1762U, 8026U, 11150U);
    CAPTURE(seed);
    Dice dice(seed);
    World world(Vec2(0, -10));
    world.add(between(-30, 30, -9, -8));
    world.add(between(-9, -8, -30, 60));
    world.add(between(8, 9, -30, 60));
    const int count = 2 + dice.below(6);
    for (int i = 0; i < count; ++i) {
        const int size = 1 + dice.below(3);
        const Vec2 place = dice.vector(4);
        const Entity still = scenes::shape(dice.below(scenes::shape_kinds), place, size);
        const Entity shape = still.moving(dice.vector(3));
        world.add(shape, random_material(dice, i % 3 == 0 ? BodyType::static_ : BodyType::dynamic));
    }

    const bool long_steps = seed % 2 == 1;
    require_no_gain(world, long_steps ? 0.25 : frame, long_steps ? 16 : 120);
}

TEST_CASE("a body that is eased out of a slight overlap stays out of a body nearby") {
    const double room = GENERATE(1e-12, 2e-11, 4.4e-11);
    World world;
    const Body wall =
        world.add(segment({-24, 24}, {-24, -24}), GENERATE(BodyOptions{}, kinematic, dynamic()));
    world.add(point({-9 + room - 5e-11, -10}));
    const Body crate = world.add(rect({-24 + room, -11}, {15, 4}).moving({0, -7}), dynamic(0.5));
    world.step(frame);
    CHECK_FALSE(intersection(world.entity(crate), world.entity(wall)));
}

TEST_CASE("a crowd that is jammed all but still keeps its place") {
    World world(Vec2(0, -10));
    const BodyOptions rough{.elasticity = 0.5, .friction = 0.5};
    const Entity pill = capsule({1, 1}, {2, 2}, 1);
    const auto add_pills = [&](int count) {
        for (int i = 0; i < count; ++i) {
            world.add(pill, rough);
        }
    };
    world.add(polygon({1, 1}, {{4, 4}, {0, 0}, {2, 0}, {6, 4}}), rough);
    add_pills(2);
    const Body lively = world.add(pill, dynamic(1, 0.5));
    add_pills(9);
    world.add(pill, dynamic(0, 0.5));
    world.add(capsule({-1, 0}, {0, 1}, 1), rough);
    add_pills(4);
    world.step(frame);
    CHECK((world.entity(lively).position() - Vec2(1, 1)).norm() < 1e-9);
}
