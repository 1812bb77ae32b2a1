// What a lasting contact needs to know of its two shapes, beyond the pair queries.
#pragma once

#include <collide/collision.hpp>
#include <collide/entity.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "shapes/geometry.hpp"

namespace collide::detail::stepping {

/// A contact is between two convex parts: a whole shape, or one edge of a compound one.
inline constexpr std::uint32_t whole = 0xFFFF'FFFF;

struct Parts {
    std::uint32_t a = whole;
    std::uint32_t b = whole;

    friend bool operator==(const Parts&, const Parts&) = default;
};

/// Concave, or with so many corners that it is better met edge by edge.
inline bool is_compound(const Fields& shape) {
    return shape.kind == Kind::polygon &&
           (!shape.outline->convex || shape.outline->points.size() > Span::small);
}

/// Whether its outline moves as it spins, unlike that of a circle spun about its centre.
inline bool turns(const Fields& shape) { return shape.spin != 0 && arm_of(shape) > 0; }

inline void set_motion(Fields& shape, Xy velocity, Xy acceleration) {
    shape.velocity = velocity;
    shape.acceleration = acceleration;
    shape.curved = !(acceleration == Xy{0, 0}) || shape.spin != 0;
}

inline Fields advanced(Fields shape, double time) {
    advance(shape, time);
    return shape;
}

/// What spin adds to the velocity of the surface at `point`.
inline Xy whirl(const Fields& shape, Xy point) {
    return shape.spin == 0 ? Xy{0, 0} : perp(point - pivot_of(shape)) * shape.spin;
}

/// A point or a segment.
[[nodiscard]] bool is_bare(const Fields& shape);

[[nodiscard]] bool has_part(const Fields& shape, std::uint32_t part);
[[nodiscard]] Fields part_of(const Fields& shape, std::uint32_t part);

/// The same, but an edge goes on by `extra` into the shape at each end where the outline is hollow.
[[nodiscard]] Fields part_of(const Fields& shape, std::uint32_t part, double extra);

/// Whether `direction` leads out of a compound shape from that edge, as opposed to into it.
[[nodiscard]] bool leads_out(const Fields& shape, std::uint32_t part, Xy direction);

/// The outward normal of an edge, if `point` is at an end where the outline is hollow.
[[nodiscard]] std::optional<Xy> normal_in_hollow(const Fields& shape, std::uint32_t part, Xy point,
                                                 double tolerance);

/// At least the pairs of parts that are within `distance` of each other.
[[nodiscard]] std::vector<Parts> parts_near(const Fields& a, const Fields& b, double distance);

/// Two convex shapes seen along a normal. While the gap is not negative they cannot overlap.
struct Facing {
    double gap;
    double ahead =
        0;  ///< How far `a` can go along `perp(normal)` with the nearest sides still facing.
    double behind = 0;  ///< The same the other way. Either is negative if they do not face now.
    Xy point{};         ///< The middle of the stretch along which they face.
    double span = 0;    ///< Half the length of that stretch.

    [[nodiscard]] bool faces(double tolerance) const {
        return std::min(ahead, behind) >= -tolerance;
    }

    /// Whether one of the nearest sides is a straight one.
    [[nodiscard]] bool is_flat(double tolerance) const { return ahead + behind > 4 * tolerance; }
};

[[nodiscard]] Facing facing(const Fields& a, const Fields& b, Xy normal, double tolerance);

/// When `speed t + gain t^2 / 2` first reaches `distance`, which is not negative; or infinity.
inline double time_to_cover(double distance, double speed, double gain) {
    const double square = speed * speed + 2 * gain * distance;
    if (square < 0 || (speed <= 0 && gain <= 0)) {
        return infinity;
    }
    const double root = std::sqrt(square);
    return speed > 0 ? 2 * distance / (speed + root) : (root - speed) / gain;
}

/// When two shapes that are in contact come apart.
struct Exit {
    double time;      ///< They are clear of each other by then.
    double earliest;  ///< The moment of the last touch, if rounding leaves no doubt of it.
};

/// `blur` is the rounding in their places, where that is more than their tolerance.
[[nodiscard]] std::optional<Exit> find_exit(const Fields& a, const Fields& b, double interval,
                                            double blur);

}  // namespace collide::detail::stepping
