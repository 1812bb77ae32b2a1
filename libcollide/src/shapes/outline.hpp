// A polygon's corners in its own frame, with a tree over them for large ones.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "shapes/planar.hpp"

namespace collide::detail {

/// Everything within `radius` of a segment.
struct Sleeve {
    Xy from;
    Xy to;
    double radius;
};

/// A node of the tree: the edges that start at vertices `first` to `last - 1`.
struct Span {
    std::size_t first;
    std::size_t last;
    std::size_t node;

    /// The most edges in a shape that is searched without a tree, and in a leaf of one.
    static constexpr std::size_t small = 16;
    static constexpr std::size_t leaf = 4;

    [[nodiscard]] bool is_leaf() const { return last - first <= (node == 0 ? small : leaf); }

    [[nodiscard]] std::array<Span, 2> halves() const {
        const std::size_t middle = (first + last) / 2;
        return {{{first, middle, 2 * node + 1}, {middle, last, 2 * node + 2}}};
    }
};

/// The arrays lie just after this in a small outline, so that a query finds it all in a few lines
/// of cache.
struct Outline {
    Xy centre{};           ///< Of a circle around it all.
    double reach = 0;      ///< That circle's radius.
    double magnitude = 0;  ///< The largest coordinate or size.
    double width = 0;      ///< Across its longest extent.
    bool convex = true;
    /// Wound from +x to +y; one or two if there is no area. The first is stored again after the
    /// last.
    std::span<const Xy> points;
    std::span<const double> lengths;  ///< Of the edge from each point to the next.
    std::span<const Sleeve> sleeves;  ///< Around each span, by its node; the whole is node 0.
    Box bounds{};
};

/// Drops repeated and collinear points and sets the winding. `points` must not be empty.
/// @throws std::invalid_argument if the outline crosses or touches itself.
std::shared_ptr<const Outline> make_outline(std::span<const Xy> points);

}  // namespace collide::detail
