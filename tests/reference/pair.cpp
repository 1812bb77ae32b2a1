#include "pair.hpp"

namespace reference {
namespace {

constexpr int most_steps = 5000;

// The signed distance of two convex rings is their widest separation along any axis. The best axis
// is an edge's normal or joins the two closest corners.
Gap widest_separation(const Piece& a, const Piece& b) {
    Gap best{.distance = -infinity};
    const auto consider = [&](Point axis, Real distance, bool on_face) {
        if (distance > best.distance) {
            best = {distance, axis, on_face};
        }
    };
    Point closest{infinity, 0};
    Real least = infinity;
    for (const Point p : a.corners) {
        for (const Point q : b.corners) {
            if (const Real square = dot(p - q, p - q); square < least) {
                least = square;
                closest = p - q;
            }
        }
    }
    const Point joining = least > 0 ? unit(closest) : Point{1, 0};
    consider(joining, lowest(a.corners, joining) + lowest(b.corners, -joining), false);
    for (std::size_t i = 0; i < b.normals.size(); ++i) {
        const Point axis = b.normals[i];
        consider(axis, lowest(a.corners, axis) - dot(axis, b.corners[i]), true);
    }
    for (std::size_t i = 0; i < a.normals.size(); ++i) {
        const Point axis = a.normals[i];
        consider(-axis, lowest(b.corners, axis) - dot(axis, a.corners[i]), true);
    }
    return best;
}

Gap measure(const Pair& pair, Parts parts, Real time, const Piece& a, const Piece& b) {
    Gap gap = widest_separation(a, b);
    gap.distance -= pair.radius();
    gap.parts = parts;
    gap.time = time;
    return gap;
}

// The first positive h at which height + rate h + bend h^2 / 2 is zero, for a positive height.
Real first_root(Real height, Real rate, Real bend) {
    const Real discriminant = rate * rate - 2 * height * bend;
    if (rate < 0) {
        return discriminant < 0 ? infinity : 2 * height / (root(discriminant) - rate);
    }
    return bend < 0 ? (rate + root(discriminant)) / -bend : infinity;
}

// How long the separation along an axis that turns at `rate` is sure to stay above `level`. Each
// pair of corners has a height along it, bounded below by its value, slope and worst curvature.
Real safe_step(const Pair& pair, const Gap& gap, const Piece& a, const Piece& b, Real level,
               Real rate) {
    const Point axis = gap.normal;
    const Point pivot_a = pair.a.pivot_at(gap.time);
    const Point pivot_b = pair.b.pivot_at(gap.time);
    const Point offset = pivot_a - pivot_b;
    const Point velocity = pair.a.velocity_at(gap.time) - pair.b.velocity_at(gap.time);
    const Point acceleration = pair.a.acceleration - pair.b.acceleration;
    const Real spin_a = pair.a.spin - rate;
    const Real spin_b = pair.b.spin - rate;

    Real step = infinity;
    Real bend = std::min<Real>(dot(axis, acceleration), 0);
    if (rate != 0) {
        step = 1 / absolute(rate);
        const Real speed = length(velocity) + length(acceleration) * step;
        bend = -(rate * rate * (length(offset) + speed * step) + 2 * absolute(rate) * speed +
                 length(acceleration));
    }
    bend -= spin_a * spin_a * pair.a.reach + spin_b * spin_b * pair.b.reach;

    const Real drift = dot(axis, velocity) + rate * cross(axis, offset);
    std::vector<Point> far_side;  // the height and slope of each corner of b
    for (const Point q : b.corners) {
        far_side.push_back({dot(axis, q), spin_b * cross(q - pivot_b, axis)});
    }
    for (const Point p : a.corners) {
        const Point near{dot(axis, p) - pair.radius() - level,
                         drift + spin_a * cross(p - pivot_a, axis)};
        for (const Point far : far_side) {
            const auto [height, slope] = near - far;
            if (step == infinity || height + (slope + bend * step / 2) * step < 0) {
                step = std::min(step, first_root(height, slope, bend));
            }
        }
    }
    return step;
}

using Rough = collide::detail::XyOf<long double>;

// Where a piece's disc is at each of `times`, roughly.
struct Track {
    std::vector<Rough> centres;
    long double radius = 0;
};

std::vector<Track> tracks(const Solid& solid, const std::vector<Real>& times) {
    // A curve leaves its chord by at most its acceleration times h^2 / 8.
    const Real span = times[1] - times[0];
    const Real sag =
        (length(solid.acceleration) + solid.spin * solid.spin * solid.reach) * span * span / 8;
    std::vector<Track> result(solid.pieces.size());
    for (const Real time : times) {
        const Pose pose = solid.pose(time);
        for (std::size_t i = 0; i < result.size(); ++i) {
            const Point centre = pose.place(solid.pieces[i].centre);
            result[i].centres.push_back(
                {static_cast<long double>(centre.x), static_cast<long double>(centre.y)});
            result[i].radius =
                static_cast<long double>(solid.pieces[i].spread + solid.radius + sag);
        }
    }
    return result;
}

bool come_within(const Track& a, const Track& b, long double limit) {
    const long double apart = a.radius + b.radius + limit;
    for (std::size_t k = 1; k < a.centres.size(); ++k) {
        const Rough from = a.centres[k - 1] - b.centres[k - 1];
        const Rough chord = a.centres[k] - b.centres[k] - from;
        const long double along = -dot(from, chord);
        const Rough closest =
            from + chord * (along > 0 ? std::min(along / dot(chord, chord), 1.0L) : 0);
        if (dot(closest, closest) <= apart * apart) {
            return true;
        }
    }
    return false;
}

// Leaves out the pairs of pieces whose discs stay more than `limit` apart, only to save time.
std::vector<Parts> candidates(const Pair& pair, Real from, Real to, Real limit) {
    if (pair.convex()) {
        return {{}};
    }
    const bool endless = to == infinity;
    const int chords = pair.straight() || from == to || endless ? 1 : 24;
    std::vector<Real> times;
    for (int k = 0; k <= chords; ++k) {
        times.push_back(endless ? from : from + (to - from) * k / chords);
    }
    const auto margin =
        static_cast<long double>(std::max<Real>(limit, 0) + pair.accuracy(times.back()));
    const std::vector<Track> a = tracks(pair.a, times);
    const std::vector<Track> b = tracks(pair.b, times);
    std::vector<Parts> near;
    for (std::size_t i = 0; i < a.size(); ++i) {
        for (std::size_t j = 0; j < b.size(); ++j) {
            if (endless || come_within(a[i], b[j], margin)) {
                near.push_back({i, j});
            }
        }
    }
    return near;
}

}  // namespace

Real Pair::magnitude(Real time) const {
    Real most = 0;
    for (const Solid* solid : {&a, &b}) {
        most = std::max({most, solid->magnitude, largest(solid->velocity) * time,
                         largest(solid->acceleration) * time * time / 2});
        if (solid->spin != 0) {  // the rounding of an angle grows with it
            most = std::max({most, largest(solid->pivot) + solid->reach,
                             solid->reach * absolute(solid->spin) * time});
        }
    }
    return most;
}

Real Pair::under_tolerance(Real time) const {
    const Real start = std::max(a.magnitude, b.magnitude);
    return start * 0x1p-48 - (magnitude(time) - start) * 0x1p-51;
}

Point Pair::relative_velocity(Real time, Point where) const {
    return a.velocity_at(time) + a.swirl(time, where) - b.velocity_at(time) - b.swirl(time, where);
}

Real Pair::time_to_move(Real time, Real distance) const {
    const Real speed = length(a.velocity_at(time) - b.velocity_at(time)) +
                       absolute(a.spin) * a.reach + absolute(b.spin) * b.reach;
    const Real span = first_root(distance, -speed, -length(a.acceleration - b.acceleration));
    return span == infinity ? 0 : span;
}

Gap Pair::gap(Parts parts, Real time) const {
    return measure(*this, parts, time, a.pieces[parts.a].at(a.pose(time)),
                   b.pieces[parts.b].at(b.pose(time)));
}

std::vector<Gap> Pair::gaps_within(Real time, Real limit) const {
    const Pose pose_a = a.pose(time);
    const Pose pose_b = b.pose(time);
    std::vector<Gap> gaps;
    for (const Parts parts : candidates(*this, time, time, limit)) {
        const Gap found =
            measure(*this, parts, time, a.pieces[parts.a].at(pose_a), b.pieces[parts.b].at(pose_b));
        if (found.distance <= limit) {
            gaps.push_back(found);
        }
    }
    return gaps;
}

Gap Pair::gap(Real time) const {
    if (convex()) {
        return gap({}, time);
    }
    // The closest corners are an upper bound.
    const Ring corners_b = b.ring_at(time);
    Real least = infinity;
    for (const Point p : a.ring_at(time)) {
        for (const Point q : corners_b) {
            least = std::min(least, dot(p - q, p - q));
        }
    }
    return std::ranges::min(gaps_within(time, root(least) - radius() + accuracy(time)), {},
                            &Gap::distance);
}

std::optional<Gap> Pair::first_at(Parts parts, const Level& level, Real from, Real to) const {
    Real time = from;
    for (int steps = 0; time <= to && time < infinity; ++steps) {
        if (steps == most_steps) {
            throw Undecided();
        }
        const Piece piece_a = a.pieces[parts.a].at(a.pose(time));
        const Piece piece_b = b.pieces[parts.b].at(b.pose(time));
        const Gap now = measure(*this, parts, time, piece_a, piece_b);
        const Real goal = level(time);
        if (now.distance <= goal + absolute(goal) / 64 + noise(time)) {
            return now;
        }
        // A face keeps its distance best along an axis that turns with it.
        Real step = safe_step(*this, now, piece_a, piece_b, goal, 0);
        for (const Real rate : {a.spin, b.spin}) {
            if (rate != 0) {
                step = std::max(step, safe_step(*this, now, piece_a, piece_b, goal, rate));
            }
        }
        time += step;
    }
    return std::nullopt;
}

std::optional<Gap> Pair::first_at(const Level& level, Real from, Real to) const {
    std::optional<Gap> first;
    for (const Parts parts : candidates(*this, from, to, level(from))) {
        if (const auto found = first_at(parts, level, from, first ? first->time : to)) {
            first = found;
        }
    }
    return first;
}

}  // namespace reference
