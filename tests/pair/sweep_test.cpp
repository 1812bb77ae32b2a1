// The questions about one pair: sweeps, overlaps, distances and bounces.
#include <cmath>
#include <vector>

#include "pair/expect.hpp"

using namespace collide;

namespace {

const Entity ground = between(-10, 10, -1, 0);

// A U with a slot 2 wide and 3 deep.
Entity cup() {
    return polygon({0, 0}, {{0, 0}, {6, 0}, {6, 4}, {4, 4}, {4, 1}, {2, 1}, {2, 4}, {0, 4}});
}

}  // namespace

TEST_CASE("a fast circle cannot pass through a thin wall") {
    const auto hit = check_hit(circle({0, 0}, 0.5).moving({1000, 0}), between(100, 100.1, -10, 10),
                               0.0995, {-1, 0});
    CHECK(hit.axis == Axis::x);
}

TEST_CASE("a shot finds a tiny, far, moving target") {
    const auto target = rect({15000 - 0.00005, 30000 - 0.00005}, {0.0001, 0.0001});
    check_hit(point({-40000, 80100}).moving({500, -601}), target.moving({-50, -100}),
              100 - 1.0 / 11'000'000, {-1, 0}, 400, 1e-13);
}

TEST_CASE("a shot along a joint hits both sides of it") {
    const auto shot = point({0, 16}).moving({64, 0});
    check_hit(shot, between(32, 48, 0, 16), 0.5, {-1, 0});
    check_hit(shot, between(32, 48, 16, 32), 0.5, {-1, 0});
    check_hit(shot, segment({32, 0}, {32, 16}), 0.5, {-1, 0}, 1, 1e-14);
    check_hit(shot, segment({32, 16}, {32, 32}), 0.5, {-1, 0}, 1, 1e-14);
}

TEST_CASE("a box that touches a floor hits it only when closing") {
    const auto crate = GENERATE(between(0, 1, 0, 1), box({0.5, 0.5}, {1, 1}));
    check_miss(crate.moving({5, 0}), ground);
    check_miss(crate.moving({0, 5}), ground);
    check_hit(crate.moving({5, -1}), ground, 0, {0, 1});
}

TEST_CASE("every kind of floor agrees on touching and on depth") {
    const auto floor = GENERATE(circle({0, -1}, 1), ground, segment({-5, 0}, {5, 0}),
                                capsule({-5, -1}, {5, -1}, 1));
    const auto ball = circle({0, 1}, 1);
    CHECK(touching(ball, floor));
    CHECK_FALSE(intersection(ball, floor));
    CHECK(distance(ball, floor) == 0);
    check_near(separation(ball, floor).normal, {0, 1}, 0);
    for (const double depth : {1e-3, 1e-6, 1e-9}) {
        check_overlap(circle({0, 1 - depth}, 1), floor, depth, {0, 1});
    }
}

TEST_CASE("a separation gives the closest points") {
    const Separation apart = separation(circle({7, 8}, 1), between(0, 4, 0, 4));
    CHECK(apart.distance == 4);
    check_near(apart.normal, {0.6, 0.8});
    check_near(apart.point_a, {6.4, 7.2});
    check_near(apart.point_b, {4, 4});

    const Separation crossed = separation(segment({1, -0.5}, {1, 3}), segment({-4, 0}, {4, 0}));
    CHECK(crossed.distance == -0.5);
    check_near(crossed.point_a, {1, -0.5});
    check_near(crossed.point_b, {1, 0});
}

TEST_CASE("an overlap at the start is a hit whatever the motion") {
    const double speed = GENERATE(1.0, -1.0);
    check_overlap(circle({0, 0}, 1).moving({speed, 0}), circle({1.5, 0}, 1), 0.5, {-1, 0});
}

TEST_CASE("boxes that share a corner may slide by") {
    check_miss(between(0, 16, 32, 48).moving({-4, -4}), between(16, 48, 0, 32));
}

TEST_CASE("the contact point is on the surface, mid-way along two flats") {
    const auto ball = circle({50, 200}, 1).moving({0, -100});
    check_near(check_hit(ball, between(0, 100, 0, 100), 0.99, {0, 1}).point, {50, 100});
    const auto crate = GENERATE(between(8, 12, 2, 3), box({10, 2.5}, {4, 1}));
    check_near(check_hit(crate.moving({0, -4}), ground, 0.5, {0, 1}).point, {9, 0});
}

TEST_CASE("with no relative motion only overlap counts") {
    const double v = GENERATE(0.0, 7.0);
    const auto ball = circle({0, 0}, 2).moving({v, v});
    check_overlap(ball, between(1, 3, -1, 1).moving({v, v}), 1, {-1, 0});
    check_miss(ball, between(5, 6, -1, 1).moving({v, v}));
}

