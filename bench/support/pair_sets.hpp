// The seeded sets of shape pairs.
#pragma once

#include <collide/collision.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "random.hpp"

namespace bench {

inline constexpr std::size_t set_size = 16'384;

enum class Shape : std::uint8_t {
    point,
    circle,
    rect,
    segment,
    capsule,
    box,
    hexagon,
    octagon,
    star,  ///< Concave, with five points.
};

enum class Motion : std::uint8_t {
    straight,
    gravity,  ///< The mover falls.
    spin,     ///< The target turns by up to a right angle, either way.
};

struct Pair {
    Entity mover;
    Entity target;
};

struct Recipe {
    Shape mover;
    Shape target;
    Motion motion = Motion::straight;
    double hit_share = 0.5;
    std::size_t size = set_size;
};

/// `shape` about `centre`, with half-sizes or radii from `least` to `most`. A polygon's
/// circumradius is always from 0.5 to 2.
Entity random_shape(Random& random, Shape shape, const Vec2& centre, double least, double most);

/// `corners` on a circle of `radius`, with every other one drawn in to `dent` times that.
std::vector<Vec2> ring(std::size_t corners, double radius, double dent = 1);

/// Pairs that start clear of each other, with hits and misses in random order.
std::vector<Pair> pair_set(const Recipe& recipe, std::uint64_t seed);

/// Uses the time, the normal and the point, and comes out alike for every library that is right.
inline double checksum(double time, const Vec2& normal, const Vec2& point) {
    return time + normal.sum() + point.sum() / 1024;
}

template <class Hit>
double checksum(const std::optional<Hit>& hit) {
    return hit ? checksum(hit->time, hit->normal, hit->point) : 0;
}

}  // namespace bench
