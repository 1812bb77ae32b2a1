#include "pair/fine_detail.hpp"

#include "pair/ring_gap.hpp"
#include "shapes/inside.hpp"

namespace collide::detail {
namespace {

// A vertex whose edges rise from a face by no more than this many tolerances is flat along it.
constexpr double flat = 16;

// Near one plain face or corner there is one more edge than there are corners.
struct Census {
    int edges = 0;
    int corners = 0;
    bool hairpin = false;

    void take(const Ring& ring, Span span, Xy place, double reach) {
        const auto is_near = [&](Xy from, Xy to, double radius) {
            return square_distance(place, from, to) <= (reach + radius) * (reach + radius);
        };
        if (!span.is_leaf()) {
            for (const Span half : span.halves()) {
                if (const Sleeve s = ring.sleeve(half); is_near(s.from, s.to, s.radius)) {
                    take(ring, half, place, reach);
                }
            }
            return;
        }
        for (std::size_t i = span.first; i < span.last; ++i) {
            const Xy from = ring.vertex(i);
            if (is_near(from, ring.vertex(ring.next(i)), 0)) {
                ++edges;
                if (is_near(from, from, 0)) {
                    ++corners;
                    hairpin = hairpin || ring.corner(i).is_hairpin(sharp);
                }
            }
        }
    }
};

double time_to_move(const FacePair& pair, double time, double distance, const PairMotion& sweep) {
    return falling_root(distance, -length(pair.slip(time)), -sweep.gain());
}

struct PosedRings {
    Ring host;
    Ring guest;

