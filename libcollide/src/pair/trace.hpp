// Finds the crossings of a gap that has no closed form.
#pragma once

#include <optional>

#include "pair/crossing.hpp"
#include "pair/pair_motion.hpp"

namespace collide::detail {

struct TraceRules {
    double latest;      ///< A contact that begins after this is of no use.
    bool thin;          ///< The side goes by sign.
    bool graze_counts;  ///< One of the shapes is a point.
};

/// Follows a gap by steps that cannot pass over a contact, and offers each crossing to `accept`
/// until that returns true. There is no limit on steps: each covers a bounded share of the motion.
template <class Read, class Accept>
void trace(const PairMotion& pair, const TraceRules& rules, double from, const Read& read,
           const Accept& accept) {
    constexpr double sunk = -15.0 / 16;
    std::optional<Crossing> open;
    bool was_above = false;
    bool was_behind = false;  // what rises to a face from behind, and falls back, never met it
    double lift = 0;
    for (double time = from; time < pair.horizon();) {
        Reading now = read(time);
        const double band = pair.band(time);
        if (rules.thin) {
            lift = sunk * band;  // sunk is then any gap of zero or less
        } else if (time == 0 && now.gap >= -deepest_touch * band) {
            lift = std::max(0.0, -0.92 * band - now.gap);
        } else if (!open) {
            lift = 0;  // it was for the contact at the start alone
        }
        now.gap += lift;

        double step = 0;
        if (now.gap > band) {
            open.reset();
            was_above = true;
            was_behind = false;
            step = now.time_to(rules.graze_counts ? band / 2 : pair.aim(time));
        } else if (now.aside_for > 0 || (now.gap <= sunk * band && !open)) {
            open.reset();
            was_above = false;
            was_behind = now.aside_for == 0;
            step = now.gap <= sunk * band ? now.time_to(-0.75 * band, -1) : 0;
        } else if (now.gap <= sunk * band) {
            open->deep = time;
            if (!was_behind && accept(*open)) {
                return;
            }
            open.reset();
            was_above = false;
        } else {
            if (open && !open->arrives && now.gap > 2 * pair.sinking_depth(time)) {
                open->touch = time;  // a hop that only the widening of the band hides
            }
            const bool begins = !open;
            if (begins) {
                const bool closes = was_above && now.rate < 0 && now.gap > pair.aim(time);
                const double rest = closes ? (now.gap - pair.aim(time)) / -now.rate : 0;
                const double curve = std::abs(now.bend) + now.excess_bend + now.jerk * rest;
                open =
                    Crossing{time + (curve * rest < -now.rate / 8 ? rest : 0), infinity, was_above};
            }
            step = std::min(now.time_to(-band), falling_root(2 * band - now.gap, -now.rate,
                                                             -now.bend - now.excess_bend));
            const double curve = std::abs(now.bend) + now.excess_bend + now.jerk * step;
            if (now.rate < 0 && curve * step < -now.rate / 64 && step < now.span) {
                // Too fast to turn back before it is sunk.
                open->deep = time + step;
                if (!was_behind && accept(*open)) {
                    return;
                }
                open.reset();
                was_above = false;
            } else if (begins && was_above && rules.graze_counts && accept(*open) &&
                       now.rate >= 0) {
                return;
            }
        }
        double next = std::max(time + std::max(step, now.aside_for), time * (1 + 0x1p-52));
        if (!open && next > rules.latest) {
            // It may still be touching, short of the aim, at the last moment.
            const double rest = rules.latest - time;
            if (!was_above || !(rest > 0) || rest < now.aside_for ||
                now.least_after(rest) > pair.band(rules.latest)) {
                return;
            }
            next = rules.latest;
        }
        time = next;
    }
}

}  // namespace collide::detail
