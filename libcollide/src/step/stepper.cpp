#include "step/stepper.hpp"

#include <stdexcept>

#include "pair/separation.hpp"
#include "step/facing.hpp"
#include "step/skin.hpp"

namespace collide::detail::stepping {

void Stepper::run() {
    changes_left_ = 250'000 + 16 * scene_.body_count();
    stage_.agenda.start(scene_.dt);
    for (const std::uint32_t slot : stage_.disturbed) {
        scene_.load(slot);
    }
    take_disturbances();
    scene_.list_due(seeds_);
    replan();
    announce();
    lookout_.sweep_kept_pairs();
    lookout_.scout();
    while (const Forecast* next = stage_.agenda.peek(scene_)) {
        if (next->time - next->leeway > scene_.now) {
            touches_.remove_parting(scene_);
            scene_.now = next->time;
        }
        take_moment();
        announce();
        for (const Forecast& forecast : moment_) {
            const bool changed_touch =
                forecast.cause == Cause::exit || forecast.relation != Relation::solid;
            if (changed_touch && forecast.holds(scene_)) {
                lookout_.sweep_again(forecast.a, forecast.b);
            }
        }
        lookout_.scout();
    }
    touches_.remove_parting(scene_);
    scene_.now = scene_.dt;
}

// Everything that rounding cannot tell from now happens at once, so that hits are resolved as a
// set.
void Stepper::take_moment() {
    moment_.clear();
    while (const Forecast* next = stage_.agenda.peek(scene_, scene_.now)) {
        moment_.push_back(*next);
        stage_.agenda.pop();
        if (moment_.back().cause == Cause::pinch) [[unlikely]] {
            heed_pinch();
        }
    }
    for (const Forecast& forecast : moment_) {
        if (forecast.cause == Cause::review) {
            seeds_.push_back(forecast.a);
        } else if (forecast.cause == Cause::exit) {
            leave(forecast);
        } else if (forecast.relation != Relation::solid) {
            enter(forecast);
        } else {
            count_jostles(forecast);
            if (moment_.size() > 1 || !bounce_alone(forecast)) {
                bind(forecast);
            }
        }
    }
    replan();
}

// With a skin, what else was foreseen for the body at this moment must be swept again.
void Stepper::heed_pinch() {
    const Forecast warning = moment_.back();
    moment_.pop_back();
    Mover& mover = *scene_.mover(warning.a);
    if (mover.effort < binding_effort && put_on_skin(scene_, warning)) {
        charge(mover, bounce_effort);
        scene_.void_forecasts(mover);
        std::erase_if(moment_, [&](const Forecast& other) { return !other.holds(scene_); });
        seeds_.push_back(warning.a);
    }
}

// A point that slides on both sides of a cusp is planned right into it, with no hit to warn of
// that.
void Stepper::watch_for_cusp(std::uint32_t slot) {
    Forecast warning{.cause = Cause::pinch, .a = slot, .b = none, .time = scene_.now};
    bool opposed = false;
    touches_.for_each_of(slot, [&](std::uint32_t, const Touch& touch) {
        if (touch.binds() && touch.a == slot && !opposed) {
            opposed = dot(touch.normal, warning.normal) < -0.999;
            warning.b = touch.b;
            warning.normal = touch.normal;
        }
    });
    if (opposed) {
        put_on_skin(scene_, warning);
    }
}

void Stepper::count_jostles(const Forecast& hit) {
    Mover& a = *scene_.mover(hit.a);
    Mover* b = scene_.mover(hit.b);
    if (b != nullptr && b->dynamic() && a.traits.elasticity * b->traits.elasticity < 1) {
        count_jostle(a, scene_.now);
        count_jostle(*b, scene_.now);
    }
}

// The usual hit needs no island: two bodies in free flight land cleanly and fly apart. Returns
// false, having changed nothing, for any other.
bool Stepper::bounce_alone(const Forecast& hit) {
    Mover& a = *scene_.mover(hit.a);
    Mover* b = scene_.mover(hit.b);
    const bool both = b != nullptr && b->dynamic();
    const auto is_plain = [&](const Mover& mover) {
        return mover.free && !mover.spins && !mover.compound && mover.jostles <= most_jostles &&
               (mover.effort <= rattling_effort ||
                (mover.effort < most_effort && !touches_.any_of(mover.slot)));
    };
    if (hit.cause != Cause::hit || hit.depth > 0 || !is_plain(a) || (both && !is_plain(*b))) {
        return false;
    }
    const Fields one = scene_.shape(a);
    const Fields other = scene_.shape(hit.b);
    const double near = tolerance(one, other);
    if (a.disc && b != nullptr && b->disc) {
        if (dot(hit.normal, one.position - other.position) - one.radius - other.radius <
            -near / 8) {
            return false;
        }
    } else if (other.spin != 0 || is_compound(other) ||
               facing(one, other, hit.normal, near).gap <
                   (one.radius + other.radius > near ? -near : near) / 8) {
        return false;
    }

    const Traits traits = scene_.traits(hit.b);
    const Rebound after =
        Collision{.normal = vec(hit.normal),
                  .velocity_a = vec(one.velocity),
                  .velocity_b = vec(other.velocity)}
            .bounce({a.mass, a.traits.elasticity, a.traits.friction},
                    {both ? b->mass : infinity, traits.elasticity, traits.friction});
    const double closing = dot(hit.normal, other.velocity - one.velocity);
    const double parting = dot(hit.normal, xy(after.a) - xy(after.b));
    const double pressing = dot(hit.normal, other.acceleration - one.acceleration);
    const double size = both ? std::min(a.size, b->size) : a.size;
    const double noise = tolerance_factor * (taxicab(one.velocity) + taxicab(other.velocity));
    if (std::min(closing, parting) <= noise ||
        parting * parting <= 2 * pressing * least_hop(size, near)) {
        return false;
    }

    const std::uint32_t id = touches_.open(hit.a, hit.b, {}, Relation::solid);
    touches_[id].normal = hit.normal;
    touches_[id].point = hit.point;
    touches_[id].thin = one.radius + other.radius <= near && is_thin(Ring(one), Ring(other), near);
    touches_.part(id);
    charge(a, bounce_effort);
    scene_.launch_free(a, xy(after.a));
    if (both) {
        charge(*b, bounce_effort);
        scene_.launch_free(*b, xy(after.b));
    }
    return true;
}

// Makes the touches of a solid hit, for its island to resolve.
void Stepper::bind(const Forecast& hit) {
    const Fields a = scene_.shape(hit.a);
    const Fields b = scene_.shape(hit.b);
    const double near = tolerance(a, b);
    const double rounding = least_hop(scene_.mover(hit.a)->size, near);
    const auto open = [&](Parts parts, Xy normal) {
        Touch& touch = touches_[touches_.open(hit.a, hit.b, parts, Relation::solid)];
        touch.struck = true;
        // A thin pair that has parted only this instant is still on the same side.
        touch.normal = touch.thin && dot(normal, touch.normal) < -0.5 ? touch.normal : normal;
        touch.sunk = hit.depth > rounding ? hit.depth : 0;
    };
    seeds_.push_back(hit.a);
    if (hit.depth > rounding || !(hit.parts == Parts{}) || !(is_compound(a) || is_compound(b))) {
        open(hit.parts, hit.normal);
        return;
    }

    // The sweep was of whole outlines. Find the edges that met, and any others that meet now.
    const double landing = std::abs(gap_between(a, b).distance) + 2 * near;
    bool found = false;
    for (const Parts parts : parts_near(a, b, landing)) {
        const Fields one = part_of(a, parts.a);
        const Fields other = part_of(b, parts.b);
        const Gap gap = gap_between(one, other);
        if (gap.distance > landing) {
            continue;
        }
        const bool along = facing(one, other, hit.normal, near).gap >= -std::max(landing, rounding);
        const Xy normal = along ? hit.normal : gap.normal;
        const bool closing = dot(normal, a.velocity - b.velocity) < 0;
        if ((along || closing) && leads_apart(a, b, parts, normal)) {
            open(parts, normal);
            found = found || along;
        }
    }
    if (!found) {
        open({}, hit.normal);
    }
}

void Stepper::enter(const Forecast& hit) {
    Touch& touch = touches_[touches_.open(hit.a, hit.b, {}, hit.relation)];
    touch.normal = hit.normal;
    touch.point = hit.point;
}

void Stepper::leave(const Forecast& exit) {
    const Gap gap = gap_between(scene_.shape(exit.a), scene_.shape(exit.b));
    touches_.for_each_between(exit.a, exit.b, [&](std::uint32_t id, Touch& touch) {
        if (touch.overlaps()) {
            touch.normal = gap.normal;
            touch.point = gap.point_b;
            touches_.part(id);
            if (touch.relation == Relation::solid) {
                seeds_.insert(seeds_.end(), {exit.a, exit.b});
            }
        }
    });
}

// Whether a touch is still one after a change to either of its bodies.
bool Stepper::survives(Touch& touch) const {
    const Traits first = scene_.traits(touch.a);
    const Traits second = scene_.traits(touch.b);
    const Relation relation = relation_of(first, second);
    const bool one_way = first.one_way || second.one_way;
    const bool same_relation = touch.relation == Relation::passing
                                   ? relation == Relation::solid && one_way
                                   : relation == touch.relation;
    if (!same_relation || first.type == BodyType::static_ ||
        !leads(first, touch.a, second, touch.b)) {
        return false;
    }
    const Fields a = scene_.shape(touch.a);
    const Fields b = scene_.shape(touch.b);
    const double near = tolerance(a, b);
    if (touch.relation != Relation::solid) {
        return gap_between(a, b).distance <= 2 * near;
    }
    const bool has_parts = has_part(a, touch.parts.a) && has_part(b, touch.parts.b);
    if (!(has_parts || touch.parts == Parts{}) || !scene_.blocks(touch.a, touch.b, touch.normal)) {
        return false;
    }
    const Fields one = part_of(a, touch.parts.a);
    const Fields other = part_of(b, touch.parts.b);
    const double distance = gap_between(one, other).distance;
    if (touch.overlaps()) {
        touch.sunk = std::max(-distance, 0.0);
        return distance <= near;
    }
    // Put deeper, or on another side, it is swept afresh. That renews it with no event.
    const double along = facing(one, other, touch.normal, near).gap;
    return distance <= touch.slack + near && std::min(distance, along) >= -touch.slack;
}

void Stepper::take_disturbances() {
    for (const std::uint32_t slot : stage_.disturbed) {
        stage_.is_disturbed[slot] = false;
        if (!scene_.exists(slot)) {
            continue;
        }
        touches_.for_each_of(slot, [&](std::uint32_t id, Touch& touch) {
            if (touch.relation == Relation::solid) {
                seeds_.push_back(touch.other(slot));
            }
            if ((!touch.parting || touch.due) && !survives(touch)) {
                touch.due = false;
                touches_.part(id);
            }
            if (touch.parting) {
                touch.renewed = touch.thin = false;  // only a sweep can tell whether it holds again
            }
        });
        if (scene_.mover(slot) != nullptr) {
            seeds_.push_back(slot);
        } else {
            const Fields shape = scene_.shape(slot);
            const std::span<const std::uint32_t> near = scene_.movers_in(
                loose_bounds(shape).grown(8 * tolerance_factor * magnitude(shape)), all_kinds);
            seeds_.insert(seeds_.end(), near.begin(), near.end());
        }
    }
    stage_.disturbed.clear();
}

void Stepper::replan() {
    const std::uint64_t before = scene_.serial();
    for (std::size_t i = 0; i < seeds_.size(); ++i) {
        const std::uint32_t slot = seeds_[i];
        scene_.expect(seeds_[std::min(i + 6, seeds_.size() - 1)]);
        Mover* mover = scene_.mover(slot);
        if (mover == nullptr || mover->valid_from > before) {
            continue;
        }
        if (!mover->disc && mover->skin > 0 && mover->path.start < scene_.now) {
            shed_skin_if_clear(scene_, *mover);
        } else if (mover->reach == 0 && !mover->free && mover->skin == 0) {
            watch_for_cusp(slot);
        }
        if (mover->dynamic() && (touches_.any_of(slot) || mover->effort >= most_effort)) {
            island_.resolve(*mover);
        } else {
            scene_.launch_free(*mover, mover->velocity_at(scene_.now));
        }
    }
    seeds_.clear();
}

// What a handler changes takes effect before the next begin, which it may cancel.
void Stepper::announce() {
    while (const Event* next = touches_.announce_next(scene_)) {
        if (!on_begin_) {
            continue;
        }
        const Event event = *next;  // the handler's changes may add events
        on_begin_(event);
        if (stage_.disturbed.size() > changes_left_) {
            throw std::length_error(
                "on_begin keeps changing bodies: over 250,000 changes in one step");
        }
        changes_left_ -= stage_.disturbed.size();
        take_disturbances();
        replan();
    }
}

}  // namespace collide::detail::stepping
