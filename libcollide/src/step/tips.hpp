// Points and segments have no area, so they could slip through joints that a sweep lets them graze.
#pragma once

#include <collide/collision.hpp>
#include <collide/entity.hpp>
#include <optional>

namespace collide::detail::stepping {

/// A point or a segment.
[[nodiscard]] bool is_bare(const Fields& shape);

/// The point or segment with that radius. A segment keeps its length, so that it fits where it did.
[[nodiscard]] Fields with_skin(const Fields& bare, double skin);

/// Amends `hit`, the sweep of `a` against `b`, so that a bare `a` cannot pass between `b` and a
/// neighbour by entering neither.
[[nodiscard]] std::optional<Collision> with_tips(const std::optional<Collision>& hit,
                                                 const Entity& a, const Entity& b, double interval);

/// Whether two edges lie on each other for more than a point, with their outlines on either side.
[[nodiscard]] bool back_to_back(const Fields& edge, const Fields& other, double near);

/// An edge alone has no inside, so a sweep lets a point or a tip that starts on it go either way.
/// This is the hit if it goes into the outline that `edge` bounds.
[[nodiscard]] std::optional<Collision> entry_through(const Fields& edge, const Fields& thin,
                                                     double interval, double near);

}  // namespace collide::detail::stepping
