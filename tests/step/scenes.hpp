// Seeded rooms full of every shape.
#pragma once

#include "step/support.hpp"

namespace step_test {

struct Recipe {
    bool whole_numbers = false;
    bool gravity = false;
    bool lossy = false;
    bool machines = false;  ///< Kinematic bodies that move and spin.
    bool extras = false;    ///< Sensors and one-way platforms.
    int kinds = 8;          ///< 1 for circles only, 2 with rects, and so on.
    int bodies = 10;
    double speed = 12;
    double scale = 1;
    double spread = 14;  ///< The side of the square in which the bodies start.
    int obstacles = 5;   ///< Static bodies inside the walls.
};

class SceneMaker {
public:
    static constexpr double side = 24;

    SceneMaker(std::uint64_t seed, const Recipe& recipe) : dice_(seed), recipe_(recipe) {}

    World make() {
        World world(Vec2(0, recipe_.gravity ? -8 * recipe_.scale : 0));
        const double width = side * recipe_.scale;
        if (dice_.below(2) == 0) {
            add_room(world, width, width);
        } else {
            add_thin_room(world, width);
        }
        for (int i = 0; i < recipe_.obstacles; ++i) {
            BodyOptions options;
            options.sensor = recipe_.extras && i < 2;
            if (recipe_.extras && i == 2) {
                options.one_way = Vec2(0, 1);
            }
            add_clear(world, 2, options);
        }
        for (int i = 0; recipe_.machines && i < 2; ++i) {
            add_clear(world, 2, kinematic);
        }
        for (int i = 0; i < recipe_.bodies; ++i) {
            const double elasticity = recipe_.lossy ? 0.25 * dice_.below(4) : 1;
            const double friction = recipe_.lossy ? 0.25 * dice_.below(3) : 0;
            add_clear(world, recipe_.bodies > 40 ? 0.5 : 1,
                      dynamic(elasticity, friction, 1 + dice_.below(4)));
        }
        return world;
    }

private:
    static void add_thin_room(World& world, double width) {
        world.add(segment({0, 0}, {width / 2, 0}));
        world.add(segment({width / 2, 0}, {width, 0}));
        world.add(segment({width, 0}, {width, width}));
        world.add(segment({width, width}, {0, width}));
        world.add(segment({0, width}, {0, 0}));
    }

    double number(double low, double high) {
        const double value = dice_.real(low, high);
        return recipe_.whole_numbers ? std::round(value) : value;
    }

    Vec2 pair(double low, double high) {
        const double x = number(low, high);
        return Vec2(x, number(low, high)) * recipe_.scale;
    }

    Entity shape(double size) {
        const Vec2 at = pair(5, 5 + recipe_.spread);
        const Vec2 extent = pair(0.6, 2) * size;
        const Vec2 way = pair(-2, 2) * size;
        const double angle = recipe_.whole_numbers ? 0 : dice_.real(0, 6);
        const double x = extent.x();
        const double y = extent.y();
        switch (dice_.below(recipe_.kinds)) {
            case 0:
                return circle(at, x / 2);
            case 1:
                return rect(at, extent);
            case 2:
                return capsule(at, at + way, x / 4);
            case 3:
                return box(at, extent, angle, dice_.below(2) * std::min(x, y) / 4);
            case 4:
                return polygon(at, {{0, 0}, {x, 0}, {0, y}}, angle);
            case 5:
                return polygon(at, {{-x / 2, 0}, {x / 2, 0}, {x / 2, y}, {0, y / 2}, {-x / 2, y}},
                               angle);
            case 6:
                return segment(at, at + way);
            default:
                return point(at);
        }
    }

    void add_clear(World& world, double size, const BodyOptions& options) {
        for (int tries = 0; tries < 50; ++tries) {
            Entity entity = shape(size);
            if (options.type == BodyType::dynamic) {
                entity = entity.moving(pair(-recipe_.speed, recipe_.speed));
            } else if (options.type == BodyType::kinematic) {
                entity = entity.moving(pair(-1, 1));
                const int spins = dice_.below(2);
                entity = entity.spinning(spins * number(-4, 4));
            }
            const std::vector<Body> bodies = world.bodies();
            const auto in_the_way = [&](Body body) {
                const Entity other = world.entity(body);
                const bool no_area = !has_area(entity) && !has_area(other);
                return no_area ? touching(entity, other) : intersection(entity, other);
            };
            if (std::ranges::none_of(bodies, in_the_way)) {
                world.add(entity, options);
                return;
            }
        }
    }

    static bool has_area(const Entity& entity) {
        return entity.kind() != Kind::point && entity.kind() != Kind::segment;
    }

    Dice dice_;
    Recipe recipe_;
};

}  // namespace step_test
