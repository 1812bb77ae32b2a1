#include <algorithm>
#include <array>
#include <collide/batch.hpp>
#include <collide/pair.hpp>
#include <stdexcept>
#include <string>

#include "batch/lanes.hpp"
#include "pair/box_sweep.hpp"
#include "pair/landing.hpp"
#include "pair/pair_motion.hpp"
#include "shapes/checks.hpp"

namespace collide {

using namespace detail;

namespace {

// Rows a pass: few enough that their results are still in the cache when they are looked over.
constexpr std::size_t chunk = 128;

constexpr std::array<Column Batch::*, 7> columns{&Batch::x,      &Batch::y,  &Batch::w, &Batch::h,
                                                 &Batch::radius, &Batch::xv, &Batch::yv};
constexpr std::array<const char*, 7> column_names{"x", "y", "w", "h", "radius", "xv", "yv"};

bool sweep_lanes(const LaneJob& job, std::size_t rows) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        return sweep_lanes_avx2(job, rows);
    }
#endif
    return sweep_lanes_baseline(job, rows);
}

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

template <class Work>
auto naming_row(std::size_t row, const Work& work) {
    try {
        return work();
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument("row " + std::to_string(row) + ": " + error.what());
    }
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

// A batch as the lanes read it, with each lone number repeated for as long as a pass.
class LaneView {
public:
    // NOLINTNEXTLINE(*-member-init): filled as far as it is read
    LaneView(const Batch& batch, std::size_t rows) : batch_(batch) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            if (const Column& column = batch.*columns[i]; !column.values()) {
                std::fill_n(repeated_[i].begin(), std::min(rows, chunk), column[0]);
            }
        }
    }

    [[nodiscard]] LaneBoxes from(std::size_t row) const {
        const auto at = [&](std::size_t i) {
            const auto& values = (batch_.*columns[i]).values();
            return values ? values->data() + row : repeated_[i].data();
        };
        return {at(0), at(1), at(2), at(3), at(4), at(5), at(6)};
    }

    [[nodiscard]] bool sized() const { return !is_zero(batch_.w) || !is_zero(batch_.h); }
    [[nodiscard]] bool round() const { return !is_zero(batch_.radius); }

private:
    static bool is_zero(const Column& column) { return !column.values() && column[0] == 0; }

    Batch batch_;
    std::array<std::array<double, chunk>, columns.size()> repeated_;
};

