// Landing at a hit, and bouncing off it.
#include "trial.hpp"

namespace reference {
namespace {

using collide::Entity;
using collide::detail::xy;

constexpr Real rounding = 1e-14;

void judge_two_bodies(const Trial& trial, collide::Material a, collide::Material b) {
    const collide::Collision& hit = *trial.hit;
    const collide::Rebound rebound = hit.bounce(a, b);
    const Point normal = exact(hit.normal);
    const Point old_a = exact(hit.velocity_a);
    const Point old_b = exact(hit.velocity_b);
    const Point new_a = exact(rebound.a);
    const Point new_b = exact(rebound.b);
    const Point swirl = exact(hit.spin_velocity);
    const Real slack = (length(old_a) + length(old_b) + length(swirl)) * rounding + DBL_MIN;

    trial.require(length((new_a - old_a) * a.mass + (new_b - old_b) * b.mass),
                  slack * (a.mass + b.mass), "a bounce conserves momentum");
    if (!trial.pair.spins()) {
        const Real energy = dot(old_a, old_a) * a.mass + dot(old_b, old_b) * b.mass;
        trial.require(dot(new_a, new_a) * a.mass + dot(new_b, new_b) * b.mass - energy,
                      slack * (length(old_a) + length(old_b) + slack) * (a.mass + b.mass),
                      "a bounce adds no energy");
    }
    // Coulomb: friction takes at most its share of the push, and never more than stops the slip.
    const Point old_relative = old_a - old_b + swirl;
    const Real push =
        std::max<Real>(-dot(normal, old_relative), 0) * (1 + a.elasticity * b.elasticity);
    const Real grip = push * std::max(a.friction, b.friction);
    const Real drag = std::clamp(cross(normal, old_relative), -grip, grip);
    trial.require(
        length(new_a - new_b + swirl - old_relative - normal * push + perp(normal) * drag),
        4 * slack, "elasticities multiply and the larger friction counts");
}

// Moved as a user would move it, in plain doubles.
Entity landed(const Spec& spec, const Entity& entity, double time) {
    if (spec.spin != 0) {
        return entity.advanced(time);
    }
    Spec moved = spec;
    const auto move = [&](Xy p) {
        return p + spec.velocity * time + spec.acceleration * time * time / 2;
    };
    moved.position = move(spec.position);
    if (spec.has_ends()) {
        moved.extent = move(spec.extent);
    }
    moved.velocity = spec.velocity + spec.acceleration * time;
    return build(moved);
}

// A concave pair may hit while it slides elsewhere, as deep as the start's tolerance lets it.
bool lands_in_slide(const Trial& trial, const Pair& there) {
    const Point way = unit(trial.pair.relative_velocity(trial.hit->time, exact(trial.hit->point)));
    const std::vector<Gap> sunk = there.gaps_within(0, -there.under_tolerance(0));
    const auto slides = [&](const Gap& gap) { return absolute(dot(gap.normal, way)) < 1e-6; };
    return !there.convex() && std::ranges::any_of(sunk, slides) &&
           -there.gap(0).distance <= trial.pair.magnitude(0) * 0x1.2p-46;
}

void judge_place(const Trial& trial, const Entity& a, const Entity& b) {
    const Real time = trial.hit->time;
    const Pair there(describe(a), describe(b));
    const Gap gap = there.gap(0);
    if (gap.distance >= 0 || !lands_in_slide(trial, there)) {
        trial.require(!intersection(a, b), "landed shapes do not intersect");
        trial.require(-gap.distance, there.over_tolerance(0), "landed shapes do not overlap");
    }
    trial.require(gap.distance, 2 * trial.pair.accuracy(time), "landed shapes are in contact");

    const auto corners = there.a.ring.size() + there.b.ring.size();
    const Ring& line = there.a.ring.size() == 2 ? there.a.ring : there.b.ring;
    const bool has_sides = length(line.back() - line.front()) > 4 * trial.pair.over_tolerance(0);
    if (corners == 3 && there.radius() == 0 && time > 0 && has_sides) {
        trial.count("thin landings");
        trial.require(
            gap.distance > 0 && (!gap.on_face || dot(gap.normal, exact(trial.hit->normal)) > 0),
            "a point lands on its own side of a segment");
    }
}

// With nothing to press them together, convex shapes part for good. A concave one may be met
// again, but not at once on the same face.
void judge_parting(const Trial& trial, const Entity& a, const Entity& b, double elasticity) {
    const collide::Collision& hit = *trial.hit;
    const auto again =
        dynamic_collision(a.moving(hit.bounce_vector(elasticity)).accelerating({0, 0}),
                          b.accelerating({0, 0}), trial.sweep.interval);
    const auto has_moved = [&](const collide::Vec2& carry) {
        return (again->point - carry * again->time - hit.point).norm() >
               1e3 * trial.pair.accuracy(hit.time);
    };
    const bool elsewhere = again && !trial.pair.convex() &&
                           ((again->normal - hit.normal).norm() > 16 * DBL_EPSILON ||
                            has_moved(again->velocity_a) || has_moved(again->velocity_b));
    trial.require(!again || elsewhere, elasticity == 0
                                           ? "a contact does not come back after a dead bounce"
                                           : "a contact does not come back after a bounce");
}

}  // namespace

void judge_bounce(const Trial& trial) {
    const Pair& pair = trial.pair;
    const collide::Collision& hit = *trial.hit;
    const Point normal = exact(hit.normal);
    const Point point = exact(hit.point);
    Real slack = DBL_MIN;
    for (const Solid* solid : {&pair.a, &pair.b}) {
        slack += (length(solid->velocity) + length(solid->acceleration) * hit.time) * rounding +
                 absolute(solid->spin) * pair.magnitude(hit.time) * 1e-12;
    }
    const Point velocity = pair.a.velocity_at(hit.time);
    const Point relative = pair.relative_velocity(hit.time, point);
    trial.require(length(exact(hit.velocity_a) - velocity) +
                      length(exact(hit.velocity_b) - pair.b.velocity_at(hit.time)) +
                      length(exact(hit.velocity_a) - exact(hit.velocity_b) +
                             exact(hit.spin_velocity) - relative),
                  slack, "a hit has the velocities of its moment and point");

    const Real closing = -dot(normal, relative);
    for (const double elasticity : {0.0, 0.3, 1.0}) {
        const Point expected = velocity + normal * (std::max<Real>(closing, 0) * (1 + elasticity));
        trial.require(length(exact(hit.bounce_vector(elasticity)) - expected), 4 * slack,
                      "the bounce vector reflects the closing speed");
    }
    if (closing < -slack) {
        trial.require(hit.bounce_vector(0.5) == hit.velocity_a, "a parting pair is left alone");
    }
    judge_two_bodies(trial, {.mass = 1}, {.mass = 3});
    judge_two_bodies(trial, {2, 0.5, 0.1}, {0.7, 0.8, 0.4});
    judge_two_bodies(trial, {1e9, 0, 2}, {1, 1, 0});
}

std::optional<Case> judge_landing(const Trial& trial) {
    const collide::Collision& hit = *trial.hit;
    if (trial.pair.magnitude(hit.time) > collide::max_magnitude / 16) {
        return std::nullopt;
    }
    const Entity a = landed(trial.sweep.a, trial.a, hit.time);
    const Entity b = landed(trial.sweep.b, trial.b, hit.time);
    judge_place(trial, a, b);
    const Entity advanced_a = trial.a.advanced(hit.time);
    const Entity advanced_b = trial.b.advanced(hit.time);
    if (source(describe(advanced_a)) + source(describe(advanced_b)) !=
        source(describe(a)) + source(describe(b))) {
        judge_place(trial, advanced_a, advanced_b);
    }
    // A concave sliver has several faces at one point.
    const auto zigzags = [&](const Solid& solid) {
        return solid.pieces.size() > 1 && width(solid.ring) < trial.pair.accuracy(hit.time);
    };
    if (!trial.pair.spins() && !zigzags(trial.pair.a) && !zigzags(trial.pair.b)) {
        for (const double elasticity : {0.0, 1e-9, 0.3, 1.0}) {
            judge_parting(trial, a, b, elasticity);
        }
    }
    // Any elasticity will do, so long as a pasted case picks the same one.
    const double elasticity = 0.5 * static_cast<double>(source(hit.time).back() % 3);
    Case rebound{describe(a), describe(b), trial.sweep.interval};
    rebound.a.velocity = xy(hit.bounce_vector(elasticity));
    return rebound;
}

}  // namespace reference
