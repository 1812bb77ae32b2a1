// The sweep of one pair, for callers inside the library.
#pragma once

#include <collide/collision.hpp>
#include <collide/entity.hpp>
#include <optional>

namespace collide::detail {

/// `dynamic_collision` of two boxes that have no spin and the same acceleration. It is the quicker
/// if they are likely to start in contact.
std::optional<Collision> sweep_close_boxes(const Fields& a, const Fields& b, double interval);

}  // namespace collide::detail
