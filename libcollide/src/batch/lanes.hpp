// The box kernel run over arrays, once for each instruction set.
#pragma once

#include <cstddef>

#include "pair/box_kernel.hpp"

namespace collide::detail {

inline constexpr std::size_t widest_lanes = 4;

/// Row i of a column is at `data[i & mask]`: a mask of zero repeats `widest_lanes` equal values.
struct LaneColumn {
    const double* data;
    std::size_t mask;
};

struct LaneBoxes {
    LaneColumn x, y, w, h, radius, xv, yv;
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

/// Sweeps rows `first` to `last - 1`, a multiple of `widest_lanes`, writing from index 0.
/// Returns whether any time is negative.
bool sweep_lanes_baseline(const LaneJob& job, std::size_t first, std::size_t last);
bool sweep_lanes_avx2(const LaneJob& job, std::size_t first, std::size_t last);

}  // namespace collide::detail
