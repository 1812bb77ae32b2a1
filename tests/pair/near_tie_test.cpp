// Contacts that are a few tolerances from a tie, where the kernels must agree on which case it is.
#include <cmath>

#include "pair/expect.hpp"

using namespace collide;

namespace {

constexpr double unit_gap = 0x1p-46;  // the tolerance at a magnitude of 1

}  // namespace

TEST_CASE("edges on one line, turned together, are as far apart as their ends") {
    constexpr double angle = 2.353706140959263;
    const Entity key = polygon({-5.642760521807686, 5.670912950621677},
                               {{1, 4}, {-1, 4}, {-1, 1}, {0, 1}, {0, -2}, {1, -2}}, angle)
                           .rounded(1);
    const Entity crate = box({-0.6842307436154681, 9.194119223149732}, {2, 6}, angle);
    CHECK_FALSE(intersection(key, crate));
    CHECK(distance(key, crate) >= 0);
}

TEST_CASE("a ball of a few tolerances cannot slip in at a corner") {
    const double radius = GENERATE(range(0.25, 4.0, 0.125)) * unit_gap;
    const Entity crate = box({0, 0}, {4, 4});
    for (const double away : {4.0, 1e6}) {
        const Entity ball = circle({-away, -away}, radius * away).moving({away, away});
        CHECK_THAT(time_of_hit(ball, crate), WithinAbs(1 - 2 / away, 1e-12));
    }
    const Entity dart = polygon({0, 0}, {{-2, 1}, {-4, 0}, {-2, -1}, {0, 0}}, -1.5).spinning(3);
    CHECK_THAT(time_of_hit(circle({1.5, 0}, 4 * radius).moving({-3, 0}), dart),
               WithinAbs(0.5, 1e-12));
    const Entity lob = circle({3.7500000000000746, 0.8749999999999662}, 1.8 * unit_gap);
    CHECK_THAT(time_of_hit(lob.moving({-2, 0.5}).accelerating({2, -1}), rect({0, 0}, {3, 1})),
               WithinAbs(0.5, 1e-12));
}

TEST_CASE("a closed outline of a few ulps has a distance like its point") {
    constexpr double e = unit_gap / 2;
    const Entity speck =
        outline_of({{2 + e, -2 - e}, {2 + e, -2 + e}, {2 - e, -2}, {2, -2}, {2 + e, -2 - e}});
    const Separation apart = separation(circle({-1, 2}, 1.5), speck);
    CHECK_THAT(apart.distance, WithinAbs(3.5, 1e-13));
    check_near(apart.normal, {-0.6, 0.8}, 1e-13);
    check_near(separation(circle({2, -1}, 1.5), speck).normal, {0, 1}, 1e-13);
}

TEST_CASE("the closest points of an overlap between faces all but in line are on the outlines") {
    constexpr double e = 512 * unit_gap;
    const Entity wedge = polygon({-3, 1}, {{3, -1}, {0, 2}, {3, -2}});
    const Entity bent =
        outline_of({{-2, -2 - e}, {-2 + e, -2}, {2 + e, 2 - e}, {-2 + e, 2 - e}, {-2, -1 - e}});
    const Separation found = separation(wedge, bent);
    CHECK(distance(point(found.point_a), wedge) == 0);
    CHECK(distance(point(found.point_b), bent) == 0);
}

TEST_CASE("a point that starts just round a corner hits the face before it") {
    constexpr double e = 8 * unit_gap;
    const Entity wedge = outline_of({{-1, -1 - e}, {2 + e, -1 - e}, {2 + e, -1 + e}, {e, 1}});
    check_hit(point({-1, -1}).moving({1, 0.5}), wedge, 0, Vec2(-2, 1).normalized(), 1, 1e-12);
}

