// Bodies and queries.
#include <algorithm>
#include <cmath>
#include <limits>

#include "support/catch.hpp"
#include "support/scenes.hpp"

using namespace scenes;

namespace {

constexpr double forever = std::numeric_limits<double>::infinity();

bool same(const Hit& a, const Hit& b) {
    return a.body == b.body && a.time == b.time && a.depth == b.depth && a.normal == b.normal &&
           a.point == b.point && a.velocity_b == b.velocity_b;
}

void check_against_brute_force(const World& world, const Entity& mover, double interval,
                               const Filter& filter) {
    std::vector<Hit> hits;
    std::vector<Body> overlaps;
    std::optional<Body> nearest;
    double least = forever;
    for (const Body body : world.bodies()) {
        if ((world.options(body).layer & filter.mask) == 0 || body == filter.ignore) {
            continue;
        }
        const Entity other = world.entity(body);
        if (const auto hit = dynamic_collision(mover, other, interval)) {
            hits.push_back({*hit, body});
        }
        if (intersection(mover, other)) {
            overlaps.push_back(body);
        }
        if (const double gap = distance(mover, other); gap < least) {
            least = gap;
            nearest = body;
        }
    }
    std::stable_sort(hits.begin(), hits.end(),
                     [](const Hit& a, const Hit& b) { return a.time < b.time; });

    const std::vector<Hit> all = world.cast_all(mover, interval, filter);
    REQUIRE(std::equal(all.begin(), all.end(), hits.begin(), hits.end(), same));
    const auto first = world.cast(mover, interval, filter);
    REQUIRE((first ? !hits.empty() && same(*first, hits[0]) : hits.empty()));
    REQUIRE(world.overlapping(mover, filter) == overlaps);
    const auto found = world.nearest(mover, filter);
    REQUIRE((found ? found->body == nearest && found->distance == least : !nearest));
}

}  // namespace

TEST_CASE("queries equal brute force while bodies come, go and change") {
    const auto [scale, offset] =
        GENERATE(table<double, double>({{1, 0}, {1e-20, 0}, {1e27, 0}, {0.1, 1e9}}));
    const bool spins = GENERATE(false, true);
    CAPTURE(scale, offset, spins);
    Dice dice(7);
    const auto random_entity = [&, scale = scale, offset = offset](std::size_t stillness) {
        const double size = dice.below(30) == 0 ? 30 : 1 + dice.below(2);
        Entity entity = shape(dice.below(2) == 0 ? dice.below(3) : dice.below(shape_kinds),
                              dice.vector(40) * scale + Vec2(offset, -offset), size * scale);
        if (dice.below(stillness) == 0) {
            entity = entity.moving(dice.vector(20) * scale);
        }
        if (dice.below(4 * stillness) == 0) {
            entity = entity.accelerating(dice.vector(20) * scale);
        }
        return spins && dice.below(8 * stillness) == 0 ? entity.spinning(dice.real(-4, 4)) : entity;
    };
    const auto random_options = [&] {
        return BodyOptions{.type = dice.below(4) == 0 ? BodyType::dynamic : BodyType::static_,
                           .layer = 1U << dice.below(3)};
    };
    World world;
    std::vector<Body> bodies;
    for (int round = 0; round < 200; ++round) {
        for (int change = 0; change < 12; ++change) {
            const int action = bodies.size() < 2 ? 9 : dice.below(round < 120 ? 8 : 5);
            const auto any = [&] { return bodies.begin() + dice.below(bodies.size()); };
            if (action < 2) {
                const auto gone = any();
                world.remove(*gone);
                bodies.erase(gone);
            } else if (action == 2) {
                world.set(*any(), random_entity(6));
            } else if (action == 3) {
                world.set_options(*any(), random_options());
            } else {
                bodies.push_back(world.add(random_entity(6), random_options()));
            }
        }
        CAPTURE(round);
        REQUIRE(world.bodies() == bodies);
        const std::array<double, 4> intervals{1, 0, 3, spins ? 1 : forever};
        check_against_brute_force(world, random_entity(1), intervals.at(dice.below(4)),
                                  round % 3 == 0 ? Filter{5, bodies[0]} : Filter{});
    }
}

TEST_CASE("a crowd on one spot and bodies of every scale are all found") {
    World world;
    const Body oldest = world.add(circle({0, 0}, 1));
    for (int i = 0; i < 10'000; ++i) {
        world.add(circle({0, 0}, 1));
    }
    for (int power = -120; power < 98; ++power) {
        world.add(circle({std::ldexp(2, power), std::ldexp(1, power)}, std::ldexp(1, power)));
    }
    CHECK(world.cast(point({-3, 0}).moving({4, 0}))->body == oldest);
    check_against_brute_force(world, point({-3, 0}).moving({1e-300, 0}), forever, {});
    check_against_brute_force(world, point({4e29, 2e29}).moving({-2, -1}), forever, {});
}

TEST_CASE("a stale or foreign handle is an error") {
    World world;
    World other;
    const Body gone = world.add(point({0, 0}));
    const Body foreign = other.add(point({0, 0}));
    world.remove(gone);
    const Body heir = world.add(point({1, 1}));

    CHECK(heir.slot == gone.slot);
    CHECK_THROWS_WITH(world.remove(gone), ContainsSubstring("removed"));
    CHECK_THROWS_WITH(world.move(foreign, {1, 0}), ContainsSubstring("another world"));
    CHECK_THROWS_AS(world.entity({}), std::invalid_argument);
    CHECK(World(world).entity(heir).position() == Vec2(1, 1));
}

TEST_CASE("bad input changes nothing") {
    World world;
    const Body body =
        world.add(point({1e30, 0}), {.data = 5, .one_way = Vec2(0, 2), .friction = 3});

    CHECK_THROWS_WITH(world.add({}, {.mass = 0}), ContainsSubstring("mass"));
    CHECK_THROWS_WITH(world.set_options(body, {.elasticity = 2}), ContainsSubstring("elasticity"));
    CHECK_THROWS_WITH(world.set_options(body, {.one_way = Vec2(0, 0)}),
                      ContainsSubstring("one_way"));
    CHECK_THROWS_WITH(world.move(body, {0, forever}), ContainsSubstring("dy"));
    CHECK_THROWS_WITH(world.move(body, {1e30, 0}), ContainsSubstring("x + dx"));
    CHECK_THROWS_WITH(world.cast({}, -1), ContainsSubstring("interval"));
    CHECK(world.size() == 1);
    CHECK(world.entity(body).position() == Vec2(1e30, 0));
    CHECK((world.options(body).data == 5 && world.options(body).friction == 3));
    CHECK(world.options(body).one_way == Vec2(0, 2));
}

TEST_CASE("an endless cast is refused if it sees a spinning body, however far") {
    World world;
    const Body mill = world.add(rect({1e6, 1e6}, {1, 1}).spinning(1));
    CHECK_THROWS_WITH(world.cast({}, forever), ContainsSubstring("spin"));
    CHECK_FALSE(world.cast({}, forever, {.ignore = mill}));
    world.remove(mill);
    CHECK_FALSE(world.cast({}, forever));
}

TEST_CASE("a world that was moved from is empty and usable") {
    World world;
    const Body body = world.add(point({0, 0}));
    const World taken = std::move(world);

    CHECK(taken.contains(body));
    CHECK_FALSE(world.nearest({}));  // NOLINT(*-use-after-move, *.Move)
    CHECK(world.contains(world.add(point({0, 0}))));
}
