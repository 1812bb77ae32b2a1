#include "step/lookout.hpp"

#include <collide/pair.hpp>
#include <stdexcept>
#include <string>

#include "pair/separation.hpp"
#include "shapes/checks.hpp"

namespace collide::detail::stepping {
namespace {

// A slow mover's box covers up to this many steps to come.
constexpr double most_steps_ahead = 12;

// A mover's stride keeps the number of bodies along its way between these.
constexpr int few_ahead = 8;
constexpr int many_ahead = 32;

// Whether the circles around two movers come within rounding of each other. If `or_part` is false,
// circles that only touch and are leaving do not count.
bool may_meet(const Mover& a, const Mover& b, double now, double interval, bool or_part) {
    const Xy place = a.path.position_at(now);
    const Xy offset = place - b.path.position_at(now);
    const Xy travel = (a.path.velocity_at(now) - b.path.velocity_at(now)) * interval;
    const double bend =
        taxicab(a.path.acceleration - b.path.acceleration) * interval * interval / 2;
    const double near = a.reach + b.reach + bend;
    const double reach = near + 0x1p-40 * (near + taxicab(place) + taxicab(travel));
    const Xy nearest = nearest_on(offset, travel, zero);
    if (dot(nearest, nearest) > reach * reach) {
        return false;
    }
    const double sunk = std::max(near - tolerance_factor / 2 * largest(place), 0.0);
    return or_part || bend > 0 || dot(offset, travel) <= 0 || dot(offset, offset) <= sunk * sunk;
}

// The sweep, except that the tip of a bare segment counts as a point, for which a graze is a hit.
// Otherwise it would slip through the joint between two bodies, entering neither.
std::optional<Collision> solid_hit(const Entity& a, const Entity& b, double interval) {
    std::optional<Collision> hit = dynamic_collision(a, b, interval);
    const Fields& needle = a.fields();
    const Fields& other = b.fields();
    if (needle.radius > 0 || needle.kind <= Kind::point || needle.spin != 0 ||
        (hit && hit->depth > 0) || Ring(needle).count() != 2) {
        return hit;
    }
    const Ring ring(needle);
    const double near = 4 * tolerance(needle, other);
    const Xy along = unit(ring.edge(0));
    const double drift =
        std::abs(cross(along, needle.velocity - other.velocity)) +
        std::abs(cross(along, needle.acceleration - other.acceleration)) * interval;
    for (const Xy tip : {ring.vertex(0), ring.vertex(1)}) {
        const bool leads = hit ? largest(carried(needle, tip, hit->time) - xy(hit->point)) <= near
                               : drift * interval <= near;
        if (leads) {
            const Entity point(Fields{.position = tip,
                                      .velocity = needle.velocity,
                                      .curved = needle.curved,
                                      .acceleration = needle.acceleration,
                                      .outline = nullptr});
            const std::optional<Collision> first =
                dynamic_collision(point, b, hit ? hit->time * (1 + 0x1p-40) : interval);
            const auto clears = [&](const Collision& at) {
                return is_compound(other) || facing(advanced(needle, at.time),
                                                    advanced(other, at.time), xy(at.normal), near)
                                                     .gap >= -near;
            };
            hit = first && first->depth == 0 && clears(*first) ? first : hit;
        }
    }
    return hit;
}

}  // namespace

/// `a` is the mover that yields more: dynamic before kinematic before static.
struct Lookout::Pair {
    const Mover& mover;
    const Mover* other;
    std::uint32_t a;
    std::uint32_t b;
    Relation relation;
    bool one_way;
    double horizon;
    Xy fall;  ///< An acceleration that both have, and that is left out of their shapes.
    Entity shape_a;
    Entity shape_b;
};

void Lookout::sweep_kept_pairs() {
    std::erase_if(stage_.pairs, [&](const NearPair& pair) {
        const Mover* a = scene_.mover(pair.a);
        const Mover* b = scene_.mover(pair.b);
        if (a == nullptr || a->valid_from > pair.serial ||
            (b != nullptr ? b->valid_from > pair.serial : !scene_.exists(pair.b))) {
            return true;
        }
        return !sweep_near(*a, pair.b);
    });
}

void Lookout::sweep_again(std::uint32_t a, std::uint32_t b) {
    const Mover* other = scene_.mover(b);
    if (!scene_.mover(a)->unscouted && (other == nullptr || !other->unscouted)) {
        sweep_near(*scene_.mover(a), b);
    }
}

void Lookout::scout() {
    scene_.take_unscouted([&](Mover& mover) { scout(mover); });
}

// The time until which the mover's next box should hold it.
double Lookout::look_ahead(Mover& mover) const {
    if (mover.restful) {
        return infinity;
    }
    const double speed = taxicab(mover.path.velocity);
    const double gain = taxicab(mover.path.acceleration);
    const double end = std::min(mover.expiry, scene_.dt);
    if (mover.stride == 0) {
        mover.stride = mover.size > 0 ? 16 * mover.size : scene_.cell_size();
    }
    const double rest = end - scene_.now;
    const double travel = (speed + gain * rest / 2) * rest;
    if (travel > mover.stride) {
        const double time = scene_.now + time_to_cover(mover.stride, speed, gain);
        return std::min(std::max(time, std::nextafter(scene_.now, infinity)), end);
    }
    const double coast = std::min(scene_.cell_size(), mover.stride);
    if (!mover.free || mover.spins || travel + speed * scene_.dt >= coast || scene_.dt == 0) {
        return end;
    }
    const double steps = (time_to_cover(coast, speed, gain) - rest) / scene_.dt;
    return steps < 1 ? end
                     : end + scene_.dt * (std::floor(std::min(steps, most_steps_ahead)) + 0.01);
}

void Lookout::scout(Mover& mover) {
    const Fields shape = scene_.shape(mover);
    mover.until = look_ahead(mover);
    const double interval = mover.restful ? 0 : mover.until - scene_.now;
    if (!(std::abs(shape.spin) * scene_.dt <= max_sweep_angle)) [[unlikely]] {
        refuse("spin times dt", "at most 100000 radians", shape.spin * scene_.dt);
    }
    checked("a body's position after the step", largest(mover.path.position_at(scene_.dt)));
    const Box swept = swept_bounds(shape, interval);
    const Box box =
        swept.grown(8 * tolerance_factor *
                    std::max({largest(swept.low), largest(swept.high), magnitude(shape)}));
    scene_.cover(mover, box);
    if (mover.until < scene_.dt) {
        agenda_.add({.cause = Cause::review, .a = mover.slot, .b = mover.slot, .time = mover.until},
                    scene_);
    }

    const std::span<const std::uint32_t> movers = scene_.movers_in(box);
    const std::vector<std::uint32_t>& statics = scene_.statics_in(box);
    for (const std::uint32_t slot : movers) {
        const Mover& other = *scene_.mover(slot);
        if (slot != mover.slot && !other.unscouted && sweep_near(mover, slot)) {
            stage_.pairs.push_back({mover.slot, slot, scene_.serial()});
        }
    }
    for (const std::uint32_t slot : statics) {
        if (sweep_near(mover, slot)) {
            stage_.pairs.push_back({mover.slot, slot, scene_.serial()});
        }
    }

    // What is beside it already would be there however short its stride.
    const bool cut_short = mover.until < std::min(mover.expiry, scene_.dt);
    if (cut_short || movers.size() + statics.size() > many_ahead) {
        const Box here = bounds_of(shape).grown(mover.stride / 64);
        const auto all = static_cast<std::ptrdiff_t>(movers.size() + statics.size());
        const std::ptrdiff_t ahead =
            all - std::ssize(scene_.movers_in(here)) - std::ssize(scene_.statics_in(here));
        if (ahead > many_ahead) {
            mover.stride =
                std::max(std::min(mover.stride, taxicab(box.high - box.low)) / 2, 4 * mover.size);
        } else if (cut_short && ahead < few_ahead) {
            mover.stride *= 4;
        }
    }
    check_load();
}

void Lookout::check_load() {
    const auto load = [&] { return stage_.pairs.size() + agenda_.size() + touches_.size(); };
    constexpr std::size_t allowance = 1'500'000;
    if (load() <= allowance) [[likely]] {
        return;
    }
    const std::size_t limit = allowance + 64 * scene_.mover_count() + 4 * scene_.body_count();
    if (load() <= limit) {
        return;
    }
    agenda_.drop_void(scene_);
    std::erase_if(stage_.pairs, [&](const NearPair& pair) {
        return !scene_.unchanged_since(pair.a, pair.serial) ||
               !scene_.unchanged_since(pair.b, pair.serial);
    });
    if (load() > limit / 4 * 3) {
        throw std::length_error("too many bodies meet on one spot: more than " +
                                std::to_string(limit / 8 * 3) +
                                " pairs at once; spread them out, or part them by layer and mask");
    }
}

// Returns whether the two may yet meet while their boxes last.
bool Lookout::sweep_near(const Mover& mover, std::uint32_t slot) {
    const Mover* other = scene_.mover(slot);
    const Traits traits = other != nullptr ? other->traits : scene_.traits(slot);
    const Relation relation = relation_of(mover.traits, traits);
    if (relation == Relation::strangers) {
        return false;
    }
    const bool one_way = mover.traits.one_way || traits.one_way;
    const double until = other != nullptr ? std::min(mover.until, other->until) : mover.until;
    const double horizon = std::min(until, scene_.dt);
    const bool lasts = until > scene_.dt && until < infinity;
    if (other != nullptr) {
        const bool may_touch =
            relation != Relation::solid || one_way || !mover.free || !other->free;
        const auto meets_by = [&](double time) {
            return may_meet(mover, *other, scene_.now, time - scene_.now, may_touch);
        };
        if (horizon < scene_.now || mover.reach + other->reach == 0 ||
            !meets_by(lasts ? until : horizon)) {
            return false;
        }
        if (lasts && !meets_by(horizon)) {
            return true;
        }
    }
    const bool swap = !leads(mover.traits, mover.slot, traits, slot);
    const Mover& first = swap ? *other : mover;
    const std::uint32_t second = swap ? mover.slot : slot;
    Fields a = scene_.shape(first);
    Fields b = scene_.shape(second);
    // Bodies that fall alike move in a straight line against each other, which is quicker to sweep.
    const Xy fall =
        a.acceleration == b.acceleration && a.spin == 0 && b.spin == 0 ? a.acceleration : zero;
    if (fall != zero) {
        a.acceleration = b.acceleration = zero;
        a.curved = b.curved = false;
    }
    sweep({.mover = first,
           .other = swap ? &mover : other,
           .a = first.slot,
           .b = second,
           .relation = relation,
           .one_way = one_way,
           .horizon = horizon,
           .fall = fall,
           .shape_a = Entity(std::move(a)),
           .shape_b = Entity(std::move(b))});
    return lasts;
}

void Lookout::sweep(const Pair& pair) {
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
        if (overlapping) {
            foresee_exit(pair, renewed);
        }
        const bool slides = !pair.mover.free || (pair.other != nullptr && !pair.other->free);
        const bool may_slide = slides && pair.relation == Relation::solid;
        if (compound && (bound || (may_slide && !overlapping && !overlap(a, b)))) {
            sweep_parts(pair, overlapping);
            return;
        }
        if (bound || overlapping || (may_slide && !compound && slides_on_to(pair, a, b, {}))) {
            return;
        }
    }
    const std::optional<Collision> hit =
        pair.relation == Relation::solid
            ? solid_hit(pair.shape_a, pair.shape_b, pair.horizon - scene_.now)
            : dynamic_collision(pair.shape_a, pair.shape_b, pair.horizon - scene_.now);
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
    const auto rim = [&](const Fields& shape) {
        return shape.spin == 0 ? 0 : arm_of(shape) * std::min(std::abs(shape.spin) * interval, 2.0);
    };
    const double travel =
        (length(a.velocity - b.velocity) + length(a.acceleration - b.acceleration) * interval / 2) *
            interval +
        rim(a) + rim(b);
    for (const Parts parts : parts_near(a, b, travel + 16 * tolerance(a, b))) {
        bool bound = false;
        touches_.for_each_between(pair.a, pair.b, [&](std::uint32_t, const Touch& touch) {
            bound = bound || (touch.binds() && touch.parts == parts);
        });
        const Entity one(part_of(a, parts.a));
        const Entity other(part_of(b, parts.b));
        if (bound || slides_on_to(pair, one.fields(), other.fields(), parts)) {
            continue;
        }
        const std::optional<Collision> hit = solid_hit(one, other, interval);
        if (!hit) {
            continue;
        }
        const Xy normal = xy(hit->normal);
        const bool deep = hit->depth > least_hop(pair.mover.size, tolerance(a, b));
        const auto outwards = [&](const Fields& shape, std::uint32_t part, Xy direction) {
            return leads_out(shape, part, unrotate(direction, heading_of(shape.spin * hit->time)));
        };
        if (!(deep && (overlapping || pair.one_way)) && outwards(b, parts.b, normal) &&
            outwards(a, parts.a, -normal) &&
            (!pair.one_way || scene_.blocks(pair.a, pair.b, normal))) {
            foresee_hit(pair, *hit, parts, Relation::solid);
        }
    }
}

