// When a gap that changes with time closes, and whether it then goes on into overlap.
#pragma once

#include <optional>

#include "shapes/planar.hpp"

namespace collide::detail {

/// The first t >= 0 at which `height + rate t + bend t^2 / 2` falls through zero, or infinity.
inline double falling_root(double height, double rate, double bend) {
    if (bend == 0) {
        return rate < 0 && height >= 0 ? height / -rate : infinity;
    }
    double discriminant = rate * rate - 2 * bend * height;
    if (discriminant < 0x1p-900) {
        // Scaling all three moves no root, and keeps the products of denormals from underflowing.
        if (std::abs(bend * height) < 0x1p-900) [[unlikely]] {
            height *= 0x1p500;
            rate *= 0x1p500;
            bend *= 0x1p500;
            discriminant = rate * rate - 2 * bend * height;
        }
        if (discriminant < 0) {
            return infinity;
        }
    }
    // Each form adds terms of one sign, so neither cancels.
    if (rate < 0) {
        return height >= 0 ? 2 * height / (std::sqrt(discriminant) - rate) : infinity;
    }
    return bend < 0 ? (rate + std::sqrt(discriminant)) / -bend : infinity;
}

struct Crossing {
    double touch;  ///< When the contact begins.
    double deep;   ///< When it has sunk by the tolerance; infinite if it does not.
    bool arrives;  ///< Whether the gap was open before.
};

/// A start may be sunk by this many tolerances along one face's normal and still only be touching.
inline constexpr double deepest_touch = 3;

/// The crossing of a gap that is exactly `height + rate t + bend t^2 / 2`.
inline std::optional<Crossing> cross_parabola(double height, double rate, double bend,
                                              double tolerance, bool graze_counts) {
    const bool behind = height < -deepest_touch * tolerance;
    const double deep = falling_root(
        behind ? height + tolerance : std::max(height + tolerance, tolerance / 32), rate, bend);
    if (deep == infinity && !graze_counts) {
        return std::nullopt;
    }
    const double turning = -rate / bend;
    const double extreme = height + rate * turning / 2;
    const bool hops = rate > 0 && bend < 0;
    if ((hops ? extreme : height) <= tolerance) {
        if (deep == infinity) {
            return std::nullopt;
        }
        return Crossing{behind ? turning : 0, deep, false};
    }
    const double touch = falling_root(height, rate, bend);
    if (touch < infinity) {
        return Crossing{touch, deep, true};
    }
    if (rate < 0 && bend > 0 && extreme <= tolerance) {
        return Crossing{turning, infinity, true};
    }
    return std::nullopt;
}

/// A gap at one moment, with enough about its future to step on safely.
struct Reading {
    double gap;
    double rate;
    double bend;             ///< The second derivative, or a lower bound on it for all time.
    double excess_bend = 0;  ///< How far above `bend` the second derivative may be.
    double jerk = 0;         ///< Over a step h, the third derivative is within
    double jerk_growth = 0;  ///< `jerk + jerk_growth h`,
    double span = infinity;  ///< for h up to this.
    double aside_for = 0;    ///< For so long the vertex is surely not over the face.

    [[nodiscard]] double least_after(double step) const {
        return gap + (rate + (bend - (jerk + jerk_growth * step) * step / 3) * step / 2) * step;
    }

    /// How long the gap surely stays above `level`, or with `side` -1, below it.
    [[nodiscard]] double time_to(double level, double side = 1) const {
        const double height = side * (gap - level);
        if (jerk == 0 && jerk_growth == 0) {
            return std::min(falling_root(height, side * rate, side * bend), span);
        }
        const double closing = -side * rate;
        const double straight = height / closing;
        double horizon = closing > 0 ? std::min(straight * 1.125, span) : span;
        if (closing > 0) {
            // If the gap hardly bends, the closing speed half way gives a safe step with no root.
            const double turn =
                (side * bend - (jerk + jerk_growth * horizon) * horizon / 3) * straight / 2;
            if (std::abs(turn) < closing / 32) {
                return std::min(height / (closing - turn), horizon);
            }
        }
        // Within the horizon H, the cubic term j h^3 / 6 is at most (j H / 3) h^2 / 2.
        for (;;) {
            const double slack = (jerk + jerk_growth * horizon) * horizon / 3;
            const double step = falling_root(height, side * rate, side * bend - slack);
            if (!(step * 8 < horizon)) {
                return std::min(step, horizon);
            }
            horizon = step > 0 ? std::sqrt(step) * std::sqrt(horizon) : horizon / 16;
        }
    }
};

}  // namespace collide::detail
