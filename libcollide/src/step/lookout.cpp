#include "step/lookout.hpp"

#include <collide/pair.hpp>
#include <stdexcept>
#include <string>

#include "pair/sweep.hpp"
#include "shapes/checks.hpp"

namespace collide::detail::stepping {
namespace {

// A slow mover's box covers up to this many steps to come.
constexpr double most_steps_ahead = 12;

// A mover's stride keeps the number of bodies along its way between these.
constexpr int few_ahead = 8;
constexpr int many_ahead = 32;

// The circles around two movers, from now on.
class Approach {
public:
    Approach(const Mover& a, const Mover& b, double now)
        : velocity_(a.path.velocity - b.path.velocity), reach_(a.reach + b.reach) {
        Xy place = a.path.origin + a.path.velocity * (now - a.path.start);
        offset_ = place - (b.path.origin + b.path.velocity * (now - b.path.start));
        if (a.path.acceleration != zero || b.path.acceleration != zero) {
            place = a.path.position_at(now);
            offset_ = place - b.path.position_at(now);
            velocity_ = a.path.velocity_at(now) - b.path.velocity_at(now);
            bend_ = taxicab(a.path.acceleration - b.path.acceleration) / 2;
        }
        magnitude_ = largest(place);
    }

    /// Whether they may come within rounding of each other.
    [[nodiscard]] bool meets_within(double interval) const {
        const Xy travel = velocity_ * interval;
        const double near = reach_ + bend_ * interval * interval;
        const double reach = near + 0x1p-40 * (near + magnitude_ + taxicab(travel));
        // Near at either end, or nearest between them and near enough there.
        const Xy end = offset_ + travel;
        const double aside = cross(offset_, travel);
        const bool at_an_end = std::min(dot(offset_, offset_), dot(end, end)) <= reach * reach;
        const bool passes = std::min(-dot(offset_, travel), dot(end, travel)) > 0;
        const bool near_line = aside * aside <= reach * reach * dot(travel, travel);
        return at_an_end | (passes & near_line);
    }

