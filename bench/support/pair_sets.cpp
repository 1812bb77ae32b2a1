#include "pair_sets.hpp"

#include <collide/pair.hpp>
#include <numbers>

namespace bench {
namespace {

constexpr double least_gap = 0.02;

Entity random_polygon(Random& random, const Vec2& centre, std::size_t corners, double dent = 1) {
    const std::vector<Vec2> points = ring(corners, random.between(0.5, 2), dent);
    return collide::polygon(centre, points, random.angle());
}

std::optional<Pair> try_pair(Random& random, const Recipe& recipe, bool should_hit) {
    const Vec2 centre = random.in_square(-50, 50);
    Entity target = random_shape(random, recipe.target, centre, 0.25, 2);
    Entity mover = random_shape(random, recipe.mover, centre + random.in_square(-6, 6), 0.1, 1);
    mover = mover.moving(random.of_length(0, 8));
    if (recipe.motion == Motion::gravity) {
        mover = mover.accelerating({0, -9.8});
    } else if (recipe.motion == Motion::spin) {
        target = target.spinning(random.between(-1, 1) * std::numbers::pi / 2);
    }
    if (collide::dynamic_collision(mover, target).has_value() != should_hit ||
        collide::distance(mover, target) < least_gap) {
        return std::nullopt;
    }
    return Pair{mover, target};
}

}  // namespace

std::vector<Vec2> ring(std::size_t corners, double radius, double dent) {
    std::vector<Vec2> points;
    points.reserve(corners);
    for (std::size_t i = 0; i < corners; ++i) {
        const double turns = static_cast<double>(i) / static_cast<double>(corners);
        points.emplace_back((i % 2 == 0 ? radius : radius * dent) *
                            heading(2 * std::numbers::pi * turns));
    }
    return points;
}

Entity random_shape(Random& random, Shape shape, const Vec2& centre, double least, double most) {
    const Vec2 half = random.in_square(least, most);
    const double angle = random.angle();
    switch (shape) {
        case Shape::point:
            return collide::point(centre);
        case Shape::circle:
            return collide::circle(centre, half.x());
        case Shape::rect:
            return collide::rect(centre - half, 2 * half);
        case Shape::segment:
        case Shape::capsule: {
            const Vec2 arm = half.x() * heading(angle);
            const Entity spine = collide::segment(centre - arm, centre + arm);
            return shape == Shape::capsule ? spine.rounded(half.y()) : spine;
        }
        case Shape::box:
            return collide::box(centre, 2 * half, angle);
        case Shape::hexagon:
            return random_polygon(random, centre, 6);
        case Shape::octagon:
            return random_polygon(random, centre, 8);
        case Shape::star:
            return random_polygon(random, centre, 10, 0.5);
    }
    return {};
}

std::vector<Pair> pair_set(const Recipe& recipe, std::uint64_t seed) {
    Random random(seed);
    std::vector<Pair> pairs;
    pairs.reserve(recipe.size);
    while (pairs.size() < recipe.size) {
        const bool should_hit = random.chance(recipe.hit_share);
        std::optional<Pair> pair;
        while (!pair) {
            pair = try_pair(random, recipe, should_hit);
        }
        pairs.push_back(*pair);
    }
    return pairs;
}

}  // namespace bench
