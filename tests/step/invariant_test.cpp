// What must hold in any scene, however random or extreme.
#include <array>
#include <stdexcept>

#include "step/audit.hpp"
#include "support/catch.hpp"

using namespace step_test;

namespace {

void require_same(const World& one, const World& other) {
    REQUIRE(one.bodies() == other.bodies());
    for (const Body body : one.bodies()) {
        REQUIRE(one.entity(body).position() == other.entity(body).position());
        REQUIRE(one.entity(body).velocity() == other.entity(body).velocity());
    }
}

// Now and then replaces a dynamic body, kicks it, changes its mass or looks for it.
void meddle(World& world, Dice& dice, Body body) {
    if (!world.contains(body) || world.options(body).type != BodyType::dynamic) {
        return;
    }
    const Entity entity = world.entity(body);
    BodyOptions options = world.options(body);
    const int choice = dice.below(12);
    if (choice == 0) {
        world.remove(body);
        world.add(entity, options);
    } else if (choice == 1) {
        const double sideways = dice.real(-9, 9);
        world.set(body, entity.moving({sideways, dice.real(-9, 9)}));
    } else if (choice == 2) {
        options.mass = dice.real(1, 9);
        world.set_options(body, options);
    } else if (choice == 3) {
        const std::vector<Body> found = world.overlapping(entity.rounded(entity.radius() + 0.1));
        REQUIRE(std::ranges::count(found, body) == 1);
    }
}

}  // namespace

TEST_CASE("random rooms keep every promise") {
    const int seed = GENERATE(range(0, 128), 231, 350, 591, 662, 966, 998, 1431, 2438, 2703, 10247,
                              10831, 12367, 14047, 23759, 24606, 24735);
    CAPTURE(seed);
    const Recipe recipe = recipe_for(seed);
    World world = SceneMaker(seed, recipe).make();
    const std::array lengths{0.25, frame, 1.0 / 16};
    audit_run(world, recipe, lengths.at(seed % 3), seed % 3 == 0 ? 24 : 100);
}

TEST_CASE("the promises hold at any scale") {
    const int seed = GENERATE(0, 2, 6, 7, 14, 22);
    Recipe recipe = recipe_for(seed);
    recipe.bodies = 10;
    recipe.scale = GENERATE(1e-20, 1e-6, 1e9, 1e20);
    CAPTURE(seed, recipe.scale);
    World world = SceneMaker(seed, recipe).make();
    audit_run(world, recipe, 1.0 / 16, 64);
}

TEST_CASE("the promises hold while handlers meddle") {
    const int seed = GENERATE(range(16, 32));
    CAPTURE(seed);
    Recipe recipe = recipe_for(seed);
    recipe.machines = false;
    World world = SceneMaker(seed, recipe).make();
    recipe.machines = true;  // kicks add energy
    Audit audit(world, recipe);
    Dice dice(seed);
    for (int i = 0; i < 60; ++i) {
        const std::vector<Body> bodies = world.bodies();
        meddle(world, dice, bodies[dice.below(static_cast<int>(bodies.size()))]);
        const std::vector<Event> events =
            world.step(1.0 / 16, [&](const Event& event) { meddle(world, dice, event.a); });
        CAPTURE(i);
        audit.require_sound(world, events, 1.0 / 16);
    }
}

TEST_CASE("a copy continues identically, whatever is asked of either") {
    const int seed = GENERATE(14, 17, 30, 46, 228);
    World world = SceneMaker(seed, recipe_for(seed)).make();
    play(world, 1.5, 30);
    World copy = world;

    for (int i = 0; i < 30; ++i) {
        (void)copy.nearest(point({1, 1}));
        REQUIRE(times_of(world.step(0.05), EventType::begin) ==
                times_of(copy.step(0.05), EventType::begin));
    }
    require_same(world, copy);
}

TEST_CASE("a clump in free space keeps its momentum and gains no energy") {
    const double elasticity = GENERATE(0.0, 0.6, 1.0);
    const auto [across, mass_ratio] =
        GENERATE(std::pair(3, 3.0), std::pair(12, 3.0), std::pair(3, 1e9));
    INFO(elasticity << " " << across << " " << mass_ratio);
    World world;
    Dice dice(5);
    for (int column = 0; column < across; ++column) {
        for (int row = 0; row < across; ++row) {
            const Vec2 place(3 * column + dice.real(0, 0.5), 3 * row);
            const Entity shape =
                dice.below(2) == 0 ? circle(place, 1) : box(place, {1.5, 1}, column);
            world.add(shape.moving(Vec2(5, 2) - place),
                      dynamic(elasticity, elasticity == 1 ? 0 : 0.3,
                              dice.below(2) == 0 ? 1 : mass_ratio));
        }
    }
    const Vec2 first_momentum = momentum(world);
    const double first_energy = energy(world);

    CHECK(begins(play(world, 2, 40)) > 8);

    CHECK(miss(momentum(world), first_momentum) < 1e-9 * first_momentum.norm());
    CHECK(energy(world) <= first_energy * (1 + 1e-12));
    CHECK((elasticity < 1 || energy(world) >= first_energy * (1 - 1e-9)));
    for (const Body body : world.bodies()) {
        REQUIRE(overlaps(world, body).empty());
    }
}

