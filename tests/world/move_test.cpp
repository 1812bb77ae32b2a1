#include <algorithm>
#include <cmath>
#include <iomanip>
#include <numeric>
#include <sstream>

#include "support/catch.hpp"
#include "support/scenes.hpp"

using namespace scenes;

namespace {

/// Moves `mover` among `walls`, added in every order, and checks where it ends and the hits' count.
void check_move(const Entity& mover, const std::vector<Entity>& walls, const Vec2& by,
                Response response, const Vec2& end, std::size_t hits,
                const BodyOptions& wall_options = {}) {
    std::vector<std::size_t> order(walls.size() + 1);
    std::iota(order.begin(), order.end(), 0);
    do {
        World world;
        Body body;
        for (const std::size_t i : order) {
            const Body added =
                i == walls.size() ? world.add(mover) : world.add(walls[i], wall_options);
            body = i == walls.size() ? added : body;
        }
        const Moved moved = world.move(body, by, response);
        CAPTURE(by.x(), by.y(), moved.position.x(), moved.position.y());
        REQUIRE(moved.position == end);
        REQUIRE(moved.hits.size() == hits);
        REQUIRE(world.entity(body).position() == end);
    } while (std::next_permutation(order.begin(), order.end()));
}

World world_of(const std::vector<Entity>& walls, const BodyOptions& options = {}) {
    World world;
    for (const Entity& wall : walls) {
        world.add(wall, options);
    }
    return world;
}

/// The numbers below `count`: rising for seed 0, falling for seed 1, and otherwise shuffled.
std::vector<int> order_of(std::size_t count, int seed) {
    Dice dice(static_cast<std::uint64_t>(seed));
    std::vector<int> order;
    for (int i = 0; order.size() < count; ++i) {
        order.insert(order.begin() + (seed < 2 ? i * (1 - seed) : dice.below(order.size() + 1)), i);
    }
    return order;
}

/// `mover` placed `height` above the origin, and dropped on what is below.
Body dropped(World& world, const Entity& mover, double height) {
    const Body body = world.add(mover.at(mover.position() + Vec2(0, height)));
    world.move(body, {0, -2 * height}, Response::touch);
    return body;
}

std::string text(const Vec2& v) {
    std::ostringstream out;
    out << std::setprecision(17) << v.x() << ", " << v.y();
    return out.str();
}

}  // namespace

TEST_CASE("a box slides over floor seams at any scale") {
    const double k = GENERATE(1.0, 32.0, 1.0 / 32, 0.1, 1e-20, 1e20);
    const int seed = GENERATE(range(0, 40));
    CAPTURE(k, seed);
    World world;
    Body body;
    for (const int i : order_of(13, seed)) {
        if (i == 12) {
            body = world.add(rect({0.1 * k, 0}, {0.8 * k, 0.8 * k}));
        } else {
            world.add(rect({i * k, -k}, {k, k}));
        }
    }
    for (int i = 0; i < 100; ++i) {
        for (const Hit& hit : world.move(body, {0.1 * k, -0.1 * k}).hits) {
            REQUIRE(hit.normal == Vec2(0, 1));
        }
    }
    CHECK_THAT(world.entity(body).position().x(), WithinRel(10.1 * k, 1e-13));
    CHECK(world.entity(body).position().y() == 0);
}

TEST_CASE("seams in a wall or under a ball are not felt") {
    check_move(between(20, 36, 40, 56),
               {between(0, 20, 0, 20), between(0, 20, 20, 40), between(0, 20, 40, 60),
                between(0, 20, 60, 80)},
               {-5, -30}, Response::slide, {20, 10}, 2);
    const std::vector floors{between(-10, 0, -1, 0), between(0, 10, -1, 0)};
    check_move(circle({-3, 1}, 1), floors, {6, -0.1}, Response::slide, {3, 1}, 1);
    check_move(point({-3, 0}), floors, {6, -1}, Response::slide, {3, 0}, 1);
    check_move(point({-3, 0}), floors, {6, 0}, Response::touch, {3, 0}, 0);
    check_move(segment({-3, 0}, {-1, 0}), floors, {6, 0}, Response::touch, {3, 0}, 0);
    check_move(between(-1, 0, 0, 1), floors, {1, -4}, Response::slide, {0, 0}, 2);
}

TEST_CASE("a box that starts within a few tolerances of a seam does not snag") {
    const World floor = world_of({between(0, 1, -1, 0), between(1, 2, -1, 0)});
    for (int ulps = -400; ulps <= 400; ++ulps) {
        for (const double fall : {0.0, 0.1, 0.4, 3.0}) {
            World world = floor;
            const double x = 0.5 + ulps * 0x1p-52;
            const Moved moved = world.move(world.add(rect({x, 0}, {0.5, 0.5})), {1, -fall});
            CAPTURE(ulps, fall);
            REQUIRE(moved.position == Vec2(x + 1, 0));
        }
    }
}

