// Many sweeps in one call.
#include <vector>

#include "pair/expect.hpp"

using namespace collide;

TEST_CASE("a batch gives each row's hit, and one mover all its hits in order") {
    const std::vector<double> x{9, 5, 7, 5, -3, 0.5};
    const Batch walls{.x = x, .y = -1, .w = 1, .h = 2};
    const BatchHits hits = sweep_pairs({.radius = 1, .xv = 8}, walls);
    CHECK(std::vector(hits.time().begin(), hits.time().end()) ==
          std::vector<double>{1, 0.5, 0.75, 0.5, forever, 0});
    CHECK(hits.depth()[5] == 0.5);

    const auto ball = GENERATE(circle({0, 0}, 1), capsule({0, 0}, {0, 1}, 1)).moving({8, 0});
    std::vector<std::size_t> order;
    for (const IndexedCollision& hit : sweep_all(ball, walls)) {
        order.push_back(hit.index);
    }
    CHECK(order == std::vector<std::size_t>{5, 1, 3, 2, 0});
    const std::vector<Entity> entities{between(9, 10, -1, 1), segment({5, -1}, {5, 1})};
    CHECK(sweep_first(ball, entities).value().index == 1);
}

TEST_CASE("a bad batch is refused by row and column") {
    const std::vector<double> x{0, 1, not_a_number, 3};
    const std::vector<double> y{0, 1};
    CHECK_THROWS_WITH(sweep_pairs({.x = x}, {}), ContainsSubstring("row 2: x"));
    CHECK_THROWS_WITH(sweep_pairs({.x = x}, {.y = y}), ContainsSubstring("column y has 2 rows"));
}
