// The true gap between two moving solids, and when it first falls to a given level.
//
// The library solves for contacts in closed form. This only measures, and steps forward by as much
// as a separating axis proves to be safe, so it cannot skip a contact whatever the motion.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <vector>

#include "solid.hpp"

namespace reference {

/// Thrown when the steps are too short ever to arrive.
struct Undecided : std::runtime_error {
    Undecided() : std::runtime_error("the reference ran out of steps") {}
};

/// A piece of each solid.
struct Parts {
    std::size_t a = 0;
    std::size_t b = 0;
};

/// How two pieces lie at some time.
struct Gap {
    Real distance = infinity;  ///< Negative in overlap.
    Point normal{1, 0};        ///< From `b` towards `a`.
    bool on_face = false;      ///< Whether no pair of corners is as close.
    Parts parts{};
    Real time = 0;
};

/// A gap as a function of time. It must not rise.
using Level = std::function<Real(Real)>;

struct Pair {
    Pair(const Spec& first, const Spec& second) : a(first), b(second) {}

    [[nodiscard]] bool convex() const { return a.pieces.size() + b.pieces.size() == 2; }

    /// A circle that spins about its centre does not count.
    [[nodiscard]] bool turns() const { return a.spin * a.reach != 0 || b.spin * b.reach != 0; }

    [[nodiscard]] bool spins() const { return a.spin != 0 || b.spin != 0; }
    [[nodiscard]] bool straight() const { return !turns() && a.acceleration == b.acceleration; }
    [[nodiscard]] Real radius() const { return a.radius + b.radius; }

    /// The largest coordinate or size up to `time`.
    [[nodiscard]] Real magnitude(Real time) const;

    /// The library's tolerance, 2^-46 of the magnitude, lies between these two with room for
    /// rounding: a gap or overlap below the first is touching, and one above the second is not.
    [[nodiscard]] Real under_tolerance(Real time) const;
    [[nodiscard]] Real over_tolerance(Real time) const { return magnitude(time) * 0x1p-44; }

    /// How far from contact a hit may be.
    [[nodiscard]] Real accuracy(Real time) const {
        return magnitude(time) * (turns() ? 1e-9 : 1e-12);
    }

    /// A length that is zero but for the reference's own rounding.
    [[nodiscard]] Real noise(Real time) const { return magnitude(time) * 0x1p-95; }

    /// The velocity of `a`'s surface against `b`'s.
    [[nodiscard]] Point relative_velocity(Real time, Point where) const;

    /// A span of time from `time` in which they move by about `distance` against each other.
    [[nodiscard]] Real time_to_move(Real time, Real distance) const;

    [[nodiscard]] Gap gap(Parts parts, Real time) const;

    /// The least gap of any two pieces. It is the true distance, but for an overlap with a concave
    /// solid, which may be deeper.
    [[nodiscard]] Gap gap(Real time) const;

    /// Every gap of at most `limit`.
    [[nodiscard]] std::vector<Gap> gaps_within(Real time, Real limit) const;

    /// The first moment between `from` and `to` at which the gap is down to `level`, give or take
    /// 1/64 of that.
    [[nodiscard]] std::optional<Gap> first_at(const Level& level, Real from, Real to) const;
    [[nodiscard]] std::optional<Gap> first_at(Parts parts, const Level& level, Real from,
                                              Real to) const;

    Solid a;
    Solid b;
};

/// The length of the shortest move of `a` that ends its overlap with `b` at time 0, if that is
/// less than `limit`.
std::optional<Real> shortest_way_out(const Pair& pair, Real limit);

}  // namespace reference
