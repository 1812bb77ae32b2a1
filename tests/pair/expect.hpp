// Short ways to state what a sweep should find.
#pragma once

#include <collide/batch.hpp>
#include <collide/pair.hpp>
#include <limits>
#include <numbers>
#include <vector>

#include "support/catch.hpp"
#include "support/scenes.hpp"

inline constexpr double forever = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double pi = std::numbers::pi;

using scenes::between;

inline collide::Entity outline_of(const std::vector<collide::Vec2>& points) {
    return collide::polygon({0, 0}, points);
}

inline double time_of_hit(const collide::Entity& a, const collide::Entity& b, double interval = 1) {
    const auto hit = collide::dynamic_collision(a, b, interval);
    REQUIRE(hit);
    return hit->time;
}

inline void check_near(const collide::Vec2& actual, const collide::Vec2& expected,
                       double margin = 1e-14) {
    CHECK_THAT(actual.x(), WithinAbs(expected.x(), margin));
    CHECK_THAT(actual.y(), WithinAbs(expected.y(), margin));
}

/// A hit with no depth at `time`, the same from either side, that lands clear.
inline collide::Collision check_hit(const collide::Entity& a, const collide::Entity& b, double time,
                                    const collide::Vec2& normal, double interval = 1,
                                    double margin = 0) {
    const auto hit = collide::dynamic_collision(a, b, interval);
    const auto swapped = collide::dynamic_collision(b, a, interval);
    REQUIRE(hit);
    REQUIRE(swapped);
    CHECK_THAT(hit->time, WithinAbs(time, margin));
    check_near(hit->normal, normal, 1e-15 + 100 * margin);
    CHECK(hit->depth == 0);
    CHECK(swapped->time == hit->time);
    check_near(swapped->normal, -hit->normal, 0);
    check_near(swapped->point, hit->point, 0);
    CHECK_FALSE(collide::intersection(a.advanced(hit->time), b.advanced(hit->time)));
    return *hit;
}

inline void check_miss(const collide::Entity& a, const collide::Entity& b, double interval = 1) {
    CHECK_FALSE(collide::dynamic_collision(a, b, interval));
    CHECK_FALSE(collide::dynamic_collision(b, a, interval));
}

/// They hit, and no bounce leads to another hit.
inline void check_parts_for_good(const collide::Entity& a, const collide::Entity& b) {
    const auto hit = collide::dynamic_collision(a, b);
    REQUIRE(hit);
    for (const double elasticity : {0.0, 0.5, 1.0}) {
        check_miss(a.advanced(hit->time).moving(hit->bounce_vector(elasticity)), b);
    }
}

inline void check_overlap(const collide::Entity& a, const collide::Entity& b, double depth,
                          const collide::Vec2& normal) {
    const auto hit = collide::dynamic_collision(a, b);
    REQUIRE(hit);
    CHECK(hit->time == 0);
    CHECK_THAT(hit->depth, WithinAbs(depth, 1e-14));
    check_near(hit->normal, normal);
    CHECK(collide::intersection(a, b));
    CHECK(collide::distance(a, b) == -hit->depth);
}
