#include "pair/box_sweep.hpp"

namespace collide::detail {

[[gnu::flatten]] Verdict sweep_boxes(const Fields& a, const Fields& b, double interval,
                                     Contact& contact) {
    using Number = SingleLane::Number;
    BoxSweep<SingleLane, BoxParts{}> sweep;
    sweep.frame(moving_box(a), moving_box(b), tolerance_factor);
    const Number outer = sweep.radius + sweep.slack;
    if (any(sweep.start2() > outer * outer) && any(sweep.misses(Number(interval)))) {
        return Verdict::miss;
    }
    const auto signed_square = [](double n) { return n * std::abs(n); };
    const double tolerance = sweep.tolerance().data[0];
    const double slack = sweep.slack.data[0];
    const double radius = a.radius + b.radius;
    const double speed2 = sweep.speed2.data[0];
    const Xy speed = sweep.speed.xy();
    const Xy near = sweep.near.xy();
    const Xy far = sweep.far.xy();
    const Xy nearest = upper(near, lower(far, {0, 0}));

    // The start's signed distance from the box, squared with its sign.
    const double sunk = std::min(std::max({near.x, near.y, -far.x, -far.y}), 0.0);
    const double start = dot(nearest, nearest) - sunk * sunk;
    if (start < signed_square(radius - surely_touching * tolerance) ||
        radius + std::min(far.x - near.x, far.y - near.y) <= slack ||
        any(sweep.has_fine_radius()) || (speed2 < sweep.crawl && largest(speed) > 0)) {
        return Verdict::undecided;
    }
    // The line crosses the box if it passes inside both silhouette corners by the tolerance.
    if (SingleLane::greater(sweep.aside2()).data[0] >= signed_square(radius - tolerance) * speed2) {
        return (is_point(a) || is_point(b)) && speed2 > 0 ? Verdict::undecided : Verdict::miss;
    }
    sweep.find_face();
    if (start <= signed_square(radius + tolerance)) {
        const bool ahead =
            radius == 0 ? std::min(far.x, far.y) > tolerance : dot(nearest, speed) > 0;
        if (!ahead) {
            return Verdict::miss;
        }
        sweep.time = Number(0.0);
        if (std::min(std::abs(nearest.x), std::abs(nearest.y)) > tolerance) {
            sweep.inwards = unit(nearest);
        }
    } else {
        sweep.find_arc();
        if (radius == 0 && any(sweep.is_near_tie())) {
            return Verdict::undecided;
        }
        if (any(sweep.is_outside(Number(interval)))) {
            return any(sweep.is_untimely(Number(interval))) ? Verdict::miss : Verdict::undecided;
        }
    }
    contact = {sweep.time.data[0], sweep.normal().xy(),
               sweep.point(moving_box(a), moving_box(b)).xy()};
    return Verdict::hit;
}

}  // namespace collide::detail
