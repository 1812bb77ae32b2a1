// What the parts of the general sweep share: the pair, and the best contact so far.
#pragma once

#include <optional>

#include "pair/first_contact.hpp"
#include "pair/ring_gap.hpp"
#include "pair/trace.hpp"

namespace collide::detail {

struct SweepState {
    Ring a;
    Ring b;
    const PairMotion& pair;
    double radius = a.radius() + b.radius();
    TraceRules rules{.latest = pair.interval(),
                     .thin = stays_parallel() && is_thin(a, b, pair.tolerance()),
                     .graze_counts = a.is_point() || b.is_point()};
    FirstContact found{};
    std::optional<double> start_gap{};

    [[nodiscard]] bool stays_parallel() const {
        const Motion& motion = pair.motion();
        return motion.host.spin() == motion.guest.spin() || a.count() == 1 || b.count() == 1;
    }

    /// Whether they start no more than so many tolerances apart.
    bool start_within(double tolerances) {
        if (!start_gap) {
            start_gap = ring_gap(a, b, pair.tolerance()).distance;
        }
        return *start_gap <= tolerances * pair.tolerance();
    }

    void offer(const Candidate& candidate, Xy slip) {
        found.offer(candidate, slip, pair);
        rules.latest = std::min(pair.interval(), found.latest());
    }
};

}  // namespace collide::detail
