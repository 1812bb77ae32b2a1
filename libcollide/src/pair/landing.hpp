// Makes a hit safe to move to and to bounce from, as the caller will round it.
#pragma once

#include <optional>

#include "pair/box_kernel.hpp"
#include "pair/features.hpp"
#include "shapes/geometry.hpp"

namespace collide::detail {

/// The larger `a t^2` of the two. Some coordinate on the way is at least a sixteenth of it.
inline double fall_of(const Fields& a, const Fields& b, double time) {
    return std::max(largest(a.acceleration), largest(b.acceleration)) * time * time;
}

/// After a long way, `x + v t` is rounded more coarsely than the tolerance where it ends.
inline bool is_distant(const Fields& a, const Fields& b, const Contact& contact) {
    if (contact.time == 0) {
        return false;
    }
    double journey = std::max(magnitude(a), magnitude(b));
    if (a.curved || b.curved) {
        journey = std::max(journey, fall_of(a, b, contact.time));
    }
    const double least = journey * (1 / distant_ratio);
    if (least <= largest(contact.point)) [[likely]] {
        return false;
    }
    const auto size = [](const Fields& shape) {
        if (shape.kind == Kind::polygon) {
            return shape.outline->magnitude;
        }
        return std::max(shape.radius, is_box(shape) ? largest(shape.extent) : 0);
    };
    return least > std::max(size(a), size(b));
}

/// Replays the move to `found`. If the two then overlap, or its normal does not part them, this
/// gives a contact a little earlier, or the normal that does; nothing if they never close.
std::optional<Contact> landed(const Fields& a, const Fields& b, const Contact& found);

}  // namespace collide::detail
