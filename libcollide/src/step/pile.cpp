// The course of a crowd: an island too large or too busy to follow hit by hit. Its members take in
// their neighbours before they touch, and move in straight lines that are planned all at once.
#include <collide/pair.hpp>

#include "pair/separation.hpp"
#include "step/island.hpp"

namespace collide::detail::stepping {
namespace {

constexpr int crowd_effort = 32;
constexpr double most_crowd_spans = 64;

// In parts of a body's size: how near a neighbour is taken in, and the cushion it is kept at.
constexpr double margin_share = 0.25;
constexpr double cushion_share = 0x1p-6;

// The speed at which a pair should part to keep its cushion. One that is too thin fills out slowly,
// and only while the crowd moves, since that takes energy.
double cushioning(double excess, double span, double agitation) {
    return excess > 0 ? -excess / span : std::min(-excess / span / 4, agitation / 32);
}

}  // namespace

bool Island::is_crowd() const {
    const std::size_t count = members_.size() - 1;
    const bool busy = count > 2 && links_.size() >= count &&
                      static_cast<std::size_t>(effort_) * count * count > 4096;
    return links_.size() > ExactSolver::most_contacts || (busy && !held_);
}

// The size by which a crowd plans for a body. A point would have no margin and no cushion, and
// would make the whole crowd plan as finely as it can.
double Island::crowd_size(double size) const { return std::max(size, usual_size_ / 2); }

// Short enough for no member to fall more than an eighth of its size.
double Island::crowd_span() const {
    const double step = scene_.dt > 0 ? scene_.dt : 1;
    double span = step;
    for (std::uint32_t i = 1; i < members_.size(); ++i) {
        span = std::min(
            span, time_to_cover(crowd_size(members_[i].mover->size) / 8, 0, largest(pull(i))));
    }
    bool turning = false;
    for (const Link& link : links_) {
        if (link.spin != 0) {
            span = std::min(span, least_turn / std::abs(link.spin));
            turning = true;
        }
    }
    span = std::max(span, step / most_crowd_spans);
    return turning ? even_span(span) : span;
}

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
    own.acceleration = theirs.acceleration = zero;
    own.curved = theirs.curved = false;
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
            !leads_out(b, parts.b, gap.normal) || !leads_out(a, parts.a, -gap.normal) ||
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

void Island::solve_crowd(double span) {
    earlier_ = velocities_;
    double agitation = 0;
    for (const Link& link : links_) {
        agitation += taxicab(relative_velocity(link)) / static_cast<double>(links_.size());
    }
    for (;;) {
        crowd_rows_.clear();
        double finest = infinity;
        for (const Link& link : links_) {
            const Touch& touch = touches_[link.id];
            const double cushion = link.b == ground ? 0 : cushion_share * link.size;
            const double gain = link.yielded ? 0 : std::max(dot(link.normal, link.carry_gain), 0.0);
            const double base = carry_speed(link) + gain * span / 2;
            const double friction = held_ || touch.crushing ? 0 : link.friction;
            crowd_rows_.push_back(
                {.a = link.a,
                 .b = link.b,
                 .normal = link.normal,
                 .target = {base + cushioning(link.room() - cushion, span, agitation),
                            cross(link.normal, link.carry + link.whirl)},
                 .impulse = Xy{touch.load, friction > 0 ? touch.drag : 0} * (held_ ? 0 : span),
                 .mass = 1 / (velocities_[link.a].weight + velocities_[link.b].weight),
                 .friction = friction,
                 .limit = base - link.room() / span,
                 .cushion = cushion / 8 / span});
            finest = std::min(finest, link.size);
        }
        for (std::uint32_t i = 1; i < velocities_.size(); ++i) {
            velocities_[i].value = earlier_[i].value + pull(i) * span;
        }
        relax_crowd(velocities_, crowd_rows_, 0x1p-12 * cushion_share * finest / span);
        const std::optional<std::size_t> blamed = secure_crowd(velocities_, crowd_rows_);
        if (!blamed) {
            return;
        }
        if (!crush_one(*blamed)) {
            for (Particle& particle : velocities_) {
                particle.value = zero;
            }
            return;
        }
    }
}

// Unconverged impulses may do work. Slowing every member alike takes that back and keeps every
// limit. The rate is the root of U k^2 / 2 - G k - V / 2, the gain in energy over the span.
void Island::limit_energy(double span, Xy drift, Xy drift_before) {
    double after = 0;
    double before = 0;
    double work = 0;
    for (std::uint32_t i = 1; i < velocities_.size(); ++i) {
        const Xy velocity = velocities_[i].value - drift;
        const Xy earlier = earlier_[i].value - drift_before;
        after += dot(velocity, velocity) / velocities_[i].weight;
        before += dot(earlier, earlier) / velocities_[i].weight;
        work += dot(velocity, pull(i)) * span / velocities_[i].weight;
    }
    if (after - 2 * work > before) {
        const double rate = std::max(work + std::sqrt(work * work + after * before), 0.0) / after;
        for (std::uint32_t i = 1; i < velocities_.size(); ++i) {
            velocities_[i].value = drift + (velocities_[i].value - drift) * rate;
        }
    }
}

// Whether every member has been all but still for several times as long as it takes to fall its
// size.
bool Island::calm_down(double span) {
    bool all = true;
    for (std::uint32_t i = 1; i < members_.size(); ++i) {
        Mover& mover = *members_[i].mover;
        const double gain = largest(mover.pull);
        const Xy velocity = velocities_[i].value;
        const bool calm = dot(velocity, velocity) <= 0x1p-12 * gain * crowd_size(mover.size);
        mover.calm = calm ? mover.calm + std::min(span, scene_.dt - scene_.now) : 0;
        all = all && calm &&
              (gain == 0 || mover.calm * mover.calm * gain >= 16 * crowd_size(mover.size));
    }
    return all;
}

void Island::pile_up() {
    // By the median, since one huge member says nothing of the rest.
    shares_.clear();
    for (const Member& member : std::span(members_).subspan(1)) {
        shares_.push_back(member.mover->size);
    }
    const auto middle = shares_.begin() + std::ssize(shares_) / 2;
    std::ranges::nth_element(shares_, middle);
    usual_size_ = *middle;
    const double span = crowd_span();
    if (!held_) {
        recruit(span);
        limit_mass_ratio();
        release(true);  // the newcomers' own contacts
        stop_spins();
    }
    bool grounded = false;
    for (Link& link : links_) {
        aim(link, span);
        const double larger = std::max(members_[link.a].mover->size,
                                       link.b == ground ? infinity : members_[link.b].mover->size);
        link.size = std::min(crowd_size(link.size), larger);
        grounded = grounded || link.b == ground;
        if (touches_[link.id].crushing || effort_ >= 2 * most_effort) {
            crush(link);
        }
    }
    solve_crowd(span);

    // A crowd that touches no ground keeps its centre of mass on the true parabola.
    Xy drift = zero;
    Xy drift_before = zero;
    if (!grounded) {
        double mass = 0;
        for (std::uint32_t i = 1; i < velocities_.size(); ++i) {
            mass += 1 / velocities_[i].weight;
            drift = drift + velocities_[i].value / velocities_[i].weight;
            drift_before = drift_before + earlier_[i].value / velocities_[i].weight;
        }
        drift = drift / mass;
        drift_before = drift_before / mass;
    }
    const bool undriven = ground_is_still();
    if (undriven) {
        limit_energy(span, drift, drift_before);
    }

    shares_.assign(members_.size(), 0);
    for (std::size_t i = 0; i < links_.size(); ++i) {
        const Link& link = links_[i];
        Touch& touch = touches_[link.id];
        const bool was_loaded = touch.load > 0;
        touch.load = std::max(crowd_rows_[i].impulse.x, 0.0) / span;
        touch.drag = crowd_rows_[i].impulse.y / span;
        touch.slack = std::max(touch.slack, 3 * cushion_share * link.size);
        if ((was_loaded || touch.load > 0) &&
            link.sides.gap <= 1.5 * cushion_share * link.size + link.tolerance) {
            touches_.make_due(link.id);
        }
        shares_[link.a] = shares_[link.b] = 1;
    }
    const bool rests = calm_down(span) && undriven && !held_;
    const bool outlasts = span >= scene_.dt - scene_.now || effort_ >= 2 * most_effort;
    const double expiry =
        outlasts ? infinity : std::max(scene_.now + span, std::nextafter(scene_.now, infinity));
    const Xy fall = drift - drift_before;
    // Bodies on one spot have many more contacts each than those in a pile.
    const int effort = crowd_effort * static_cast<int>(1 + links_.size() / (8 * members_.size()));
    for (std::uint32_t i = 1; i < members_.size(); ++i) {
        Mover& mover = *members_[i].mover;
        const Xy velocity = velocities_[i].value - fall;
        charge(mover, effort);
        if (held_) {
            scene_.launch(mover, {.velocity = velocity,
                                  .expiry = expiry,
                                  .free = false,
                                  .crowded = true,
                                  .lag = true_velocities_[i] - velocity});
        } else if (shares_[i] == 0) {
            scene_.launch_free(mover, earlier_[i].value);
        } else if (rests) {
            scene_.launch(mover, {.free = false, .restful = !mover.spins});
        } else {
            scene_.launch(mover, {.velocity = velocity,
                                  .acceleration = fall / span,
                                  .expiry = expiry,
                                  .free = false,
                                  .crowded = true,
                                  .lag = earlier_[i].value - velocity,
                                  .fade = 1 / span});
        }
    }
}

}  // namespace collide::detail::stepping
