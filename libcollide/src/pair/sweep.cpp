// Chooses the kernel for a pair, and lands the hit that it finds.
#include "pair/sweep.hpp"

#include <collide/pair.hpp>

#include "pair/convex_sweep.hpp"
#include "pair/feature_sweep.hpp"
#include "pair/ring_gap.hpp"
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
    for (double back = 0; back < 0x1p-20; back = std::max(2 * back, 0x1p-52)) {
        const double earlier = time - time * back;
        if (!overlap(landed(a, earlier), landed(b, earlier))) {
            return earlier;
        }
    }
    return time;
}

Collision landed_collision(const Fields& a, const Fields& b, Contact contact, bool from_tie) {
    const double time = contact.time;
    const auto journey = [time](const Fields& shape) {
        return std::max(magnitude(shape), largest(shape.acceleration) * time * time);
    };
    const auto size = [](const Fields& shape) {
        return shape.kind == Kind::polygon ? shape.outline->magnitude : shape.radius;
    };
    const double there = std::max({largest(contact.point), size(a), size(b)});
    const auto turns = [](const Fields& shape) { return shape.spin != 0 && arm_of(shape) > 0; };
    if (time > 0 && std::max(journey(a), journey(b)) > (from_tie ? 2 : 4) * there && !turns(a) &&
        !turns(b)) {
        contact.time = landing_time(a, b, time);
    }
    return collision_at(a, b, contact);
}

void check_turning(const Fields& shape, double interval) {
    if (shape.spin != 0 && !(std::abs(shape.spin) * interval <= max_sweep_angle)) {
        refuse("spin times interval", "at most 100000 radians", shape.spin * interval);
    }
}

// Whether the boxes around the two stay apart all the way.
bool out_of_reach(const Fields& a, const Fields& b, double interval) {
    const auto bounds = [](const Fields& shape) {
        if (shape.spin == 0) {
            return loose_bounds(shape);
        }
        const Xy pivot = pivot_of(shape);
        return Box{pivot, pivot}.grown(arm_of(shape) * (1 + 0x1p-40) + shape.radius);
    };
    const Box one = bounds(a);
    const Box other = bounds(b);
    const Box path =
        path_bounds(a.velocity - b.velocity, a.acceleration - b.acceleration, interval);
    const Xy gaps = upper(one.low + path.low * (1 + 0x1p-40) - other.high,
                          other.low - (one.high + path.high * (1 + 0x1p-40)));
    return std::max(gaps.x, gaps.y) > 4 * tolerance(a, b);
}

[[gnu::noinline]] std::optional<Collision> sweep_shapes(const Fields& a, const Fields& b,
                                                        double whole_interval) {
    check_turning(a, whole_interval);
    check_turning(b, whole_interval);
    const double interval = std::min(whole_interval, longest_interval);
    if (out_of_reach(a, b, interval)) {
        return std::nullopt;
    }
    const bool ordered = in_order(a, b);
    const std::array<const Fields*, 2> pair{&b, &a};
    const Fields& first = *pair[ordered ? 1 : 0];
    const Fields& second = *pair[ordered ? 0 : 1];
    const auto as_given = [ordered](Contact contact) {
        contact.normal = contact.normal * (ordered ? 1 : -1) + Xy{0, 0};
        return contact;
    };

    const Xy velocity = first.velocity - second.velocity;
    const bool straight = a.spin == 0 && b.spin == 0 && a.acceleration == b.acceleration;
    bool convex = false;
    if (straight && largest(velocity) > 0x1p-200 && !(is_box(a) && is_box(b))) {
        const Ring one(first);
        const Ring other(second);
        convex = is_small_and_convex(one, other);
        Contact contact{};
        const Verdict verdict =
            convex ? sweep_convex(one, other, velocity, interval, tolerance(a, b), contact)
                   : Verdict::undecided;
        if (verdict == Verdict::miss) {
            return std::nullopt;
        }
        if (verdict == Verdict::hit) {
            contact.point = carried(second, contact.point, contact.time);
            return landed_collision(a, b, as_given(contact), false);
        }
    }

    if (convex || overlap(a, b)) {
        const Gap gap = gap_between(a, b);
        if (gap.distance < -tolerance(a, b)) {
            return collision_at(a, b, {0, gap.normal, (gap.point_a + gap.point_b) * 0.5},
                                -gap.distance);
        }
        if (gap.distance > 4 * tolerance(a, b) && dot(gap.normal, a.velocity - b.velocity) >= 0) {
            return std::nullopt;
        }
    }
    const std::optional<Contact> contact = sweep_features(first, second, interval);
    if (!contact) {
        return std::nullopt;
    }
    return landed_collision(a, b, as_given(*contact), true);
}

}  // namespace

std::optional<Collision> dynamic_collision(const Entity& a, const Entity& b, double interval) {
    check_interval(interval);
    const Fields& one = a.fields();
    const Fields& other = b.fields();
    if (!(is_straight_box(one) & is_straight_box(other))) {
        return sweep_shapes(one, other, interval);
    }
    const BoxSweep<double> sweep = sweep_boxes(
        moving_box(one), moving_box(other), std::min(interval, longest_interval), tolerance_factor);
    if (sweep.undecided) [[unlikely]] {
        return sweep_shapes(one, other, interval);
    }
    if (!sweep.hit) {
        return std::nullopt;
    }
    return Collision{.time = sweep.distant ? landing_time(one, other, sweep.time) : sweep.time,
                     .normal = vec(sweep.normal),
                     .point = vec(sweep.point),
                     .velocity_a = vec(one.velocity),
                     .velocity_b = vec(other.velocity),
                     .axis = axis_of(sweep.normal)};
}

}  // namespace collide