TEST_CASE("shapes may have no size") {
    check_miss(point({0, 0}).moving({1, 0}), segment({10, 10}, {10, 10}));
    check_miss(point({0, 0}).moving({1, 0}), point({0.5, 0}));
    check_hit(capsule({0, 0}, {0, 0}, 1).moving({8, 0}), point({5, 0}), 0.5, {-1, 0});
}

TEST_CASE("winding and a closing vertex make no difference") {
    const auto wall = GENERATE(polygon({0, 0}, {{0, 20}, {8, 50}, {20, 50}, {0, 0}}),
                               polygon({0, 0}, {{0, 0}, {20, 50}, {8, 50}, {0, 20}}),
                               polygon({0, 0}, {{0, 20}, {8, 50}, {20, 50}, {0, 0}, {0, 20}}));
    check_hit(circle({-10, 10}, 2).moving({16, 0}), wall, 0.5, {-1, 0});
}

TEST_CASE("corner to corner, the slower axis is the normal, and y on a tie") {
    const auto target = GENERATE(between(0, 1, 0, 1), box({0.5, 0.5}, {1, 1}));
    check_hit(between(-2, -1, -2, -1).moving({2, 2}), target, 0.5, {0, -1});
    check_hit(between(-2, -1, -3, -2).moving({2, 4}), target, 0.5, {-1, 0});
    check_hit(between(-3, -2, -2, -1).moving({4, 2}), target, 0.5, {0, -1});
}

TEST_CASE("both ends of the interval count") {
    check_hit(circle({-2, 2}, 1).moving({1, 0}), between(0, 4, 0, 4), 1, {-1, 0});
    check_hit(circle({-1, 2}, 1).moving({1, 0}), between(0, 4, 0, 4), 0, {-1, 0}, 0);
    check_hit(point({0, 0}).moving({0.3, 0}), rect({0.1 * 3, -1}, {1, 2}), 1, {-1, 0});
    check_hit(point({0, 0}).moving({1e-9, 0}), between(1, 2, -1, 1), 1e9, {-1, 0}, forever, 1e-6);
}

TEST_CASE("a velocity that has decayed to a denormal still closes") {
    check_hit(circle({0, 1}, 1).moving({0, -5e-324}), ground, 0, {0, 1});
    check_miss(circle({0, 2}, 1).moving({0, -5e-324}), ground);
    check_miss(circle({0, 1}, 1).moving({5e-324, 0}), ground, forever);
}

TEST_CASE("a point keeps its side of a segment, however near") {
    const auto wall = segment({-1, 0}, {1, 0});
    check_hit(point({0, 1e-300}).moving({0, -1}), wall, 0, {0, 1});
    check_miss(point({0, 0}).moving({0, -1}), wall);
    const auto shot = point({0, 1}).moving({0, -2});
    CHECK(shot.advanced(check_hit(shot, wall, 0.5, {0, 1}, 1, 1e-14).time).position().y() > 0);
    check_hit(segment({0, 1}, {3, 1}).moving({0, -2}), wall, 0.5, {0, 1}, 1, 1e-14);
}

TEST_CASE("a concave outline is one shape") {
    check_hit(between(2, 4, 5, 6).moving({0, -8}), cup(), 0.5, {0, 1});
    check_miss(between(2, 4, 1, 2).moving({0, 8}), cup());
    check_miss(between(-3, -1, 4, 5).moving({12, 0}), cup());
    check_hit(segment({2, 5}, {2, 6}).moving({0, -8}), cup(), 0.5, {0, 1});
    CHECK(distance(between(2, 4, 1, 2), cup()) == 0);
    CHECK(distance(point({3, 3}), cup()) == 1);
    check_overlap(point({1.5, 0.75}), cup(), std::hypot(0.5, 0.25), Vec2(2, 1) / std::sqrt(5));
    check_overlap(between(0, 2, 0, 4), cup(), 2, {-1, 0});
}

TEST_CASE("the way out of a slot that is too narrow is along it") {
    check_overlap(between(1.9, 4.2, 3, 5), cup(), 1, {0, 1});
    check_overlap(circle({3, 3.5}, 1.25), cup(), 1.25, {0, 1});
}

TEST_CASE("a ball meets a ten-thousand-sided outline") {
    std::vector<Vec2> points;
    const double ripple = GENERATE(0.0, 1e-3);
    for (int i = 0; i < 10'000; ++i) {
        const double angle = 2 * pi * i / 10'000;
        points.emplace_back(Vec2(std::cos(angle), std::sin(angle)) * (100 - ripple * (i % 2)));
    }
    const auto wheel = polygon({0, 0}, points);
    check_hit(circle({109, 0}, 1).moving({-16, 0}), wheel, 0.5, {1, 0}, 1, 1e-15);
    CHECK_THAT(distance(circle({103, 0}, 1), wheel), WithinAbs(2, 1e-13));
    check_overlap(circle({100.5, 0}, 1), wheel, 0.5, {1, 0});
    CHECK(intersection(point({3, 4}), wheel));
}

