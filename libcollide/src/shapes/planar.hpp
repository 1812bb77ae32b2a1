// Vectors, angles and line segments.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <collide/detail/xy.hpp>
#include <cstdint>
#include <limits>
#include <numbers>

namespace collide::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline double length(Xy v) { return std::sqrt(dot(v, v)); }
inline Xy unit(Xy v) { return v / length(v); }

/// The larger of |x| and |y|.
inline double largest(Xy v) { return std::max(std::abs(v.x), std::abs(v.y)); }

/// At least `length(v)`, without the root.
inline double taxicab(Xy v) { return std::abs(v.x) + std::abs(v.y); }

// Compilers turn these into branches when they are written plainly, and the branches are random.
using XyRegister [[gnu::vector_size(16)]] = double;

inline Xy lower(Xy a, Xy b) {
    const XyRegister p{a.x, a.y};
    const XyRegister q{b.x, b.y};
    const XyRegister least = q < p ? q : p;
    return {least[0], least[1]};
}

inline Xy upper(Xy a, Xy b) {
    const XyRegister p{a.x, a.y};
    const XyRegister q{b.x, b.y};
    const XyRegister most = p < q ? q : p;
    return {most[0], most[1]};
}

inline Xy absolute(Xy v) { return {std::abs(v.x), std::abs(v.y)}; }

inline std::size_t pick(bool first, std::size_t a, std::size_t b) {
    return b ^ ((a ^ b) & -static_cast<std::size_t>(first));
}

/// `v` turned by the angle whose (cos, sin) is `heading`.
inline Xy rotate(Xy v, Xy heading) { return v * heading.x + perp(v) * heading.y; }
inline Xy unrotate(Xy v, Xy heading) { return v * heading.x - perp(v) * heading.y; }

/// (cos, sin) of `angle`, with the same bits on every machine and exact at quarter turns.
[[gnu::always_inline]] inline Xy heading_of(double angle) {
    constexpr double quarter = std::numbers::pi / 2;
    if (std::abs(angle) > 1e9) [[unlikely]] {
        angle = std::remainder(angle, 4 * quarter);
    }
    constexpr double rounder = 0x1.8p52;  // adding this drops the fraction
    const double quarters = (angle * (1 / quarter) + rounder) - rounder;
    const double x = angle - quarters * quarter;

    // Taylor series on |x| <= pi/4: (cos x - 1, sin x / x - 1) / x^2, in powers of x^2.
    static constexpr std::array<Xy, 8> terms = [] {
        std::array<Xy, 8> table{};
        double factorial = 1;
        double n = 0;
        for (Xy& term : table) {
            n += 2;
            factorial *= -(n - 1) * n;
            term = {1 / factorial, 1 / (factorial * (n + 1))};
        }
        return table;
    }();
    const double x2 = x * x;
    const double x4 = x2 * x2;
    const Xy head = (terms[0] + terms[1] * x2) + (terms[2] + terms[3] * x2) * x4;
    const Xy tail = (terms[4] + terms[5] * x2) + (terms[6] + terms[7] * x2) * x4;
    const Xy series = (head + tail * (x4 * x4)) * x2;

    static constexpr std::array<Xy, 4> compass{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    return rotate({1 + series.x, x + x * series.y},
                  compass[static_cast<std::size_t>(static_cast<std::int64_t>(quarters) & 3)]);
}

/// The point of the segment `from` to `from + edge` that is nearest to `point`.
inline Xy nearest_on(Xy from, Xy edge, Xy point) {
    const double along = dot(point - from, edge);
    const double square = dot(edge, edge);
    const double share = along / (square + 1e-300);
    return from + edge * lower(upper({share, share}, {0, 0}), {1, 1}).x;
}

/// The square of the distance from `point` to the segment between `from` and `to`.
inline double square_distance(Xy point, Xy from, Xy to) {
    const Xy way = point - nearest_on(from, to - from, point);
    return dot(way, way);
}

/// A segment to measure many points from.
class Edge {
public:
    Edge(Xy from, Xy along)
        : from_(from), along_(along), gauge_(along / (dot(along, along) + 1e-300)) {}

    /// From the segment's nearest point to `point`.
    [[nodiscard]] Xy way_to(Xy point) const {
        const double share = dot(point - from_, gauge_);
        return (point - from_) - along_ * lower(upper({share, share}, {0, 0}), {1, 1}).x;
    }

private:
    Xy from_;
    Xy along_;
    Xy gauge_;
};

struct Box {
    Xy low;
    Xy high;

    void include(Xy point) { *this = {lower(low, point), upper(high, point)}; }

    [[nodiscard]] Box grown(double margin) const {
        return {low - Xy{margin, margin}, high + Xy{margin, margin}};
    }
};

inline Box box_around(Xy a, Xy b) { return {lower(a, b), upper(a, b)}; }

/// The gap between two boxes along each axis, negative where they share a stretch.
inline Xy axis_gaps(const Box& a, const Box& b) { return upper(a.low - b.high, b.low - a.high); }

/// The larger of those: zero or less if the boxes meet.
inline double widest_gap(const Box& a, const Box& b) {
    const Xy gaps = axis_gaps(a, b);
    return std::max(gaps.x, gaps.y);
}

inline bool meet(const Box& a, const Box& b) { return widest_gap(a, b) <= 0; }

/// Whether two segments cross. An end on the other's line counts as lying to its right, so a
/// segment cannot slip between two that share an end. Rounding can make far-apart segments on one
/// line seem to cross, so their boxes must meet too.
inline bool crosses(Xy a0, Xy a1, Xy b0, Xy b1) {
    return (cross(a1 - a0, b0 - a0) > 0) != (cross(a1 - a0, b1 - a0) > 0) &&
           (cross(b1 - b0, a0 - b0) > 0) != (cross(b1 - b0, a1 - b0) > 0) &&
           meet(box_around(a0, a1), box_around(b0, b1));
}

/// The shortest vector from segment b to segment a.
inline Xy between_segments(Xy a0, Xy a1, Xy b0, Xy b1) {
    if (a0 == a1) {
        return a0 - nearest_on(b0, b1 - b0, a0);
    }
    if (b0 == b1) {
        return nearest_on(a0, a1 - a0, b0) - b0;
    }
    if (crosses(a0, a1, b0, b1)) {
        return {0, 0};
    }
    const std::array<Xy, 4> ways{a0 - nearest_on(b0, b1 - b0, a0), a1 - nearest_on(b0, b1 - b0, a1),
                                 nearest_on(a0, a1 - a0, b0) - b0,
                                 nearest_on(a0, a1 - a0, b1) - b1};
    const auto shorter = [&](std::size_t i, std::size_t j) {
        return pick(dot(ways[j], ways[j]) < dot(ways[i], ways[i]), j, i);
    };
    return ways[shorter(shorter(0, 1), shorter(2, 3))];
}

}  // namespace collide::detail