TEST_CASE("a point that grazes a corner from just inside the tolerance leaves it for good") {
    constexpr double e = unit_gap;
    check_parts_for_good(point({-2, -2}).moving({2, 2}),
                         outline_of({{0, 0}, {-e, -1 - e}, {-1 + e, -1 - e}}));
    check_parts_for_good(point({3, 0}).moving({-4, 0}),
                         outline_of({{-1 + 2 * e, 1 + 2 * e}, {-2 * e, 0}, {1 - 2 * e, 2 * e}}));
    check_parts_for_good(point({-2, 4}).moving({2, -3}),
                         outline_of({{-8 * e, 1 + 8 * e}, {8 * e, 1 - 8 * e}, {-1, -8 * e}}));
    check_parts_for_good(point({4, -3}).moving({-4, 2}),
                         outline_of({{2, -2 - 8 * e}, {2, -1 + 8 * e}, {2 + 8 * e, -2}}));
    check_parts_for_good(point({-1, -3}).moving({-2, 4}),
                         outline_of({{-2 - 8 * e, -1}, {-2, -1 + 8 * e}}));
}

TEST_CASE("a slide that is a tolerance deep stops at a hollow corner, and no deeper") {
    constexpr double e = 8 * unit_gap;
    const Entity dented = polygon(
        {4, -2}, {{-3, -2}, {-3, -3}, {3, -3}, {3, 5}, {-2, 5}, {-4, 3}, {-3, 2}, {-3, -1}});
    check_hit(dented.moving({0, -2}), outline_of({{-2 - e, e}, {-2 + e, e}, {1 + e, -2 + e}}), 1,
              Vec2(1, 1).normalized(), 1, 1e-12);
}

TEST_CASE("a shallow approach by a round corner has the normal of the flat") {
    constexpr double rise = 3.17846970548736e-08;
    const Entity rod = capsule({0, 0}, {-4, rise}, 1).moving({-3, -1});
    check_near(check_hit(point({4, 1}).moving({-19, -1}), rod, 0.25, {0, 1}, 4, 1e-8).normal,
               {rise / 4, 1});
}

TEST_CASE("a lobbed point grazes the corner of a rect") {
    const Entity crate =
        rect({15.36465991865948, -2.8895337519264275}, {-3.234972119008808, -0.7299980586301604})
            .moving({1.7001596337590366, -3.44532719159574});
    const Entity lob = point({12.625039195090253, -4.7552980997199175})
                           .moving({7.087574106447319, 0.8442362087828905})
                           .accelerating({0.3673078978006962, -8.072123288208072});
    CHECK_THAT(time_of_hit(crate, lob), WithinAbs(0.5, 1e-12));
}

TEST_CASE("a point that comes onto a flat or a needle very gradually has arrived") {
    const Entity rod =
        capsule({27.305082234178652, -6.279528977936269}, {23.4413234880679, -5.244459728150204}, 1)
            .moving({-11.591278067450691, 3.105200921524497});
    CHECK_THAT(time_of_hit(rod, point({0, 0}), 4), WithinAbs(7.0 / 3, 1e-6));

    constexpr double e = 64 * unit_gap;
    CHECK(time_of_hit(point({3, 2}).moving({-4, 0}),
                      outline_of({{1 - e, 2 - e}, {-1 + e, 2 - e}, {-1 - e, 2}})) == 1);
}

TEST_CASE("a point that goes on along a needle hits its tip") {
    constexpr double e = 0x1p-34;
    const Entity barbed = outline_of({{2 + e, -1 - e}, {1 + e, -e}, {2, 1}, {1, 0}, {1, -e}});
    CHECK_THAT(time_of_hit(point({3, -2}).moving({-2, 2}), barbed), WithinAbs(0.5 - e / 2, 1e-13));
}

TEST_CASE("a point that slides into a slot that fits it hits the end, not the other lip") {
    const Entity slotted =
        polygon({-2, -3},
                {{3, 2}, {3, 0}, {1, 0}, {1, 3}, {-2, 3}, {-4, 1}, {-4, -1}, {5, -1}, {5, 2}})
            .rounded(1);
    check_hit(slotted.moving({0, 8}), point({0, 0}), 0.25, {0, -1});
}

