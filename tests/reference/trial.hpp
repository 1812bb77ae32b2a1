// One case before the judge, and the groups of rules that it is tried by.
#pragma once

#include <collide/pair.hpp>
#include <optional>
#include <string>

#include "judge.hpp"
#include "pair.hpp"

namespace reference {

inline Point exact(const collide::Vec2& v) { return {v.x(), v.y()}; }

struct Trial {
    Trial(const Case& given, Report& into);

    void count(const std::string& what) const { ++report.seen[what]; }

    /// Records a fault unless `holds`, which it returns.
    bool require(bool holds, const char* rule) const;

    /// Requires `error <= allowed`.
    bool require(Real error, Real allowed, const char* rule) const;

    Case sweep;
    Report& report;  // NOLINT(*-ref-data-members): a trial is never assigned
    Pair pair;
    collide::Entity a;
    collide::Entity b;
    std::optional<collide::Collision> hit;
    bool whole;
};

/// Overlap, touch, distance, and the way out.
void judge_standing(const Trial& trial);

/// Hit or miss, and when.
void judge_time(const Trial& trial);

/// The normal, axis and point of a hit.
void judge_contact(const Trial& trial);

/// Velocities, momentum and energy.
void judge_bounce(const Trial& trial);

/// Returns the pair as it leaves the hit, unless that is out of range.
std::optional<Case> judge_landing(const Trial& trial);

/// Swapping, scaling and the batch calls.
void judge_sameness(const Trial& trial);

/// Whether the pieces in `gap` have no thickness between them, like a point and a segment.
bool is_thin(const Pair& pair, const Gap& gap);

}  // namespace reference
