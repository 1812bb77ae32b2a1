// Undoes the overlaps that rounding has left in an island, before they can add up.
#include "pair/separation.hpp"
#include "step/island.hpp"
#include "step/solids.hpp"
#include "step/tips.hpp"

namespace collide::detail::stepping {

// Nothing sweeps a nudge, so it could cross a thin body that is a hair away but not linked.
void Island::keep_sides(std::uint32_t seat) {
    const Member& member = members_[seat];
    const std::uint32_t slot = member.mover->slot;
    touches_.for_each_of(slot, [&](std::uint32_t, const Touch& touch) {
        if (touch.parting && touch.thin) {
            rows_.push_back({seat, ground, touch.a == slot ? touch.normal : -touch.normal, 0});
        }
    });
    if (!is_bare(member.shape)) {
        return;
    }
    const double reach = 64 * tolerance_factor * magnitude(member.shape);
    for (const std::uint32_t other : scene_.statics_in(bounds_of(member.shape).grown(reach))) {
        const Fields wall = scene_.shape(other);
        const double near = tolerance(member.shape, wall);
        if (relation_of(member.mover->traits, scene_.traits(other)) == Relation::solid &&
            is_thin(Ring(member.shape), Ring(wall), near)) {
            const Gap gap = gap_between(member.shape, wall);
            if (gap.distance > near / 16 && gap.distance < 64 * near) {
                rows_.push_back({seat, ground, gap.normal, -gap.distance / 2});
            }
        }
    }
}

// Whether the moves in `scratch_` would put a member into a solid that it is clear of, and so has
// no link to.
bool Island::nudges_into_solid(std::uint32_t seat) {
    const Member& member = members_[seat];
    const Xy move = scratch_[seat].value;
    if (largest(move) <= tolerance_factor / 2 * magnitude(member.shape)) {
        return false;
    }
    Fields moved = member.shape;
    translate(moved, move);
    const Box reach = bounds_of(moved).grown(2 * largest(move));
    return std::ranges::any_of(solids_near(scene_, *member.mover, reach), [&](const Solid& solid) {
        Fields other = solid.shape;
        if (solid.dynamic) {
            translate(other, scratch_[scene_.mover(solid.slot)->seat].value);
        }
        return overlap(moved, other) && !overlap(member.shape, solid.shape);
    });
}

void Island::nudge() {
    double deepest = 0;
    bool needed = false;
    rows_.clear();
    for (const Link& link : links_) {
        const double gap = link.sides.gap;
        const bool rounding =
            link.spin == 0 || link.struck || -gap <= least_hop(link.size, link.tolerance);
        const double target = rounding ? -gap : 0;
        rows_.push_back({link.a, link.b, link.normal, target});
        // A landing on the ground is made exact from either side.
        if (link.struck && link.b == ground && gap > 0 && gap <= link.tolerance / 4) {
            rows_.back().least = -2 * gap / velocities_[link.a].weight;
            needed = true;
        }
        needed = needed || target > (link.struck ? 0 : link.tolerance / 8);
        deepest = std::max(deepest, std::abs(target) <= link.tolerance ? link.tolerance : target);
    }
    if (!needed) {
        return;
    }
    for (std::uint32_t i = 1; i < members_.size(); ++i) {
        keep_sides(i);
    }
    scratch_ = velocities_;
    for (Particle& particle : scratch_) {
        particle.value = zero;
    }
    if (rows_.size() > ExactSolver::most_contacts) {
        for (int sweep = 0; sweep < 8; ++sweep) {
            for (Row& row : rows_) {
                row.relax(scratch_);
            }
        }
    } else if (solver_.solve(scratch_, rows_)) {
        return;
    }
    // In a narrow wedge the way out is long, and nothing has swept it.
    if (std::ranges::any_of(
            scratch_, [&](const Particle& move) { return largest(move.value) > 64 * deepest; })) {
        return;
    }
    for (std::uint32_t i = 1; i < members_.size(); ++i) {
        if (nudges_into_solid(i)) {
            return;
        }
    }
    for (std::uint32_t i = 1; i < members_.size(); ++i) {
        Member& member = members_[i];
        const Xy before = member.shape.position;
        scene_.shift(*member.mover, scratch_[i].value);
        member.shape = scene_.shape(*member.mover);
        scratch_[i].value = member.shape.position - before;
    }
    for (Link& link : links_) {
        link.sides.gap += dot(link.normal, scratch_[link.a].value - scratch_[link.b].value);
    }
}

}  // namespace collide::detail::stepping