TEST_CASE("a slide towards the end of a crack is no hit until it gets there") {
    constexpr double e = 0x1p-31;
    const Entity cracked = outline_of({{e, 2}, {-2 - e, 2 + e}, {-1 + e, 2}, {-1, 2 - e}, {0, 2}});
    CHECK_THAT(time_of_hit(point({-1, 2}).moving({4, 0}), cracked), WithinAbs(e / 4, 1e-13));
}

TEST_CASE("a slide up a crack stops at its end, however little is solid beyond") {
    constexpr double e = 0x1p-30;
    const Entity split =
        outline_of({{-1, 0}, {1 - e, -e}, {-e, 1 + e}, {-2 + e, 1 - e}, {-1 - e, e}, {-1, 1 - e}});
    const Entity slider =
        point({-1 - e / 2, 0.5 + 0.75 * e}).moving({1.396986082369267e-09, 1.5 - e});
    CHECK_THAT(time_of_hit(slider, split), WithinAbs(1.0 / 3, 1e-4));
}

TEST_CASE("tips that meet a little off take a face that parts them") {
    constexpr double e = 2 * unit_gap;
    check_parts_for_good(polygon({4, -2}, {{-1 + e, -e}, {-1, e}, {2, -1}}).moving({-3, 2}),
                         outline_of({{-2 + e, 1 - e}, {-2 - e, 2}, {0, -e}}));
    constexpr double f = 2 * e;
    check_parts_for_good(
        polygon({-2, -4}, {{-2, -f}, {1 - f, 2 - f}, {0, -2}, {-2 + f, -2}}).moving({3, 4}),
        outline_of({{2, 2 - f}, {-1, -2 - f}, {2, -f}}));
}

TEST_CASE("a slide whose closing speed is a denormal does not hit") {
    check_miss(point({0, 0}),
               rect({-7, -3}, {4, 3}).rounded(3).moving({8e-310, 8}).accelerating({0, 2}));
}

TEST_CASE("an acceleration that is a denormal presses nothing in") {
    const Entity block =
        polygon({-9, -9}, {{0, 1}, {0, 0}, {2, 1}, {2, 2}}).accelerating({-4e-322, -4e-322});
    check_miss(capsule({-12, -9}, {-13, -8}, 3).moving({0, -16}).accelerating({0, 4}), block);
}

TEST_CASE("a point that grazes its way onto a flat slides off the far end") {
    constexpr double e = unit_gap;
    const Entity rod = capsule({19, 27}, {16 - 5.125 * e, 23 + 3.75 * e}, 1).moving({-24, -32});
    check_parts_for_good(rod, point({0, 0}));
}

TEST_CASE("needles cross from a start base to base, and through a speck") {
    constexpr double e = unit_gap;
    const Entity needle = polygon({3, 1}, {{-1 - e, -2 + e}, {-2 - e, 1 + e}, {-1, -2}});
    CHECK(time_of_hit(needle.moving({1, -4}),
                      outline_of({{-2 - e, 2}, {2 - e, -1 + e}, {2 + e, -1}, {2 - e, -1}})) == 0);

    constexpr double f = 8 * e;
    const Entity dart = polygon({-4, 1}, {{-f, 1 + f}, {f, 1}, {1 + f, 0}}).moving({4, 4});
    CHECK_THAT(time_of_hit(dart, outline_of({{-2, 2 - f}, {-2, 2 + f}, {-2 - f, 2 + f}})),
               WithinAbs(0.25, 1e-12));
}

TEST_CASE("needles that meet side by side are in contact at the hit") {
    constexpr double e = 8 * unit_gap;
    const Entity one = polygon({-4, -3}, {{1 + e, -1}, {-e, -2 - e}, {0, -2 - e}}).moving({4, 4});
    CHECK_THAT(time_of_hit(one, outline_of({{1 + e, 0}, {1 - e, 0}, {0, -1 - e}})),
               WithinAbs(0.75, 1e-12));
}

