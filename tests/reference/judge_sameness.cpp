// The same question, put another way, has the same answer.
#include "rows.hpp"
#include "trial.hpp"

namespace reference {
namespace {

// Shapes about one centre may have no way out that is the opposite of itself.
bool concentric(const Pair& pair) {
    const auto middle = [](const Ring& ring) {
        return Point{lowest(ring, {1, 0}) - lowest(ring, {-1, 0}),
                     lowest(ring, {0, 1}) - lowest(ring, {0, -1})};
    };
    return largest(middle(pair.a.ring_at(0)) - middle(pair.b.ring_at(0))) <= pair.over_tolerance(0);
}

void judge_swap(const Trial& trial) {
    const auto& hit = trial.hit;
    const auto swapped = dynamic_collision(trial.b, trial.a, trial.sweep.interval);
    trial.require(distance(trial.a, trial.b) == distance(trial.b, trial.a),
                  "swapping keeps the distance");
    if (trial.require(hit.has_value() == swapped.has_value(), "swapping keeps a hit") && hit) {
        trial.require(hit->time == swapped->time, "swapping keeps the time");
        trial.require(hit->normal == -swapped->normal || concentric(trial.pair),
                      "swapping reverses the normal");
    }
}

void judge_scale(const Trial& trial, double factor) {
    Case scaled = trial.sweep;
    for (Spec* spec : {&scaled.a, &scaled.b}) {
        for (const double speed : {spec->velocity.x, spec->velocity.y, spec->acceleration.x,
                                   spec->acceleration.y, spec->position.x, spec->position.y}) {
            if (speed != 0 && (std::abs(speed) < 1e-60 || std::abs(speed) * factor > 1e29)) {
                return;  // scaling is exact only while nothing underflows
            }
        }
        spec->scale(factor);
    }
    if (trial.pair.magnitude(0) * factor > 1e29) {
        return;
    }
    const auto& hit = trial.hit;
    const auto other = dynamic_collision(build(scaled.a), build(scaled.b), scaled.interval);
    trial.require(hit ? other && other->time == hit->time && other->normal == hit->normal &&
                            other->depth == hit->depth * factor
                      : !other,
                  "scaling by a power of two changes nothing");
}

// Enough rows to fill whole SIMD vectors and leave a remainder.
constexpr std::size_t rows = 11;

Rows copies(const Spec& spec) {
    Rows result;
    for (std::size_t row = 0; row < rows; ++row) {
        result.add(spec);
    }
    return result;
}

template <class Targets>
void judge_many(const Trial& trial, const Targets& targets) {
    const auto all = sweep_all(trial.a, targets, trial.sweep.interval);
    const auto first = sweep_first(trial.a, targets, trial.sweep.interval);
    bool same = all.size() == (trial.hit ? rows : 0) && first.has_value() == trial.hit.has_value();
    for (std::size_t row = 0; same && row < all.size(); ++row) {
        same = all[row].index == row && same_bits(all[row], *trial.hit) && first->index == 0 &&
               same_bits(*first, *trial.hit);
    }
    trial.require(same, "one against many has the bits of the single call");
}

void judge_batch(const Trial& trial) {
    const std::vector<collide::Entity> entities(rows, trial.b);
    judge_many(trial, std::span<const collide::Entity>(entities));
    if (!Rows::fits(trial.sweep.b)) {
        return;
    }
    const Rows b = copies(trial.sweep.b);
    judge_many(trial, b.batch());
    if (!Rows::fits(trial.sweep.a)) {
        return;
    }
    trial.count("batches");
    const Rows a = copies(trial.sweep.a);
    const collide::BatchHits hits = sweep_pairs(a.batch(), b.batch(), trial.sweep.interval);
    bool same = hits.size() == rows;
    for (std::size_t row = 0; same && row < rows; ++row) {
        same = same_bits(hits, row, trial.hit);
    }
    trial.require(same, "a batch has the bits of the single call");
}

}  // namespace

void judge_sameness(const Trial& trial) {
    judge_swap(trial);
    judge_scale(trial, 0x1p-37);
    judge_scale(trial, 0x1p21);
    judge_batch(trial);
}

}  // namespace reference
