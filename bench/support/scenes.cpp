#include "scenes.hpp"

#include <algorithm>

namespace bench {

Scene tiles(std::size_t count, std::uint64_t seed) {
    Random random(seed);
    Scene scene{.shapes = {}, .side = std::ceil(std::sqrt(static_cast<double>(count) / 0.2))};
    const auto side = static_cast<std::size_t>(scene.side);
    std::vector<bool> taken(side * side);
    while (scene.shapes.size() < count) {
        std::size_t column = random.below(side);
        std::size_t row = random.below(side);
        std::size_t& along = random.chance(0.7) ? column : row;
        const std::size_t end = std::min(side, along + 3 + random.below(10));
        for (; along < end && scene.shapes.size() < count; ++along) {
            if (!taken[row * side + column]) {
                taken[row * side + column] = true;
                scene.shapes.push_back(
                    collide::rect({static_cast<double>(column), static_cast<double>(row)}, {1, 1}));
            }
        }
    }
    return scene;
}

Scene scatter(std::size_t count, std::uint64_t seed) {
    Random random(seed);
    std::vector<Vec2> sizes;
    double area = 0;
    while (sizes.size() < count) {
        const double length = random.log_between(0.1, 100);
        const double width = length * random.between(0.05, 1);
        sizes.push_back(random.chance(0.5) ? Vec2(length, width) : Vec2(width, length));
        area += length * width;
    }
    Scene scene{.shapes = {}, .side = std::sqrt(area / 0.1)};
    for (const Vec2& size : sizes) {
        scene.shapes.push_back(collide::rect(random.in_square(0, scene.side) - size / 2, size));
    }
    return scene;
}

Scene balls(std::size_t count, double radii_a_step, std::uint64_t seed) {
    constexpr double radius = 0.1;
    const double speed = radii_a_step * radius / frame;
    const double area = static_cast<double>(count) * std::numbers::pi * radius * radius;
    Scene scene{.shapes = {}, .side = std::sqrt(area / 0.1)};

    // One ball somewhere in each cell of a grid.
    const double columns = std::ceil(std::sqrt(count));
    const double cell = scene.side / columns;
    Random random(seed);
    for (std::size_t i = 0; i < count; ++i) {
        const auto number = static_cast<double>(i);
        const Vec2 corner = cell * Vec2(std::fmod(number, columns), std::floor(number / columns));
        const Entity ball =
            collide::circle(corner + random.in_square(radius, cell - radius), radius);
        scene.shapes.push_back(ball.moving(random.of_length(speed, speed)));
    }

    // A game does not add its bodies in order of place, which would flatter the cache.
    for (std::size_t left = count; left > 1; --left) {
        std::swap(scene.shapes[left - 1], scene.shapes[random.below(left)]);
    }
    return scene;
}

}  // namespace bench