// A body that slides on a flat cannot hit what is flush with that flat, whatever the rounding. It
// only comes to stand on it.
bool Lookout::slides_on_to(const Pair& pair, const Fields& a, const Fields& b, Parts parts) {
    if (a.spin != 0 || b.spin != 0) {
        return false;
    }
    const Xy velocity = a.velocity - b.velocity;
    const Xy acceleration = a.acceleration - b.acceleration;
    const double interval = pair.horizon - scene_.now;
    const double near = tolerance(pair.shape_a.fields(), pair.shape_b.fields());
    const double travel = (taxicab(velocity) + taxicab(acceleration) * interval) * interval;
    std::optional<Facing> found;
    Xy normal{};
    for (const std::uint32_t slot : {pair.a, pair.b}) {
        if (slot == pair.b && (pair.other == nullptr || !pair.other->dynamic())) {
            break;
        }
        touches_.for_each_of(slot, [&](std::uint32_t, const Touch& touch) {
            if (found || !touch.binds() || !touch.flat || touch.overlaps()) {
                return;
            }
            normal = (touch.a == slot) == (slot == pair.a) ? touch.normal : -touch.normal;
            const double rise = std::abs(dot(normal, velocity)) * interval +
                                std::abs(dot(normal, acceleration)) * interval * interval / 2;
            if (rise > near + tolerance_factor * travel) {
                return;
            }
            // A body with no thickness and a load on its back would take a seam for a corridor.
            const Fields& own = slot == pair.a ? a : b;
            const Mover* partner = scene_.mover(touch.other(slot));
            if (partner != nullptr && partner->dynamic() &&
                -facing(own, own, normal, near).gap <= 4 * near) {
                return;
            }
            const Facing sides = facing(a, b, normal, near);
            if (std::abs(sides.gap) <= near && sides.is_flat(near) &&
                leads_out(pair.shape_b.fields(), parts.b, normal) &&
                leads_out(pair.shape_a.fields(), parts.a, -normal)) {
                found = sides;
            }
        });
    }
    if (!found) {
        return false;
    }
    const double speed = cross(normal, velocity);
    const double gain = cross(normal, acceleration);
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

void Lookout::foresee_exit(const Pair& pair, bool renewed) {
    const auto blur = [&](const Mover* mover) {
        return mover == nullptr
                   ? 0
                   : 0x1p-50 * (largest(mover->path.origin) +
                                largest(mover->path.velocity_at(scene_.now)) * scene_.now);
    };
    const std::optional<Exit> exit =
        find_exit(pair.shape_a.fields(), pair.shape_b.fields(), pair.horizon - scene_.now,
                  blur(&pair.mover) + blur(pair.other));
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
