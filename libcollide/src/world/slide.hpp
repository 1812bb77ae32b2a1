// Which way a mover slides off a set of contacts.
#pragma once

#include <algorithm>
#include <array>
#include <collide/collision.hpp>

#include "shapes/planar.hpp"

namespace collide::detail {

/// `way` with its part into a surface removed, rounded outwards. Zero if it is head on.
inline Xy along_surface(Xy way, Xy normal) {
    if (std::abs(cross(way, normal)) <= 0x1p-44 * largest(way) && normal.x != 0 && normal.y != 0) {
        return {0, 0};
    }
    Collision hit;
    hit.normal = vec(normal);
    hit.velocity_a = vec(way);
    return xy(hit.bounce_vector(0));
}

/// The slide nearest to `way` that a set of contacts allows, or zero in a wedge. A bounce off the
/// set is `way + (1 + elasticity) * (slide - way)`.
///
/// The corner of a flush neighbour gives a normal that blocks nothing, so normals only propose a
/// slide and `is_blocked(slide)` decides, by sweeping again. It may append to `normals`.
template <class Normals, class IsBlocked>
Xy nearest_slide(Xy way, const Normals& normals, const IsBlocked& is_blocked) {
    // Among very many normals, only the most head-on can give a slide that the rest allow.
    constexpr std::size_t glancing_tries = 6;
    std::array<Xy, glancing_tries + 2> tried;  // NOLINT(*-member-init): slow to clear
    for (std::size_t count = 0; count < tried.size(); ++count) {
        const double sign = count < glancing_tries ? 1 : -1;
        const auto rank = [&](Xy n) { return std::pair(sign * dot(way, n), std::abs(n.y)); };
        const Xy* best = nullptr;
        for (const Xy& normal : normals) {
            if (dot(way, normal) < 0 && (best == nullptr || rank(normal) > rank(*best)) &&
                std::count(tried.begin(), tried.begin() + count, normal) == 0) {
                best = &normal;
            }
        }
        if (best == nullptr) {
            break;
        }
        tried[count] = *best;
        const Xy slide = along_surface(way, *best);
        if (slide == Xy{0, 0} || !is_blocked(slide)) {
            return slide;
        }
    }
    return {0, 0};
}

}  // namespace collide::detail