TEST_CASE("a body 1e9 times as heavy cannot drive a light one through a wall") {
    World world;
    world.add(segment({0, -5}, {0, 5}));
    const double elasticity = GENERATE(0.0, 0.5, 1.0);
    const Body light = world.add(circle({3, 0}, 1), dynamic(elasticity));
    const Body heavy = world.add(between(6, 8, -1, 1).moving({-8, 0}), dynamic(elasticity, 0, 1e9));

    for (int i = 0; i < 120; ++i) {
        world.step(frame);
        REQUIRE(world.entity(light).position().x() >= 1 - 1e-12);
        REQUIRE(!intersection(world.entity(light), world.entity(heavy)));
    }

    CHECK_THAT(world.entity(heavy).velocity().x(), WithinAbs(elasticity == 1 ? 8 : 0, 1e-6));
}

TEST_CASE("thousands of balls keep their energy and stay apart, in steps of any length") {
    World world;
    add_room(world, 30, 30);
    Dice dice(2);
    const double speed = GENERATE(3.0, 30.0);
    for (int column = 0; column < 50; ++column) {
        for (int row = 0; row < 50; ++row) {
            const Vec2 way = Vec2(dice.real(-1, 1), row % 3 - 1) * speed;
            world.add(circle(Vec2(column + 0.5, row + 0.5) * 0.6, 0.1).moving(way), dynamic());
        }
    }
    const std::vector<Body> balls = dynamic_bodies(world);
    for (int i = 0; i < 30; ++i) {
        world.remove(balls.at(50 * i));
        const double before = energy(world);
        world.step(frame * (1 + dice.below(3)) / 2);
        REQUIRE_THAT(energy(world), WithinRel(before, 1e-12));
    }
    for (const Body ball : dynamic_bodies(world)) {
        REQUIRE(overlaps(world, ball).empty());
        REQUIRE(intersection(world.entity(ball), between(0, 30, 0, 30)));
    }
}

TEST_CASE("10,000 bodies on one spot are refused, unless they do not meet") {
    World world;
    const bool meet = GENERATE(true, false);
    for (int i = 0; i < 10'000; ++i) {
        world.add(circle({0, 0}, 1).moving({i % 100, 1}),
                  {.type = BodyType::dynamic, .mask = meet ? 1U : 2U});
    }
    const Body last = world.bodies().back();

    if (meet) {
        CHECK_THROWS_AS(world.step(frame), std::length_error);
        CHECK(world.entity(last).position() == Vec2(0, 0));
    } else {
        CHECK(world.step(0.125).empty());
        CHECK(world.entity(last).position() == Vec2(99, 1) / 8);
    }
}

TEST_CASE("200 bodies on one spot fall to the floor together") {
    World world(Vec2(0, -10));
    world.add(between(-9, 9, -1, 0));
    for (int i = 0; i < 200; ++i) {
        world.add(circle({0, 1.5}, 1), dynamic(0));
    }

    CHECK(begins(play(world, 0.5, 5)) >= 200 * 199 / 2);

    for (const Body body : dynamic_bodies(world)) {
        CHECK_THAT(world.entity(body).position().y(), WithinAbs(1, 0.05));
    }
}

TEST_CASE("200 bodies that start on one spot may fly apart") {
    World world;
    Dice dice(1);
    for (int i = 0; i < 200; ++i) {
        world.add(circle({0, 0}, 1).moving({i - 100, dice.real(-99, 99)}), dynamic());
    }
    const double before = energy(world);

    const std::vector<Event> events = play(world, 8, 64);

    CHECK(begins(events) >= 200 * 199 / 2);
    CHECK(begins(events) == ends(events));
    CHECK(energy(world) <= before);
}

TEST_CASE("sparks on one spot that ignore each other still meet what they should") {
    World world;
    const bool points = GENERATE(true, false);
    const BodyOptions spark{.type = BodyType::dynamic, .layer = 2, .mask = points ? 3U : 1U};
    for (int i = 0; i < 5000; ++i) {
        world.add(circle({0, 0}, points ? 0 : 1).moving({0, i % 7}), spark);
    }
    world.add(between(-3, -2, -50, 50).moving({8, 0}),
              {.type = BodyType::kinematic, .sensor = true});

    const std::vector<Event> events = play(world, 1, 8);

    CHECK(begins(events) == 5000);
    CHECK(ends(events) == 5000);
}

TEST_CASE("one body may cover a map of clusters of all sizes") {
    World world;
    Dice dice(3);
    std::size_t count = 0;
    for (const double size : {1e-6, 1e-3, 1.0, 1e3}) {
        for (int column = 0; column < 20; ++column) {
            for (int row = 0; row < 20; ++row, ++count) {
                const Vec2 place = Vec2(100 + 3 * column, 3 * row) * size;
                const double speed = dice.below(4) == 0 ? dice.real(-9, 9) : 0;
                world.add(circle(place, size).moving(Vec2(speed, speed / 3) * size), dynamic());
            }
        }
    }
    const Body cover = world.add(between(-1e6, 1e6, -1e6, 1e6).moving({1, 0}),
                                 {.type = BodyType::kinematic, .sensor = true});

    const std::vector<Event> events = play(world, 1, 20);

    CHECK(static_cast<std::size_t>(std::ranges::count(events, cover, &Event::b)) == count);
    CHECK(begins(events) > count + 400);
    for (const Body body : dynamic_bodies(world)) {
        REQUIRE(overlaps(world, body) == std::vector{cover});
    }
}
