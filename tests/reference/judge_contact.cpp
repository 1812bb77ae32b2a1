// The normal, the axis and the point of a hit.
#include "trial.hpp"

namespace reference {
namespace {

// One shape's side of a contact.
struct Side {
    Side(const Solid& solid, Real time, Point point, Point towards, Real allowed)
        : ring(solid.ring_at(time)),
          out(towards),
          spot(point - towards * solid.radius),
          slack(allowed) {}

    // The edge at the contact whose ends are level, across `out`, to within `tilt`.
    [[nodiscard]] std::optional<std::size_t> flat(Real tilt) const {
        for (std::size_t i = 0; i < ring.size() && ring.size() > 1; ++i) {
            const Point edge = after(ring, i) - ring[i];
            if (absolute(dot(out, edge)) <= tilt && cross(out, edge) > 0 &&
                length(spot - foot(spot, ring[i], after(ring, i))) <= slack) {
                return i;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<std::size_t> corner() const {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            if (largest(ring[i] - spot) <= slack) {
                return i;
            }
        }
        return std::nullopt;
    }

    // Whether `out` is a normal of the outline there, and not of some cut inside it.
    [[nodiscard]] bool faces_out(Real hair) const {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Point back = before(ring, i) - ring[i];
            const Point on = after(ring, i) - ring[i];
            const bool within = is_reflex(ring, i)
                                    ? cross(out, back) < hair && cross(out, on) > -hair &&
                                          dot(out, back) >= 0 && dot(out, on) >= 0
                                    : dot(out, back) <= slack && dot(out, on) <= slack;
            if (within && absolute(dot(out, ring[i] - spot)) <= slack &&
                distance_to({ring[i] + back, ring[i], ring[i] + on, ring[i]}, spot) <= slack) {
                return true;
            }
        }
        return flat(slack).has_value();
    }

    Ring ring;
    Point out;   ///< Towards the other shape.
    Point spot;  ///< The contact, less the radius.
    Real slack;
};

void judge_middle(const Trial& trial, const Side& a, const Side& b) {
    const Real level = trial.pair.under_tolerance(trial.hit->time) / 4;
    const Point along = perp(b.out);
    Real low = -infinity;
    Real high = infinity;
    for (const Side* side : {&a, &b}) {
        const auto edge = side->flat(level);
        const auto is_at_spot = [&](Point p) { return largest(p - side->spot) <= a.slack; };
        if (!edge || std::ranges::count_if(side->ring, is_at_spot) > 1) {
            return;  // no flat, or another part of the outline is in contact there too
        }
        const Ring& ring = side->ring;
        const Ring ends{ring[*edge], after(ring, *edge)};
        const auto goes_on = [&](Point start, Point end, Point next) {
            return absolute(dot(b.out, next - end)) <= a.slack ||
                   length(end - foot(end, start, next)) <= level;
        };
        if (ring.size() > 2 && (goes_on(ends[1], ends[0], before(ring, *edge)) ||
                                goes_on(ends[0], ends[1], after(ring, *edge + 1)))) {
            return;  // the flat may be said to go on into the next edge
        }
        low = std::max(low, lowest(ends, along));
        high = std::min(high, -lowest(ends, -along));
    }
    trial.count("flats that meet");
    trial.require(absolute(dot(along, a.spot) - (low + high) / 2), a.slack,
                  "two flats meet at the middle of their shared stretch");
}

int corners_touching(const Side& side, const Side& other) {
    return static_cast<int>(std::ranges::count_if(
        side.ring, [&](Point corner) { return distance_to(other.ring, corner) <= side.slack; }));
}

// An instant after two corners meet, the shortest way out is across whichever face that parts them
// is closing most slowly.
void judge_tie(const Trial& trial, const Side& a, const Side& b) {
    const auto i = a.corner();
    const auto j = b.corner();
    if (!i || !j || is_reflex(a.ring, *i) || is_reflex(b.ring, *j)) {
        return;
    }
    if (!trial.pair.convex() && corners_touching(a, b) + corners_touching(b, a) > 2) {
        return;  // a second contact may bar that way out
    }
    const auto wedge = [](const Ring& ring, std::size_t k) {
        return Ring{before(ring, k) - ring[k], {0, 0}, after(ring, k) - ring[k]};
    };
    const Ring wedge_a = wedge(a.ring, *i);
    const Ring wedge_b = wedge(b.ring, *j);
    const Point velocity = trial.pair.relative_velocity(trial.hit->time, {});
    Real slowest = infinity;
    bool upright_is_slowest = false;
    for (const Point edge : {-wedge_b[0], wedge_b[2], wedge_a[0], -wedge_a[2]}) {
        const Point axis = edge == Point{} ? edge : unit(-perp(edge));
        const Real closing = -dot(axis, velocity);
        if (lowest(wedge_a, axis) + lowest(wedge_b, -axis) < -1e-20 || edge == Point{}) {
            continue;
        }
        if (absolute(closing) < 1e-6 && !trial.pair.straight()) {
            return;  // acceleration decides
        }
        if (closing > 1e-6 && closing < slowest + 1e-9) {
            upright_is_slowest = axis.x == 0 || (upright_is_slowest && closing > slowest - 1e-9);
            slowest = closing;
        }
    }
    if (slowest == infinity) {
        return;
    }
    trial.count("corner ties");
    const bool on_a_face = a.flat(a.slack) || b.flat(b.slack);
    trial.require(on_a_face && absolute(slowest + dot(b.out, velocity)) < 1e-8 * (1 + slowest),
                  "corners that meet take the face that closes most slowly");
    const auto is_box = [](const Spec& spec) { return spec.form <= Form::rect; };
    if (upright_is_slowest && is_box(trial.sweep.a) && is_box(trial.sweep.b)) {
        trial.require(b.out.x == 0, "rects that tie at a corner take y");
    }
}

}  // namespace

void judge_contact(const Trial& trial) {
    const Pair& pair = trial.pair;
    const collide::Collision& hit = *trial.hit;
    const Point normal = exact(hit.normal);
    if (!trial.require(absolute(length(normal) - 1), 1e-15, "a normal has unit length")) {
        return;
    }
    const collide::Axis axis = normal.y == 0   ? collide::Axis::x
                               : normal.x == 0 ? collide::Axis::y
                                               : collide::Axis::oblique;
    trial.require(hit.axis == axis, "the axis is the normal's");

    const Point point = exact(hit.point);
    const Real slack = 2 * pair.accuracy(hit.time);
    const Side a(pair.a, hit.time, point, -normal, slack);
    const Side b(pair.b, hit.time, point, normal, slack);
    if (!trial.require(std::max(distance_to(a.ring, a.spot), distance_to(b.ring, b.spot)), slack,
                       "the contact point is on both outlines")) {
        return;
    }
    const Real hair = pair.over_tolerance(hit.time);  // a crack may be narrower than rounding
    trial.require(a.faces_out(hair) && b.faces_out(hair), "the normal is that of both outlines");

    // A hop lower than the tolerance is a hit, and so is a point's graze.
    const Point velocity = pair.relative_velocity(hit.time, point);
    const Real bend = length(pair.a.acceleration - pair.b.acceleration) +
                      (pair.radius() > 0 ? dot(velocity, velocity) / pair.radius() : 0);
    if (!pair.spins()) {
        trial.require(dot(normal, velocity), root(bend * slack) + length(velocity) * 1e-12,
                      "they do not part along the normal");
    }
    if (pair.a.spin == pair.b.spin) {  // or else only one end of a shared stretch need be closing
        judge_middle(trial, a, b);
    }
    if (trial.whole && pair.radius() == 0) {
        judge_tie(trial, a, b);
    }
}

}  // namespace reference
