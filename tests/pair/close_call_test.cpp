// Ties and near things, each of a kind that is easy to get wrong.
#include <cmath>
#include <vector>

#include "pair/expect.hpp"

using namespace collide;

TEST_CASE("a segment that moves along its own length hits with its leading end") {
    check_hit(segment({-9, 14}, {-5, 11}).moving({20, -15}), rect({2, 6}, {-3, 0}), 1.0 / 3,
              {0, 1});
    check_hit(point({5, 0}).moving({-8, 0}), capsule({-2, 0}, {2, 0}, 1), 0.25, {1, 0});
    check_hit(segment({14, -15}, {11, -11}).moving({-24, 32}), between(9, 11, -11, -8), 0, {1, 0});
}

TEST_CASE("a segment cannot slip in at a corner along its own length") {
    check_hit(segment({1.7, 1.7}, {0, 0}).moving({-5.1, -5.1}), between(-3.4, 0, -3.4, 0), 0,
              {0, 1});
    const auto ell = polygon({0, 0}, {{-1, -1}, {1, -1}, {1, 0}, {0, 0}, {0, 1}, {-1, 1}});
    check_hit(ell.moving({1, 0}), segment({0, 0}, {1, 0}), 0, {-1, 0});
    check_hit(ell.moving({1, 1}), segment({0, 0}, {1, 1}), 0, {0, -1});
}

TEST_CASE("a lob's contact point on a face is as exact as its time") {
    const auto lob = circle({0, 2}, 1).moving({3, 0}).accelerating({0, -2});
    const auto ground = GENERATE(segment({-10, 0}, {10, 0}), between(-10, 10, -1, 0));
    check_near(check_hit(lob, ground, 1, {0, 1}, 5).point, {3, 0}, 0);
}

TEST_CASE("an edge that only reaches the end of a face is not a flat beside it") {
    CHECK_THAT(distance(between(-5, -4, 0, 2), segment({-9, 2}, {-6, 3})),
               WithinULP(std::sqrt(2), 1));
}

TEST_CASE("a ball that meets a slanted face at its very end has the exact time") {
    const auto wedge = polygon({1, 6}, {{-3, 3}, {2, 0}, {1, 0}});
    check_hit(wedge.moving({8, -16}), circle({0, 0}, 5), 0.125, {0.6, 0.8});
}

TEST_CASE("a point that slides off a flat over its round corner does not hit it") {
    check_miss(point({1, 3}).accelerating({0, -2}), between(-1, 0, 0, 4).rounded(1), 9);
}

TEST_CASE("a point's graze counts on its return, and at the interval's end") {
    check_hit(circle({-3, 0}, 3).moving({0, 2}).accelerating({0, -2}), point({0, 0}), 2, {-1, 0},
              forever, 1e-6);
    check_hit(circle({0.3, 1.2}, 0.9).moving({0, 0.3}), point({1.2, 1.5}), 1, {-1, 0}, 1, 1e-6);
}

TEST_CASE("a point that slides up a wall, and just reaches a ledge, has not arrived") {
    const Entity ledge = polygon({0, 0}, {{0, -6}, {3, -6}, {3, 5}, {-2, 3}, {0, 2}});
    check_miss(point({0, 1}).moving({0, 2}).accelerating({0, -2}), ledge, 2);
    CHECK(dynamic_collision(point({-1, 1}).moving({2, 2}).accelerating({-2, -2}), ledge, 2));
}

TEST_CASE("a corner that arrives at a point takes the face that is closing") {
    check_hit(between(1, 4, -4, -3).moving({-3, 3}).accelerating({4, 0}), point({0, 0}), 1, {0, -1},
              2);
}

TEST_CASE("a tiny speed does not hide a hit that acceleration brings at once") {
    const auto ball = circle({-3, 4}, 5).moving({-1e-22, 7e-22}).accelerating({12, -5});
    check_hit(ball, between(0, 9, -9, 0), 0, {-0.6, 0.8}, 3);
    check_miss(between(-2, 0, 0, 3).rounded(1),
               between(1, 5, -3, 0).moving({-1e-29, 0}).accelerating({0, -2}));
}

TEST_CASE("flats that touch under spin do not hit while all of their shared stretch parts") {
    const auto plank = segment({-2, 0}, {2, 0}).spinning(1);
    check_miss(plank, between(1, 3, -1, 0), 1);
    check_hit(plank, between(-3, -1, -1, 0), 0, {0, 1});
}

TEST_CASE("a point that just reaches a segment at its apex keeps its side") {
    const auto wall = segment({-2, -4}, {-2, 4}).moving({4, 0}).accelerating({-4, 0});
    const auto hit = check_hit(point({0, 0}), wall, 1, {1, 0}, 5, 1e-6);
    CHECK(wall.advanced(hit.time).position().x() < 0);
}

