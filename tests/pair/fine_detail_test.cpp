// Outlines with spikes, cracks and edges that are about as fine as the tolerance.
#include <cmath>

#include "pair/expect.hpp"

using namespace collide;

namespace {

// A block with a wall of next to no thickness that runs from (0, 0) up to (0, 4).
Entity flagpole(double thickness) {
    return outline_of({{-2, -2}, {2, -2}, {2, 0}, {thickness, 0}, {0, 4}, {0, 0}, {-2, 0}});
}

}  // namespace

TEST_CASE("a box that lies against a spike thinner than the tolerance does not overlap it") {
    const double root = GENERATE(0.3, 0.5, 0.9, 1.5) * 0x1p-46 * 4;
    const Entity outline = polygon({0, 0}, {{-4, -2}, {-4, 4}, {0, 4}, {0, -2}, {-root, -root}});
    const Entity crate = box({1, GENERATE(-1.0, 0.0, 1.0)}, {2, 2});
    CHECK((touching(crate, outline) && !intersection(crate, outline)));
    CHECK(intersection(crate.at(crate.position() - Vec2(1e-12, 0)), outline));
    CHECK(distance(box({0, 0}, {2, 2}), outline) == -1);
}

TEST_CASE("a spike that lies across a box, from outline to outline, overlaps it") {
    const double e = GENERATE(0x1p-50, 0x1p-46);
    const Entity spiked = outline_of({{0, -1}, {-1 - e, 0}, {0, -1 + e}, {2, 0}});
    CHECK_THAT(distance(between(-2, 0, -2, 0), spiked), WithinAbs(-std::sqrt(0.5), 1e-13));
}

TEST_CASE("a spike that lies along a face only touches it") {
    constexpr double e = 0x1p-46;
    const Entity diamond = outline_of({{-3, 1}, {-2, 2}, {0, 0}, {-1, -1}});
    const Entity spiked = outline_of({{-e, -e}, {-2 - e, -2}, {1 + e, 1 + e}, {1 + e, -2 + e}});
    CHECK(distance(diamond, spiked) == 0);

    const Entity other =
        outline_of({{0, 0}, {0, 4}, {2, 2}, {2 + e, 2 - e}, {-2 - e, -2 - e}, {-2, -2}});
    const Entity stick = segment({-5, -5}, {-9, -9}).moving({8, 8});
    const auto hit = dynamic_collision(stick, other);
    CHECK_FALSE(intersection(stick.advanced(hit ? hit->time : 1), other));
}

TEST_CASE("what crosses a spike just where it bends overlaps it") {
    constexpr double e = 0x1p-47;
    const Entity bent =
        outline_of({{-2, -2}, {2, -2}, {e, -1}, {1 + e, 1}, {0, 3}, {1, 1}, {0, -1}});
    CHECK(intersection(segment({0, 1}, {2, 1}), bent));
    CHECK_FALSE(intersection(segment({1, 0}, {1, 2}), bent));

    CHECK(intersection(outline_of({{0, 1.25}, {1, 1}, {2, 1.5}, {1, 1 + 2 * e}}), bent));
    CHECK_FALSE(intersection(outline_of({{1.5, 3}, {1, 1}, {3, 0}, {1 + 2 * e, 1}}), bent));
}

TEST_CASE("a point that lands on a hair-thin wall keeps its side") {
    const Entity wall = flagpole(GENERATE(0x1p-50, 0x1p-47));
    const double side = GENERATE(-1.0, 1.0);
    const Entity shot = point({side, 3.875}).moving({-2 * side, 0});
    const Entity landed = shot.advanced(check_hit(shot, wall, 0.5, {side, 0}, 1, 1e-13).time);
    check_hit(landed, wall, 0, {side, 0}, 1, 1e-13);
    check_miss(landed.moving({side, 0}), wall);
}

TEST_CASE("a bounce just short of a needle's tip does not hit its far side") {
    const double e = GENERATE(0x1p-42, 0x1p-30);
    check_parts_for_good(point({-1, 2}).moving({8, -8}),
                         outline_of({{-1 + e, -2}, {1 + e, e}, {-1 - e, -2}}));
    check_parts_for_good(segment({-2, 0.5}, {0, 0.5}).moving({0, -2}), segment({2, -e}, {-e, e}));
}

TEST_CASE("a dead bounce beside a corner slides clear of a face that is all but parallel") {
    constexpr double e = 0x1p-44;
    check_parts_for_good(point({7, -3}).moving({-8, 4}),
                         outline_of({{1 - e, -e}, {2, 1}, {-e, 1 + e}, {-2 - e, 1 + e}}));
}

