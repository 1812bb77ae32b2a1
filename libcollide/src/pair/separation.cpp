#include "pair/separation.hpp"

#include <collide/pair.hpp>
#include <tuple>

#include "pair/overlap.hpp"
#include "pair/ring_gap.hpp"

namespace collide {
namespace detail {
namespace {

double box_distance(const Fields& a, const Fields& b, Xy gaps) {
    const double cores = std::min(gaps.x, gaps.y) > 0 ? length(gaps) : std::max(gaps.x, gaps.y);
    return cores - (a.radius + b.radius);
}

double box_distance(const Fields& a, const Fields& b) {
    return box_distance(a, b, axis_gaps(core_of(a), core_of(b)));
}

[[gnu::flatten]] Gap box_gap(const Fields& a, const Fields& b) {
    const Box one = core_of(a);
    const Box other = core_of(b);
    const Xy gaps = axis_gaps(one, other);
    const Xy lean = (one.low - other.high) - (other.low - one.high);

    // Level with each other, the closest points are mid-way along the shared stretch.
    Xy point_a = (upper(one.low, other.low) + lower(one.high, other.high)) * 0.5;
    Xy point_b = point_a;
    Xy normal{0, 0};
    const auto face_along = [&](double Xy::* axis, double weight) {
        const bool above = lean.*axis > 0 || (lean.*axis == 0 && !in_order(a, b));
        normal.*axis = above ? weight : -weight;
        point_a.*axis = above ? one.low.*axis : one.high.*axis;
        point_b.*axis = above ? other.high.*axis : other.low.*axis;
    };
    if (const double least = std::min(gaps.x, gaps.y); least > 0 && least > tolerance(a, b)) {
        const Xy weights = unit(gaps);
        face_along(&Xy::x, weights.x);
        face_along(&Xy::y, weights.y);
    } else if (gaps.x > gaps.y) {
        face_along(&Xy::x, 1);
    } else {
        face_along(&Xy::y, 1);
    }
    return {box_distance(a, b, gaps), normal, point_a - normal * a.radius,
            point_b + normal * b.radius};
}

// A cheap way to know that they neither overlap nor touch.
bool far_apart(const Fields& a, const Fields& b) {
    return widest_gap(loose_bounds(a), loose_bounds(b)) > 2 * tolerance(a, b);
}

double signed_distance(const Fields& a, const Fields& b) {
    return is_box(a) && is_box(b) ? box_distance(a, b) : gap_between(a, b).distance;
}

double rounded_to_touching(double distance, const Fields& a, const Fields& b) {
    return std::abs(distance) <= tolerance(a, b) ? 0 : distance;
}

}  // namespace

bool in_order_at_one_x(const Fields& a, const Fields& b) {
    const auto key = [](const Fields& f) {
        // A batch makes rects of all its rows, and must agree with single calls.
        return std::tuple(f.position.y, std::max(f.kind, Kind::rect), f.extent.x, f.extent.y,
                          f.radius);
    };
    if (key(a) != key(b)) {
        return key(a) < key(b);
    }
    if (a.outline != b.outline && !std::ranges::equal(a.outline->points, b.outline->points)) {
        return std::lexicographical_compare(
            a.outline->points.begin(), a.outline->points.end(), b.outline->points.begin(),
            b.outline->points.end(), [](Xy p, Xy q) { return p.x != q.x ? p.x < q.x : p.y < q.y; });
    }
    return std::tie(a.velocity.x, a.velocity.y) < std::tie(b.velocity.x, b.velocity.y);
}

Gap gap_between(const Fields& a, const Fields& b) {
    if (is_box(a) && is_box(b)) {
        return box_gap(a, b);
    }
    const bool ordered = in_order(a, b);
    const Gap gap = ring_gap(Ring(ordered ? a : b), Ring(ordered ? b : a), tolerance(a, b));
    return ordered ? gap : gap.inverted();
}

bool overlap(const Fields& a, const Fields& b, double tolerance) {
    if (is_box(a) && is_box(b)) {
        return box_distance(a, b) < -tolerance;
    }
    if (far_apart(a, b)) {
        return false;
    }
    const bool ordered = in_order(a, b);
    const Ring first(ordered ? a : b);
    const Ring second(ordered ? b : a);
    return rings_overlap(first, second, tolerance);
}

}  // namespace detail

using namespace detail;

bool intersection(const Entity& a, const Entity& b) { return overlap(a.fields(), b.fields()); }

bool touching(const Entity& a, const Entity& b) {
    const Fields& one = a.fields();
    const Fields& other = b.fields();
    if (is_box(one) && is_box(other)) {
        return box_distance(one, other) <= tolerance(one, other);
    }
    if (far_apart(one, other)) {
        return false;
    }
    // Overlap with a concave shape is quicker to see than to measure.
    const bool concave = !Ring(one).convex() || !Ring(other).convex();
    return (concave && overlap(one, other)) || signed_distance(one, other) <= tolerance(one, other);
}

double distance(const Entity& a, const Entity& b) {
    return rounded_to_touching(signed_distance(a.fields(), b.fields()), a.fields(), b.fields());
}

Separation separation(const Entity& a, const Entity& b) {
    const Gap gap = gap_between(a.fields(), b.fields());
    return {rounded_to_touching(gap.distance, a.fields(), b.fields()), vec(gap.normal),
            vec(gap.point_a), vec(gap.point_b)};
}

}  // namespace collide
