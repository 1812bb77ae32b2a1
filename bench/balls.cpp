// 10,000 elastic balls in a box: the cost of a ball's step, the energy kept, and the escapes.
#include <algorithm>

#include "support/box2d.hpp"
#include "support/chipmunk.hpp"
#include "support/step_rows.hpp"

namespace bench {
namespace {

constexpr std::size_t count = 10'000;
constexpr int frames = 600;

double energy(const std::vector<Entity>& balls) {
    return over(balls, [](const Entity& ball) { return ball.velocity().squaredNorm() / 2; })();
}

void report_outcome(const std::string& name, const std::string& peer, const Scene& start,
                    const std::vector<Entity>& end) {
    const auto escapes = std::ranges::count_if(end, [&](const Entity& ball) {
        return !(ball.position().minCoeff() > 0 && ball.position().maxCoeff() < start.side);
    });
    Bench::report({name + ", energy changed", 1e-9}, peer,
                  std::abs(energy(end) / energy(start.shapes) - 1), "of the whole");
    Bench::report({name + ", escaped", 0}, peer, static_cast<double>(escapes), "balls");
}

void run_ours(const Bench& bench, const Row& row, const Scene& scene) {
    collide::World world = walled_world(scene);
    time_frames(bench, row, world, count, frames);
    std::vector<Entity> end;
    for (const collide::Body& body : world.bodies()) {
        if (world.options(body).type == collide::BodyType::dynamic) {
            end.push_back(world.entity(body));
        }
    }
    report_outcome(row.name, "", scene, end);
}

void run_peer(const Bench& bench, const Row& row, const Scene& scene, const std::string& peer,
              const BallPit& pit, int length) {
    constexpr int frames_a_pass = 10;
    const auto play = [&] {
        for (int i = 0; i < frames_a_pass; ++i) {
            pit.step();
        }
        return 0.0;
    };
    bench.time_run(row, count * frames_a_pass, length / frames_a_pass, {play, peer});
    report_outcome(row.name, peer, scene, pit.balls());
}

void run_all(const Bench& bench, const Row& row, double radii_a_step, int box2d_frames) {
    const Scene scene = balls(count, radii_a_step, bench.seed());
    if (bench.wants(row)) {
        run_ours(bench, row, scene);
    }
    // These take seconds each, so a filter such as "balls$" can leave them out.
    const auto wants = [&](const std::string& peer) {
        return bench.wants({row.name + " [" + peer + "]"});
    };
    const std::string short_box2d = "Box2D, " + std::to_string(box2d_frames) + " steps";
    if (wants(short_box2d)) {
        run_peer(bench, row, scene, short_box2d, box2d::ball_pit(scene.shapes, scene.side),
                 box2d_frames);
    }
    if (wants(chipmunk::name)) {
        run_peer(bench, row, scene, chipmunk::name, chipmunk::ball_pit(scene.shapes, scene.side),
                 frames);
    }
}

}  // namespace

void run(const Bench& bench) {
    run_all(bench, {"slow balls", 1.45}, 0.5, 60);
    run_all(bench, {"fast balls", 8}, 5, 10);  // Box2D takes half a second over a fast step
}

}  // namespace bench
