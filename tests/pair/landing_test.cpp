// Hits whose landing, or whose bounce, the tolerance or rounding could spoil.
#include "pair/expect.hpp"

using namespace collide;

namespace {

// They land clear of each other, and no bounce leads to another hit.
void check_lands(const Entity& a, const Entity& b) {
    const auto hit = dynamic_collision(a, b);
    REQUIRE(hit);
    const Entity one = a.advanced(hit->time).accelerating({0, 0});
    const Entity other = b.advanced(hit->time).accelerating({0, 0});
    CHECK_FALSE(intersection(one, other));
    CHECK(distance(one, point(hit->point)) < 1e-8);
    CHECK(distance(other, point(hit->point)) < 1e-8);
    for (const double elasticity : {0.0, 1e-9, 0.3, 1.0}) {
        check_miss(one.moving(hit->bounce_vector(elasticity)), other);
    }
}

}  // namespace

TEST_CASE("a far shot with a tiny radius bounces clear of a corner") {
    check_lands(circle({4520.686916379536, 2236.107199728241}, 1.6424012001795983e-11)
                    .moving({-9041.373832759073, -4472.214399456482}),
                rect({0, 0}, {-2, -3}));
    check_lands(capsule({0, 0}, {4, -1}, 7.200508101999863e-11),
                box({-1440.9419194620677, 3881.8486531614208}, {4, 6})
                    .moving({2877.883838924072, -7757.697306322841}));
}

TEST_CASE("a far shot with a tiny radius lands clear of a spinning corner") {
    const Entity wedge = polygon({0, 0}, {{1, -1}, {-2, -3}, {-1, -1}}, -1.5).spinning(3);
    const Entity shot = circle({-3974.637294474517, -3339.6664021916367}, 5.874836688438911e-11)
                            .moving({7951.274588948978, 6677.332804383179});
    const auto hit = dynamic_collision(shot, wedge);
    REQUIRE(hit);
    CHECK_FALSE(intersection(shot.advanced(hit->time), wedge.advanced(hit->time)));
    CHECK(hit->normal.x() > 0);
}

TEST_CASE("a radius of a few tolerances bounces clear of a corner") {
    check_lands(circle({-2, 2}, 5.039764146599302e-14).moving({4, -4}), rect({0, 0}, {1, -1}));
    check_lands(point({-5, -2}).moving({3, 2}), capsule({0, 0}, {-2, 0}, 4.311471282891014e-14));
    check_lands(capsule({-0.36999999999991556, 1.1099999999999088},
                        {-3.3699999999999157, 5.109999999999908}, 7.523058970363305e-14)
                    .moving({1, -3}),
                point({0, 0}));
}

TEST_CASE("a radius of a few tolerances is round beside the end of a segment") {
    const Entity speck =
        circle({2.2062102688052834e-14, -4.645937253101335e-14}, 8.371852550189395e-14);
    CHECK(distance(speck, segment({0, 0}, {-4, 3})) == 0);
}

TEST_CASE("a radius of a tolerance or two does not hit the far side of what it leaves") {
    const Entity stick = polygon({0, 0}, {{-3, -3}, {2, 2}}, 3.497202527569243e-14).spinning(-1);
    const Entity pin = capsule({-4.999999999999891, 3.6193270602780103e-14},
                               {-2.9999999999998908, -2.9999999999999636}, 8.521053813534184e-14);
    check_miss(pin.moving({-8, 4}), stick, 0.01);
}

TEST_CASE("corners that all but tie take a face that parts them where they land") {
    check_lands(rect({-3.4673288481525457, 0.03788149179795436}, {2, 1})
                    .moving({2.9346576963052415, -0.07576298359600342}),
                point({0, 0}));
}

TEST_CASE("a round corner that sinks slowly along a flat lands clear") {
    check_lands(
        rect({-18.608225797977003, -28.492913399601967}, {1.1455807469001291, -3.9441144399918366})
            .rounded(1.170722062222052),
        capsule({-15.890446387530293, -34.32961811433503},
                {-12.423885096585543, -33.20205869925984}, 0.40147660132494645)
            .moving({-1.210984847181376e-13, 4.289861298167149}));
}

TEST_CASE("what starts within a sliver has one side, and leaves by it") {
    constexpr double e = 0x1p-43;
    check_lands(point({-1, 1}).moving({0, -1}),
                outline_of({{-1, 2 + e}, {-1 - e, -2 + e}, {-1 + e, -1}}));
    check_lands(segment({-1.5, -1}, {0.5, -1}).moving({0.5, 0}),
                outline_of({{-e, -1}, {2 + e, -1 - e}, {1 - e, -1 + e}}));
}

TEST_CASE("a slide off the end of a face is no hit, though it comes back lower") {
    constexpr double e = 0x1p-47;
    const Entity host =
        outline_of({{2 + e, -2 - e}, {-1, 1 + e}, {-2 - e, 1}, {-e, -1 + e}, {-2 + e, -2 - e}});
    check_miss(segment({-1.875000000000014, -1.9375000000000164},
                       {-4.875000000000014, 0.06249999999998368})
                   .moving({-3.7999999999999816, -1.9000000000000243})
                   .accelerating({4, 2}),
               host);
}

