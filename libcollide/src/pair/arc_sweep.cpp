#include "pair/arc_sweep.hpp"

#include "pair/box_kernel.hpp"
#include "pair/fine_detail.hpp"

namespace collide::detail {
namespace {

// The edges that lead away from a corner of b, and then those that lead to a corner of a.
using Flats = std::array<Xy, 4>;

Xy normal_of(const Flats& flats, std::size_t i) {
    return perp(unit(flats[i])) * (i % 2 == 0 ? -1 : 1);
}

// The flat whose normal is nearest to `normal`, of those that no other flat rises through.
std::size_t flat_over(const Flats& flats, Xy normal, double band) {
    const auto rank = [&](std::size_t i) {
        if (flats[i] == Xy{0, 0}) {
            return -infinity;
        }
        const Xy own = normal_of(flats, i);
        const auto rises = [&](Xy flat) { return dot(flat, own) > band; };
        return (std::ranges::any_of(flats, rises) ? -4 : 0) - length(own - normal);
    };
    return std::ranges::max({std::size_t{0}, std::size_t{1}, std::size_t{2}, std::size_t{3}}, {},
                            rank);
}

// `exact_way` is from the corner to the vertex at the touch, if a closed form gives it.
bool offer_arc(SweepState& state, const Corner& corner, const Corner& vertex,
               const Crossing& crossing, std::optional<Xy> exact_way) {
    const Motion& motion = state.pair.motion();
    const bool late = crossing.touch > state.pair.interval();
    const double time = std::min(crossing.touch, state.pair.interval());
    const double band = state.pair.band(time);
    const Corner centre = motion.host.placed(corner, time);
    const Corner tip = motion.guest_corner(vertex, time);
    const Xy way = late ? tip.at - centre.at : exact_way.value_or(tip.at - centre.at);
    Xy normal = direction_of(way, std::min(state.pair.tolerance(), state.radius * 0x1p-20));
    const Xy slip = motion.slip(tip.at, time);

    // What comes onto an arc along the flat before it, and goes no deeper, is still sliding.
    const double tangent = 4 * std::sqrt(band / state.radius);
    const Flats flats{centre.out, -centre.in, -tip.out, tip.in};
    const auto comes_along = [&](Xy flat) {
        return dot(flat, slip) < 0 && dot(flat, normal) >= -tangent * length(flat);
    };
    if (crossing.deep == infinity &&
        (std::ranges::any_of(flats, comes_along)
             ? !state.rules.graze_counts || state.start_within(deepest_touch)
             : !(state.a.convex() && state.b.convex()) &&
                   were_touching(state.a, state.b, state.pair, time, slip))) {
        return false;
    }
    // The circle runs on under a flat, within the tolerance of it. There the flat is met.
    Xy point = centre.at + normal * state.b.radius();
    const bool under = std::ranges::any_of(flats, [&](Xy flat) {
        return dot(flat, normal) > band && dot(flat, normal) <= tangent * length(flat);
    });
    if (under) {
        const std::size_t flat = flat_over(flats, normal, band);
        normal = normal_of(flats, flat);
        point =
            flat < 2 ? tip.at - normal * state.a.radius() : centre.at + normal * state.b.radius();
    }
    const double closing = -dot(normal, slip);
    if (!late ||
        (closing * (crossing.touch - time) >= -band && length(way) <= state.radius + band)) {
        state.offer({.time = time,
                     .deep = crossing.deep,
                     .closing = closing,
                     .normal = normal,
                     .point = point,
                     .round = true,
                     .strained = under || length(way) > state.radius + band / 8},
                    slip);
    }
    return true;
}

}  // namespace

void sweep_arc(SweepState& state, const Corner& corner, const Corner& vertex, double from) {
    const Motion& motion = state.pair.motion();
    if (state.pair.curved()) {
        trace(
            state.pair, state.rules, from,
            [&](double time) {
                return motion.read_corner(corner.at, vertex.at, state.radius, state.pair.band(time),
                                          time);
            },
            [&](const Crossing& crossing) {
                return offer_arc(state, corner, vertex, crossing, {});
            });
        return;
    }
    const Xy centre = corner.at - vertex.at;
    const Xy velocity = motion.velocity;
    const double tolerance = state.pair.tolerance();
    const RayAndCircle<double> ray(centre, velocity, state.radius);
    const double speed2 = dot(velocity, velocity);
    const double inside = state.radius - std::abs(ray.lateral) / std::sqrt(speed2);
    if (dot(centre, velocity) <= 0 || inside < -tolerance) {
        return;
    }
    const bool arrives = length(centre) > state.radius + tolerance;
    // What cuts the tip off a tiny arc may be heading steeply into the flat behind it.
    const bool deep =
        inside * (is_well_rounded(state.radius, tolerance) ? surely_touching : 1) > tolerance;
    if (inside > tolerance || (arrives && state.rules.graze_counts)) {
        const double root = std::sqrt(std::max(ray.discriminant, 0.0));
        const double time = arrives ? std::max(dot(centre, velocity) - root, 0.0) / speed2 : 0;
        offer_arc(state, corner, vertex, {time, deep ? time : infinity, arrives},
                  arrives ? std::optional(ray.inwards(velocity, root) / -speed2) : std::nullopt);
    }
}

}  // namespace collide::detail
