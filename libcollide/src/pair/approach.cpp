// Conservative advancement. The gap along any one axis is at most the true gap, so it is safe to
// step to where that closes. The steps use its curvature too, and so converge in a few.
#include "pair/approach.hpp"

#include "pair/fine_detail.hpp"
#include "pair/probes.hpp"

namespace collide::detail {
namespace {

// Too fast for the gap to turn back, or the contact to slip away, within a few tolerances.
bool is_brisk(const Reading& now, double band, double other_curvature) {
    const double speed = std::abs(now.rate);
    const double curvature = std::abs(now.bend) + other_curvature + now.jerk * 64 * band / speed;
    return speed * speed > 256 * band * curvature && speed * now.span > 64 * band;
}

// Zero if the vertex lingers in contact.
double safe_step(const Reading& now, double band, const PairMotion& pair) {
    if (now.gap > 2 * band) {
        // Rounding grows along a long step, so stop short by as much.
        return now.time_to(1.5 * band) * (1 - 4 * tolerance_factor);
    }
    const bool parts = now.rate > 0 && is_brisk(now, band, pair.gain());
    return parts ? now.time_to(now.gap) * (1 - 0x1p-10) : 0;
}

// In contact, these are not for one axis to settle: no thickness, overlap, and what may be a
// point's graze.
template <class Probe>
bool needs_features(const Probe& probe, const Sight& sight, double time, const PairMotion& pair) {
    const double band = pair.band(time);
    const double deepest = surely_touching * (time == 0 ? pair.tolerance() : band);
    return probe.thickness() <= 4 * band || !(sight.reading.gap >= -deepest) ||
           (sight.reading.rate >= 0 && probe.has_point() &&
            (time > 0 || !(probe.land(sight, time, band).room > 0)));
}

// The gap is closing, and all but closed.
template <class Probe>
Verdict finish(Probe& probe, const Sight& sight, const PairMotion& pair, double radius, double time,
               bool exact, Contact& contact) {
    const Motion& motion = pair.motion();
    const Reading& now = sight.reading;
    const double band = pair.band(time);
    const Landing landing = probe.land(sight, time, band);
    const Xy slip = motion.slip(landing.point, time);
    const bool sinks = radius > 2 * band
                           ? landing.room >= (sight.flat ? -band : 64 * band) &&
                                 is_brisk(now, band, pair.gain() + dot(slip, slip) / radius)
                           : sight.flat && landing.room * -now.rate > 8 * band * taxicab(slip) &&
                                 is_brisk(now, band, pair.gain());
    // Where flats meet under spin, the vertex that closes may lie beyond the face.
    if (!sinks || dot(slip, landing.normal) > now.rate / 2) {
        return Verdict::undecided;
    }
    double touch = time + (now.gap - pair.aim(time)) / -now.rate;
    if (time == 0 && now.gap <= band) {
        touch = 0;
    } else if (sight.flat && !motion.spins()) {
        touch = exact ? time : probe.face_time();
    } else {
        probe.read_other_vertices(sight, time, [&](const Reading& other) {
            if (other.gap + other.rate * (touch - time) < -band / 4) {
                touch = infinity;
            }
        });
    }
    // At a shallow angle, the last of the gap takes long enough to move the contact.
    if (!(touch <= pair.interval()) || std::abs(touch - time) * taxicab(slip) > 48 * band) {
        return Verdict::undecided;
    }
    contact = {std::max(touch, 0.0), landing.normal, landing.point};
    return Verdict::hit;
}

template <class Probe>
[[gnu::noinline, gnu::flatten]] Verdict advance_with(Probe&& probe, const PairMotion& pair,
                                                     double radius, double time, Contact& contact) {
    bool exact = false;  // whether `time` is the closed form for a face
    for (auto steps = static_cast<int>(24 + 8 * pair.angle()); steps > 0; --steps) {
        const double band = pair.band(time);
        const Sight sight = probe.look(time, band);
        if (sight.reading.gap > 2 * band) {
            if (exact && probe.has_point() && sight.reading.gap <= 64 * band) {
                break;  // the step to a face's plane may have passed a graze of its end
            }
            contact.time = time;
        } else if (needs_features(probe, sight, time, pair)) {
            break;
        } else if (sight.reading.rate < 0) {
            return finish(probe, sight, pair, radius, time, exact, contact);
        }
        double step = safe_step(sight.reading, band, pair);
        probe.read_other_vertices(sight, time, [&](const Reading& other) {
            step = std::min(step, safe_step(other, band, pair));
        });
        if (!(step > 0)) {
            break;
        }
        time += step;
        if (time > pair.interval()) {
            return Verdict::miss;
        }
        exact = false;
        if (sight.flat && !pair.motion().spins()) {
            const double face_time = probe.face_time();
            const double speed = taxicab(pair.motion().velocity_at(time));
            exact = std::abs(face_time - time) * speed < 48 * band && face_time <= pair.interval();
            time = exact ? face_time : time;
        }
    }
    return Verdict::undecided;
}

}  // namespace

Verdict approach(const Fields& a, const Fields& b, const PairMotion& pair, double from,
                 Contact& contact) {
    const Motion& motion = pair.motion();
    const double radius = a.radius + b.radius;
    contact.time = from;
    if (is_box(a) && is_box(b) && !motion.spins()) {
        return advance_with(BoxProbe(a, b, motion), pair, radius, from, contact);
    }
    std::array<Ring, 2> rings{Ring(a), Ring(b)};
    if (!is_small_and_convex(rings[0], rings[1])) {
        return Verdict::undecided;
    }
    const bool host_is_a = rings[0].count() > 1;
    const Ring& ball = rings[host_is_a ? 1 : 0];
    const Ring& host = rings[host_is_a ? 0 : 1];
    const std::array<Motion, 2> motions{motion, motion.reversed()};
    const Motion& of_ball = motions[host_is_a ? 1 : 0];
    const Verdict verdict =
        ball.count() == 1 && host.count() > 1 && of_ball.guest.spin() == 0
            ? advance_with(BallProbe(ball, host, of_ball, host_is_a), pair, radius, from, contact)
            : advance_with(RingProbe(rings[0], rings[1], motion), pair, radius, from, contact);
    // Near the tip of a needle, the nearest face may be the one on its far side.
    const double band = pair.tolerance();
    const bool doubtful =
        verdict == Verdict::hit && contact.time == 0 && radius <= 2 * band &&
        (is_intricate(Ring(a), contact.point, band) || is_intricate(Ring(b), contact.point, band));
    return doubtful ? Verdict::undecided : verdict;
}

}  // namespace collide::detail
