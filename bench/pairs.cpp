// Sweeps of one pair of shapes, singly and in a batch.
#include <collide/pair.hpp>

#include "support/box2d.hpp"
#include "support/chipmunk.hpp"
#include "support/columns.hpp"

namespace bench {
namespace {

void time_sweeps(const Bench& bench, const Row& row, const Recipe& recipe) {
    if (!bench.wants(row)) {
        return;
    }
    const std::vector<Pair> pairs = pair_set(recipe, bench.seed());
    std::vector<Contender> contenders{{over(pairs, [](const Pair& pair) {
        return checksum(collide::dynamic_collision(pair.mover, pair.target));
    })}};
    if (recipe.motion == Motion::spin) {
        contenders.push_back(box2d::times_of_impact(pairs));
    } else if (recipe.motion == Motion::straight) {
        contenders.push_back(box2d::shape_casts(pairs));
        if (recipe.mover == Shape::point || recipe.mover == Shape::circle) {
            contenders.push_back(chipmunk::segment_queries(pairs));
        }
    }
    bench.time(row, pairs.size(), contenders);
}

// The same sum as for single sweeps. It has no branch, so that reading the results costs little.
double checksum(const collide::BatchHits& hits) {
    const auto column = [](std::span<const double> values) {
        return Eigen::Map<const Eigen::ArrayXd>(values.data(), std::ssize(values));
    };
    // 1 where the time is infinite, and 0 where it is from 0 to 1.
    const auto is_miss = column(hits.time()).min(2).max(1) - 1;
    return (column(hits.time()).min(1) - is_miss + column(hits.normal_x()) +
            column(hits.normal_y()) + (column(hits.point_x()) + column(hits.point_y())) * 0x1p-10)
        .sum();
}

void time_batch(const Bench& bench, const Row& row) {
    if (!bench.wants(row)) {
        return;
    }
    Columns circles;
    Columns rects;
    for (const Pair& pair : pair_set({Shape::circle, Shape::rect}, bench.seed())) {
        circles.add(pair.mover);
        rects.add(pair.target);
    }
    const auto sweep = [&] {
        return checksum(collide::sweep_pairs(circles.moving_circles(), rects.still_rects()));
    };
    bench.time(row, set_size, {{sweep}});
}

}  // namespace

void run(const Bench& bench) {
    using enum Shape;
    time_sweeps(bench, {"circle-rect", 0.30}, {circle, rect});
    time_sweeps(bench, {"circle-rect, 2% hits", 0.10}, {circle, rect, Motion::straight, 0.02});
    time_sweeps(bench, {"circle-circle", 0.19}, {circle, circle});
    time_sweeps(bench, {"rect-rect", 0.20}, {rect, rect});
    time_sweeps(bench, {"point-rect"}, {point, rect});
    time_sweeps(bench, {"point-circle"}, {point, circle});
    time_batch(bench, {"circle-rect, in a batch", 0.06});
    time_sweeps(bench, {"capsule, 8-gon", 0.85}, {capsule, octagon});
    time_sweeps(bench, {"hexagons", 1.10}, {hexagon, hexagon});
    time_sweeps(bench, {"circle, turning box", 2.3}, {circle, box, Motion::spin});
    time_sweeps(bench, {"circle-rect under gravity", 1.0}, {circle, rect, Motion::gravity});
}

}  // namespace bench
