// The course of a crowd: an island too large or too busy to follow hit by hit. Its members move in
// straight lines that are planned all at once.
#include "step/island.hpp"

namespace collide::detail::stepping {
namespace {

constexpr double most_crowd_spans = 64;

// The gap that is kept between members, in parts of their size.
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

double Island::median_size() {
    sizes_.clear();
    for (const Member& member : std::span(members_).subspan(1)) {
        sizes_.push_back(member.mover->size);
    }
    const auto middle = sizes_.begin() + std::ssize(sizes_) / 2;
    std::ranges::nth_element(sizes_, middle);
    return *middle;
}

// The size by which a crowd plans for a body. A point would have no margin and no cushion, and
// would make the whole crowd plan as finely as it can.
double Island::crowd_size(double size) const { return std::max(size, usual_size_ / 2); }

// Short enough for no member to fall more than an eighth of its size.
double Island::crowd_span() const {
    double span = longest_span();
    for (std::uint32_t i = 1; i < members_.size(); ++i) {
        span = std::min(
            span, time_to_cover(crowd_size(members_[i].mover->size) / 8, 0, largest(pull(i))));
    }
    return fitted_span(span, most_crowd_spans);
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
        add_crowd_locks();
        for (std::uint32_t i = 1; i < velocities_.size(); ++i) {
            velocities_[i].value = earlier_[i].value + pull(i) * span;
        }
        relax_crowd(velocities_, crowd_rows_, 0x1p-12 * cushion_share * finest / span);
        const std::optional<std::size_t> blamed = secure_crowd(velocities_, crowd_rows_);
        if (!blamed) {
            scratch_.assign(velocities_.size(), {zero, 0});  // straight courses
            if (!restrain_tangled(span)) {
                return;
            }
        } else if (!crush_one(*blamed)) {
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
        if (!members_[i].linked) {
            continue;  // it flies free, so what a straight course would cost it is not to be had
        }
        const Xy velocity = velocities_[i].value - drift;
        const Xy earlier = earlier_[i].value - drift_before;
        after += dot(velocity, velocity) / velocities_[i].weight;
        before += dot(earlier, earlier) / velocities_[i].weight;
        work += dot(velocity, pull(i)) * span / velocities_[i].weight;
    }
    if (after > 0 && after - 2 * work > before) {  // the square of a crawl may underflow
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
    usual_size_ = median_size();
    double span = crowd_span();
    if (!held_) {
        recruit(span);
        span = fitted_span(span, most_crowd_spans);  // a newcomer may stand on ground that turns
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
        members_[link.a].linked = members_[link.b].linked = true;
        if (touches_[link.id].crushing || effort_ >= yielding_effort) {
            crush(link);
        }
    }
    solve_crowd(span);

    // A crowd that touches no ground keeps its centre of mass on the true parabola.
    Xy drift = zero;
    Xy drift_before = zero;
    if (!grounded && !links_.empty()) {
        double mass = 0;
        for (std::uint32_t i = 1; i < velocities_.size(); ++i) {
            if (!members_[i].linked) {
                continue;
            }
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
    }
    const bool rests = calm_down(span) && undriven && !held_;
    const double expiry = expiry_after(span);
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
                                  .exits_late = true,
                                  .lag = true_velocities_[i] - velocity});
        } else if (!members_[i].linked) {
            scene_.launch_free(mover, earlier_[i].value);
        } else if (rests) {
            scene_.launch(mover, {.free = false, .restful = !mover.spins});
        } else {
            scene_.launch(mover, {.velocity = velocity,
                                  .acceleration = fall / span,
                                  .expiry = expiry,
                                  .free = false,
                                  .exits_late = true,
                                  .lag = earlier_[i].value - velocity,
                                  .fade = 1 / span});
        }
    }
}

}  // namespace collide::detail::stepping