TEST_CASE("nothing slips through a joint") {
    const std::vector floors{between(-10, 0, -1, 0), between(0, 10, -1, 0)};
    for (const double height : {0, 2}) {
        check_move(point({0, height}), floors, {0, -8}, Response::slide, {0, 0}, 2);
        check_move(segment({0, height}, {0, height + 1}), floors, {0, -8}, Response::slide, {0, 0},
                   2);
    }
    const std::vector corner{between(-1, 0, 0, 9), between(0, 9, -1, 0)};
    check_move(point({2, 2}), corner, {-8, -8}, Response::bounce, {6, 6}, 2);

    World world = world_of(corner);
    const Body body = world.add(point({2, 2}));
    for (const Vec2& by : {Vec2(-2, -2), Vec2(-1, -1), Vec2(-1, 0), Vec2(0, -1), Vec2(-1, -3)}) {
        const Vec2 end = world.move(body, by).position;
        REQUIRE((end.minCoeff() >= 0 && end.maxCoeff() < 1e-10));
    }
}

TEST_CASE("a segment that lands a hair past a corner does not slide under it") {
    const double slope = GENERATE(1e-5, 1e-3, 0.05, 0.125, 0.2, 0.3, 1.0);
    const double above = GENERATE(0.0, 0.3, 0.9, 1.1, 2.0) * 0x1p-46 * 10;
    CAPTURE(slope, above);
    World world = world_of({between(-8, -6, -10, -8), between(-10, -8, -8, -6)});
    const Vec2 tip{-7.5, -8 + slope / 2 + above};
    const Body body = world.add(segment(tip, tip + Vec2(1, 0)));
    CHECK((world.move(body, {-8, -8 * slope}).position - Vec2(-8, -8)).norm() < 1e-9);
}

TEST_CASE("a point on a floor does not sink under the wall at its end") {
    const double short_of = GENERATE(3, 24, 100, 1e4) * 0x1p-46 * 8;
    const double sink = GENERATE(0.5, 1.0, 1.1, 1.2, 2.0) * 0x1p-46 * 8;
    CAPTURE(short_of, sink);
    World world = world_of({between(6, 8, -10, -8), between(8, 10, -8, -6)});
    const Body body = world.add(point({8 - short_of, -8}));
    CHECK((world.move(body, {1, -sink / short_of}).position - Vec2(8, -8)).norm() < 1e-9);
}

TEST_CASE("a segment keeps its side of a parallel wall, beside a post or out of a wedge") {
    World world = world_of({segment({8, -8}, {8, 0}), segment({8, 0}, {16, 8}),
                            segment({16, 8}, {0, 8}), segment({0, 8}, {-4, 4})});
    const auto [from, to, by] =
        GENERATE(table<Vec2, Vec2, Vec2>({{{-2.8083827340872518, 0.23451048472619673},
                                           {-1.8083827340872527, 1.234510484726195},
                                           {20, -1}},
                                          {{-1.0000000000051812, 6.9999999999944862},
                                           {-5.1789683652714302e-12, 7.9999999999944862},
                                           {16, 16}}}));
    const Vec2 end = world.move(world.add(segment(from, to)), by).position;
    CHECK(end.y() - end.x() > -8 + 1e-13);
}

TEST_CASE("a point on a large slope does not pass under a small body that stands on a vertex") {
    const double size = GENERATE(8.0, 0x1p10, 0x1p20);
    const int seed = GENERATE(range(0, 400));
    CAPTURE(size, seed);
    Dice dice(static_cast<std::uint64_t>(seed));
    const Vec2 along = Vec2(1 + dice.below(7), dice.below(13) - 6) / 4;
    const Vec2 up(-along.y(), along.x());
    const double lean = dice.below(3);
    const Vec2 top = up * 4 - along * lean;
    World world = world_of(
        {polygon({0, 0}, {-along * size, -up * size, along * size * (1 + dice.below(3))}),
         dice.below(2) == 0 ? segment({0, 0}, top) : polygon({0, 0}, {{0, 0}, top + along, top})});

    // It lands on the slope, or is put there, or dives at the vertex itself.
    const int approach = dice.below(3);
    const Vec2 start = -along * dice.real(2, 4) + up * (approach == 1 ? 0 : 0.5);
    const Body body = world.add(dice.below(2) == 0 ? point(start) : segment(start, start - along));
    world.move(body, approach == 0 ? Vec2(-up) : Vec2(start * (1 - approach) * 2));
    const Vec2 by = along * dice.real(0.3, 3) - up * dice.below(2) * dice.real(0.01, 1);
    for (int i = 0; i < 16; ++i) {
        REQUIRE(world.move(body, by).position.dot(along) < 1e-5);
        REQUIRE(world.overlapping(world.entity(body), {.ignore = body}).empty());
    }
    CHECK(world.entity(body).position().norm() < 1e-4);
}