// Sweeps rows `first` to `last - 1` into five columns that lie `stride` apart. Returns whether any
// is left, with a negative time, for the single call.
bool sweep_rows(const LaneView& a, const LaneView& b, double interval, std::size_t first,
                std::size_t last, double* results, std::size_t stride) {
    const LaneJob job{a.from(first),
                      b.from(first),
                      {a.sized(), b.sized(), a.round() || b.round()},
                      std::min(interval, longest_interval),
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

// Calls `report(collision, index)` for each hit, in the order of the targets.
template <class Report>
void for_each_hit(const Entity& mover, const Batch& targets, double interval,
                  const Report& report) {
    check_interval(interval);
    const Fields& shape = mover.fields();
    const auto single = [&](std::size_t row) {
        if (const auto hit = dynamic_collision(mover, row_entity(targets, row), interval)) {
            report(*hit, row);
        }
    };
    const std::size_t rows = row_count(targets, {});
    if (!is_straight_box(shape)) {
        for (std::size_t row = 0; row < rows; ++row) {
            single(row);
        }
        return;
    }
    const LaneView one({shape.position.x, shape.position.y, shape.extent.x, shape.extent.y,
                        shape.radius, shape.velocity.x, shape.velocity.y},
                       rows);
    const LaneView many(targets, rows);
    std::array<double, 5 * chunk> results;  // NOLINT(*-member-init): written before it is read
    for (std::size_t first = 0; first < rows; first += chunk) {
        const std::size_t last = std::min(first + chunk, rows);
        sweep_rows(one, many, interval, first, last, results.data(), chunk);
        for (std::size_t row = first; row < last; ++row) {
            const double* result = &results[row - first];
            if (*result == infinity) {
                continue;
            }
            if (*result < 0) {
                single(row);
                continue;
            }
            const Xy normal{result[chunk], result[2 * chunk]};
            report({.time = *result,
                    .normal = vec(normal),
                    .point = {result[3 * chunk], result[4 * chunk]},
                    .velocity_a = mover.velocity(),
                    .velocity_b = {targets.xv[row], targets.yv[row]},
                    .axis = axis_of(normal)},
                   row);
        }
    }
}

const Entity* address_of(const Entity& entity) { return &entity; }
const Entity* address_of(const Entity* entity) { return entity; }

// The box around all of a straight box's path, as twice its centre and its whole size.
struct SweptBox {
    using Number = SingleLane::Number;
    using Pair = SingleLane::Pair;
    Pair centre;
    Pair size;

    SweptBox(const Fields& box, double interval) {
        const Pair travel = Pair(box.velocity) * Number(interval);
        centre = (Pair(box.position) + Pair(box.position)) + (Pair(box.extent) + travel);
        size = abs(Pair(box.extent)) + abs(travel) + SingleLane::both(Number(2 * box.radius));
    }

    // A target that is near has coordinates within its own size of these, so the two sizes and
    // this centre bound the tolerance.
    [[nodiscard]] bool misses(const SweptBox& target) const {
        const Pair reach = size + target.size;
        const Number margin =
            SingleLane::greater(reach + abs(centre)) * Number(8 * tolerance_factor);
        return any((abs(centre - target.centre) - reach).parts > margin);
    }
};

// The first target from `index` on that is not plainly out of reach. With no call in it, this loop
// keeps all its constants in registers.
template <class Target>
[[gnu::noinline]] std::size_t next_near(const SweptBox path, std::span<Target> targets,
                                        std::size_t index, double interval) {
    for (; index < targets.size(); ++index) {
        const Fields& target = address_of(targets[index])->fields();
        if (!is_straight_box(target) || !path.misses({target, interval})) [[unlikely]] {
            break;
        }
    }
    return index;
}

// Most targets are out of reach, which is quicker to see than they could be copied to lanes.
template <class Target, class Report>
void for_each_hit(const Entity& mover, std::span<Target> targets, double interval,
                  const Report& report) {
    check_interval(interval);
    const bool straight_box = is_straight_box(mover.fields());
    const SweptBox path(mover.fields(), interval);
    const auto next = [&](std::size_t index) {
        return straight_box ? next_near(path, targets, index, interval) : index;
    };
    for (std::size_t index = next(0); index < targets.size(); index = next(index + 1)) {
        const Entity& target = *address_of(targets[index]);
        if (const auto hit =
                naming_row(index, [&] { return dynamic_collision(mover, target, interval); })) {
            report(*hit, index);
        }
    }
}

template <class Targets>
std::vector<IndexedCollision> all_hits(const Entity& mover, const Targets& targets,
                                       double interval) {
    std::vector<IndexedCollision> hits;
    for_each_hit(mover, targets, interval,
                 [&](const Collision& hit, std::size_t index) { hits.push_back({hit, index}); });
    std::sort(hits.begin(), hits.end(), [](const IndexedCollision& a, const IndexedCollision& b) {
        return a.time != b.time ? a.time < b.time : a.index < b.index;
    });
    return hits;
}

template <class Targets>
std::optional<IndexedCollision> first_hit(const Entity& mover, const Targets& targets,
                                          double interval) {
    std::optional<IndexedCollision> first;
    for_each_hit(mover, targets, interval, [&](const Collision& hit, std::size_t index) {
        if (!first || hit.time < first->time) {
            first = {hit, index};
        }
    });
    return first;
}

}  // namespace

// The padding keeps the columns from sharing cache sets when the size is a power of two.
BatchHits::BatchHits(std::size_t size)
    : size_(size),
      stride_(size + 40),
      values_(std::make_unique_for_overwrite<double[]>(6 * stride_)) {}  // NOLINT(*-c-arrays)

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

std::vector<IndexedCollision> sweep_all(const Entity& mover, const Batch& targets,
                                        double interval) {
    return all_hits(mover, targets, interval);
}

std::vector<IndexedCollision> sweep_all(const Entity& mover, std::span<const Entity> targets,
                                        double interval) {
    return all_hits(mover, targets, interval);
}

std::vector<IndexedCollision> sweep_all(const Entity& mover, std::span<const Entity* const> targets,
                                        double interval) {
    return all_hits(mover, targets, interval);
}

std::optional<IndexedCollision> sweep_first(const Entity& mover, const Batch& targets,
                                            double interval) {
    return first_hit(mover, targets, interval);
}

std::optional<IndexedCollision> sweep_first(const Entity& mover, std::span<const Entity> targets,
                                            double interval) {
    return first_hit(mover, targets, interval);
}

std::optional<IndexedCollision> sweep_first(const Entity& mover,
                                            std::span<const Entity* const> targets,
                                            double interval) {
    return first_hit(mover, targets, interval);
}

}  // namespace collide
