// Whether there is a hit, and when.
//
// Within the band around the tolerance either answer is right. So one list says what must be a hit,
// by when, and another says what may be one.
#include "trial.hpp"

namespace reference {
namespace {

Level constant(Real level) {
    return [level](Real) { return level; };
}

// The library's stated limit: a contact this far off may be missed.
bool out_of_range(const Pair& pair, Real time) {
    return time > 1e300 || pair.magnitude(time) > 1e43;
}

Level overlap_level(const Pair& pair) {
    return [&pair](Real time) { return -pair.over_tolerance(time); };
}

// How far the two pieces reach past each other along `axis`, from either side.
Point shared_span(const Pair& pair, const Gap& gap, Point axis) {
    const Ring a = pair.a.pose(gap.time).place(pair.a.pieces[gap.parts.a].corners);
    const Ring b = pair.b.pose(gap.time).place(pair.b.pieces[gap.parts.b].corners);
    return {pair.radius() - lowest(a, axis) - lowest(b, -axis),
            pair.radius() - lowest(a, -axis) - lowest(b, axis)};
}

// The normal of the longest edge of either piece, turned to the side of `gap.normal`.
Point across(const Pair& pair, const Gap& gap) {
    Point axis = gap.normal;
    Real longest = 0;
    for (const auto& [solid, index] : {std::pair{&pair.a, gap.parts.a}, {&pair.b, gap.parts.b}}) {
        const Piece& piece = solid->pieces[index];
        for (std::size_t i = 0; i < piece.normals.size(); ++i) {
            const Point edge = after(piece.corners, i) - piece.corners[i];
            if (dot(edge, edge) > longest) {
                longest = dot(edge, edge);
                axis = solid->pose(gap.time).rotate(piece.normals[i]);
            }
        }
    }
    return dot(axis, gap.normal) < 0 ? -axis : axis;
}

// How far the pieces are from passing each other's ends.
Real abreast(const Pair& pair, const Gap& gap) {
    const Point span = shared_span(pair, gap, perp(across(pair, gap)));
    return std::min(span.x, span.y);
}

bool stays_below(const Pair& pair, Parts parts, Real from, Real to, Real ceiling) {
    for (const Real share : {1e-4, 1e-3, 0.01, 0.03, 0.1, 0.3, 0.5, 0.7, 0.9}) {
        if (pair.gap(parts, from + (to - from) * share).distance > ceiling) {
            return false;
        }
    }
    return true;
}

// Whether some pieces touch at `time` and overlap straight after.
bool closing_at(const Pair& pair, Real time) {
    const Real touch = pair.under_tolerance(time);
    const Real soon = time + pair.time_to_move(time, pair.over_tolerance(time) * 1e5);
    return std::ranges::any_of(pair.gaps_within(time, touch), [&](const Gap& gap) {
        const auto deep = pair.first_at(gap.parts, overlap_level(pair), time, soon);
        return deep && !is_thin(pair, gap) && stays_below(pair, gap.parts, time, deep->time, touch);
    });
}

bool has_point(const Pair& pair) { return pair.a.is_point() != pair.b.is_point(); }

// Whether a thin pair that meets at `gap` goes on through each other.
bool passes_through(const Pair& pair, const Gap& gap) {
    const Real margin = pair.over_tolerance(gap.time);
    const Real span = pair.time_to_move(gap.time, margin * 1e4);
    const Gap earlier = pair.gap(gap.parts, gap.time - std::min(span, gap.time));
    const Gap later = pair.gap(gap.parts, gap.time + span);
    const bool changes_side = dot(across(pair, earlier), across(pair, later)) < 0 &&
                              earlier.distance > margin / 64 && later.distance > margin;
    return changes_side && abreast(pair, earlier) > margin && abreast(pair, later) > margin;
}

// The first time, of a few, at which they are plainly apart.
std::optional<Real> time_apart(const Pair& pair, Real end) {
    for (const Real share : {0.0, 0x1p-10, 0x1p-5, 0.25, 0.5, 0.75}) {
        const Real time = (end < infinity ? end : 1) * share;
        if (pair.gaps_within(time, pair.over_tolerance(time)).empty()) {
            return time;
        }
    }
    return std::nullopt;
}

// A point that arrives on an outline must hit. The time is known unless it comes in at a tangent.
void require_arrival(const Trial& trial, Real end, Real reported) {
    const Pair& pair = trial.pair;
    const auto apart = time_apart(pair, end);
    const Level touch = [&](Real time) { return pair.under_tolerance(time) / 2; };
    auto arrival = apart ? pair.first_at(touch, *apart, end) : std::nullopt;
    if (arrival && is_thin(pair, *arrival)) {
        arrival = trial.whole ? pair.first_at(constant(0), *apart, end) : std::nullopt;
        if (arrival && absolute(dot(across(pair, *arrival),
                                    pair.relative_velocity(arrival->time, {}))) < 1e-6) {
            return;
        }
    }
    if (!arrival || out_of_range(pair, arrival->time)) {
        return;
    }
    trial.count("arrivals of a point");
    const Real accuracy = pair.accuracy(arrival->time);
    const Real span = pair.time_to_move(arrival->time, accuracy * 1e3);
    const bool sharp = pair.gap(arrival->parts, arrival->time - span).distance > accuracy * 10;
    trial.require(trial.hit && (!sharp || reported <= arrival->time + span),
                  "a point hits when it arrives on an outline");
}

void require_crossing(const Trial& trial, Real end, Real reported) {
    const Pair& pair = trial.pair;
    const Real start = pair.gap(0).distance;
    const auto apart = start > pair.magnitude(0) * 0x1p-49 ? 0 : time_apart(pair, end);
    const auto meeting = apart ? pair.first_at(constant(0), *apart, end) : std::nullopt;
    if (!meeting || out_of_range(pair, meeting->time) || !is_thin(pair, *meeting) ||
        !passes_through(pair, *meeting)) {
        return;
    }
    const Real latest =
        meeting->time + pair.time_to_move(meeting->time, pair.accuracy(meeting->time) * 1e3);
    if (latest < end || trial.whole) {
        trial.require(reported <= latest, "shapes with no thickness hit what they cross");
    }
}

// On whole numbers, a face is met at the time that a straight line through `deep` gives.
void require_exact_time(const Trial& trial, const Gap& deep) {
    const Pair& pair = trial.pair;
    const Real closing = -dot(deep.normal, pair.relative_velocity(deep.time, {}));
    if (closing < 1e-3) {
        return;
    }
    const auto time = static_cast<double>(deep.time + deep.distance / closing);
    const Gap contact = pair.gap(deep.parts, time);
    const bool grazed_first = has_point(pair) && trial.hit->time < time - 1e-9;
    if (time > 1e-9 && time <= trial.sweep.interval &&
        absolute(contact.distance) <= pair.noise(time) && (contact.on_face || pair.radius() == 0) &&
        !grazed_first && !is_thin(pair, contact)) {
        trial.count("exact times");
        trial.require(trial.hit->time == time, "a face hit on whole numbers has the exact time");
    }
}

void require_hits(const Trial& trial) {
    const Pair& pair = trial.pair;
    const Real interval = trial.sweep.interval;
    const Real reported = trial.hit ? static_cast<Real>(trial.hit->time) : infinity;
    const Real end = std::min(interval, reported);

    // Looking a little past the hit finds the overlap that it would become.
    const Real beyond = trial.hit && trial.whole ? end + 0x1p-20 : end;
    if (const auto deep = pair.first_at(overlap_level(pair), 0, beyond)) {
        trial.require(out_of_range(pair, deep->time) || (trial.hit && reported <= deep->time),
                      "a hit comes before any overlap");
        if (trial.hit && trial.whole) {
            require_exact_time(trial, *deep);
        }
    }
    // Under spin, one end of a flat may rest or part while the other has yet to land.
    const bool rocks = pair.turns() && reported > 0 && reported < infinity &&
                       pair.gap(reported / 16).distance >= pair.gap(0).distance;
    if (!rocks && closing_at(pair, 0)) {
        trial.count("closing starts");
        trial.require(reported == 0, "touching and closing at the start is a hit at time 0");
    }
    if (interval < infinity && reported >= interval && closing_at(pair, interval)) {
        trial.count("closing ends");
        trial.require(trial.hit.has_value(), "touching and closing at the end is a hit");
    }
    if (has_point(pair)) {
        require_arrival(trial, end, reported);
    }
    const bool has_edge = pair.a.ring.size() + pair.b.ring.size() > 2;
    if (pair.convex() && has_edge && (pair.turns() || is_thin(pair, pair.gap(0)))) {
        require_crossing(trial, end, reported);
    }
}

// Whether pieces that are in contact at `gap` come as near as `level` without parting first.
bool comes_down_to(const Pair& pair, const Gap& gap, Real level) {
    const Real slowest = std::min(absolute(pair.a.spin), absolute(pair.b.spin));
    const Real horizon =
        pair.turns() ? 7 / (slowest > 0 ? slowest : absolute(pair.a.spin + pair.b.spin)) : infinity;
    const auto near = pair.first_at(gap.parts, constant(level), gap.time, gap.time + horizon);
    return near && stays_below(pair, gap.parts, gap.time, near->time, pair.accuracy(near->time));
}

// Whether pieces that are in contact at `gap` go on to overlap without parting first.
bool sinks(const Pair& pair, const Gap& gap) {
    // A piece of a concave solid may be entered less deeply than the solid is.
    const Real least = pair.under_tolerance(gap.time);
    const Real depth = least > 0 ? least / (pair.convex() ? 1 : 64) : least;
    return comes_down_to(pair, gap, -depth);
}

// Whether a point was off the outline at some time before `time`.
bool has_arrived(const Pair& pair, Real time) {
    for (const Real share :
         {0.0, 0.5, 0.25, 0.75, 0.9, 0.1, 0.99, 0.999, 1 - 1e-4, 1 - 1e-5, 1 - 1e-6, 1 - 1e-7}) {
        if (time > 0 && pair.gaps_within(time * share, pair.under_tolerance(time)).empty()) {
            return true;
        }
    }
    return false;
}

// Whether they go in one side and out of the other, where a needle is too thin for any depth.
bool pierces(const Pair& pair, const Gap& gap, Point where) {
    const Real span = pair.time_to_move(gap.time, pair.over_tolerance(gap.time) * 1e3);
    const Gap earlier = pair.gap(gap.parts, gap.time - std::min(span, gap.time));
    const Gap later = pair.gap(gap.parts, gap.time + span);
    const Point way = unit(pair.relative_velocity(gap.time, where));
    const Point shared = shared_span(pair, gap, perp(way));
    const Level touch = constant(pair.over_tolerance(gap.time));
    return pair.first_at(gap.parts, touch, earlier.time, later.time) &&
           std::min(shared.x, shared.y) > pair.under_tolerance(gap.time) && earlier.distance > 0 &&
           dot(earlier.normal, way) < 0 && later.distance > 0 && dot(later.normal, way) > 0;
}

bool may_cross(const Trial& trial, const Gap& gap) {
    const Pair& pair = trial.pair;
    if (!is_thin(pair, gap)) {
        return pierces(pair, gap, exact(trial.hit->point));
    }
    const Real start = absolute(pair.gap(gap.parts, 0).distance);
    const Point axis = across(pair, gap);
    const bool moves_across = pair.turns() ||
                              dot(axis, pair.a.acceleration - pair.b.acceleration) != 0 ||
                              dot(axis, pair.a.velocity - pair.b.velocity) != 0;
    const bool on_the_line = trial.whole && gap.time == 0 && start <= pair.noise(0);
    const bool ends_only = trial.whole && !has_point(pair) && abreast(pair, gap) < pair.noise(0) &&
                           pair.straight() &&
                           abreast(pair, pair.gap(gap.parts, gap.time + 0x1p-30)) < pair.noise(0);
    // From over the face they must close in; from off its end, at least come to touch.
    const Real reach = pair.over_tolerance(gap.time);
    const bool closes = gap.on_face && abreast(pair, gap) > 8 * reach
                            ? comes_down_to(pair, gap, std::max(gap.distance / 2, reach / 32))
                            : comes_down_to(pair, gap, reach);
    return moves_across && closes && !on_the_line && !ends_only;
}

void allow_hit(const Trial& trial) {
    const Pair& pair = trial.pair;
    const Real time = trial.hit->time;
    if (!trial.require(time >= 0 && time <= trial.sweep.interval && time < infinity,
                       "a hit is within the interval") ||
        !trial.require(!(pair.a.is_point() && pair.b.is_point()), "two points never hit")) {
        return;
    }
    const std::vector<Gap> contacts = pair.gaps_within(time, pair.accuracy(time));
    if (contacts.empty()) {
        trial.require(pair.gap(time).distance, pair.accuracy(time), "at a hit they are in contact");
        return;
    }
    if (std::ranges::any_of(contacts, [&](const Gap& gap) { return may_cross(trial, gap); })) {
        trial.count("thin crossings");
        return;
    }
    // Closing at the start is a hit, even if acceleration turns them back within the tolerance.
    Pair coasting = pair;
    coasting.a.acceleration = coasting.b.acceleration = {};
    if (std::ranges::any_of(contacts, [&](const Gap& gap) {
            return sinks(pair, gap) || (time == 0 && sinks(coasting, gap));
        })) {
        return;
    }
    trial.count("grazes that hit");
    // A polygon that is smaller than rounding is its point.
    const auto is_speck = [&](const Solid& solid) {
        return solid.radius == 0 && solid.pieces.size() == 1 &&
               solid.pieces[0].spread < pair.under_tolerance(0);
    };
    const bool grazes = std::ranges::any_of(contacts, [&](const Gap& gap) {
        return comes_down_to(pair, gap, pair.over_tolerance(time));
    });
    trial.require((is_speck(pair.a) || is_speck(pair.b)) && has_arrived(pair, time) && grazes,
                  "grazing, sliding and parting are not hits");
}

}  // namespace

bool is_thin(const Pair& pair, const Gap& gap) {
    const Point span = shared_span(pair, gap, across(pair, gap));
    return span.x + span.y <= 4 * pair.over_tolerance(gap.time);
}

void judge_time(const Trial& trial) {
    if (trial.hit && trial.hit->depth != 0) {
        return;
    }
    trial.count(trial.hit ? "hits" : "misses");
    if (!trial.pair.a.is_point() || !trial.pair.b.is_point()) {
        require_hits(trial);
    }
    if (trial.hit) {
        allow_hit(trial);
    } else if (trial.whole && trial.pair.first_at(constant(0), 0, trial.sweep.interval)) {
        trial.count("grazes that miss");
    }
}

}  // namespace reference
