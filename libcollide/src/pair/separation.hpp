// How two shapes lie, motion aside.
#pragma once

#include <collide/entity.hpp>

#include "pair/features.hpp"
#include "shapes/geometry.hpp"

namespace collide::detail {

/// Breaks the tie for `in_order` between shapes at one x.
bool in_order_at_one_x(const Fields& a, const Fields& b);

/// An order on shapes. Working out a pair in this order makes swapping it change only the signs.
inline bool in_order(const Fields& a, const Fields& b) {
    if (a.kind != b.kind && !(is_box(a) && is_box(b))) {
        return a.kind < b.kind;
    }
    if (a.position.x == b.position.x) [[unlikely]] {
        return in_order_at_one_x(a, b);
    }
    return a.position.x < b.position.x;
}

/// The signed distance, not rounded to zero within the tolerance.
Gap gap_between(const Fields& a, const Fields& b);

bool overlap(const Fields& a, const Fields& b, double tolerance);

inline bool overlap(const Fields& a, const Fields& b) { return overlap(a, b, tolerance(a, b)); }

}  // namespace collide::detail
