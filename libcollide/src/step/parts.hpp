// The convex parts by which shapes touch.
#pragma once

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

[[nodiscard]] bool has_part(const Fields& shape, std::uint32_t part);
[[nodiscard]] Fields part_of(const Fields& shape, std::uint32_t part);

/// The same, but an edge goes on by `extra` into the shape at each end where the outline is hollow.
[[nodiscard]] Fields part_of(const Fields& shape, std::uint32_t part, double extra);

/// Whether `direction` leads out of a compound shape from that edge, as opposed to into it.
[[nodiscard]] bool leads_out(const Fields& shape, std::uint32_t part, Xy direction);

/// Whether `normal` leads out of `b` from its part, and its opposite out of `a`.
[[nodiscard]] bool leads_apart(const Fields& a, const Fields& b, Parts parts, Xy normal);

/// The outward normal of an edge, if `point` is at an end where the outline is hollow.
[[nodiscard]] std::optional<Xy> normal_in_hollow(const Fields& shape, std::uint32_t part, Xy point,
                                                 double tolerance);

/// At least the pairs of parts that are within `distance` of each other.
[[nodiscard]] std::vector<Parts> parts_near(const Fields& a, const Fields& b, double distance);

}  // namespace collide::detail::stepping