TEST_CASE("a body fits a corridor of its own width") {
    const std::vector walls{between(-99, 99, -16, 0), between(-99, 99, 16, 32)};
    check_move(between(0, 16, 0, 16), walls, {50, 0}, Response::slide, {50, 0}, 0);
    check_move(between(0, 16, 0, 16), walls, {0, 1}, Response::slide, {0, 0}, 1);
    check_move(between(0, 16, 0, 16), walls, {50, 5}, Response::bounce, {50, 0}, 1);
}

TEST_CASE("a body inside a solid may move out but not deeper") {
    const std::vector solid{between(0, 20, 0, 10)};
    check_move(between(3, 5, 4, 6), solid, {-1, 0}, Response::slide, {2, 4}, 1);
    check_move(between(3, 5, 4, 6), solid, {99, 0}, Response::slide, {3, 4}, 1);

    World world = world_of(
        {polygon({0, 0}, {{0, 0}, {9, 0}, {9, 9}, {8, 9}, {8, 1}, {1, 1}, {1, 9}, {0, 9}})});
    const Body body = world.add(circle({1.25, 5}, 0.5));
    CHECK(world.move(body, {20, 0}).position == Vec2(7.5, 5));
}

TEST_CASE("contacts at one instant are resolved together") {
    const std::vector corner{between(-1, 0, -1, 10), between(-1, 10, -1, 0)};
    check_move(circle({3, 3}, 1), corner, {-4, -4}, Response::slide, {1, 1}, 2);
    check_move(circle({3, 3}, 1), corner, {-4, -4}, Response::bounce, {3, 3}, 2);
    check_move(circle({0, -3}, 1), {between(-4, 0, 0, 1), between(0, 4, 0, 1)}, {0, 4},
               Response::bounce, {0, -3}, 2);
}

TEST_CASE("a one-way platform blocks only from its solid side") {
    std::vector tiles{between(0, 4, -0.5, 0)};
    if (GENERATE(false, true)) {
        tiles = {between(0, 1, -0.5, 0), between(1, 1.5, -0.5, 0), between(1.5, 3, -0.5, 0),
                 between(3, 4, -0.5, 0)};
    }
    const auto check = [&](const Entity& mover, const Vec2& by, const Vec2& end, std::size_t hits) {
        check_move(mover, tiles, by, Response::slide, end, hits, {.one_way = Vec2(0, 1)});
    };
    check(between(3.99, 4.99, 1, 2), {0, -10}, {3.99, 0}, 1);
    check(between(0.25, 0.75, 0, 1), {3, -1}, {3.25, 0}, 1);
    check(between(1, 2, -3, -2), {0, 10}, {1, 7}, 0);
    check(between(-2, -1, -0.25, 0.75), {3, -0.1}, {1, -0.35}, 0);
    check(circle({0.5, 0.25}, 0.5), {4, 0}, {4.5, 0.25}, 0);
}

TEST_CASE("responses are chosen once for each body met") {
    World world;
    const Body body = world.add(circle({0, 0}, 1), {.mask = 1});
    world.add(between(2, 3, -1, 1), {.layer = 2});
    const Body coin = world.add(between(3, 4, -1, 1), {.sensor = true});
    const Body ghost = world.add(between(4, 5, -1, 1));
    const Body wall = world.add(between(5, 6, -1, 1));
    world.add(between(7, 8, -1, 1));

    std::vector<Body> asked;
    const Moved moved = world.check(body, {8, 0}, [&](Body other) {
        asked.push_back(other);
        return other == ghost ? Response::ignore : Response::touch;
    });
    CHECK(asked == std::vector{coin, ghost, wall});
    REQUIRE(moved.hits.size() == 2);
    CHECK((moved.hits[0].body == coin && moved.hits[0].time == 0.25));
    CHECK((moved.hits[1].body == wall && moved.hits[1].time == 0.5));
    CHECK(world.check(body, {8, 0}, Response::cross).hits.size() == 4);

    const auto meddle = [&](Body other) {
        world.remove(other);
        return Response::slide;
    };
    CHECK_THROWS_AS(world.move(body, {8, 0}, meddle), std::logic_error);
    CHECK(world.entity(body).position() == Vec2(0, 0));
}

