// How a world's costs grow from 100 to 1,000,000 tiles.
#include "support/world_rows.hpp"

namespace bench {

void run(const Bench& bench) {
    for (const std::size_t count : {100, 1'000, 10'000, 100'000, 1'000'000}) {
        const std::string size = ": " + with_commas(count) + " tiles";
        const auto make = [&] { return tiles(count, bench.seed()); };
        time_casts(bench, {"short cast" + size}, make, Cast::near);
        time_casts(bench, {"long cast" + size}, make, Cast::far);
        time_casts(bench, {"empty diagonal" + size}, make, Cast::diagonal);
        time_walk(bench, {"slide" + size}, make, collide::circle({0, 0}, 0.4));
        time_churn(bench, {"remove, add and cast" + size}, make);
        time_building(bench, {"build" + size}, make);
        measure_bytes(bench, {"memory" + size}, make);
    }
}

}  // namespace bench
