// One mover against many targets.
#include <algorithm>
#include <collide/pair.hpp>

#include "batch/rows.hpp"
#include "pair/box_sweep.hpp"
#include "pair/result.hpp"

namespace collide {

using namespace detail;

namespace {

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
