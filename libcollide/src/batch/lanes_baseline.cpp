#include "batch/lanes_loop.hpp"

namespace collide::detail {

bool sweep_lanes_baseline(const LaneJob& job, std::size_t first, std::size_t last) {
    return sweep_lanes<xsimd::default_arch>(job, first, last);
}

}  // namespace collide::detail