TEST_CASE("a long move meets each of many bodies once, in order") {
    World world;
    for (int i = 1; i <= 2000; ++i) {
        world.add(circle({i, i}, 0.25), {.sensor = true});
    }
    world.add(between(0, 9999, 1500.75, 1501));
    const Moved moved = world.move(world.add(circle({0, 0}, 0.25)), {4000, 4000});
    CHECK(moved.position == Vec2(4000, 1500.5));
    CHECK(moved.hits.size() == 1501);
}

TEST_CASE("a wedge stops a body dead") {
    const int kind = GENERATE(range(0, shape_kinds));
    const double rise = GENERATE(0.3, 1.0, 7.0);
    CAPTURE(kind, rise);
    World world = world_of({segment({0, 0}, {-30, 30 * rise}), segment({0, 0}, {40, 30 * rise})});
    const Body body = world.add(shape(kind, {0.1, 6}, 0.3));
    for (int i = 0; i < 200; ++i) {
        world.move(body, {0, -1});
    }
    const Vec2 rest = world.entity(body).position();
    CHECK((rest.y() >= -0.3 && rest.y() < 4));
    for (int i = 0; i < 5; ++i) {
        REQUIRE(text(world.move(body, {0, -1}).position) == text(rest));
    }
}

TEST_CASE("every shape slides along tiled slopes without a bump, sinking or drifting") {
    const int kind = GENERATE(range(0, shape_kinds));
    const bool lines = GENERATE(false, true);
    const double stride = GENERATE(0.07, 31.0);
    CAPTURE(kind, lines, stride);
    const Vec2 along{0.7, 0.3};
    World world;
    for (int i = -5; i < 300; ++i) {
        world.add(lines ? segment(along * i, along * (i + 1))
                        : polygon(along * i, {{0, 0}, along, along - Vec2(0, 1), {0, -1}}));
    }
    const Body body = dropped(world, shape(kind, {0, 0}, 0.4), 3);
    const Vec2 start = world.entity(body).position();
    const Vec2 normal = Vec2(-0.3, 0.7).normalized();
    const int steps = stride > 1 ? 9 : 2000;
    for (int i = 0; i < steps; ++i) {
        CAPTURE(i);
        for (const Hit& hit : world.move(body, along * stride - normal * 0.01).hits) {
            REQUIRE(hit.depth == 0);
            REQUIRE((hit.normal - normal).norm() < 1e-5);
        }
    }
    CHECK((world.entity(body).position() - start - along * stride * steps).norm() < 1e-8);
}

TEST_CASE("a hundred thousand slides stay on a slope") {
    const Entity slope = polygon({0, 0}, {{-9, -3}, {900, 300}, {900, -9}});
    World world = world_of({slope});
    const Body body = dropped(world, shape(GENERATE(1, 2), {0, 0}, 0.5), 3);
    for (int i = 0; i < 100'000; ++i) {
        world.move(body, {0.009, -0.001});
    }
    CHECK(world.entity(body).position().x() > 700);
    CHECK(distance(world.entity(body), slope) == 0);
}

TEST_CASE("a random walk never ends in overlap or outside the maze") {
    const int kind = GENERATE(range(0, shape_kinds));
    const int style = GENERATE(0, 1, 2);
    // Shapes with no area have the most ways to slip through.
    const int seed = GENERATE_COPY(range(0, kind == 0 || kind == 3 || kind == 4 ? 40 : 12));
    Dice dice(static_cast<std::uint64_t>(100 * seed + 10 * style + kind));
    World world = world_of(maze(style, dice));
    const Entity room = room_of_maze(style);
    const Body body = world.add(shape(kind, {0, 0}, 1));
    const std::array responses{Response::slide, Response::slide, Response::bounce, Response::touch};
    Vec2 by{1, 1};
    for (int i = 0; i < 600; ++i) {
        by = dice.below(3) == 0 ? by : dice.vector(dice.below(2) == 0 ? 1.5 : 20);
        const Response response = responses.at(dice.below(4));
        const Vec2 from = world.entity(body).position();
        const Moved moved = world.move(body, by, response);
        const Vec2 end = moved.position;
        const bool fine = world.overlapping(world.entity(body), {.ignore = body}).empty() &&
                          distance(point(end), room) < 1e-9;
        if (!fine) {
            for (const Hit& hit : moved.hits) {
                UNSCOPED_INFO(hit.body.slot << " at " << text(hit.point) << " normal "
                                            << text(hit.normal));
            }
            FAIL("kind " << kind << " style " << style << " seed " << seed << ": from "
                         << text(from) << " by " << text(by) << " response "
                         << static_cast<int>(response) << " to " << text(end));
        }
    }
    SUCCEED();
}