TEST_CASE("what slides along a spike does not hit the far side of its root") {
    const double e = GENERATE(0x1p-50, 0x1p-46);
    check_miss(polygon({-1 + e, -1 - e}, {{1, 2}, {1, -1}, {3, 0}}).moving({0, 2}),
               outline_of({{e, -1 - e}, {0, 2 + e}, {-2 - e, 2 - e}, {0, 1}}));
    check_miss(point({2, 1}).moving({0, -4}),
               outline_of({{2, -1 + e}, {-1 - e, 2 - e}, {2 - e, -e}, {2, 2 + e}}));
}

TEST_CASE("what comes straight down a crack stops at its end") {
    const double e = GENERATE(0x1p-50, 0x1p-48);
    const Entity cracked =
        outline_of({{-1, -2}, {1 - e, -2}, {1, 0}, {1 + e, -2}, {3, -2}, {1, 2}});
    const Entity probe = GENERATE(point({1, -1}), segment({1, -1}, {1, -5}));
    check_hit(probe.moving({0, 2}), cracked, 0.5, {0, -1}, 1, 1e-13);
}

TEST_CASE("an inset keeps its margin beyond the end of a crack") {
    const double e = GENERATE(0x1p-49, 0x1p-30);
    const Entity cracked =
        outline_of({{-4, -4}, {-e, -4}, {0, 0}, {e, -4}, {4, -4}, {4, 4}, {-4, 4}});
    const Entity inset = cracked.inset(1).value();
    CHECK(inset.vertices().size() == 8);
    CHECK_THAT(distance(point({0, 0}), inset), WithinAbs(1, 1e-8));
    CHECK(intersection(point({0, 2}), inset));
}

TEST_CASE("a point that slides into a notch, a hair behind one side, stops there") {
    const double slope = GENERATE(0.25, 0x1p-5, 0x1p-10);
    const Entity notched =
        outline_of({{-4, 0}, {-4, -1}, {4, -1}, {4, 2}, {-4, 4 * slope}, {0, 0}});
    const Entity slider = point({-2, -0x1p-44}).moving({4, 0});
    const auto hit = dynamic_collision(slider, notched);
    REQUIRE(hit);
    CHECK_THAT(hit->time, WithinAbs(0.5, 1e-12));
    CHECK_FALSE(intersection(slider.advanced(hit->time), notched));
}

TEST_CASE("a point that skims a needle grazes its tip") {
    constexpr double e = 0x1p-30;
    const auto hit = dynamic_collision(point({-2, 1}).moving({4, 0}),
                                       outline_of({{-2 + e, 1}, {2, 1}, {2, 1 + e}}));
    REQUIRE(hit);
    CHECK_THAT(hit->time, WithinAbs(e / 4, 1e-14));
}

TEST_CASE("the closest points of an overlap with a sliver are on the outlines") {
    constexpr double e = 0x1p-30;
    const Entity sliver = outline_of({{1 - e, 0}, {2 - e, e}, {-2 - e, 0}, {-2 + e, -e}});
    const Entity crate = between(1, 3, -2.5, 0.5);
    const Separation found = separation(crate, sliver);
    CHECK(touching(point(found.point_a), crate));
    CHECK(touching(point(found.point_b), sliver));
}

TEST_CASE("a speck of a ball that is sunk in a hollow does not slide on through the wall") {
    const Entity step = polygon({1.000000000000037, 1.272181827982853e-13},
                                {{3, -3}, {3, 1}, {-1, 1}, {-1, 0}, {-3, -1}, {-4, -2}, {-4, -3}});
    CHECK(time_of_hit(step.moving({-0.39999999999999925, -0.2000000000000015}),
                      circle({0, 0}, 5.5418190838624816e-14)) == 0);
}

TEST_CASE("a corner that starts just through a spike does not go on through it") {
    constexpr double e = 0x1p-43;
    CHECK(time_of_hit(box({-1, -2}, {4, 2}).moving({2, 1}),
                      outline_of({{0, e}, {-1 + e, 1 - e}, {2, -2 - e}, {0, 0}})) == 0);
}

TEST_CASE("a point that slides along a spike does not hit its far side") {
    constexpr double e = 0x1p-46;
    check_miss(point({-1.3333333333333397, -1.999999999999981})
                   .moving({0.49999999999998934, 5.329070518200751e-15}),
               outline_of({{e, -2}, {-e, -2 + e}, {-2 - e, -2}, {1 + e, -2 - e}, {1 - e, 2}}));
}
