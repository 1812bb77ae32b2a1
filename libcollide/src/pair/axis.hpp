// The separating axis of two small convex shapes.
#pragma once

#include <optional>

#include "pair/features.hpp"

namespace collide::detail {

/// Whether testing each face of the pair as a separating axis is both valid and cheap.
inline bool is_small_and_convex(const Ring& a, const Ring& b) {
    return a.small() && b.small() && a.convex() && b.convex();
}

/// An edge of one ring and a vertex of the other.
struct Feature {
    double measure;
    std::size_t face = 0;
    std::size_t vertex = 0;
    bool face_is_of_a = false;
};

/// The face of `edges` that `vertices` is farthest outside, or least inside.
inline Feature best_face(const Ring& edges, const Ring& vertices) {
    std::array<Xy, Span::small> others;  // NOLINT(*-member-init): filled as far as it is read
    for (std::size_t j = 0; j < vertices.count(); ++j) {
        others[j] = unrotate(vertices.vertex(j) - edges.origin(), edges.heading());
    }
    const Xy* points = edges.points();
    const double* lengths = edges.lengths();
    Feature best{-infinity};
    for (std::size_t i = edges.count() - 1, next = 0; next < edges.count(); i = next++) {
        const Xy edge = points[next] - points[i];
        double least = cross(others[0] - points[i], edge);
        for (std::size_t j = 1; j < vertices.count(); ++j) {
            least = std::min(least, cross(others[j] - points[i], edge));
        }
        least /= lengths[i];
        best.face = pick(least > best.measure, i, best.face);
        best.measure = std::max(best.measure, least);
    }
    const Xy edge = points[edges.next(best.face)] - points[best.face];
    double least = cross(others[0] - points[best.face], edge);
    for (std::size_t j = 1; j < vertices.count(); ++j) {
        const double height = cross(others[j] - points[best.face], edge);
        best.vertex = pick(height < least, j, best.vertex);
        least = std::min(least, height);
    }
    return best;
}

/// The best face of either ring, radii aside. Its measure is minus infinity if neither has one.
inline Feature best_axis(const Ring& a, const Ring& b) {
    const Feature of_b = b.count() > 1 ? best_face(b, a) : Feature{-infinity};
    const Feature of_a = a.count() > 1 ? best_face(a, b) : Feature{-infinity};
    const bool a_wins = of_a.measure > of_b.measure;
    return {std::max(of_a.measure, of_b.measure), a_wins ? of_a.face : of_b.face,
            a_wins ? of_a.vertex : of_b.vertex, a_wins};
}

/// Whether no other parts of two convex shapes are nearer than these corners.
inline bool are_nearest(const Corner& one, const Corner& other, double tolerance) {
    const Xy way = other.at - one.at;
    return largest(way) > tolerance &&
           std::max({dot(way, one.out), -dot(way, one.in), dot(way, other.in),
                     -dot(way, other.out)}) <= tolerance / 8 * largest(way);
}

}  // namespace collide::detail
