// Compiled with -mavx2, and called only on a CPU that has it.
#ifdef __x86_64__

#include "batch/lanes_loop.hpp"

namespace collide::detail {

bool sweep_lanes_avx2(const LaneJob& job, std::size_t rows) {
    return sweep_lanes<xsimd::avx2>(job, rows);
}

}  // namespace collide::detail

#endif