TEST_CASE("a lob clears a wall only by its apex") {
    const auto ball = circle({0, 0}, 0.5).moving({4, 8}).accelerating({0, -8});
    check_miss(ball, between(3.9, 4.1, -1, 3), 2);
    check_hit(ball, between(2.5, 2.6, -1, 3.5), 0.5, {-1, 0}, 2);
    check_miss(ball, between(0, 8, 4.5, 5), 2);
    check_hit(point({0, 0}).moving({4, 8}).accelerating({0, -8}), between(0, 8, 4, 5), 1, {0, -1},
              2);
}

TEST_CASE("a ball that leaves a floor lands again, and one at rest presses on it") {
    const auto ball = circle({0, 1}, 1).accelerating({0, -8});
    const auto hit = check_hit(ball.moving({1, 2}), ground, 0.5, {0, 1});
    check_near(hit.bounce_vector(), {1, 2}, 0);
    check_miss(ball.moving({1, 2}), ground, 0);
    check_hit(ball, ground, 0, {0, 1});
    check_hit(ball.moving({5, 0}), ground, 0, {0, 1});
    check_hit(ball.moving({0, 2}), circle({0, -1}, 1), 0.5, {0, 1}, 1, 1e-15);
}

TEST_CASE("a falling ball hits a corner") {
    const auto ball = circle({11, 12}, 5).moving({2, 0}).accelerating({0, -16});
    check_hit(ball, ground, 1, {0.6, 0.8}, 2, 1e-14);
}

TEST_CASE("an elastic ball keeps its energy over 100,000 bounces") {
    const auto energy = [](const Entity& e) {
        return e.velocity().squaredNorm() / 2 + 9.8 * e.position().y();
    };
    auto ball = circle({0, 3.3}, 0.5).accelerating({0, -9.8});
    const double before = energy(ball);
    for (int i = 0; i < 100'000; ++i) {
        const Collision hit = dynamic_collision(ball, ground, forever).value();
        ball = ball.advanced(hit.time).moving(hit.bounce_vector());
    }
    CHECK_THAT(energy(ball), WithinRel(before, 1e-9));
}

TEST_CASE("a fast flipper meets a ball on its first turn, and passes on its speed") {
    const auto flipper = segment({0, 0}, {4, 0}).spinning(20 * pi, {0, 0});
    const auto hit = check_hit(circle({0, 2}, 1), flipper, (pi / 3) / (20 * pi),
                               {-std::sqrt(0.75), 0.5}, 1, 1e-13);
    check_near(hit.bounce_vector(), hit.normal * (2 * 20 * pi * std::sqrt(3)), 1e-9);
    check_miss(circle({0, 5}, 1), flipper);
    check_hit(point({0, -2}), flipper, 0.075, {1, 0}, 1, 1e-13);
}

TEST_CASE("shapes that turn together, or about their own centre, do not meet") {
    check_miss(circle({0, 1}, 1).spinning(1000), ground);
    check_miss(between(1, 2, 0, 1).spinning(100, {0, 0}),
               between(1, 2, -1, 0).spinning(100, {0, 0}));
    check_miss(circle({2, 0}, 1).spinning(100, {0, 0}), circle({0, 0}, 1));
}

TEST_CASE("a bounce reflects, slides or leaves a parting pair alone") {
    const auto hit = check_hit(circle({0, 2}, 1).moving({0.3, -2}), ground, 0.5, {0, 1});
    check_near(hit.bounce_vector(), {0.3, 2}, 0);
    check_near(hit.bounce_vector(0), {0.3, 0}, 0);
    const auto parting = dynamic_collision(circle({0, 0.5}, 1).moving({1, 1}), ground);
    check_near(parting.value().bounce_vector(), {1, 1}, 0);
}

TEST_CASE("two bodies share a bounce by mass, with friction") {
    const auto hit =
        check_hit(between(0, 1, 0, 1).moving({4, 1}), between(3, 4, 0, 9), 0.5, {-1, 0});
    check_near(hit.bounce({}, {}).a, {0, 1});
    check_near(hit.bounce({}, {}).b, {4, 0});
    const Rebound stuck = hit.bounce({.mass = 3, .elasticity = 0, .friction = 1}, {});
    check_near(stuck.a, {3, 0.75});
    check_near(stuck.b, {3, 0.75});
    check_near(hit.bounce({.elasticity = 0.5}, {forever, 0.5, 0.1}).a, {-1, 0.5});
    CHECK_THROWS_WITH(hit.bounce({.mass = 0}, {}), ContainsSubstring("mass"));
}

TEST_CASE("a bad interval is refused") {
    CHECK_THROWS_WITH(dynamic_collision(ground, ground, -1), ContainsSubstring("interval"));
    CHECK_THROWS_WITH(dynamic_collision(ground, ground, not_a_number), ContainsSubstring("NaN"));
    CHECK_THROWS_WITH(dynamic_collision(ground.spinning(1), ground, forever),
                      ContainsSubstring("spin"));
}