TEST_CASE("a point is not stopped short of a segment by the rounding of a later time") {
    check_miss(point({0, 0}).accelerating({-2, -2}),
               segment({-13, 16}, {-15, 14}).moving({8e-290, -8e-290}), forever);

    // Side by side at speed, they close by one ulp of it.
    const Entity wall = segment({1, -1}, {1, 1}).moving({1024, 0});
    const Entity shot = point({0, 0}).moving({1024 + 0x1p-42, 0});
    const double time = time_of_hit(shot, wall, forever);
    CHECK(1 - time * 0x1p-42 <= 1e-12 * 1024 * time);
}

TEST_CASE("a point that has landed on the joint of two segments does not go on through it") {
    const Entity left = segment({0, 0}, {4, 0});
    const Entity shot = point({1, 4}).moving({6, -8});
    check_hit(shot.advanced(time_of_hit(shot, left)), left, 0, {0, 1});
}

TEST_CASE("a point that skims the end of a segment has the segment's normal") {
    const Entity shot = point({-6528.000000030595, -15.999999999969418})
                            .moving({128031.99999999999, -127.99999999996942})
                            .accelerating({32, -128});
    check_hit(shot, segment({-6528, -16}, {-6480, -16}), 0, {0, 1}, 1, 1e-12);
}

TEST_CASE("a segment just off the end of another has the normal of its own side") {
    const Entity stick =
        segment({543.9999999999923, 4048.000000000032}, {535.9999999999918, 4056.000000000032});
    CHECK(separation(stick, segment({528, 4064}, {4880, -288})).normal.x() > 0);
}

TEST_CASE("a hit that comes after the longest of times has a point") {
    const Entity creeping = point({0, -1}).moving({0, 6e-309});
    const auto hit = dynamic_collision(creeping, rect({0, 0}, {1, 1}), forever);
    REQUIRE(hit);
    check_near(hit->point, {0, 0});
}

TEST_CASE("a point whose lob just reaches the end of a segment bounces clear") {
    check_lands(point({0.1369, -2.2469}).moving({-0.74, 3.74}).accelerating({2, -2}),
                segment({0, 0}, {0, -1}));
}

TEST_CASE("a point bounces clear of the finely rounded corner of a concave outline") {
    check_lands(point({-0.9999999999998281, -5.0000000000000755}).moving({2, 3}),
                outline_of({{1, 1}, {0, 1}, {0, -1}, {-4, -1}, {-4, -2}, {1, -2}})
                    .rounded(1.201018763548281e-13));
}

TEST_CASE("a radius that is fine only where it lands bounces clear") {
    check_lands(point({0, 0}),
                capsule({-2.0000000000000173, -1.0000000000000417},
                        {1.9999999999999827, -4.165809532113411e-14}, 2.8949046357117446e-14)
                    .moving({-4, 0}));
}

TEST_CASE("a speck of a ball that hops far above its size lands clear") {
    const Entity ball =
        circle({-5.229150445984487e-14, 1.0458300891968975e-13}, 1.1682340882241447e-13)
            .moving({-0.4999999999999478, 0.9999999999998956})
            .accelerating({2, -4});
    CHECK_FALSE(intersection(ball.advanced(time_of_hit(ball, point({0, 0}))), point({0, 0})));
}

TEST_CASE("a point that is hit just off a corner does not graze it after the bounce") {
    const Entity hook =
        polygon({4.000000000000094, -3.0000000000000755},
                {{2, 3}, {-4, 3}, {-4, 2}, {0, 2}, {-4, -1}, {-3, -1}, {-3, -3}, {2, -3}});
    check_lands(point({0, 0}), hook.rounded(1.978501410305104e-14).moving({-2, 3}));
    check_lands(point({7.673902367705535e-14, -3.3125239723540305e-14})
                    .moving({-3, 0})
                    .accelerating({2, 4}),
                rect({0, 0}, {-2, 3}).rounded(3.9856414182394084e-14));
}

TEST_CASE("a speck of a ball beyond the end of a segment does not overlap its far side") {
    CHECK_FALSE(intersection(segment({2.0000000000000218, 1.0000000000000204},
                                     {2.1815882433884326e-14, 2.0539125955565396e-14}),
                             circle({0, 0}, 2.7346347923216864e-14)));
}

TEST_CASE("a touch that closes at a denormal speed is a hit") {
    const Entity crate =
        rect({28.32575552724851, -34.41529485190917}, {-3.701484076359606, -0.96266976976215})
            .rounded(1.944214774394563);
    CHECK(time_of_hit(segment({30.148444515511102, -33.66366175314206},
                              {30.148444515511102, -33.73870343824741}),
                      crate.moving({-1.14e-322, 3.06e-322})) == 0);
}

TEST_CASE("a slow hop between two fast shapes is no hit") {
    const Entity crate =
        rect({14.961382252146032, 17.885526217458736}, {-3.0385193346896595, -3.072684460454061})
            .rounded(0.11025810287832982);
    check_miss(crate.moving({0.7349043514421222, -4.858087513088423})
                   .accelerating({7.37242804347914e-23, 1.2401899180611632e-22}),
               point({15.017723002753343, 17.980302633677525})
                   .moving({0.7349043514421272, -4.858087513088414}));
}
