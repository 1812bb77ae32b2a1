// The public operations that no other group times.
#include <collide/collide.hpp>

#include "support/columns.hpp"
#include "support/pair_sets.hpp"
#include "support/world_rows.hpp"

namespace bench {
namespace {

template <class Items, class Operation>
void time_each(const Bench& bench, const std::string& name, const Items& items,
               Operation operation) {
    bench.time({name}, items.size(), {{over(items, operation)}});
}

double size_of(const auto& items) { return static_cast<double>(items.size()); }

template <class Make>
void time_making(const Bench& bench, const std::string& name, const auto& items, Make make) {
    time_each(bench, name, items, [make](const auto& item) { return make(item).position().sum(); });
}

void time_constructors(const Bench& bench) {
    Random random(bench.seed());
    std::vector<Vec2> places(1024);
    for (Vec2& place : places) {
        place = random.in_square(-50, 50);
    }
    const std::vector<Vec2> hexagon = ring(6, 1);
    const std::vector<Vec2> star = ring(10, 1, 0.5);
    const auto time = [&](const char* name, auto make) { time_making(bench, name, places, make); };
    time("point", [](const Vec2& at) { return collide::point(at); });
    time("circle", [](const Vec2& at) { return collide::circle(at, 1); });
    time("rect", [](const Vec2& at) { return collide::rect(at, {1, 2}); });
    time("segment", [](const Vec2& at) { return collide::segment(at, {1, 2}); });
    time("capsule", [](const Vec2& at) { return collide::capsule(at, {1, 2}, 1); });
    time("box", [](const Vec2& at) { return collide::box(at, {1, 2}, at.x(), 0.1); });
    time("polygon, hexagon", [&](const Vec2& at) { return collide::polygon(at, hexagon); });
    time("polygon, star", [&](const Vec2& at) { return collide::polygon(at, star); });
}

void time_copies(const Bench& bench, const std::string& kind, Shape shape) {
    Random random(bench.seed());
    std::vector<Entity> shapes(1024);
    for (Entity& entity : shapes) {
        entity = random_shape(random, shape, random.in_square(-50, 50), 0.25, 2).moving({1, 2});
    }
    const auto time = [&](const char* name, auto make) {
        time_making(bench, name + kind, shapes, make);
    };
    time("at", [](const Entity& entity) { return entity.at({1, 2}); });
    time("moving", [](const Entity& entity) { return entity.moving({3, 4}); });
    time("accelerating", [](const Entity& entity) { return entity.accelerating({3, 4}); });
    time("spinning", [](const Entity& entity) { return entity.spinning(2); });
    time("turned", [](const Entity& entity) { return entity.turned(2); });
    time("rounded", [](const Entity& entity) { return entity.rounded(2); });
    time("inset", [](const Entity& entity) { return entity.inset(0.05).value_or(entity); });
    time("advanced", [](const Entity& entity) { return entity.advanced(0.5); });
    time_each(bench, "bounds" + kind, shapes,
              [](const Entity& entity) { return entity.bounds().high.sum(); });
    time_each(bench, "vertices" + kind, shapes,
              [](const Entity& entity) { return entity.vertices().back().sum(); });
}

void time_bounces(const Bench& bench) {
    using collide::Collision;
    std::vector<Collision> hits;
    for (const Pair& pair :
         pair_set({Shape::circle, Shape::rect, Motion::straight, 1, 1024}, bench.seed())) {
        hits.push_back(collide::dynamic_collision(pair.mover, pair.target).value_or(Collision{}));
    }
    time_each(bench, "bounce_vector", hits,
              [](const Collision& hit) { return hit.bounce_vector(0.8).sum(); });
    time_each(bench, "bounce", hits,
              [](const Collision& hit) { return hit.bounce({2, 0.8, 0.3}, {}).a.sum(); });
    time_each(bench, "inverted", hits,
              [](const Collision& hit) { return hit.inverted().normal.sum(); });
}

// Timed for one target.
void time_one_against_many(const Bench& bench, std::size_t count) {
    const Scene scene = tiles(count, bench.seed());
    std::vector<Entity> movers = circles_near(scene, world_of(scene.shapes), 0, 4, bench.seed());
    movers.resize(64);
    Columns columns;
    for (const Entity& tile : scene.shapes) {
        columns.add(tile);
    }
    const auto time = [&](const std::string& form, const auto& targets) {
        const std::string name = ", each of " + with_commas(count) + form;
        bench.time({"sweep_first" + name}, count * movers.size(),
                   {{over(movers, [&](const Entity& mover) {
                       return checksum(collide::sweep_first(mover, targets));
                   })}});
        bench.time({"sweep_all" + name}, count * movers.size(),
                   {{over(movers, [&](const Entity& mover) {
                       return size_of(collide::sweep_all(mover, targets));
                   })}});
    };
    time(" rows", columns.still_rects());
    time(" entities", std::span<const Entity>(scene.shapes));
}

void time_queries(const Bench& bench, const std::string& size, const collide::World& world,
                  const std::vector<Entity>& circles) {
    const auto time = [&](const char* name, auto ask) {
        time_each(bench, name + size, circles, ask);
    };
    time("cast_all", [&](const Entity& circle) { return size_of(world.cast_all(circle)); });
    time("cast a ray", [&](const Entity& circle) {
        return checksum(world.cast(collide::point(circle.position()).moving(circle.velocity())));
    });
    time("cast a lob", [&](const Entity& circle) {
        return checksum(world.cast(circle.accelerating({0, -9.8})));
    });
    const Entity hexagon = collide::polygon({0, 0}, ring(6, 0.4));
    time("cast a hexagon", [&](const Entity& circle) {
        return checksum(world.cast(hexagon.at(circle.position()).moving(circle.velocity())));
    });
    time("overlapping",
         [&](const Entity& circle) { return size_of(world.overlapping(circle.rounded(2))); });
    time("nearest", [&](const Entity& circle) {
        return world.nearest(circle).value_or(collide::Nearest{}).distance;
    });
}

void time_responses(const Bench& bench, const std::string& size, collide::World world,
                    const std::vector<Entity>& circles) {
    const collide::Body body = world.add(circles.front(), {.type = collide::BodyType::kinematic});
    const auto time = [&](const char* name, const auto& response) {
        time_each(bench, std::string("set and check, ") + name + size, circles,
                  [&](const Entity& circle) {
                      world.set(body, circle);
                      return world.check(body, circle.velocity(), response).position.sum();
                  });
    };
    time("slide", collide::Response::slide);
    time("bounce", collide::Response::bounce);
    time("touch", collide::Response::touch);
    time("cross", collide::Response::cross);
    time("chosen",
         collide::ResponseChooser([](collide::Body) { return collide::Response::slide; }));
}

// Timed for one body.
void time_bodies(const Bench& bench, const std::string& size, collide::World world) {
    const std::vector<collide::Body> bodies = world.bodies();
    const auto time_all = [&](const char* name, const std::function<double()>& pass) {
        bench.time({name + size}, bodies.size(), {{pass}});
    };
    time_all("bodies", [&] { return size_of(world.bodies()); });
    time_all("copy", [&] { return size_of(collide::World(world)); });
    time_all("strokes", [&] { return size_of(collide::strokes(world)); });
    time_all("to_svg", [&] { return size_of(collide::to_svg(world)); });
    const auto time = [&](const char* name, auto use) {
        time_each(bench, name + size, bodies, use);
    };
    time("contains", [&](collide::Body body) { return world.contains(body) ? 1 : 0; });
    time("entity", [&](collide::Body body) { return world.entity(body).position().sum(); });
    time("options and set_options", [&](collide::Body body) {
        world.set_options(body, world.options(body));
        return body.slot;
    });
    time("entity and set", [&](collide::Body body) {
        world.set(body, world.entity(body).moving({1, 0}).advanced(0.01).moving({0, 0}));
        return body.slot;
    });
}

}  // namespace

void run(const Bench& bench) {
    time_constructors(bench);
    time_copies(bench, ", rect", Shape::rect);
    time_copies(bench, ", star", Shape::star);
    time_bounces(bench);
    for (const std::size_t count : {10, 1'000, 100'000}) {
        time_one_against_many(bench, count);
    }
    for (const std::size_t count : {100, 100'000}) {
        const std::string size = ", " + with_commas(count) + " tiles";
        const Scene scene = tiles(count, bench.seed());
        const collide::World world = world_of(scene.shapes);
        const std::vector<Entity> circles = circles_near(scene, world, 0, 4, bench.seed());
        time_queries(bench, size, world, circles);
        time_responses(bench, size, world, circles);
        time_bodies(bench, size, world);
    }
}

}  // namespace bench
