// Row against row.
#include <sys/mman.h>

#include <collide/pair.hpp>

#include "batch/rows.hpp"
#include "shapes/geometry.hpp"

namespace collide {

using namespace detail;

// The padding keeps the columns from sharing cache sets when the size is a power of two.
BatchHits::BatchHits(std::size_t size)
    : size_(size),
      stride_(size + 40),
      values_(std::make_unique_for_overwrite<double[]>(6 * stride_)) {  // NOLINT(*-c-arrays)
#ifdef MADV_HUGEPAGE
    // Faulting in fresh memory by small pages takes three times as long as the sweep.
    constexpr std::size_t huge_page = 2 << 20;
    void* start = values_.get();
    std::size_t bytes = 6 * stride_ * sizeof(double);
    if (std::align(huge_page, huge_page, start, bytes) != nullptr) {
        madvise(start, bytes - bytes % huge_page, MADV_HUGEPAGE);
    }
#endif
}

BatchHits sweep_pairs(const Batch& a, const Batch& b, double interval) {
    check_interval(interval);
    BatchHits hits(row_count(a, b));
    const LaneView one(a, hits.size());
    const LaneView other(b, hits.size());
    double* const results = hits.values_.get();
    const std::size_t stride = hits.stride_;
    std::fill_n(results + 5 * stride, hits.size(), 0.0);
    for (std::size_t first = 0; first < hits.size(); first += chunk) {
        const std::size_t last = std::min(first + chunk, hits.size());
        if (!sweep_rows(one, other, interval, first, last, results + first, stride)) {
            continue;
        }
        for (std::size_t row = first; row < last; ++row) {
            if (results[row] >= 0) {
                continue;
            }
            const Collision hit =
                dynamic_collision(row_entity(a, row), row_entity(b, row), interval)
                    .value_or(Collision{.time = infinity});
            const std::array values{hit.time,      hit.normal.x(), hit.normal.y(),
                                    hit.point.x(), hit.point.y(),  hit.depth};
            for (std::size_t i = 0; i < values.size(); ++i) {
                results[row + i * stride] = values[i];
            }
        }
    }
    return hits;
}

}  // namespace collide
