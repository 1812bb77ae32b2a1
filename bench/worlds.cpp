// Casts, moves, building and memory in worlds of static bodies.
#include "support/world_rows.hpp"

namespace bench {

void run(const Bench& bench) {
    const auto few_tiles = [&] { return tiles(10'000, bench.seed()); };
    const auto many_tiles = [&] { return tiles(100'000, bench.seed()); };
    const auto few_rects = [&] { return scatter(10'000, bench.seed()); };
    const auto many_rects = [&] { return scatter(100'000, bench.seed()); };

    time_casts(bench, {"short cast, 10,000 tiles", 2.2}, few_tiles, Cast::near);
    time_casts(bench, {"short cast, 100,000 tiles", 4.5}, many_tiles, Cast::near);
    time_casts(bench, {"short cast, 10,000 scatter", 1.8}, few_rects, Cast::near);
    time_casts(bench, {"short cast, 100,000 scatter", 4.5}, many_rects, Cast::near);
    time_casts(bench, {"long cast, 10,000 tiles", 4.5}, few_tiles, Cast::far);
    time_casts(bench, {"long cast, 100,000 tiles", 8}, many_tiles, Cast::far);
    time_casts(bench, {"empty diagonal, 100,000 tiles"}, many_tiles, Cast::diagonal);
    time_walk(bench, {"slide a circle, 10,000 tiles", 5}, few_tiles, collide::circle({0, 0}, 0.4));
    time_walk(bench, {"slide a rect, 10,000 tiles", 5}, few_tiles,
              collide::rect({0, 0}, {0.8, 0.8}));
    time_churn(bench, {"remove, add and cast, 10,000 tiles"}, few_tiles);
    time_building(bench, {"build, 100,000 tiles", 3}, many_tiles);
    measure_bytes(bench, {"memory, 100,000 tiles", 200}, many_tiles);
}

}  // namespace bench
