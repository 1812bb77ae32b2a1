#include "step_rows.hpp"

namespace bench {

collide::World walled_world(const Scene& scene, const collide::BodyOptions& options) {
    collide::World world;
    for (const Entity& wall : walls_round(scene.side)) {
        world.add(wall);
    }
    for (const Entity& shape : scene.shapes) {
        world.add(shape, options);
    }
    return world;
}

void time_frames(const Bench& bench, const Row& row, collide::World& world, std::size_t movers,
                 int frames) {
    constexpr int passes = 20;
    const int frames_a_pass = frames / passes;
    const auto play = [&] {
        std::size_t events = 0;
        for (int i = 0; i < frames_a_pass; ++i) {
            events += world.step(frame).size();
        }
        return static_cast<double>(events);
    };
    bench.time_run(row, movers * static_cast<std::size_t>(frames_a_pass), passes, {play});
}

}  // namespace bench
