// How two shapes lie at the start.
#include "trial.hpp"

namespace reference {
namespace {

Real outside(const Solid& solid, Point p) {
    return signed_distance(solid.ring_at(0), p) - solid.radius;
}

// A move frees them if it leaves them touching, and it is the way out if no shorter one does.
void judge_way_out(const Trial& trial, const Gap& start, Real depth, Point normal) {
    const Pair& pair = trial.pair;
    const Real accuracy = pair.magnitude(0) * 1e-12;
    if (!trial.require(absolute(length(normal) - 1), 1e-15, "a normal has unit length")) {
        return;
    }

    Pair freed = pair;
    freed.a.pivot = pair.a.pivot + normal * depth;
    trial.require(absolute(freed.gap(0).distance), accuracy, "the way out ends in touch");

    if (pair.convex()) {
        trial.require(absolute(depth + start.distance), accuracy, "the depth is true");
        trial.require(pair.under_tolerance(0), -start.distance, "touching is not overlap");
        return;
    }
    const auto shorter =
        shortest_way_out(pair, std::max(depth - accuracy, pair.under_tolerance(0)));
    trial.require(shorter ? depth - *shorter : 0, 0, "no way out is shorter");
    trial.count("concave ways out");
}

void judge_closest_points(const Trial& trial, const collide::Separation& found) {
    const Pair& pair = trial.pair;
    const Real accuracy = pair.magnitude(0) * 1e-12;
    const Point on_a = exact(found.point_a);
    const Point on_b = exact(found.point_b);
    const Point normal = exact(found.normal);
    trial.require(absolute(length(normal) - 1), 1e-15, "a separation's normal has unit length");
    trial.require(length(on_a - on_b - normal * found.distance), accuracy,
                  "the closest points are the distance apart, along the normal");
    for (const auto& [solid, point] : {std::pair{&pair.a, on_a}, std::pair{&pair.b, on_b}}) {
        trial.require(absolute(distance_to(solid->ring_at(0), point) - solid->radius), accuracy,
                      "a closest point is on its shape's outline");
    }
}

}  // namespace

void judge_standing(const Trial& trial) {
    const Pair& pair = trial.pair;
    const Gap start = pair.gap(0);
    const collide::Separation found = separation(trial.a, trial.b);
    const auto& hit = trial.hit;

    trial.require(distance(trial.a, trial.b) == found.distance &&
                      intersection(trial.a, trial.b) == (found.distance < 0) &&
                      touching(trial.a, trial.b) == (found.distance <= 0),
                  "distance, intersection, touching and separation agree");
    trial.require((hit && hit->depth != 0) == (found.distance < 0),
                  "a hit has depth exactly if they overlap");
    judge_closest_points(trial, found);

    if (found.distance > 0) {
        trial.require(absolute(found.distance - start.distance), pair.magnitude(0) * 1e-12,
                      "the distance is true");
        trial.require(start.distance > (is_thin(pair, start) ? 0 : pair.under_tolerance(0)),
                      "a gap below the tolerance is touching");
    } else if (found.distance == 0) {
        trial.count("touching starts");
        trial.require(absolute(start.distance), pair.over_tolerance(0),
                      "a gap or overlap above the tolerance is not touching");
    } else {
        trial.count("overlaps");
        judge_way_out(trial, start, -found.distance, exact(found.normal));
    }
    if (hit && hit->depth != 0) {
        trial.require(hit->time == 0 && hit->depth > 0, "an overlap is a hit at time 0");
        if (hit->depth != -found.distance || hit->normal != found.normal) {
            judge_way_out(trial, start, hit->depth, exact(hit->normal));
        }
        const Point point = exact(hit->point);
        trial.require(std::max(outside(pair.a, point), outside(pair.b, point)),
                      hit->depth + pair.accuracy(0), "an overlap's point is by both shapes");
    }
}

}  // namespace reference
