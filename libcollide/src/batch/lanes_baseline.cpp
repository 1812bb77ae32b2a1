#include "batch/lanes_loop.hpp"

namespace collide::detail {

bool sweep_lanes_baseline(const LaneJob& job, std::size_t rows) {
    return sweep_lanes<xsimd::default_arch>(job, rows);
}

}  // namespace collide::detail
