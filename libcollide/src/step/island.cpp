// Finds an island, and decides which of its contacts last.
#include "step/island.hpp"

#include "pair/separation.hpp"

namespace collide::detail::stepping {
namespace {

// The solver cannot tell a heavier body from one that does not yield.
constexpr double most_mass_ratio = 1e11;

}  // namespace

void Island::resolve(Mover& seed) {
    members_.assign(1, {});
    velocities_.assign(1, {zero, 0});
    links_.clear();
    gathered_ = 1;
    effort_ = 0;
    seat(seed);
    gather();
    hide_seams();
    close_joints();
    limit_mass_ratio();
    held_ = effort_ >= most_effort;
    nudge();
    held_ = held_ || !bounce();
    true_velocities_.clear();
    if (held_) {
        for (Particle& particle : velocities_) {
            true_velocities_.push_back(std::exchange(particle.value, zero));
        }
    }
    release(links_.size() > ExactSolver::most_contacts);
    stop_spins();
    if (is_crowd()) {
        pile_up();
    } else {
        glide();
    }
    for (std::uint32_t i = 1; i < members_.size(); ++i) {
        members_[i].mover->seat = ground;
    }
}

std::uint32_t Island::seat(Mover& mover) {
    if (mover.seat == ground) {
        mover.seat = static_cast<std::uint32_t>(members_.size());
        members_.push_back({&mover, scene_.shape(mover)});
        velocities_.push_back({mover.velocity_at(scene_.now), 1 / mover.mass});
        effort_ = std::max<int>(effort_, mover.effort);
    }
    return mover.seat;
}

// With no thickness between them, only the touch knows on which side of the other a body lies.
bool Island::remembers_side(const Touch& touch) const {
    if (!touch.thin) {
        return false;
    }
    const Fields a = part_of(scene_.shape(touch.a), touch.parts.a);
    const Fields b = part_of(scene_.shape(touch.b), touch.parts.b);
    return gap_between(a, b).distance <= 256 * tolerance(a, b);
}

// Takes in the touches of each member that has not been visited, and the bodies they lead to.
void Island::gather() {
    for (; gathered_ < members_.size(); ++gathered_) {
        const Mover& mover = *members_[gathered_].mover;
        touches_.for_each_of(mover.slot, [&](std::uint32_t id, Touch& touch) {
            const Mover* other = scene_.mover(touch.other(mover.slot));
            const bool taken = other != nullptr && other->seat != ground && other->seat < gathered_;
            if (touch.relation != Relation::solid || taken) {
                return;
            }
            if (!touch.announced && !touch.due && touch.load == 0 && !touch.overlaps() &&
                !remembers_side(touch)) {
                touches_.remove(id, scene_);
                return;
            }
            if (touch.crushing && mover.exits_late &&
                gap_between(scene_.shape(touch.a), scene_.shape(touch.b)).distance > touch.slack) {
                touches_.part(id);
                return;
            }
            if (touch.renewed && mover.effort > rattling_effort) {
                touch.parting = false;
            }
            if (!touch.parting) {
                add_link(id);
            }
        });
    }
}

void Island::limit_mass_ratio() {
    double heaviest = 0;
    for (const Particle& particle : velocities_) {
        heaviest = std::max(heaviest, particle.weight / most_mass_ratio);
    }
    for (std::size_t i = 1; i < velocities_.size(); ++i) {
        velocities_[i].weight = std::max(velocities_[i].weight, heaviest);
    }
}

Xy Island::relative_velocity(const Link& link) const {
    return velocities_[link.a].value - velocities_[link.b].value - link.carry - link.whirl;
}

Xy Island::pull(std::uint32_t seat) const {
    return seat == ground || held_ ? zero : members_[seat].mover->pull;
}

// About how hard the two are pressed together. Other contacts can turn a pull in any direction.
double Island::pressing(const Link& link) const {
    const Xy relative = pull(link.a) - pull(link.b) - link.carry_gain;
    if (links_.size() == 1) {
        return std::max(-dot(link.normal, relative), 0.0);
    }
    return std::max({largest(relative), largest(pull(link.a)), largest(pull(link.b))});
}

// The rounding in the link's relative velocity.
double Island::noise(const Link& link) const {
    const auto scale = [&](std::uint32_t seat) {
        return seat == ground ? taxicab(link.carry) + taxicab(link.whirl)
                              : taxicab(velocities_[seat].value) +
                                    taxicab(members_[seat].mover->path.velocity) +
                                    taxicab(pull(seat)) * scene_.dt;
    };
    return tolerance_factor * (scale(link.a) + scale(link.b));
}

// Whether closing or parting at this speed is still resting. A curve is followed by straight
// pieces, so a contact that has lasted on one closes or parts a little at each turn.
bool Island::is_negligible(const Link& link, double speed) const {
    const bool turned = link.curved() && !link.struck && !link.rebounded;
    const double swerve =
        turned ? 2 * turn_per_span() * (taxicab(relative_velocity(link)) + taxicab(link.whirl)) : 0;
    return speed <= noise(link) + swerve ||
           speed * speed <= 2 * pressing(link) * touches_[link.id].slack;
}

// Whether a body that has come to the end of a flat leaves it, rather than following its round end.
bool Island::rolls_off(const Link& link) const {
    const double speed = cross(link.normal, relative_velocity(link));
    const auto takes_over = [&](const Link& other) {
        return other.flat && (other.a == link.a || (link.b != ground && other.b == link.b)) &&
               taxicab(other.normal - link.normal) < 0x1p-20;
    };
    return link.radius <= 2 * link.tolerance || speed * speed >= link.radius * pressing(link) ||
           std::ranges::any_of(links_, takes_over);
}

bool Island::lets_go(const Link& link, bool in_crowd) const {
    const Touch& touch = touches_[link.id];
    if (touch.crushing || (touch.sunk > 0 && !link.left_flat) || link.sides.gap < -link.tolerance) {
        return false;
    }
    if (link.tangled && !link.struck) {
        return true;  // the overlap is over, and its edges take it from here
    }
    if (link.left_flat && touch.sunk == 0 && rolls_off(link)) {
        return true;
    }
    // A sweep has just found that the pair would overlap, so only a rebound can part it.
    if (link.first_hit() || touch.sunk > 0) {
        return false;
    }
    const bool near_only = !touch.announced && !touch.due;
    if (link.sides.gap > touch.slack + link.tolerance) {
        return !(near_only && in_crowd);
    }
    const double speed = dot(link.normal, relative_velocity(link)) - std::max(link.own_whirl, 0.0);
    return (link.rebounded || !in_crowd) && !is_negligible(link, speed);
}

void Island::release(bool in_crowd, bool flats_only) {
    link_ids_.clear();
    for (const Link& link : links_) {
        if (effort_ < binding_effort && !(flats_only && link.curved()) && lets_go(link, in_crowd)) {
            link_ids_.push_back(link.id);
        }
    }
    for (const std::uint32_t id : link_ids_) {
        touches_.part(id);
    }
    std::erase_if(links_, [&](const Link& link) { return touches_[link.id].parting; });
}

// With no torque to slow it, a dynamic body that kept turning against another would be a motor.
void Island::stop_spins() {
    const auto stop = [&](std::uint32_t seat) {
        Member& member = members_[seat];
        if (seat != ground && turns(member.shape)) {
            scene_.stop_spin(*member.mover);
            member.shape = scene_.shape(*member.mover);
        }
    };
    for (const Link& link : links_) {
        stop(link.a);
        stop(link.b);
    }
    for (std::uint32_t i = 1; held_ && i < members_.size(); ++i) {
        stop(i);
    }
}

// Shortens a span for ground that turns, but allows at most `most` in a step. Such ground is
// clear only when a span ends, so the spans then divide the rest of the step evenly.
double Island::fitted_span(double span, double most) const {
    double spin = 0;
    for (const Link& link : links_) {
        spin = std::max(spin, std::abs(link.spin));
    }
    span = std::max(spin > 0 ? std::min(span, least_turn / spin) : span, longest_span() / most);
    const double rest = scene_.dt - scene_.now;
    return spin > 0 && rest > 0 ? rest / std::ceil(rest / span) : span;
}

// When a course that holds for `span` must be planned again in this step; or infinity.
double Island::expiry_after(double span) const {
    if (span >= scene_.dt - scene_.now || effort_ >= yielding_effort) {
        return infinity;
    }
    return std::max(scene_.now + span, std::nextafter(scene_.now, infinity));
}

// Ground that turns has no one normal to keep to. So take the one at the end of the span, and ask
// that the pair be clear then.
void Island::aim(Link& link, double span) {
    link.lift = dot(link.normal, link.whirl);
    const Touch& touch = touches_[link.id];
    if (link.spin == 0 || touch.crushing) {
        return;
    }
    Fields b = part_of(scene_.shape(touch.b), touch.parts.b);
    const Fields a = part_of(members_[link.a].shape, touch.parts.a);
    if (std::abs(link.spin) * span * arm_of(b) < 0x1p16 * link.tolerance || is_compound(a) ||
        is_compound(b)) {
        return;
    }
    const double hair = is_thin(Ring(a), Ring(b), link.tolerance) ? link.tolerance / 4 : 0;
    turn(b, link.spin * span);
    Fields later = a;
    translate(later, (velocities_[link.a].value - link.carry) * span);
    const Xy normal = gap_between(later, b).normal;
    const double agreement = dot(normal, link.normal);
    link.normal = std::abs(agreement) < 0.8 ? rotate(link.normal, heading_of(link.spin * span))
                                            : normal * (agreement < 0 ? -1 : 1);
    const double gap = facing(a, b, link.normal, link.tolerance).gap + touch.sunk - hair;
    link.lift = (link.room() - gap) / span;
}

// How fast the ground comes on along the normal. While it overlaps a body that it has crushed, it
// does not let that body follow it back.
double Island::carry_speed(const Link& link) const {
    const double speed = dot(link.normal, link.carry) + link.lift;
    if (link.yielded) {
        return 0;
    }
    return touches_[link.id].crushing ? std::max(speed, 0.0) : speed;
}

// Lets the ground of this link go on into its body. Returns false if that cannot help.
bool Island::crush(Link& link) {
    if (link.yielded || !link.driven()) {
        return false;
    }
    link.yielded = true;
    Touch& touch = touches_[link.id];
    bool known = false;
    touches_.for_each_of(
        touch.a, [&](std::uint32_t, const Touch& other) { known = known || other.crushed; });
    touch.crushing = touch.crushed = true;
    touches_.make_due(link.id);
    if (!known) {
        touches_.make_crush_due(link.id);
    }
    return true;
}

bool Island::ground_is_still() const {
    return std::ranges::none_of(links_, [](const Link& link) { return link.driven(); });
}

bool Island::crush_one(std::size_t blamed) {
    return (blamed < links_.size() && crush(links_[blamed])) ||
           std::ranges::any_of(links_, [&](Link& link) { return crush(link); });
}

}  // namespace collide::detail::stepping
