#include <numbers>

#include "cases.hpp"

namespace reference {
namespace {

using Points = std::vector<Xy>;

Xy polar(double radius, double turns) {
    return nearest(direction(2 * std::numbers::pi * turns)) * radius;
}

int many(Dice& dice) { return dice.one_in(4) ? dice.whole(100, 300) : dice.whole(17, 40); }

// Convex if `dent` is zero.
Points star(Dice& dice, int count, double dent) {
    const Xy radii{dice.real(0.5, 3), dice.real(0.5, 3)};
    Points points;
    for (int i = 0; i < count; ++i) {
        const double turns = (i + dice.real(0, 0.45)) / count;
        const Xy p = polar(1 - dice.real(0, dent), turns);
        points.push_back({p.x * radii.x, p.y * radii.y});
    }
    return points;
}

// A band that winds round a hollow, which the other shape can get into.
Points horseshoe(Dice& dice, int count) {
    const int steps = count / 2;
    const double inner = dice.real(1, 4);
    const double outer = inner * dice.real(1.5, 2);
    const double turns = dice.real(0.3, steps > 4 ? 0.95 : 0.7);
    Points points;
    for (int i = 0; i < steps; ++i) {
        points.insert(points.begin(), polar(inner, turns * i / (steps - 1)));
        points.push_back(polar(outer, turns * i / (steps - 1)));
    }
    return points;
}

// Columns of whole heights, with steps, ramps, notches and collinear corners.
Points skyline(Dice& dice, int columns) {
    const double floor = -dice.whole(1, 3);
    double x = -columns;
    Points points{{x, floor}};
    for (int i = 0; i < columns; ++i) {
        const double height = dice.whole(0, 4);
        points.push_back({x, height});
        x += dice.whole(1, 3);
        points.push_back({x, dice.one_in(4) ? dice.whole(0, 4) : height});
        if (dice.one_in(4)) {
            x += 1;
        }
    }
    points.push_back({x, floor});
    return points;
}

// Whole edges in order of direction, then the same edges backwards.
Points zonogon(Dice& dice, int edges, int reach) {
    Points steps;
    for (int i = 0; i < edges; ++i) {
        const Xy step = dice.lattice(reach);
        if (step != Xy{}) {
            steps.push_back(step.y < 0 || (step.y == 0 && step.x < 0) ? -step : step);
        }
    }
    std::ranges::stable_sort(steps, [](Xy p, Xy q) { return cross(p, q) > 0; });
    Points points{{0, 0}};
    for (const double sign : {1, -1}) {
        for (const Xy step : steps) {
            points.push_back(points.back() + step * sign);
        }
    }
    return points;
}

// The same outline as users give it: either way round, from any corner, some corners twice.
Spec as_written(Dice& dice, Points points) {
    const int last = static_cast<int>(points.size()) - 1;
    std::rotate(points.begin(), points.begin() + dice.whole(0, last), points.end());
    if (dice.one_in(2)) {
        std::ranges::reverse(points);
    }
    if (dice.one_in(8)) {
        points.push_back(points.front());
    }
    if (dice.one_in(2)) {
        for (Xy& p : points) {
            p = perp(p);
        }
    }
    return {.form = Form::polygon, .points = points};
}

Points real_outline(Dice& dice, Shape shape) {
    if (shape == Shape::convex || shape == Shape::large_convex) {
        return star(dice, shape == Shape::convex ? dice.whole(3, 8) : many(dice), 0);
    }
    const int count = shape == Shape::concave ? dice.whole(6, 10) : many(dice);
    return dice.one_in(2) ? star(dice, count, count > 40 ? 0.1 : 0.8) : horseshoe(dice, count);
}

Points whole_outline(Dice& dice, Shape shape) {
    if (shape == Shape::large_convex) {
        return zonogon(dice, many(dice) / 2, 4);
    }
    if (shape != Shape::convex) {
        return skyline(dice, shape == Shape::concave ? dice.whole(2, 4) : many(dice) / 2);
    }
    return dice.one_in(2) ? zonogon(dice, dice.whole(2, 4), 2)
                          : Points{dice.lattice(3), dice.lattice(3), dice.lattice(3)};
}

// The shapes that are a radius and an extent.
Spec simple_shape(Shape shape, Xy extent, double radius) {
    switch (shape) {
        case Shape::point:
            return {};
        case Shape::circle:
            return {.form = Form::circle, .radius = radius};
        case Shape::rect:
            return {.form = Form::rect, .extent = extent};
        case Shape::rounded_rect:
            return {.form = Form::rect, .extent = extent, .radius = radius};
        case Shape::segment:
            return {.form = Form::segment, .extent = extent};
        default:
            return {.form = Form::capsule, .extent = extent, .radius = radius};
    }
}

}  // namespace

Spec real_shape(Dice& dice, Shape shape) {
    if (shape < Shape::box) {
        const auto size = [&] { return dice.one_in(12) ? 0 : dice.real(-4, 4); };
        const Xy extent{size(), size()};
        return simple_shape(shape, extent, std::abs(size()) / 2);
    }
    Spec spec{.form = Form::box};
    if (shape == Shape::box) {
        spec.extent = {dice.real(1, 4), dice.real(1, 4)};
    } else {
        spec = as_written(dice, real_outline(dice, shape));
    }
    spec.angle = dice.one_in(3) ? 0 : dice.real(-4, 4);
    spec.radius = dice.one_in(4) ? dice.real(0, 0.5) : 0;
    return spec;
}

Spec whole_shape(Dice& dice, Shape shape) {
    if (shape < Shape::box) {
        const Xy extent = dice.lattice(4);
        return simple_shape(shape, extent, dice.among({1, 1, 1, 2, 2, 3, 5, 0}));
    }
    Spec spec{.form = Form::box};
    if (shape == Shape::box) {
        spec.extent = {2.0 * dice.whole(1, 3), 2.0 * dice.whole(1, 3)};
    } else {
        spec = as_written(dice, whole_outline(dice, shape));
    }
    spec.radius = dice.one_in(5) ? 1 : 0;
    return spec;
}

}  // namespace reference
