// Making shapes, and changed copies of them.
#include <cmath>
#include <vector>

#include "pair/expect.hpp"

using namespace collide;

namespace {

void check_points(const std::vector<Vec2>& actual, const std::vector<Vec2>& expected) {
    REQUIRE(actual.size() == expected.size());
    for (std::size_t i = 0; i < actual.size(); ++i) {
        check_near(actual[i], expected[i]);
    }
}

}  // namespace

TEST_CASE("a bad number is refused by name and value") {
    CHECK_THROWS_WITH(circle({0, 0}, -2), "radius must be from 0 to 1e30, but is -2");
    CHECK_THROWS_WITH(point({0, not_a_number}), ContainsSubstring("y must"));
    CHECK_THROWS_WITH(rect({0, 0}, {2e30, 1}), ContainsSubstring("2e+30"));
    CHECK_THROWS_WITH(point({0, 0}).moving({forever, 0}), ContainsSubstring("xv must"));
    CHECK_THROWS_WITH(polygon({0, 0}, {{0, 0}, {1, forever}}), ContainsSubstring("points[1].y"));
    CHECK_THROWS_WITH(polygon({0, 0}, std::vector<double>{1, 2, 3}), ContainsSubstring("even"));
    CHECK_THROWS_WITH(box({0, 0}, {1, 4}, 0, 0.6), ContainsSubstring("half"));
}

TEST_CASE("a polygon that crosses itself is refused, saying where") {
    CHECK_THROWS_WITH(polygon({0, 0}, {{0, 0}, {2, 2}, {2, 0}, {0, 2}}),
                      ContainsSubstring("crosses itself at (1, 1)"));
    CHECK_THROWS_WITH(polygon({0, 0}, {{0, 10}, {6, -8}, {-10, 3}, {10, 3}, {-6, -8}}),
                      ContainsSubstring("crosses itself"));
}

TEST_CASE("a polygon may have 10,000 points and a closing one, but no more") {
    std::vector<Vec2> points;
    points.reserve(10'001);
    for (int i = 0; i < 10'000; ++i) {
        points.emplace_back(i, i * i);
    }
    points.push_back(points.front());
    CHECK(polygon({0, 0}, points).points().size() == 10'000);
    points.back() = {-1, 5};
    CHECK_THROWS_WITH(polygon({0, 0}, points), ContainsSubstring("10001"));
}

TEST_CASE("repeated and collinear points are dropped") {
    const std::vector<double> flat{1, 0, 2, 0, 2, 0, 2, 2, 0, 2, 0, 1, 0, 0};
    check_points(polygon({0, 0}, flat).points(), {{2, 0}, {2, 2}, {0, 2}, {0, 0}});
    CHECK(polygon({0, 0}, {{0, 0}, {5, 0}, {0, 5}, {-0x1p-46, -0x1p-46}}).points().size() == 3);
    CHECK(polygon({0, 0}, {{0, 0}, {3, 3}, {1, 1}}).points().size() == 2);
    CHECK(polygon({0, 0}, {{1, 1}, {1, 1}, {1, 1}}).points().size() == 1);
}

TEST_CASE("a negative size spans the other way") {
    const Bounds bounds = rect({1, 1}, {-2, -3}).bounds();
    check_near(bounds.low, {-1, -2}, 0);
    check_near(bounds.high, {1, 1}, 0);
}

TEST_CASE("positive angles turn +x to +y, exactly at quarter turns") {
    check_near(segment({0, 0}, {2, 0}).spinning(pi, {0, 0}).advanced(0.5).end(), {0, 2}, 0);
    check_points(between(0, 4, 0, 2).turned(pi / 2).vertices(), {{3, -1}, {3, 3}, {1, 3}, {1, -1}});
    for (int i = -700; i <= 700; ++i) {
        const double angle = i / 100.0;
        check_near(polygon({0, 0}, {{1, 0}}, angle).vertices()[0],
                   {std::cos(angle), std::sin(angle)}, 1e-15);
    }
}

TEST_CASE("moving a shape takes its second end and its pivot along") {
    const auto moved = capsule({0, 0}, {1, 2}, 1).spinning(1, {5, 5}).at({10, 20});
    check_near(moved.end(), {11, 22}, 0);
    check_near(moved.pivot(), {15, 25}, 0);
}

TEST_CASE("an inset pads every kind of shape inwards") {
    const Bounds padded = between(0, 20, 0, 12).inset(6, 5).value().bounds();
    check_near(padded.low, {6, 5}, 0);
    check_near(padded.high, {14, 7}, 0);
    CHECK_FALSE(between(0, 20, 0, 12).inset(6, 7));
    CHECK(circle({0, 0}, 3).inset(1, 2).value().radius() == 1);
    CHECK_FALSE(segment({0, 0}, {1, 1}).inset(0.1));
    check_points(box({0, 0}, {8, 4}, pi / 2, 0.5).inset(1, 2).value().vertices(),
                 {{1, -2}, {1, 2}, {-1, 2}, {-1, -2}});
}

TEST_CASE("an inset drops the edges and arms that vanish") {
    const auto triangle = polygon({0, 0}, {{0, 0}, {4, 0}, {0, 3}});
    check_points(triangle.inset(0.5).value().vertices(), {{0.5, 0.5}, {2.5, 0.5}, {0.5, 2}});
    CHECK_FALSE(triangle.inset(1.01));

    const auto chamfered = polygon({0, 0}, {{0, 0}, {8, 0}, {8, 7.9}, {7.9, 8}, {0, 8}});
    check_points(chamfered.inset(1).value().vertices(), {{1, 1}, {7, 1}, {7, 7}, {1, 7}});

    const auto tank =
        polygon({0, 0}, {{0, 0}, {8, 0}, {8, 4}, {20, 4}, {20, 5}, {8, 5}, {8, 8}, {0, 8}});
    check_points(tank.inset(1).value().vertices(), {{1, 1}, {7, 1}, {7, 7}, {1, 7}});
    CHECK(tank.inset(0.25).value().vertices().size() == 8);
    CHECK_FALSE(tank.inset(4.5));
}

TEST_CASE("an inset that would cut a polygon in two is refused") {
    const auto hourglass =
        polygon({0, 0}, {{0, 0}, {10, 0}, {5.5, 10}, {10, 20}, {0, 20}, {4.5, 10}});
    CHECK_THROWS_WITH(hourglass.inset(1), ContainsSubstring("in two"));
}

TEST_CASE("a curved sliver about as thin as rounding is a polygon") {
    const int count = GENERATE(50, 200, 1000);
    const double height = GENERATE(1e-14, 5e-14, 3e-13);
    std::vector<Vec2> crescent;
    for (int i = 0; i < 2 * count; ++i) {
        const double angle = 3.0 * std::min(i, 2 * count - 1 - i) / count;
        const double radius = i < count ? 1 : 0.9;
        crescent.emplace_back(radius * std::cos(angle), radius * std::sin(angle) * height);
    }
    CHECK_THAT(distance(polygon({0, 0}, crescent), point({0, 1})), WithinAbs(1, 1e-12));
}