    /// Whether they touch at most, and go apart for good.
    [[nodiscard]] bool leaves() const {
        const double sunk = std::max(reach_ - tolerance_factor / 2 * magnitude_, 0.0);
        const bool parts =
            std::min(dot(offset_, velocity_), dot(offset_, offset_) - sunk * sunk) > 0;
        return (bend_ == 0) & parts;
    }

private:
    Xy offset_;
    Xy velocity_;
    double reach_;
    double magnitude_;
    double bend_ = 0;
};

bool outlasts_step(double until, const Scene& scene) {
    return until > scene.dt && until < infinity;
}

// Whether two movers may meet while their boxes last. The answer is random, so it does not branch.
[[gnu::always_inline]] inline bool may_meet(const Mover& a, const Mover& b, const Scene& scene) {
    const double until = std::min(a.until, b.until);
    const double interval = (until < infinity ? until : scene.dt) - scene.now;
    const Approach approach(a, b, scene.now);
    // Any other pair may have a touch whose end is still to be found.
    const bool only_hits = a.only_hits() && b.only_hits() && (a.dynamic() || b.dynamic());
    const bool near = approach.meets_within(interval);
    const bool leaves = approach.leaves();
    return near & (interval >= 0) & (a.reach + b.reach > 0) & !(only_hits & leaves);
}

}  // namespace

void Lookout::sweep_kept_pairs() {
    const NearPair* const end = stage_.pairs.data() + stage_.pairs.size();
    std::erase_if(stage_.pairs, [&](const NearPair& pair) {
        if (constexpr std::ptrdiff_t lead = 6; end - &pair > lead) {
            scene_.expect((&pair + lead)->a);
            scene_.expect((&pair + lead)->b);
        }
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

// Holds the mover, with room for the tolerance, for `interval` from its launch.
Box Lookout::way_of(const Mover& mover, double interval) const {
    const Parabola& path = mover.path;
    checked("a body's position after the step", largest(path.position_at(scene_.dt)));
    const auto padded = [](const Box& box, double size) {
        return box.grown(8 * tolerance_factor * std::max(largest(upper(-box.low, box.high)), size));
    };
    if (mover.disc && path.acceleration == zero) {
        const Xy end = path.origin + path.velocity * interval;
        return padded(Box{lower(path.origin, end), upper(path.origin, end)}.grown(mover.reach), 0);
    }
    const Fields shape = scene_.shape(mover);
    check_turning(shape.spin, scene_.dt, "spin times dt");
    return padded(swept_bounds(shape, interval), magnitude(shape));
}

void Lookout::scout(Mover& mover) {
    mover.until = look_ahead(mover);
    const Box box = way_of(mover, mover.restful ? 0 : mover.until - scene_.now);
    scene_.cover(mover, box);
    if (mover.until < scene_.dt) {
        agenda_.add({.cause = Cause::review, .a = mover.slot, .b = mover.slot, .time = mover.until},
                    scene_);
    }

    const std::span<std::uint32_t> movers = scene_.movers_in(box, mover.kinds_met());
    const std::vector<std::uint32_t>& statics = scene_.statics_in(box);
    std::size_t count = 0;
    for (const std::uint32_t slot : movers) {
        movers[count] = slot;
        count += static_cast<std::size_t>(!scene_.mover(slot)->unscouted & (slot != mover.slot));
    }
    for (const std::uint32_t slot : movers.first(std::exchange(count, 0))) {
        movers[count] = slot;
        count += static_cast<std::size_t>(may_meet(mover, *scene_.mover(slot), scene_));
    }
    for (const std::uint32_t slot : movers.first(count)) {
        if (sweep_near(mover, *scene_.mover(slot))) {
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
        const Box here = bounds_of(scene_.shape(mover)).grown(mover.stride / 64);
        const auto all = static_cast<std::ptrdiff_t>(movers.size() + statics.size());
        const std::ptrdiff_t ahead = all - std::ssize(scene_.movers_in(here, mover.kinds_met())) -
                                     std::ssize(scene_.statics_in(here));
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
    if (const Mover* other = scene_.mover(slot)) {
        return may_meet(mover, *other, scene_) && sweep_near(mover, *other);
    }
    const Traits traits = scene_.traits(slot);
    if (relation_of(mover.traits, traits) == Relation::strangers) {
        return false;
    }
    sweep(mover, slot, traits, std::min(mover.until, scene_.dt));
    return outlasts_step(mover.until, scene_);
}

inline bool Lookout::sweep_near(const Mover& mover, const Mover& other) {
    const double until = std::min(mover.until, other.until);
    const double horizon = std::min(until, scene_.dt);
    const bool lasts = outlasts_step(until, scene_);
    if (relation_of(mover.traits, other.traits) == Relation::strangers) {
        return false;
    }
    if (!lasts || Approach(mover, other, scene_.now).meets_within(horizon - scene_.now)) {
        sweep(mover, other.slot, other.traits, horizon);
    }
    return lasts;
}

// Whether the course of a convex mover already says all that can happen between the two.
bool Lookout::is_planned_for(const Mover& mover, std::uint32_t slot) {
    bool bound = false;
    bool may_exit = false;
    touches_.for_each_between(mover.slot, slot, [&](std::uint32_t, const Touch& touch) {
        bound = bound || touch.binds();
        may_exit = may_exit || (touch.overlaps() && !mover.exits_late);
    });
    return bound && !may_exit && !scene_.is_compound(slot);
}

void Lookout::sweep(const Mover& mover, std::uint32_t slot, const Traits& traits, double horizon) {
    const Mover* other = scene_.mover(slot);
    const bool swap = !leads(mover.traits, mover.slot, traits, slot);
    const Mover& first = swap ? *other : mover;
    const std::uint32_t second = swap ? mover.slot : slot;
    if (!first.free && !first.compound && is_planned_for(first, second)) {
        return;
    }
    Fields a = scene_.shape(first);
    Fields b = scene_.shape(second);
    // Bodies that fall alike move in a straight line against each other, which is quicker to sweep.
    const Xy fall =
        a.acceleration == b.acceleration && a.spin == 0 && b.spin == 0 ? a.acceleration : zero;
    if (fall != zero) {
        set_motion(a, a.velocity, zero);
        set_motion(b, b.velocity, zero);
    }
    forecast({.mover = first,
              .other = swap ? &mover : other,
              .a = first.slot,
              .b = second,
              .relation = relation_of(mover.traits, traits),
              .one_way = mover.traits.one_way || traits.one_way,
              .horizon = horizon,
              .fall = fall,
              .shape_a = Entity(std::move(a)),
              .shape_b = Entity(std::move(b))});
}

}  // namespace collide::detail::stepping
