// Chooses the kernels for a pair. Each answers what is clear-cut for it, and passes on the rest.
#include "pair/sweep.hpp"

#include <collide/pair.hpp>

#include "pair/approach.hpp"
#include "pair/axis.hpp"
#include "pair/box_sweep.hpp"
#include "pair/convex_sweep.hpp"
#include "pair/feature_sweep.hpp"
#include "pair/landing.hpp"
#include "pair/result.hpp"
#include "pair/separation.hpp"
#include "shapes/checks.hpp"

namespace collide {

using namespace detail;

namespace {

// The pair as the kernels take it, so that swapping the two changes only the normal's sign.
struct Ordered {
    const Fields& first;
    const Fields& second;
    double sign;

    Ordered(const Fields& a, const Fields& b) : Ordered({&b, &a}, in_order(a, b)) {}

    [[nodiscard]] Xy restored(Xy normal) const { return normal * sign + Xy{0, 0}; }

private:
    Ordered(const std::array<const Fields*, 2>& shapes, bool kept)
        : first(*shapes[static_cast<std::size_t>(kept)]),
          second(*shapes[static_cast<std::size_t>(!kept)]),
          sign(2 * static_cast<double>(kept) - 1) {}
};

// A small outline's lines of cache then arrive together, not one after another.
void prefetch_outline(const Fields& shape) {
    if (shape.kind == Kind::polygon) {
        const auto* start = reinterpret_cast<const char*>(shape.outline.get());
        for (std::size_t offset = 0; offset <= 320; offset += 64) {
            __builtin_prefetch(start + offset);
        }
    }
}

// A box with round corners that holds the shape however it spins. Its magnitude is at least half
// the shape's, or else it is grown by the tolerance.
MovingBox<SingleLane> envelope_of(const Fields& shape) {
    const auto around = [&](Xy corner, Xy size, double radius) -> MovingBox<SingleLane> {
        return {corner, size, shape.velocity, SingleLane::Number(radius + shape.radius)};
    };
    const auto margin = [&] { return 4 * tolerance_factor * magnitude(shape); };
    if (shape.curved && shape.spin != 0) {
        return around(pivot_of(shape), {0, 0}, arm_of(shape) * (1 + 0x1p-40) + margin());
    }
    if (shape.kind != Kind::polygon) {
        return around(shape.position, is_box(shape) ? shape.extent : shape.extent - shape.position,
                      0);
    }
    if (shape.reach > 0) {
        return around(shape.position, {0, 0}, reach_of(shape));
    }
    const Box bounds = loose_bounds(shape);
    return {bounds.low, bounds.high - bounds.low, shape.velocity, SingleLane::Number(margin())};
}

// The envelopes are apart until this time, which is negative if they stay so.
double clear_time(const Fields& a, const Fields& b, double interval, bool spins) {
    const MovingBox<SingleLane> one = envelope_of(a);
    const MovingBox<SingleLane> other = envelope_of(b);
    BoxSweep<SingleLane, BoxParts{}> sweep;
    sweep.frame(one, other, tolerance_factor);
    if (!(a.curved || b.curved) || a.acceleration == b.acceleration) {
        if (any(sweep.misses(SingleLane::Number(interval)))) {
            return -1;
        }
        if (!spins || any(sweep.is_delicate())) {
            return 0;
        }
        sweep.find_face();
        sweep.find_arc();
        return std::clamp(sweep.time.data[0] * (1 - 0x1p-10), 0.0, interval);
    }
    // A parabola lies between its ends and the point where their tangents meet.
    const Xy gain = SingleLane::mirrored(a.acceleration - b.acceleration, sweep.relative).xy();
    const Xy straight = sweep.speed.xy() * interval;
    const Xy fall = gain * interval * interval / 2;
    const Xy end = straight + fall;
    const Xy gaps =
        upper(sweep.near.xy() - upper(straight * 0.5, end), lower({0, 0}, end) - sweep.far.xy());
    return std::max(gaps.x, gaps.y) > (sweep.radius + sweep.slack).data[0] +
                                          0x1p-40 * (taxicab(straight) + taxicab(fall))
               ? -1
               : 0;
}

[[gnu::noinline]] std::optional<Collision> overlap_at_start(const Fields& a, const Fields& b) {
    const Gap gap = gap_between(a, b);
    std::optional<Collision> hit =
        collision_at(a, b, {0, gap.normal, (gap.point_a + gap.point_b) * 0.5});
    hit->depth = -gap.distance;
    return hit;
}

[[gnu::noinline]] std::optional<Collision> landed_collision(const Fields& a, const Fields& b,
                                                            const Contact& found) {
    const std::optional<Contact> contact = landed(a, b, found);
    return contact ? collision_at(a, b, *contact) : std::nullopt;
}

// Any pair in any motion, ties included. They are known to be apart before the time `from`.
[[gnu::noinline]] std::optional<Collision> sweep_generally(const Fields& a, const Fields& b,
                                                           double interval, double from = 0) {
    const Ordered shapes(a, b);
    const PairMotion pair(shapes.first, shapes.second, std::min(interval, longest_interval),
                          tolerance(a, b));
    if (pair.still()) {
        return overlap(a, b) ? overlap_at_start(a, b) : std::nullopt;
    }
    Contact contact{};
    Verdict verdict = approach(shapes.first, shapes.second, pair, pair.own_time(from), contact);
    bool clear_cut = true;
    const bool searched = verdict == Verdict::undecided;
    if (searched) {
        if (contact.time == 0 && overlap(a, b)) {
            return overlap_at_start(a, b);
        }
        verdict = sweep_features(shapes.first, shapes.second, pair, contact, clear_cut);
    }
    if (verdict == Verdict::miss) {
        return std::nullopt;
    }
    const double time = pair.caller_time(contact.time);
    contact = {std::min(time, interval), shapes.restored(contact.normal),
               carried(shapes.second, contact.point, time)};
    if (!std::isfinite(taxicab(contact.point))) {
        return std::nullopt;  // later or farther than a double can say
    }
    // Under spin, `approach` has already stopped short by its rounding.
    const bool distant = (searched || !pair.motion().spins()) && is_distant(a, b, contact);
    return distant || !clear_cut ? landed_collision(a, b, contact) : collision_at(a, b, contact);
}

// What follows from the verdict of a straight kernel, which knows nothing of a shared acceleration.
std::optional<Collision> concluded(const Fields& a, const Fields& b, double interval,
                                   Verdict verdict, Contact contact) {
    if (verdict == Verdict::miss) {
        return std::nullopt;
    }
    if (verdict == Verdict::undecided) {
        return sweep_generally(a, b, interval);
    }
    if (a.curved) {
        contact.point = contact.point + a.acceleration * contact.time * contact.time / 2;
        if (!std::isfinite(taxicab(contact.point))) {
            return std::nullopt;
        }
    }
    return is_distant(a, b, contact) ? landed_collision(a, b, contact)
                                     : collision_at(a, b, contact);
}

[[gnu::noinline, gnu::flatten]] std::optional<Collision> sweep_straight(const Fields& a,
                                                                        const Fields& b,
                                                                        double interval) {
    const Ordered shapes(a, b);
    const Ring one(shapes.first);
    const Ring other(shapes.second);
    Contact contact{};
    Verdict verdict = Verdict::undecided;
    if (is_small_and_convex(one, other)) {
        const Flight flight{shapes.first.velocity - shapes.second.velocity, interval,
                            tolerance(a, b), Drift(a, b)};
        verdict = sweep_convex(one, other, flight, contact);
        contact.normal = shapes.restored(contact.normal);
        contact.point = contact.point + shapes.second.velocity * contact.time;
    }
    return concluded(a, b, interval, verdict, contact);
}

[[gnu::noinline, gnu::flatten]] std::optional<Collision> sweep_shapes(const Fields& a,
                                                                      const Fields& b,
                                                                      double interval) {
    prefetch_outline(a);
    prefetch_outline(b);
    bool straight = true;
    if (a.curved || b.curved) {
        check_turning(a.spin, interval);
        check_turning(b.spin, interval);
        straight = a.acceleration == b.acceleration && a.spin == 0 && b.spin == 0;
        if (straight && is_box(a) && is_box(b)) {
            return sweep_close_boxes(a, b, interval);
        }
    }
    const double from = clear_time(a, b, interval, !straight);
    if (from < 0) {
        return std::nullopt;
    }

    return straight ? sweep_straight(a, b, interval) : sweep_generally(a, b, interval, from);
}

}  // namespace

[[gnu::noinline, gnu::flatten]] std::optional<Collision> detail::sweep_close_boxes(
    const Fields& a, const Fields& b, double interval) {
    Contact contact{};
    const Verdict verdict = sweep_boxes(a, b, interval, contact);
    return concluded(a, b, interval, verdict, contact);
}

[[gnu::flatten]] std::optional<Collision> dynamic_collision(const Entity& a, const Entity& b,
                                                            double interval) {
    check_interval(interval);
    const Fields& one = a.fields();
    const Fields& other = b.fields();
    if (!is_straight_box(one) || !is_straight_box(other)) {
        return sweep_shapes(one, other, interval);
    }
    const BoxParts present{one.kind == Kind::rect, other.kind == Kind::rect,
                           one.radius + other.radius > 0};
    return with_parts(present, [&]<BoxParts parts>() -> std::optional<Collision> {
        Contact contact;  // NOLINT(*-member-init): a hit fills it in
        const Verdict verdict =
            sweep_clear_boxes<parts>(moving_box(one), moving_box(other), interval, contact);
        if (verdict == Verdict::hit) {
            return straight_collision(one, other, contact);
        }
        return verdict == Verdict::miss ? std::nullopt : sweep_close_boxes(one, other, interval);
    });
}

}  // namespace collide