TEST_CASE("corners that touch at the end, and go on to sink, hit there") {
    constexpr double e = 2 * unit_gap;
    const Entity dart = polygon({3, 4}, {{2 - e, -1}, {1 + e, -2 + e}, {1, -2 - e}});
    CHECK(time_of_hit(dart.moving({-3, -2}), outline_of({{1, -e}, {2 + e, 2}, {-1, -1}})) == 1);
}

TEST_CASE("a corner that spin turns away from an edge only grazes it") {
    const Entity crate = rect({0, 0}, {1, 1}).moving({0, -1e-9});
    check_miss(point({1, 0}).spinning(8, Vec2(1, -2)), crate, 0.25);
}

TEST_CASE("a contact that spin closes slowly has the point of its own time") {
    const Entity crate = rect({-0.5, 0}, {1, 0.5}).rounded(0.5).moving({0, -1.5});
    const Entity stick = polygon({0, 0}, {{-1 - 2 * unit_gap, 0}, {-2, 0}}).spinning(3, Vec2(0, 0));
    const auto hit = dynamic_collision(crate, stick);
    REQUIRE(hit);
    const auto again = dynamic_collision(crate.moving(hit->bounce_vector(0)), stick);
    REQUIRE(again);
    CHECK(distance(point(again->point), stick.advanced(again->time)) < 1e-9);
}

TEST_CASE("a spinning shape lands clear on a face whose line it started behind") {
    const Entity star =
        polygon({5.063697447483094, -25.27450952527075},
                {{-1.928117875902117, -0.17530853565989296},
                 {0.3491767496503052, -1.9043232980647364},
                 {0.19980988873293712, -1.089713523821165},
                 {-1.1033295276212338, -0.100317042985301},
                 {0, 1.107880659472946},
                 {0, 1.9360711831047193}},
                -0.7785972767678775)
            .spinning(7.511256110685338, Vec2(5.063697447483094, -26.27450952527075));
    const Entity shot = point({3.9749051003076445, -26.875416409128935})
                            .moving({-6.174348257207482, 1.5769620633402206});
    check_hit(star, shot, 0.1317682137138, {0.4243477544685, 0.9054993005395}, 1, 1e-12);
}

TEST_CASE("a spinning stick hits a wall from its own side, though one end brushes the far face") {
    constexpr double spin = -10.171250594127013;
    const Entity stick = segment({-1, -1}, {1, -1}).spinning(spin, Vec2(-1, 0));
    check_hit(stick, rect({0, 7}, {0, -4}).moving({0, -10}), -1.5 * pi / spin, {-1, 0}, 2, 1e-12);
}

TEST_CASE("corners that stop short of overlap, and turn back, only graze") {
    check_miss(
        rect({3.99999999999999, 3.999999999999931}, {2, -2}).moving({-2, -4}).accelerating({2, 4}),
        rect({0, 0}, {3, -2}));
}

TEST_CASE("a point that is lobbed to within rounding of a segment hits it") {
    const Entity ceiling = segment({-4, 1}, {4, 1});
    const auto lob = [](double start) {
        return point({0, start}).moving({1, 4}).accelerating({0, -8});
    };
    CHECK_THAT(time_of_hit(lob(-0x1p-52), ceiling), WithinAbs(0.5, 1e-6));
    check_miss(lob(-8 * unit_gap), ceiling);
}

TEST_CASE("a point hits the face that it grazes, though it sinks only on its way back") {
    const Entity wedge =
        polygon({-2.141176470588226, -7.141176470590604}, {{0, 5}, {0, -2}, {1, -2}, {1, 6}});
    CHECK(dynamic_collision(
        wedge.moving({4.141176470588226, 4.141176470590604}).accelerating({-4, -4}),
        point({0, 0})));
}
