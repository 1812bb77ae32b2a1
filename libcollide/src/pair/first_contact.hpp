// Which of the contacts that a sweep finds is the hit.
#pragma once

#include <optional>
#include <tuple>

#include "pair/pair_motion.hpp"

namespace collide::detail {

/// Which vertex of a and of b meet tip to tip.
using Tips = std::optional<std::pair<std::size_t, std::size_t>>;

struct Candidate {
    double time = infinity;
    double deep = infinity;
    double closing = 0;
    Xy normal{};
    Xy point{};
    double moment = infinity;  ///< Too short a time for the shapes to move by the tolerance.
    bool steep = false;        ///< It sinks, and is far from a graze.
    bool round = false;
    bool buried = false;    ///< It began deeper than the tolerance along this normal.
    bool strained = false;  ///< Only the tolerance puts this vertex on this face.
    bool wedged =
        false;  ///< Along this normal they are more than half a tolerance into each other.
    Tips tips{};

    /// For how many moments it may give way to `later`. A truer contact follows a doubtful one
    /// soon.
    [[nodiscard]] double patience(const Candidate& later) const {
        if (buried && !later.buried) {
            return 32;
        }
        const bool is_truer =
            !later.strained || (wedged && !later.wedged) || (round && !later.round);
        return strained && is_truer ? 8 : 1;
    }

    /// Among contacts at one moment. Where two tips meet, the overlap is shallowest along the
    /// slower normal; between separate contacts, the harder one matters more.
    [[nodiscard]] bool outranks(const Candidate& other) const {
        const double harder = tips && tips == other.tips && deep < infinity ? -1 : 1;
        const auto rank = [harder](const Candidate& c) {
            return std::tuple(c.deep < infinity, !c.buried, !c.round, !c.strained,
                              !(c.strained && c.wedged), harder * c.closing,
                              c.closing > 0 || c.deep == infinity ? 0 : -harder * c.deep,
                              std::abs(c.normal.y));
        };
        return rank(*this) > rank(other);
    }
};

struct FirstContact {
    Candidate best;
    double first_touch = infinity;  ///< Of any kind, even one too slight to count.

    void note_touch(double time) { first_touch = std::min(first_touch, time); }

    /// `slip` is the shapes' velocity against each other at the contact.
    void offer(Candidate candidate, Xy slip, const PairMotion& pair) {
        note_touch(candidate.time);
        candidate.moment =
            falling_root(pair.band(candidate.time) / 2, -taxicab(slip), -pair.gain());
        candidate.steep = candidate.deep < infinity && candidate.closing > sharp * taxicab(slip);
        const double moment = std::min(candidate.moment, best.moment);
        const double lead = best.time - candidate.time;
        if (lead >= moment * candidate.patience(best) ||
            (lead >= -moment * best.patience(candidate) && candidate.outranks(best))) {
            best = candidate;
        }
    }

    /// No contact after this can take the best one's place.
    [[nodiscard]] double latest() const { return best.time + best.moment * best.patience({}); }

    /// Not if something else touched first, which may be a little sunk at the hit.
    [[nodiscard]] bool is_clear_cut() const {
        return first_touch >= best.time - best.moment / 8 && best.time > 0 && best.steep &&
               !best.buried && !best.strained && !best.wedged && !best.tips;
    }
};

}  // namespace collide::detail