    PosedRings(const Ring& first_host, const Ring& first_guest, const Motion& motion, double time)
        : host(first_host, {0, 0}), guest(first_guest, {0, 0}) {
        host.set_pose(motion.host.placed(first_host.pose(), time));
        guest.set_pose(motion.guest_pose(first_guest.pose(), time));
    }
};

// Whether the shapes overlap at `time`, or within a few dozen of `pause` after it.
bool overlap_soon(const Ring& host, const Ring& guest, const Motion& motion, double time,
                  double pause, double band) {
    return std::ranges::any_of(std::array{0, 1, 4, 16, 64}, [&](int pauses) {
        const PosedRings later(host, guest, motion, time + pauses * pause);
        return rings_overlap(later.host, later.guest, band);
    });
}

// Whether the vertex starts on this face's side of the host, however thin that is.
bool starts_in_front(const Ring& host, const FacePair& pair, double band) {
    const double rounding = band / 16;
    const Xy place = pair.place(0);
    const double height = place.x - pair.vertex.overhang(-pair.start.normal());
    // From behind the face, it is the nearer side if there is as much of the host again beyond.
    return height > rounding ||
           encloses(host, from_face_frame(pair.start, {2 * (height - rounding), place.y}), 0);
}

}  // namespace

bool is_intricate(const Ring& ring, Xy place, double band) {
    if (ring.count() <= 2) {
        return false;
    }
    Census near;
    near.take(ring, ring.whole(), place, 16 * band);
    return near.hairpin || near.corners > 1 || near.edges > near.corners + 1;
}

bool is_borne_out(const Ring& host, const Ring& guest, const FacePair& pair,
                  const Crossing& crossing, const PairMotion& sweep) {
    const double time = crossing.deep;
    const double band = sweep.sinking_depth(time);
    const Xy place = pair.place(time);
    const bool over = pair.over_face(place.y, -band);
    if (crossing.arrives && ((host.convex() && guest.convex() && !sweep.curved()) ||
                             (over && pair.over_face(pair.place(crossing.touch).y, -band)))) {
        return true;
    }
    const double rise = pair.rise(time);
    // Two segments that are all but parallel make a needle between them.
    const bool needle = host.count() == 2 && rise <= sharp * pair.vertex.length;
    // Past the end of a crack, the face's line may come out of the host again.
    const bool past_hollow = pair.sinks_past_end(crossing, sweep);
    if (past_hollow) {
        const double passing = std::max(0.0, pair.level_with_end(time));
        if (overlap_soon(host, guest, pair.motion, passing,
                         time_to_move(pair, passing, band, sweep), band)) {
            return true;
        }
    }
    // Acceleration may turn it back within a few tolerances.
    const Xy slip = pair.slip(time);
    const bool stalls = dot(slip, pair.motion.acceleration) < 0 &&
                        !pair.over_face(place.y, -4 * band) &&
                        dot(slip, slip) < 8 * band * sweep.gain();
    if (!needle && !past_hollow && !stalls &&
        !is_intricate(host, from_face_frame(pair.start, place), band) &&
        !is_intricate(guest, pair.vertex.at, band)) {
        return true;
    }
    // A guest that is flat along the face goes through a thin host without ever overlapping it.
    if (over && rise <= flat * band && starts_in_front(host, pair, band)) {
        return true;
    }
    const double pause =
        std::max((time - crossing.touch) / 8, time_to_move(pair, time, sweep.band(time), sweep));
    return overlap_soon(host, guest, pair.motion, time, pause, band);
}

bool starts_beyond(const Ring& host, const FacePair& pair, double band) {
    const Xy place = pair.place(0);
    return !host.convex() && place.x < -band / 16 && pair.over_face(place.y, -16 * band) &&
           !encloses(host, from_face_frame(pair.start, place), 0) &&
           !starts_in_front(host, pair, band);
}

bool enters_by_spike(const Ring& host, const FacePair& pair, double time, double band) {
    return !host.convex() && (pair.start.is_hairpin(sharp) || pair.end.is_hairpin(sharp)) &&
           pair.is_facing(time, band) &&
           encloses(host, from_face_frame(pair.start, pair.place(time)), band / 2);
}

double keeping_side(const Ring& host, const FacePair& pair, double time, const PairMotion& sweep) {
    const double band = sweep.band(time);
    if (host.count() <= 2 || pair.rise(time) > flat * band) {
        return time;
    }
    const double along = pair.place(time).y;
    const double clearance = thin_clearance(band);
    if (!pair.over_face(along, -band) ||
        encloses(host, from_face_frame(pair.start, {-clearance, along}), 0)) {
        return time;
    }
    const Xy normal = pair.motion.host.turned(pair.start.normal(), time);
    const double earlier =
        std::max(0.0, time - falling_root(clearance, dot(normal, pair.slip(time)), -sweep.gain()));
    return pair.over_face(pair.place(earlier).y, 16 * band) ? earlier : time;
}

bool was_on_outline(const Ring& host, const FacePair& pair, double time, const PairMotion& sweep) {
    const double band = sweep.band(time);
    const Xy place = pair.place(time);
    const bool in_hollow = (place.y <= band && !pair.start.convex()) ||
                           (place.y >= pair.start.length - band && !pair.end.convex());
    if (!in_hollow && !is_intricate(host, from_face_frame(pair.start, place), band)) {
        return false;
    }
    const double earlier = std::max(0.0, time - 64 * time_to_move(pair, time, band, sweep));
    Census near;
    near.take(host, host.whole(), from_face_frame(pair.start, pair.place(earlier)), band);
    return near.edges > 0;
}

bool were_touching(const Ring& a, const Ring& b, const PairMotion& sweep, double time, Xy slip) {
    // A tangent is within the band of an arc of radius r for a distance of sqrt(2 r band).
    const double band = sweep.band(time);
    const double way = 8 * std::sqrt((a.radius() + b.radius()) * band);
    const double earlier = std::max(0.0, time - falling_root(way, -length(slip), -sweep.gain()));
    const PosedRings before(b, a, sweep.motion(), earlier);
    return ring_gap(before.guest, before.host, band).distance <= band;
}

}  // namespace collide::detail
