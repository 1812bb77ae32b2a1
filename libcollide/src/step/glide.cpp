// The course of a small island: a parabola for each member, exact for as long as its contacts are
// flat.
//
// Over a span h, a contact with gap g is asked for a parting speed u >= -g / h and an acceleration
// a >= -2 (g + u h) / h^2. Then g + u t + a t^2 / 2 >= 0 throughout, and as rest meets both, the
// least changes that meet them add no energy.
#include "step/island.hpp"

namespace collide::detail::stepping {
namespace {

constexpr double most_spans = 1024;
constexpr int most_friction_rounds = 12;

}  // namespace

// How far a normal may turn, in radians, before its contact is planned again.
double Island::turn_per_span() const {
    return std::min(static_cast<double>(members_.size() - 1), 4.0) * least_turn;
}

double Island::glide_span() const {
    double span = longest_span();
    for (const Link& link : links_) {
        const Xy velocity = relative_velocity(link);
        const double gain =
            std::max({taxicab(pull(link.a) - link.carry_gain), taxicab(pull(link.b))});
        if (!link.flat && !touches_[link.id].crushing) {
            const double radius = link.radius > 2 * link.tolerance ? link.radius : link.size;
            span = std::min(span, time_to_cover(radius * turn_per_span(), length(velocity), gain));
        }
        // A body on its way out of an overlap should fall back when it truly would.
        const double parting = dot(link.normal, velocity);
        if (touches_[link.id].sunk > 0 && parting > noise(link) && pressing(link) > 0) {
            span = std::min(span, std::max(2 * parting / pressing(link), longest_span() / 16));
        }
    }
    return fitted_span(span, most_spans);
}

// The speed of a hop that would end within the span, and is too low to count; or 0. It is taken
// away, or the body would be held up on it until the span's end.
double Island::idle_hop(const Link& link, double span) const {
    const Touch& touch = touches_[link.id];
    const double parting = dot(link.normal, relative_velocity(link));
    const double response = velocities_[link.a].weight + velocities_[link.b].weight;
    const bool lands = link.flat || parting <= touch.load * response * span;
    const bool idle =
        parting > 0 && link.spin == 0 && !touch.overlaps() && lands && is_negligible(link, parting);
    return idle || link.held_up ? std::max(parting, 0.0) : 0;
}

// A hop that was kept, as one out of an overlap is, may still turn out to be held up by a force,
// which would do work. Returns whether one is, so that the course must be solved without it.
bool Island::find_held_hops(double span) {
    bool found = false;
    for (std::size_t i = 0; i < links_.size(); ++i) {
        Link& link = links_[i];
        const double parting = dot(link.normal, relative_velocity(link));
        const double load = rows_[i].impulse * rows_[i].response(velocities_);
        if (!touches_[link.id].crushing && link.spin == 0 && parting > noise(link) &&
            load * span > 0x1p-30 * parting) {
            found = !std::exchange(link.held_up, true) || found;
        }
    }
    return found;
}

// Each of these two returns the link to blame if there is no solution.
std::optional<std::size_t> Island::solve_velocities(double span) {
    double mass = 0;
    for (std::size_t i = 1; i < velocities_.size(); ++i) {
        mass += 1 / velocities_[i].weight;
    }
    // Taking a hop out of a stack must not make another further along, so its flats all cling.
    double top_hop = 0;
    for (const Link& link : links_) {
        top_hop = std::max(top_hop, link.flat && link.room() == 0 ? idle_hop(link, span) : 0);
    }
    const bool undriven = ground_is_still();
    rows_.clear();
    for (const Link& link : links_) {
        // A row that pulls must aim at rest, or two on one pair would make it close and add energy.
        const double hop = idle_hop(link, span);
        const double room = hop > 0 && undriven ? 0 : link.room();
        rows_.push_back({link.a, link.b, link.normal, carry_speed(link) - room / span});
        const bool clings = !link.curved() && link.room() == 0 && !touches_[link.id].overlaps() &&
                            is_negligible(link, dot(link.normal, relative_velocity(link)));
        rows_.back().least =
            clings ? -2 * top_hop * mass : -hop / rows_.back().response(velocities_);
        if (link.held_up && room == 0 && undriven) {
            rows_.back().least = -infinity;  // rest meets this, so it cannot jam
        }
    }
    // On a curve each turn of the normal makes a little slip all round. Friction that can stop it
    // does so at once. Flats alone make none, but for rounding.
    const double time = std::ranges::any_of(links_, &Link::curved) ? span : 0x1p-24 * span;
    for (const Link& link : links_) {
        const Xy tangent = perp(link.normal);
        const double grip = link.friction * touches_[link.id].load * time;
        const Row row{link.a, link.b, tangent, dot(tangent, link.carry + link.whirl), -grip, grip};
        if (grip > 0 && !held_ && !link.yielded &&
            std::abs(row.excess(velocities_)) <= grip * row.response(velocities_) / 2) {
            rows_.push_back(row);
        }
    }
    add_locks(&Link::carry);
    return solver_.solve(velocities_, rows_);
}

double Island::slip_of(const Link& link) const {
    const double slip = cross(link.normal, relative_velocity(link));
    return std::abs(slip) > noise(link) ? slip : 0;
}

// Sets the bounds of the friction rows from the loads last found. Returns whether that matters.
bool Island::update_friction(int round, double most_grip) {
    bool changed = false;
    for (std::size_t i = 0; i < row_links_.size(); ++i) {
        Row& row = rows_[links_.size() + i];
        const auto index = static_cast<std::size_t>(row_links_[i] - links_.data());
        const double before = std::max(row.most, -row.least);
        const double wanted =
            std::clamp(row_links_[i]->friction * rows_[index].impulse, 0.0, most_grip);
        const bool holds =
            row_links_[i]->slip == 0 && std::abs(row.impulse) < std::min(before, wanted);
        changed = changed || !(holds || std::abs(wanted - before) <= 0x1p-44 * wanted);

        // In a wedge, more friction means less load and so less friction: meet it half way.
        const double grip = round < 3 ? wanted : (wanted + before) / 2;
        row.least = row_links_[i]->slip < 0 ? grip : -grip;
        row.most = row_links_[i]->slip > 0 ? -grip : grip;
    }
    return changed;
}

std::optional<std::size_t> Island::solve_accelerations(double span) {
    rows_.clear();
    row_links_.clear();
    for (const Link& link : links_) {
        const Xy velocity = velocities_[link.a].value - velocities_[link.b].value;
        const double parting = dot(link.normal, velocity) - carry_speed(link);
        const bool counts = link.room() > 0 || std::abs(parting) > noise(link);
        const double room = link.room() + (counts ? parting * span : 0);
        double gain = link.yielded ? 0 : dot(link.normal, link.carry_gain);
        gain = touches_[link.id].crushing && carry_speed(link) == 0 ? std::max(gain, 0.0) : gain;
        rows_.push_back(
            {link.a, link.b, link.normal, gain - 2 * std::max(room, 0.0) / span / span});
    }
    for (Link& link : links_) {
        if (link.friction > 0 && !held_ && !touches_[link.id].crushing) {
            const Xy tangent = perp(link.normal);
            rows_.push_back({link.a, link.b, tangent, dot(tangent, link.carry_gain), 0, 0});
            row_links_.push_back(&link);
            link.slip = slip_of(link);
        }
    }
    add_locks(&Link::carry_gain);
    scratch_ = velocities_;
    for (std::uint32_t i = 1; i < scratch_.size(); ++i) {
        scratch_[i].value = pull(i);
    }
    std::optional<std::size_t> blamed = solver_.solve(scratch_, rows_);
    double most_grip = 0;  // in a jam, more friction means more load, without end
    for (std::size_t i = 0; i < links_.size(); ++i) {
        most_grip = std::max(most_grip, 64 * rows_[i].impulse * std::max(links_[i].friction, 1.0));
    }
    for (int round = 0;
         !blamed && round < most_friction_rounds && update_friction(round, most_grip); ++round) {
        blamed = solver_.solve_again();
    }
    return blamed;
}

// How long until the contact slides off its flat, opens, or is stopped by friction. One that is
// plainly being pulled open ends now.
double Island::next_change(const Link& link, double span) {
    const Xy velocity = relative_velocity(link);
    const Xy acceleration = scratch_[link.a].value - scratch_[link.b].value - link.carry_gain;
    const double speed = cross(link.normal, velocity);
    const double gain = cross(link.normal, acceleration);
    const Touch& touch = touches_[link.id];
    double time = link.friction > 0 && slip_of(link) * gain < 0 ? -speed / gain : infinity;
    if (touch.crushing || link.spin != 0) {
        return time;
    }
    if (link.flat) {
        const double beyond = 2 * link.tolerance;
        time = std::min({time, time_to_cover(link.sides.ahead + beyond, speed, gain),
                         time_to_cover(link.sides.behind + beyond, -speed, -gain)});
    }
    const double parting = dot(link.normal, velocity);
    const double opening = dot(link.normal, acceleration);
    const double opens = time_to_cover(2 * touch.slack, parting, opening);
    if (touch.sunk > 0 || opens > span) {
        return time;
    }
    if (parting >= -noise(link) && opening >= 0 && link.sides.gap >= -link.tolerance / 2 &&
        !held_ && !link.first_hit()) {
        touches_.part(link.id);
        return infinity;
    }
    return std::min(time, opens);
}

void Island::launch_gliding(double span) {
    double lasts = span;
    bool still = !held_ && !links_.empty() && ground_is_still();
    for (std::size_t i = 0; i < links_.size(); ++i) {
        const Link& link = links_[i];
        Touch& touch = touches_[link.id];
        touch.load = std::max(rows_[i].impulse, 0.0);
        touch.drag = 0;
        if (link.curved()) {
            const double turn = turn_per_span();
            const double speed = taxicab(relative_velocity(link)) + taxicab(link.whirl);
            const double swing =
                link.spin == 0
                    ? 0
                    : 4 * least_turn * std::min(speed * span, scene_.mover(touch.b)->reach);
            touch.slack = std::max({touch.slack, 2 * link.radius * turn * turn, swing});
        }
        lasts = std::min(lasts, next_change(link, span));
        for (const std::uint32_t seat : {link.a, link.b}) {
            members_[seat].linked = true;
            members_[seat].crushed |= touch.crushing;
            const double drift =
                taxicab(velocities_[seat].value) + taxicab(scratch_[seat].value) * span;
            still = still && drift <= noise(link);
        }
    }
    const double expiry = expiry_after(lasts);
    for (std::uint32_t i = 1; i < members_.size(); ++i) {
        Mover& mover = *members_[i].mover;
        charge(mover, 1);
        if (!members_[i].linked && !held_) {
            scene_.launch_free(mover, velocities_[i].value);
        } else if (still) {
            scene_.launch(mover, {.free = false, .restful = !mover.spins});
        } else {
            scene_.launch(mover, {.velocity = velocities_[i].value,
                                  .acceleration = scratch_[i].value,
                                  .expiry = expiry,
                                  .free = false,
                                  .exits_late = effort_ >= yielding_effort,
                                  .lag = held_ && !members_[i].crushed
                                             ? true_velocities_[i] - velocities_[i].value
                                             : zero});
        }
    }
}

void Island::glide() {
    const double span = glide_span();
    for (Link& link : links_) {
        aim(link, span);
        const bool hopeless = touches_[link.id].crushing && link.spin != 0;
        if (hopeless || effort_ >= yielding_effort) {
            crush(link);
        }
    }
    earlier_ = velocities_;
    for (;;) {
        std::optional<std::size_t> blamed = solve_velocities(span);
        // Taking away one hop may make another.
        const auto hops = [&](const Link& link) { return idle_hop(link, span) > noise(link); };
        for (int again = 0; again < 2 && !blamed && std::ranges::any_of(links_, hops); ++again) {
            blamed = solve_velocities(span);
        }
        if (!blamed) {
            // A force that kept flats from falling back together, once parted, would do work.
            release(false, true);
            blamed = solve_accelerations(span);
        }
        if (!blamed && !restrain_tangled(span) && !find_held_hops(span)) {
            break;
        }
        velocities_ = earlier_;
        if (blamed && !crush_one(*blamed)) {
            // Only rounding can jam bodies that nothing drives.
            for (Particle& particle : velocities_) {
                particle.value = zero;
            }
            scratch_ = velocities_;
            break;
        }
    }
    launch_gliding(span);
}

}  // namespace collide::detail::stepping
