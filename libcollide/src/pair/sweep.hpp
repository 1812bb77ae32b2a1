// The sweep of one pair, for callers inside the library.
#pragma once

#include <collide/collision.hpp>
#include <collide/entity.hpp>
#include <collide/pair.hpp>
#include <optional>

#include "shapes/checks.hpp"

namespace collide::detail {

/// `dynamic_collision` of two boxes that have no spin and the same acceleration. It is the quicker
/// if they are likely to start in contact.
std::optional<Collision> sweep_close_boxes(const Fields& a, const Fields& b, double interval);

inline void check_turning(double spin, double time, const char* field = "spin times interval") {
    if (spin != 0 && !(std::abs(spin) * time <= max_sweep_angle)) [[unlikely]] {
        refuse(field, "at most 100000 radians", spin * time);
    }
}

}  // namespace collide::detail
