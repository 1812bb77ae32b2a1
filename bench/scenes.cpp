// The world's workloads on scenes unlike those that have targets.
#include <array>

#include "support/pair_sets.hpp"
#include "support/world_rows.hpp"

namespace bench {
namespace {

constexpr std::size_t count = 10'000;

Scene filled(double side, const std::function<Entity()>& next) {
    Scene scene{.shapes = {}, .side = side};
    while (scene.shapes.size() < count) {
        scene.shapes.push_back(next());
    }
    return scene;
}

// Twenty crowded towns, far apart.
Scene clustered(Random random) {
    constexpr double side = 100'000;
    std::array<Vec2, 20> towns;
    for (Vec2& town : towns) {
        town = random.in_square(0, side);
    }
    return filled(side, [&] {
        const Vec2& town = towns.at(random.below(towns.size()));
        return random_shape(random, Shape::rect, town + random.of_length(0, 40), 0.2, 0.8);
    });
}

Scene mixed_shapes(Random random) {
    using enum Shape;
    constexpr double side = 500;
    constexpr std::array kinds{circle, rect, segment, capsule, box, hexagon, star};
    return filled(side, [&] {
        const Shape kind = kinds.at(random.below(kinds.size()));
        return random_shape(random, kind, random.in_square(0, side), 0.25, 1.5);
    });
}

// Slanted, so that each one's bounding box is almost all empty.
Scene long_and_thin(Random random) {
    constexpr double side = 3'000;
    return filled(side, [&] {
        const Vec2 from = random.in_square(0, side);
        return collide::segment(from, from + random.of_length(20, 200));
    });
}

// Sorted input unbalances a tree that is built by insertion.
Scene row_by_row(Random /*unused*/) {
    constexpr double side = 200;
    Vec2 corner(-1, 0);
    return filled(side, [&] {
        corner = corner.x() + 1 < side ? Vec2(corner + Vec2(1, 0)) : Vec2(0, corner.y() + 4);
        return collide::rect(corner, {1, 1});
    });
}

void time_scene(const Bench& bench, const std::string& name, Scene (*lay_out)(Random)) {
    const auto make = [&] { return lay_out(Random(bench.seed())); };
    time_casts(bench, {"short cast: " + name}, make, Cast::near);
    time_casts(bench, {"long cast: " + name}, make, Cast::far);
    time_walk(bench, {"slide: " + name}, make, collide::circle({0, 0}, 0.4));
    time_churn(bench, {"remove, add and cast: " + name}, make);
    time_building(bench, {"build: " + name}, make);
}

}  // namespace

void run(const Bench& bench) {
    time_scene(bench, "clustered", clustered);
    time_scene(bench, "mixed shapes", mixed_shapes);
    time_scene(bench, "long and thin", long_and_thin);
    time_scene(bench, "row by row", row_by_row);
}

}  // namespace bench
