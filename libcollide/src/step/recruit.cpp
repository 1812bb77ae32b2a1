// A crowd takes in its neighbours before they touch, so that hits do not cut its plans short.
#include <collide/pair.hpp>

#include "pair/separation.hpp"
#include "step/island.hpp"

namespace collide::detail::stepping {
namespace {

// How near a neighbour is taken in, in parts of a body's size.
constexpr double margin_share = 0.25;

}  // namespace

// At first only those nearby. If hits keep cutting its plans short, also those on their way.
void Island::recruit(double span) {
    const bool eager = effort_ >= crowd_effort;
    std::vector<std::uint32_t> near;
    for (std::uint32_t i = 1; i < members_.size(); ++i) {
        Fields shape = members_[i].shape;
        shape.velocity = velocities_[i].value;
        const Box box = swept_bounds(shape, eager ? span : 0)
                            .grown(margin_share * crowd_size(members_[i].mover->size));
        const std::span<const std::uint32_t> movers =
            scene_.movers_in(box, members_[i].mover->kinds_met());
        near.assign(movers.begin(), movers.end());
        const std::vector<std::uint32_t>& statics = scene_.statics_in(box);
        near.insert(near.end(), statics.begin(), statics.end());
        for (const std::uint32_t slot : near) {
            const Mover* other = scene_.mover(slot);
            if (other == nullptr || other->seat == ground || other->seat > i) {
                recruit_pair(i, slot, span, eager);
            }
        }
    }
}

void Island::recruit_pair(std::uint32_t seat, std::uint32_t slot, double span, bool eager) {
    const Mover& mover = *members_[seat].mover;
    const Mover* other = scene_.mover(slot);
    const Traits traits = scene_.traits(slot);
    if (relation_of(mover.traits, traits) != Relation::solid || mover.traits.one_way ||
        traits.one_way || mover.spins || (other != nullptr && other->spins)) {
        return;
    }
    const bool dynamic = traits.type == BodyType::dynamic;
    const auto is_linked = [&](const Parts* parts) {
        bool linked = false;
        touches_.for_each_between(mover.slot, slot, [&](std::uint32_t, const Touch& touch) {
            linked = linked || touch.overlaps() ||
                     (touch.binds() && (parts == nullptr || touch.parts == *parts));
        });
        return linked;
    };
    if (!mover.compound && !scene_.is_compound(slot) && is_linked(nullptr)) {
        return;
    }
    Fields own = members_[seat].shape;
    Fields theirs = scene_.shape(slot);
    own.velocity = velocities_[seat].value;
    if (dynamic) {
        theirs.velocity =
            other->seat != ground ? velocities_[other->seat].value : other->velocity_at(scene_.now);
    }
    set_motion(own, own.velocity, zero);
    set_motion(theirs, theirs.velocity, zero);
    const bool swap = dynamic && slot < mover.slot;
    const Fields& a = swap ? theirs : own;
    const Fields& b = swap ? own : theirs;
    const double near = tolerance(a, b);
    const double margin =
        margin_share * crowd_size(dynamic ? std::min(mover.size, other->size) : mover.size);
    const double travel = eager ? length(a.velocity - b.velocity) * span : 0;

    // Elastic bodies are left to bounce for as long as that can be afforded.
    const bool bouncy =
        mover.traits.elasticity * traits.elasticity == 1 && effort_ < 16 * crowd_effort;
    for (const Parts parts : parts_near(a, b, std::max(margin, travel))) {
        const Entity one(part_of(a, parts.a));
        const Entity two(part_of(b, parts.b));
        const Gap gap = gap_between(one.fields(), two.fields());
        const double closing = -dot(gap.normal, a.velocity - b.velocity);
        const bool wanted =
            bouncy ? gap.distance <= near && closing == 0
                   : gap.distance <= margin || (eager && closing * span > gap.distance &&
                                                dynamic_collision(one, two, span).has_value());
        if (!wanted || gap.distance < -near || is_linked(&parts) ||
            !leads_apart(a, b, parts, gap.normal) ||
            is_underfoot(mover.slot, (swap ? two : one).fields(), (swap ? one : two).fields(),
                         gap.normal * (swap ? -1 : 1))) {
            continue;
        }
        const std::uint32_t id = touches_.add({.a = swap ? slot : mover.slot,
                                               .b = swap ? mover.slot : slot,
                                               .parts = parts,
                                               .normal = gap.normal});
        add_link(id);
        gather();
    }
}

// Whether `other` lies wholly below a flat that the body stands on, but off to one side. Linking
// them would make a bump of a seam.
bool Island::is_underfoot(std::uint32_t slot, const Fields& own, const Fields& other, Xy normal) {
    const double near = tolerance(own, other);
    bool below = false;
    touches_.for_each_of(slot, [&](std::uint32_t, const Touch& touch) {
        const Xy up = touch.a == slot ? touch.normal : -touch.normal;
        below = below || (touch.binds() && touch.flat && !(up == normal) && touch.b != slot &&
                          facing(own, other, up, near).gap >= -near);
    });
    return below;
}

}  // namespace collide::detail::stepping
