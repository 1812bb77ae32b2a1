// How the cost of a step depends on what moves. Every figure is for one mover and one frame.
#include "support/pair_sets.hpp"
#include "support/step_rows.hpp"
#include "support/world_rows.hpp"

namespace bench {
namespace {

void time_balls(const Bench& bench, const Row& row, std::size_t count, double radii_a_step) {
    if (bench.wants(row)) {
        collide::World world = walled_world(balls(count, radii_a_step, bench.seed()));
        time_frames(bench, row, world, count, count < 100'000 ? 200 : 40);
    }
}

void time_few_movers(const Bench& bench, const Row& row, std::size_t tile_count) {
    if (!bench.wants(row)) {
        return;
    }
    constexpr std::size_t movers = 10;
    const Scene scene = tiles(tile_count, bench.seed());
    collide::World world = walled_world(scene, {});
    for (const Entity& ball : circles_near(scene, world, 6, 18, bench.seed())) {
        const bool is_inside =
            ball.position().minCoeff() > 0 && ball.position().maxCoeff() < scene.side;
        if (is_inside && world.size() < tile_count + walls_round(scene.side).size() + movers) {
            world.add(ball, dynamic);
        }
    }
    time_frames(bench, row, world, movers, 20'000);
}

// A row for each two seconds. Those before a wanted row are played even if they are not timed.
void time_pile(const Bench& bench) {
    const auto stretch = [](int second) {
        return Row{"pile of 500, seconds " + std::to_string(second) + " to " +
                   std::to_string(second + 2)};
    };
    constexpr std::size_t count = 500;
    collide::World world =
        walled_world(balls(count, 0.1, bench.seed()),
                     {.type = collide::BodyType::dynamic, .elasticity = 0.6, .friction = 0.2});
    world.set_gravity({0, -9.8});
    int played = 0;
    for (int second = 0; second < 10; second += 2) {
        if (bench.wants(stretch(second))) {
            for (; played < 60 * second; ++played) {
                world.step(frame);
            }
            time_frames(bench, stretch(second), world, count, 120);
            played += 120;
        }
    }
}

void time_mostly_still(const Bench& bench, const Row& row) {
    if (!bench.wants(row)) {
        return;
    }
    constexpr std::size_t count = 10'000;
    Scene scene = balls(count, 0.5, bench.seed());
    for (Entity& ball : std::span(scene.shapes).subspan(count / 100)) {
        ball = ball.moving({0, 0});
    }
    collide::World world = walled_world(scene);
    time_frames(bench, row, world, count, 60);
}

void time_other_shapes(const Bench& bench, const Row& row, Shape shape) {
    if (!bench.wants(row)) {
        return;
    }
    constexpr std::size_t count = 2'000;
    Random random(bench.seed());
    Scene scene = balls(count, 0.5, bench.seed());
    for (Entity& ball : scene.shapes) {
        ball = random_shape(random, shape, ball.position(), 0.03, 0.05).moving(ball.velocity());
    }
    collide::World world = walled_world(scene);
    time_frames(bench, row, world, count, 200);
}

void time_falling(const Bench& bench, const Row& row) {
    if (bench.wants(row)) {
        constexpr std::size_t count = 2'000;
        collide::World world = walled_world(balls(count, 0.5, bench.seed()));
        world.set_gravity({0, -9.8});
        time_frames(bench, row, world, count, 200);
    }
}

}  // namespace

void run(const Bench& bench) {
    for (const std::size_t count : {100, 1'000, 10'000, 100'000}) {
        time_balls(bench, {with_commas(count) + " slow balls"}, count, 0.5);
        time_balls(bench, {with_commas(count) + " fast balls"}, count, 5);
    }
    time_few_movers(bench, {"10 balls among 1,000 tiles"}, 1'000);
    time_few_movers(bench, {"10 balls among 100,000 tiles"}, 100'000);
    time_mostly_still(bench, {"10,000 balls, 99% still at first"});
    time_other_shapes(bench, {"2,000 rects"}, Shape::rect);
    time_other_shapes(bench, {"2,000 capsules"}, Shape::capsule);
    time_other_shapes(bench, {"2,000 turned boxes"}, Shape::box);
    time_falling(bench, {"2,000 elastic balls under gravity"});
    time_pile(bench);
}

}  // namespace bench
