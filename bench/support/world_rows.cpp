#include "world_rows.hpp"

#include <algorithm>

#include "box2d.hpp"
#include "chipmunk.hpp"

namespace bench {
namespace {

constexpr double lane_half_width = 3;

struct Peer {
    const char* name;
    Caster (*index)(const std::vector<Entity>&, Reach);
};

// The peers' adapters take only rects, and their trees take too long to build beyond this size.
std::vector<Peer> peers_for(const Scene& scene) {
    const auto is_rect = [](const Entity& shape) { return shape.kind() == collide::Kind::rect; };
    if (scene.shapes.size() > 100'000 || !std::ranges::all_of(scene.shapes, is_rect)) {
        return {};
    }
    return {{box2d::name, box2d::index}, {chipmunk::name, chipmunk::index}};
}

std::vector<Entity> clear_diagonal(Scene& scene, std::uint64_t seed) {
    const Entity lane = collide::capsule({0, 0}, {scene.side, scene.side}, lane_half_width);
    std::erase_if(scene.shapes,
                  [&](const Entity& shape) { return collide::touching(shape, lane); });
    Random random(seed);
    std::vector<Entity> circles;
    while (circles.size() < 256) {
        const Entity circle = collide::circle(random.in_square(-1, 1), cast_radius);
        circles.push_back(circle.moving({scene.side, scene.side}));
    }
    return circles;
}

Entity first_query(const Scene& scene) {
    return collide::circle({-200, scene.side / 2}, cast_radius).moving({200 + scene.side, 0.5});
}

struct Walk {
    Entity start;
    std::vector<Vec2> steps;
};

}  // namespace

collide::World world_of(const std::vector<Entity>& shapes) {
    collide::World world;
    for (const Entity& shape : shapes) {
        world.add(shape);
    }
    return world;
}

std::vector<Entity> circles_near(const Scene& scene, const collide::World& world, double least,
                                 double most, std::uint64_t seed) {
    Random random(seed);
    std::vector<Entity> circles;
    while (circles.size() < set_size) {
        const auto [low, high] = scene.shapes[random.below(scene.shapes.size())].bounds();
        const Vec2 centre = random.in_box(low - Vec2(3, 3), high + Vec2(3, 3));
        if (world.overlapping(collide::circle(centre, cast_radius + 0.02)).empty()) {
            circles.push_back(
                collide::circle(centre, cast_radius).moving(random.of_length(least, most)));
        }
    }
    return circles;
}

void time_casts(const Bench& bench, const Row& row, const SceneMaker& make, Cast cast) {
    if (!bench.wants(row)) {
        return;
    }
    Scene scene = make();
    std::vector<Entity> circles;
    if (cast == Cast::diagonal) {
        circles = clear_diagonal(scene, bench.seed());
    }
    const collide::World world = world_of(scene.shapes);
    if (cast == Cast::near) {
        circles = circles_near(scene, world, 0, 4, bench.seed());
    } else if (cast == Cast::far) {
        circles = circles_near(scene, world, scene.side / 2, scene.side / 2, bench.seed());
    }

    std::vector<Contender> contenders{
        {over(circles, [&](const Entity& circle) { return checksum(world.cast(circle)); })}};
    for (const Peer& peer : peers_for(scene)) {
        const Caster caster =
            peer.index(scene.shapes, cast == Cast::near ? Reach::near : Reach::far);
        contenders.push_back({[caster, &circles] { return caster(circles); }, peer.name});
    }
    bench.time(row, circles.size(), contenders);
}

void time_walk(const Bench& bench, const Row& row, const SceneMaker& make, const Entity& walker) {
    if (!bench.wants(row)) {
        return;
    }
    constexpr std::size_t steps_a_walk = 256;
    const Scene scene = make();
    collide::World world = world_of(scene.shapes);
    Random random(bench.seed());
    std::vector<Walk> walks;
    for (const Entity& circle : circles_near(scene, world, 0, 0, bench.seed())) {
        Walk walk{walker.at(circle.position()), {}};
        if (walks.size() < set_size / steps_a_walk && world.overlapping(walk.start).empty()) {
            for (double angle = random.angle(); walk.steps.size() < steps_a_walk;) {
                angle += random.between(-0.3, 0.3);
                walk.steps.emplace_back(random.between(0.1, 0.3) * heading(angle));
            }
            walks.push_back(walk);
        }
    }

    const collide::Body body = world.add(walker, {.type = collide::BodyType::kinematic});
    const auto take_step = [&](const Vec2& step) {
        const collide::Moved moved = world.move(body, step);
        return moved.position.sum() / 1024 + static_cast<double>(moved.hits.size());
    };
    const auto take_walk = [&](const Walk& walk) {
        world.set(body, walk.start);
        return over(walk.steps, take_step)();
    };
    bench.time(row, walks.size() * steps_a_walk, {{over(walks, take_walk)}});
}

void time_churn(const Bench& bench, const Row& row, const SceneMaker& make) {
    if (!bench.wants(row)) {
        return;
    }
    constexpr std::size_t frames = 160;
    constexpr std::size_t changes = 100;
    const Scene scene = make();
    collide::World world = world_of(scene.shapes);
    std::vector<collide::Body> bodies = world.bodies();
    const std::vector<Entity> circles = circles_near(scene, world, 0, 4, bench.seed());
    Random random(bench.seed());
    const auto play = [&] {
        double sum = 0;
        for (std::size_t first = 0; first < frames * changes; first += changes) {
            for (std::size_t i = 0; i < changes; ++i) {
                // The newcomer is some shape of the scene, which so keeps its kind.
                collide::Body& body = bodies[random.below(bodies.size())];
                world.remove(body);
                body = world.add(scene.shapes[random.below(bodies.size())]);
            }
            for (std::size_t i = first; i < first + changes; ++i) {
                sum += checksum(world.cast(circles[i]));
            }
        }
        return sum;
    };
    bench.time_run(row, frames * changes, 20, {play});  // a mean, so that rare rebuilds count
}

void time_building(const Bench& bench, const Row& row, const SceneMaker& make) {
    if (!bench.wants(row)) {
        return;
    }
    const Scene scene = make();
    std::optional<collide::World> world;
    Caster caster;
    const auto discard = [&] {
        world.reset();
        caster = nullptr;
    };
    const auto build = [&] {
        return checksum(world.emplace(world_of(scene.shapes)).cast(first_query(scene)));
    };
    std::vector<Contender> contenders{{build, "", discard}};
    for (const Peer& peer : peers_for(scene)) {
        const auto build_theirs = [&, peer] {
            caster = peer.index(scene.shapes, Reach::far);
            return caster({first_query(scene)});
        };
        contenders.push_back({build_theirs, peer.name, discard});
    }
    bench.time(row, scene.shapes.size(), contenders);
}

void measure_bytes(const Bench& bench, const Row& row, const SceneMaker& make) {
    if (!bench.wants(row)) {
        return;
    }
    const Scene scene = make();
    const auto report = [&](const std::string& peer, double before) {
        const double bytes = heap_bytes() - before;
        Bench::report(row, peer, bytes / static_cast<double>(scene.shapes.size()), "bytes");
    };
    double before = heap_bytes();
    const collide::World world = world_of(scene.shapes);
    std::ignore = world.cast(first_query(scene));
    report("", before);
    for (const Peer& peer : peers_for(scene)) {
        before = heap_bytes();
        const Caster caster = peer.index(scene.shapes, Reach::near);
        report(std::string(peer.name) + ", tree and shapes alone", before);
    }
}

}  // namespace bench