TEST_CASE("a bounce at a denormal speed does not come back") {
    const auto ball = circle({-3, 4}, 5).moving({9e-323, -5e-323});
    const auto hit = check_hit(ball, point({0, 0}), 0, {-0.6, 0.8}, forever);
    check_miss(ball.moving(hit.bounce_vector(0)), point({0, 0}), forever);
}

TEST_CASE("a batch agrees with a single call on the way out of concentric shapes") {
    const auto hit = dynamic_collision(circle({2, 8}, 2).moving({0, -8}), point({2, 8}));
    const BatchHits rows = sweep_pairs({.x = 2, .y = 8, .radius = 2, .yv = -8}, {.x = 2, .y = 8});
    check_near(hit.value().normal, {rows.normal_x()[0], rows.normal_y()[0]}, 0);
}

TEST_CASE("an inset leaves nothing where opposite sides meet, and only the wide part otherwise") {
    CHECK_FALSE(polygon({0, 0}, {{2, 4}, {2, -2}, {-2, -2}, {-2, 1}, {-3, 1}, {-3, 4}}).inset(2));
    CHECK_FALSE(between(0, 4, 0, 9).inset(2));
    CHECK_FALSE(circle({0, 0}, 2).inset(2));
    const auto step = polygon({0, 0}, {{-2, 3}, {-2, -3}, {3, -3}, {3, 2}, {1, 2}, {1, 3}});
    const Bounds left = step.inset(2).value().bounds();
    check_near(left.low, {0, -1});
    check_near(left.high, {1, 0});
}

TEST_CASE("a ball that slides along a segment, just over a tolerance deep, overlaps it") {
    const Entity ball = circle({-1.7134290338896632, -2.930034856997372}, 0.4285478202617994);
    const Entity wall =
        segment({-2.131555931435834, -1.3810368979620407}, {-2.15459905087426, -4.803046439742297});
    REQUIRE(intersection(ball, wall));
    const auto hit = dynamic_collision(ball.moving({3.3296740901756836, 3.4175571209274453}),
                                       wall.moving({3.3007408362601804, -0.8791645637458743}));
    CHECK((hit && hit->depth > 0));
}

TEST_CASE("shapes that fall together meet as if they did not fall") {
    const Entity mover = GENERATE(circle({0, 0}, 1), box({0, 0}, {2, 2}));
    const Collision hit = check_hit(mover.moving({8, 0}).accelerating({0, -8}),
                                    between(5, 6, -1, 1).accelerating({0, -8}), 0.5, {-1, 0});
    CHECK(hit.point == Vec2(5, -1));
    CHECK(hit.velocity_a == Vec2(8, -4));
}

TEST_CASE("a speck meets a long outline that it approaches at a very shallow angle") {
    const double angle = GENERATE(range(0.1, 1.5, 0.1));
    std::vector<Vec2> ramp{{40, -1e-9}};
    for (int i = 40; i >= 0; --i) {
        ramp.emplace_back(i, i % 2 * 1e-11);
    }
    const Entity speck = circle({20.5, 5e-10}, 1e-11).spinning(0, {0, 0}).turned(angle);
    const Vec2 way = point({8, -8e-10}).spinning(0, {0, 0}).turned(angle).position();
    const auto hit = dynamic_collision(speck.moving(way), polygon({0, 0}, ramp, angle));
    REQUIRE(hit);
    CHECK_THAT(hit->time, WithinAbs(0.61, 0.01));
}

TEST_CASE("a point does not graze a face whose line it would cross only after ages") {
    const Entity comb = polygon({3, -5}, {{-2, 4},
                                          {-2, 1},
                                          {0, 1},
                                          {0, -7},
                                          {-4, -7},
                                          {-4, -8},
                                          {2, -8},
                                          {2, 11},
                                          {-2, 11},
                                          {-2, 8},
                                          {-3, 8},
                                          {-3, 5}});
    const auto hit =
        dynamic_collision(comb.moving({-0x1p-49, 8 - 0x1p-49}), point({0, 0}), INFINITY);
    REQUIRE(hit);
    CHECK_THAT(hit->time, WithinAbs(1.5, 1e-14));
}

TEST_CASE("a spinning sweep has the same bits at any power of two") {
    const double spin = GENERATE(range(1.0, 9.0, 1.0));
    const auto sweep = [spin](double k) {
        return dynamic_collision(box({-9 * k, k}, {k, 2 * k}, 0.3).moving({14 * k, 0}),
                                 box({0, 0}, {3 * k, 3 * k}, 1).spinning(spin));
    };
    const auto plain = sweep(1);
    const auto tiny = sweep(0x1p-120);
    REQUIRE((plain && tiny));
    CHECK((plain->time == tiny->time && plain->normal == tiny->normal));
}
