// Chooses the kernel for a pair, and lands the hit that it finds.
#include "pair/sweep.hpp"

#include <collide/pair.hpp>

#include "pair/approach.hpp"
#include "pair/axis.hpp"
#include "pair/convex_sweep.hpp"
#include "pair/feature_sweep.hpp"
#include "pair/separation.hpp"
#include "shapes/checks.hpp"

namespace collide {

using namespace detail;

namespace {

Collision collision_at(const Fields& a, const Fields& b, const Contact& contact, double depth = 0) {
    const auto whirl = [&](const Fields& shape) {
        return shape.spin == 0
                   ? Xy{0, 0}
                   : perp(contact.point - carried(shape, pivot_of(shape), contact.time)) *
                         shape.spin;
    };
    return {.time = contact.time,
            .depth = depth,
            .normal = vec(contact.normal),
            .point = vec(contact.point),
            .velocity_a = vec(a.velocity + a.acceleration * contact.time),
            .velocity_b = vec(b.velocity + b.acceleration * contact.time),
            .spin_velocity = vec(whirl(a) - whirl(b)),
            .axis = axis_of(contact.normal)};
}

// After a long way, x + v t is rounded more coarsely than the tolerance where it ends. So replay
// that sum, and step back until it lands clear.
[[gnu::noinline]] double landing_time(const Fields& a, const Fields& b, double time) {
    const auto landed = [](Fields shape, double when) {
        shape.spin = 0;
        advance(shape, when);
        return shape;
    };
    for (const double share :
         {0.5, 1.0}) {  // of the tolerance: room for the next sweep, if possible
        for (double back = 0; back < 0x1p-20; back = std::max(2 * back, 0x1p-52)) {
            const double earlier = time - time * back;
            const Fields one = landed(a, earlier);
            const Fields other = landed(b, earlier);
            if (!overlap(one, other, share * tolerance(one, other))) {
                return earlier;
            }
        }
    }
    return time;
}

bool may_land_in_overlap(const Fields& a, const Fields& b, const Contact& contact) {
    const auto journey = [&](const Fields& shape) {
        return std::max(magnitude(shape),
                        largest(shape.acceleration) * contact.time * contact.time);
    };
    const auto size = [](const Fields& shape) {
        return shape.kind == Kind::polygon ? shape.outline->magnitude : shape.radius;
    };
    return std::max(journey(a), journey(b)) >
               3 * std::max({largest(contact.point), size(a), size(b)}) &&
           contact.time > 0;
}

// A small outline's lines of cache then arrive together, not one after another.
void prefetch_outline(const Fields& shape) {
    if (shape.outline) {
        const auto* start = reinterpret_cast<const char*>(shape.outline.get());
        for (std::size_t offset = 0; offset <= 256; offset += 64) {
            __builtin_prefetch(start + offset);
        }
    }
}

void check_turning(const Fields& shape, double interval) {
    if (shape.spin != 0 && !(std::abs(shape.spin) * interval <= max_sweep_angle)) {
        refuse("spin times interval", "at most 100000 radians", shape.spin * interval);
    }
}

// Whether the boxes around the two stay apart all the way.
bool out_of_reach(const Fields& a, const Fields& b, double interval, double tolerance) {
    const auto bounds = [](const Fields& shape) {
        if (shape.spin == 0) {
            return loose_bounds(shape);
        }
        const Xy pivot = pivot_of(shape);
        return Box{pivot, pivot}.grown(arm_of(shape) * (1 + 0x1p-40) + shape.radius);
    };
    const Box one = bounds(a);
    const Box other = bounds(b);

    // A parabola lies between its ends and the point where their tangents meet.
    const Xy straight = (a.velocity - b.velocity) * interval;
    const Xy fall = (a.acceleration - b.acceleration) * interval * interval / 2;
    const double margin = 4 * tolerance + 0x1p-40 * (taxicab(straight) + taxicab(fall));
    Box path{};
    path.include(straight * 0.5);
    path.include(straight + fall);
    const Xy gaps = upper(one.low + path.low - other.high, other.low - (one.high + path.high));
    return std::max(gaps.x, gaps.y) > margin;
}

// The kernels, from the quickest to the one that settles everything but overlap.
// A hit's point is where b has not travelled.
Verdict first_contact(const Fields& a, const Fields& b, const PairMotion& pair, Contact& contact) {
    if (pair.still()) {
        return overlap(a, b) ? Verdict::undecided : Verdict::miss;
    }
    Verdict verdict = Verdict::undecided;
    if (!pair.curved() && !(is_box(a) && is_box(b))) {
        const Ring one(a);
        const Ring other(b);
        if (is_small_and_convex(one, other)) {
            verdict = sweep_convex(one, other, pair, contact);
        }
    }
    if (verdict == Verdict::undecided) {
        verdict = approach(a, b, pair, contact);
    }
    if (verdict != Verdict::undecided || (contact.time == 0 && overlap(a, b))) {
        return verdict;
    }
    const std::optional<Contact> found = sweep_features(a, b, pair, contact.time);
    contact = found.value_or(contact);
    return found ? Verdict::hit : Verdict::miss;
}

[[gnu::noinline]] std::optional<Collision> sweep_shapes(const Fields& a, const Fields& b,
                                                        double interval) {
    prefetch_outline(a);
    prefetch_outline(b);
    check_turning(a, interval);
    check_turning(b, interval);
    const double margin = tolerance(a, b);
    if (out_of_reach(a, b, interval, margin)) {
        return std::nullopt;
    }
    const bool ordered = in_order(a, b);
    const std::array<const Fields*, 2> shapes{&b, &a};
    const Fields& first = *shapes[pick(ordered, 1, 0)];
    const Fields& second = *shapes[pick(ordered, 0, 1)];
    const PairMotion pair(first, second, std::min(interval, longest_interval), margin);

    Contact contact{};
    const Verdict verdict = first_contact(first, second, pair, contact);
    if (verdict == Verdict::miss) {
        return std::nullopt;
    }
    if (verdict == Verdict::undecided) {
        const Gap gap = gap_between(a, b);
        return collision_at(a, b, {0, gap.normal, (gap.point_a + gap.point_b) * 0.5},
                            -gap.distance);
    }
    const double time = pair.caller_time(contact.time);
    contact = {std::min(time, interval),
               contact.normal * (2 * static_cast<double>(ordered) - 1) + Xy{0, 0},
               carried(second, contact.point, time)};
    if (!std::isfinite(taxicab(contact.point))) {
        return std::nullopt;  // later or farther than a double can say
    }
    if (!pair.motion().spins() && may_land_in_overlap(a, b, contact)) {
        contact.time = landing_time(a, b, contact.time);
    }
    return collision_at(a, b, contact);
}

template <BoxParts parts>
[[gnu::noinline, gnu::flatten]] std::optional<Collision> sweep_straight_boxes(const Fields& a,
                                                                              const Fields& b,
                                                                              double interval) {
    BoxSweep<SingleLane, parts> sweep;
    const SingleLane::Number finite(std::min(interval, longest_interval));
    sweep.frame(moving_box(a), moving_box(b), finite, SingleLane::Number(tolerance_factor));
    if (!any(sweep.hit)) {
        return std::nullopt;
    }
    sweep.judge();
    if (any(sweep.hit)) {
        sweep.find_face();
        sweep.find_arc();
        sweep.settle(moving_box(a), moving_box(b), finite);
    }
    if (any(sweep.undecided)) [[unlikely]] {
        return sweep_shapes(a, b, interval);
    }
    if (!any(sweep.hit)) {
        return std::nullopt;
    }
    std::optional<Collision> hit = Collision{.time = sweep.time.data[0],
                                             .normal = vec(sweep.normal.xy()),
                                             .point = vec(sweep.point.xy()),
                                             .velocity_a = vec(a.velocity),
                                             .velocity_b = vec(b.velocity),
                                             .axis = axis_of(sweep.normal.xy())};
    if (any(sweep.distant)) [[unlikely]] {
        hit->time = landing_time(a, b, hit->time);
    }
    return hit;
}

}  // namespace

std::optional<Collision> dynamic_collision(const Entity& a, const Entity& b, double interval) {
    check_interval(interval);
    const Fields& one = a.fields();
    const Fields& other = b.fields();
    if (!is_straight_box(one) || !is_straight_box(other)) {
        return sweep_shapes(one, other, interval);
    }
    return with_parts(
        {one.kind == Kind::rect, other.kind == Kind::rect, one.radius + other.radius > 0},
        [&]<BoxParts parts>() { return sweep_straight_boxes<parts>(one, other, interval); });
}

}  // namespace collide
