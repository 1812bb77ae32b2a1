// Sweeps one pair, and puts what comes of it on the agenda.
#include <collide/pair.hpp>

#include "pair/separation.hpp"
#include "step/exit.hpp"
#include "step/facing.hpp"
#include "step/lookout.hpp"
#include "step/skin.hpp"
#include "step/tips.hpp"

namespace collide::detail::stepping {
namespace {

std::optional<Collision> inverted(const std::optional<Collision>& hit) {
    return hit ? std::optional(hit->inverted()) : std::nullopt;
}

}  // namespace

// The sweep of two parts. Only a dynamic body's own tips can be blocked, not an outline's edges.
std::optional<Collision> Lookout::first_hit(const Pair& pair, const Entity& a, const Entity& b,
                                            Parts parts) const {
    const double interval = pair.horizon - scene_.now;
    std::optional<Collision> hit = dynamic_collision(a, b, interval);
    if (pair.relation != Relation::solid) {
        return hit;
    }
    if (parts.a == whole && a.radius() == 0) {
        hit = with_tips(hit, a, b, interval);
    }
    if (parts.b == whole && pair.other != nullptr && pair.other->dynamic() && b.radius() == 0) {
        hit = inverted(with_tips(inverted(hit), b, a, interval));
    }
    return hit;
}

void Lookout::forecast(const Pair& pair) {
    const Fields& a = pair.shape_a.fields();
    const Fields& b = pair.shape_b.fields();
    const bool compound = is_compound(a) || is_compound(b);
    if (touches_.any_of(pair.a) || touches_.any_of(pair.b)) {
        bool bound = false;
        bool overlapping = false;
        bool renewed = false;
        touches_.for_each_between(pair.a, pair.b, [&](std::uint32_t, const Touch& touch) {
            bound = bound || touch.binds();
            overlapping = overlapping || touch.overlaps();
            renewed = renewed || touch.renewed;
        });
        if (overlapping && !(bound && pair.mover.exits_late)) {
            foresee_exit(pair, renewed);
        }
        const bool slides = !pair.mover.free || (pair.other != nullptr && !pair.other->free);
        const bool may_slide = slides && pair.relation == Relation::solid;
        if (compound && (bound || (may_slide && !overlapping && !overlap(a, b)))) {
            sweep_parts(pair, overlapping);
            return;
        }
        if (bound || overlapping) {
            return;
        }
        if (may_slide && !compound) {
            find_guides(pair);
            if (slides_on_to(pair, a, b, {})) {
                return;
            }
        }
    }
    const std::optional<Collision> hit = first_hit(pair, pair.shape_a, pair.shape_b, {});
    if (!hit) {
        check_landing(pair);
        return;
    }
    const bool open = pair.one_way && pair.relation == Relation::solid &&
                      (hit->depth > least_hop(pair.mover.size, tolerance(a, b)) ||
                       !scene_.blocks(pair.a, pair.b, xy(hit->normal)));
    foresee_hit(pair, *hit, {}, open ? Relation::passing : pair.relation);
}

// A body that rests on one edge of an outline can still hit the others.
void Lookout::sweep_parts(const Pair& pair, bool overlapping) {
    const Fields& a = pair.shape_a.fields();
    const Fields& b = pair.shape_b.fields();
    const double interval = pair.horizon - scene_.now;
    const double travel =
        (length(a.velocity - b.velocity) + length(a.acceleration - b.acceleration) * interval / 2 +
         rim_speed(a) + rim_speed(b)) *
        interval;
    const double near = tolerance(a, b);
    // A tip dips under its edge by rounding, and more if that turns. It must not miss the next
    // edge.
    const double angle = (std::abs(a.spin) + std::abs(b.spin)) * interval;
    const double sag = angle > least_turn ? least_turn * least_turn / angle : angle;
    const double dip = is_bare(a) || is_bare(b) ? sag * travel + 64 * near : 0;
    find_guides(pair);
    for (const Parts parts : parts_near(a, b, travel + 2 * dip + 16 * near)) {
        bool bound = false;
        touches_.for_each_between(pair.a, pair.b, [&](std::uint32_t, const Touch& touch) {
            bound = bound || (touch.binds() && touch.parts == parts);
        });
        const Entity one(part_of(a, parts.a, dip));
        const Entity other(part_of(b, parts.b, dip));
        if (bound || slides_on_to(pair, one.fields(), other.fields(), parts)) {
            continue;
        }
        const bool thin = is_thin(Ring(one.fields()), Ring(other.fields()), near);
        const bool bare = is_bare(one.fields()) && is_bare(other.fields());
        std::optional<Collision> hit;
        if (bare && (parts.a == whole ||
                     (parts.b != whole && back_to_back(one.fields(), other.fields(), near)))) {
            hit = entry_through(other.fields(), one.fields(), interval, near);
        } else if (bare && parts.b == whole) {
            hit = inverted(entry_through(one.fields(), other.fields(), interval, near));
        }
        hit = hit ? hit : first_hit(pair, one, other, parts);
        if (!hit) {
            continue;
        }
        const Xy normal = xy(hit->normal);
        const bool deep = hit->depth > least_hop(pair.mover.size, near);
        const auto outwards = [&](const Fields& shape, std::uint32_t part, Xy direction) {
            return leads_out(shape, part, unrotate(direction, heading_of(shape.spin * hit->time)));
        };
        // A body that is inside an outline already, if only by rounding, may leave by any edge.
        const bool enters = !(overlapping || thin) ||
                            (outwards(b, parts.b, normal) && outwards(a, parts.a, -normal));
        if (enters && !(deep && (overlapping || pair.one_way)) &&
            (!pair.one_way || scene_.blocks(pair.a, pair.b, normal))) {
            foresee_hit(pair, *hit, parts, Relation::solid);
        }
    }
}

// The flats that either body rests on, and along which the pair moves.
void Lookout::find_guides(const Pair& pair) {
    const Fields& a = pair.shape_a.fields();
    const Fields& b = pair.shape_b.fields();
    guides_.clear();
    if (a.spin != 0 || b.spin != 0) {
        return;
    }
    const Xy velocity = a.velocity - b.velocity;
    const Xy acceleration = a.acceleration - b.acceleration;
    const double interval = pair.horizon - scene_.now;
    const double travel = (taxicab(velocity) + taxicab(acceleration) * interval) * interval;
    const double most_rise = tolerance(a, b) + tolerance_factor * travel;
    for (const std::uint32_t slot : {pair.a, pair.b}) {
        if (slot == pair.b && (pair.other == nullptr || !pair.other->dynamic())) {
            break;
        }
        touches_.for_each_of(slot, [&](std::uint32_t id, const Touch& touch) {
            if (!touch.binds() || !touch.flat || touch.overlaps()) {
                return;
            }
            const double rise = std::abs(dot(touch.normal, velocity)) * interval +
                                std::abs(dot(touch.normal, acceleration)) * interval * interval / 2;
            if (!(rise > most_rise)) {
                guides_.push_back({id, slot});
            }
        });
    }
}

// A body that slides on a flat cannot hit what is flush with that flat, whatever the rounding. It
// only comes to stand on it.
bool Lookout::slides_on_to(const Pair& pair, const Fields& a, const Fields& b, Parts parts) {
    const double near = tolerance(pair.shape_a.fields(), pair.shape_b.fields());
    std::optional<Facing> found;
    Xy normal{};
    for (const auto [id, slot] : guides_) {
        const Touch& touch = touches_[id];
        normal = (touch.a == slot) == (slot == pair.a) ? touch.normal : -touch.normal;
        const Facing sides = facing(a, b, normal, near);
        if (sides.is_flush(a, b, near) &&
            can_guide(scene_, touch, slot, slot == pair.a ? a : b, slot == pair.a ? pair.b : pair.a,
                      near) &&
            leads_apart(pair.shape_a.fields(), pair.shape_b.fields(), parts, normal)) {
            found = sides;
            break;
        }
    }
    if (!found) {
        return false;
    }
    const double interval = pair.horizon - scene_.now;
    const double speed = cross(normal, a.velocity - b.velocity);
    const double gain = cross(normal, a.acceleration - b.acceleration);
    const double way = found->behind <= near ? 1 : -1;
    const double distance = std::max(-std::min(found->behind, found->ahead), 0.0);
    const double delay = std::min(found->behind, found->ahead) > near
                             ? 0
                             : time_to_cover(distance * (1 + 0x1p-50), way * speed, way * gain);
    if (delay <= interval && (!pair.one_way || scene_.blocks(pair.a, pair.b, normal))) {
        agenda_.add({.cause = Cause::arrival,
                     .a = pair.a,
                     .b = pair.b,
                     .parts = parts,
                     .time = time_after(delay, pair, true),
                     .normal = normal},
                    scene_);
    }
    return true;
}

// The clock is coarser than a delay from it. A hit is rounded early and an exit late.
double Lookout::time_after(double delay, const Pair& pair, bool round_up) const {
    double time = scene_.now + delay;
    const double taken = time - scene_.now;
    if (round_up ? taken < delay : taken > delay) {
        time = std::nextafter(time, round_up ? infinity : 0);
    }
    return std::min(time, pair.horizon);
}

void Lookout::foresee_hit(const Pair& pair, const Collision& hit, Parts parts, Relation relation) {
    if (pair.shape_a.radius() == 0 && relation == Relation::solid) {
        foresee_pinch(pair, hit);
    }
    const double time = time_after(hit.time, pair, false);
    const double closing = std::abs(dot(xy(hit.normal), xy(hit.velocity_a) - xy(hit.velocity_b)));
    const double near = tolerance(pair.shape_a.fields(), pair.shape_b.fields());
    const double leeway =
        closing * 0x1p-36 * scene_.dt > near ? near / closing : 0x1p-36 * scene_.dt;
    agenda_.add({.cause = Cause::hit,
                 .relation = relation,
                 .a = pair.a,
                 .b = pair.b,
                 .parts = parts,
                 .time = time,
                 .leeway = std::max(leeway, 0x1p-50 * time),
                 .depth = hit.depth,
                 .normal = xy(hit.normal),
                 .point = xy(hit.point) + pair.fall * (hit.time * hit.time / 2)},
                scene_);
}

void Lookout::foresee_pinch(const Pair& pair, const Collision& hit) {
    const Fields& a = pair.shape_a.fields();
    const Fields& b = pair.shape_b.fields();
    if (!is_bare(a) || hit.depth > 0 || (pair.other != nullptr && pair.other->dynamic()) ||
        (pair.mover.free && !may_pinch(a, b, hit.time))) {
        return;
    }
    const double speed =
        length(xy(hit.velocity_a) - xy(hit.velocity_b)) + rim_speed(a) + rim_speed(b);
    const double gain = length(a.acceleration - b.acceleration);
    const double reach = skin_lead * tolerance(a, b);
    const double lead = time_to_cover(reach, speed, gain);
    // A point that bounces smartly out again, before anyone can steer it, keeps its exact path.
    const double rebound = pair.mover.traits.elasticity * scene_.traits(pair.b).elasticity *
                           dot(xy(hit.normal), xy(hit.velocity_b) - xy(hit.velocity_a));
    if (is_point(a) && pair.mover.free && !scene_.watched && rebound > speed / 16 &&
        rebound * rebound > 2 * gain * reach && scene_.now + hit.time + lead < scene_.dt) {
        return;
    }
    agenda_.add({.cause = Cause::pinch,
                 .a = pair.a,
                 .b = pair.b,
                 .time = time_after(std::max(hit.time - lead, 0.0), pair, false),
                 .lead = std::min(lead, hit.time),
                 .normal = xy(hit.normal)},
                scene_);
}

void Lookout::foresee_exit(const Pair& pair, bool renewed) {
    const auto blur = [&](const Mover* mover) {
        return mover == nullptr
                   ? 0
                   : 0x1p-50 * (largest(mover->path.origin) +
                                largest(mover->path.velocity_at(scene_.now)) * scene_.now);
    };
    const Fields& a = pair.shape_a.fields();
    const Fields& b = pair.shape_b.fields();
    // A sweep may stop a thin pair 16 tolerances off its end. One that was hit again as it left
    // must get clear of that, or it would leave and be hit without end.
    const double margin = renewed ? 32 * tolerance(a, b) : 0;
    const std::optional<Exit> exit =
        find_exit(a, b, pair.horizon - scene_.now, margin + blur(&pair.mover) + blur(pair.other));
    if (exit) {
        agenda_.add({.cause = Cause::exit,
                     .a = pair.a,
                     .b = pair.b,
                     .time = time_after(renewed ? exit->time : exit->earliest, pair, true)},
                    scene_);
    }
}

// From far away, a graze may be deeper than the tolerance where it ends.
void Lookout::check_landing(const Pair& pair) {
    const Fields& a = pair.shape_a.fields();
    const Fields& b = pair.shape_b.fields();
    const double interval = pair.horizon - scene_.now;
    const auto end = [&](const Fields& shape) {
        return largest(carried(shape, shape.position, interval));
    };
    if (pair.relation != Relation::solid || pair.one_way ||
        std::max(largest(a.position), largest(b.position)) <= 2 * std::max(end(a), end(b))) {
        return;
    }
    const Fields one = advanced(a, interval);
    const Fields other = advanced(b, interval);
    if (overlap(one, other)) {
        const Gap gap = gap_between(one, other);
        agenda_.add({.cause = Cause::hit,
                     .a = pair.a,
                     .b = pair.b,
                     .time = pair.horizon,
                     .normal = gap.normal,
                     .point = gap.point_b + pair.fall * (interval * interval / 2)},
                    scene_);
    }
}

}  // namespace collide::detail::stepping
