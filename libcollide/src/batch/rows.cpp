#include "batch/rows.hpp"

#include "shapes/geometry.hpp"

namespace collide::detail {
namespace {

constexpr std::array column_names{"x", "y", "w", "h", "radius", "xv", "yv"};

bool sweep_lanes(const LaneJob& job, std::size_t rows) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        return sweep_lanes_avx2(job, rows);
    }
#endif
    return sweep_lanes_baseline(job, rows);
}

}  // namespace

std::size_t row_count(const Batch& a, const Batch& b) {
    std::optional<std::size_t> rows;
    for (const Batch* batch : {&a, &b}) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const auto& values = (batch->*columns[i]).values();
            if (values && rows && values->size() != *rows) {
                throw std::invalid_argument(std::string("column ") + column_names[i] + " has " +
                                            std::to_string(values->size()) +
                                            " rows, but another has " + std::to_string(*rows));
            }
            rows = values ? values->size() : rows;
        }
    }
    return rows.value_or(1);
}

Entity row_entity(const Batch& batch, std::size_t row) {
    return naming_row(row, [&] {
        Fields fields;
        fields.kind = Kind::rect;
        fields.position = {checked("x", batch.x[row]), checked("y", batch.y[row])};
        fields.extent = {checked("w", batch.w[row]), checked("h", batch.h[row])};
        fields.radius = checked_non_negative("radius", batch.radius[row]);
        fields.velocity = {checked("xv", batch.xv[row]), checked("yv", batch.yv[row])};
        return Entity(std::move(fields));
    });
}

bool sweep_rows(const LaneView& a, const LaneView& b, double interval, std::size_t first,
                std::size_t last, double* results, std::size_t stride) {
    const LaneJob job{a.from(first),
                      b.from(first),
                      {a.sized(), b.sized(), a.round() || b.round()},
                      interval,
                      tolerance_factor,
                      max_magnitude,
                      results,
                      results + stride,
                      results + 2 * stride,
                      results + 3 * stride,
                      results + 4 * stride};
    const std::size_t whole = (last - first) / widest_lanes * widest_lanes;
    std::fill(results + whole, results + (last - first), -1.0);
    return sweep_lanes(job, whole) || first + whole < last;
}

}  // namespace collide::detail
