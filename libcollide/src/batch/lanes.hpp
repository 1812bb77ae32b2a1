// The box kernel run over arrays, once for each instruction set.
#pragma once

#include <cstddef>

#include "pair/box_kernel.hpp"

namespace collide::detail {

inline constexpr std::size_t widest_lanes = 4;

struct LaneBoxes {
    const double *x, *y, *w, *h, *radius, *xv, *yv;
};

struct LaneJob {
    LaneBoxes a;
    LaneBoxes b;
    BoxParts parts;
    double interval;
    double tolerance_share;
    double max_magnitude;
    double* time;  ///< Infinite for a miss; negative where the single call must answer.
    double* normal_x;
    double* normal_y;
    double* point_x;
    double* point_y;
};

/// `rows` must be a multiple of `widest_lanes`. Returns whether any time is negative.
bool sweep_lanes_baseline(const LaneJob& job, std::size_t rows);
bool sweep_lanes_avx2(const LaneJob& job, std::size_t rows);

}  // namespace collide::detail
