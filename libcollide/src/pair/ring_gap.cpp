#include "pair/ring_gap.hpp"

#include "pair/axis.hpp"
#include "pair/overlap.hpp"
#include "pair/way_out.hpp"

namespace collide::detail {
namespace {

// Measures square to the face, taken the other way round if `behind`.
// `within` is cleared if the vertex is not over the face.
Gap face_gap(const Ring& a, const Ring& b, const Feature& feature, double tolerance, bool& within,
             bool behind = false) {
    const Ring& edges = feature.face_is_of_a ? a : b;
    const Ring& vertices = feature.face_is_of_a ? b : a;
    const Corner face = edges.corner(feature.face);
    const Corner vertex = vertices.corner(feature.vertex);
    const Footprint footprint(face, vertex, tolerance);
    const Xy normal = face.normal() * (behind ? -1 : 1) + Xy{0, 0};
    const double height = in_face_frame(face, vertex.at).x * (behind ? -1 : 1);
    const Gap gap{height - (a.radius() + b.radius()), normal,
                  footprint.middle + normal * (height - vertices.radius()),
                  footprint.middle + normal * edges.radius()};
    within = footprint.within;
    return feature.face_is_of_a ? gap.inverted() : gap;
}

// The nearest edge and vertex; with `facing_only`, of those that could touch without overlap.
Feature nearest_feature(const Ring& a, const Ring& b, bool facing_only, double tolerance) {
    Feature best{infinity};
    double square = infinity;
    search_by_distance(a, b, best.measure, [&](Span span_a, Span span_b) {
        const std::array stretches{b.stretch(span_b), a.stretch(span_a)};
        for (std::size_t side = 0; side < 2; ++side) {
            const Stretch& edges = stretches[side];
            const Stretch& vertices = stretches[1 - side];
            for (std::size_t i = 0; i < edges.edges; ++i) {
                const Edge edge(edges.corners[i].at, edges.corners[i].out);
                for (std::size_t j = 0; j < vertices.vertices; ++j) {
                    const Xy way = edge.way_to(vertices.corners[j].at);
                    if (dot(way, way) < square &&
                        (!facing_only || faces(edges.corners[i], vertices.corners[j], tolerance))) {
                        square = dot(way, way);
                        best = {best.measure, edges.first + i, vertices.first + j, side == 1};
                    }
                }
            }
        }
        best.measure = std::sqrt(square);
    });
    return best;
}

Gap corner_gap(const Ring& a, Xy corner_a, const Ring& b, Xy corner_b, double tolerance) {
    const Xy normal = direction_of(corner_a - corner_b, tolerance);
    return {length(corner_a - corner_b) - (a.radius() + b.radius()), normal,
            corner_a - normal * a.radius(), corner_b + normal * b.radius()};
}

// For cores that touch or overlap: the nearest face of the Minkowski difference.
Gap facing_gap(const Ring& a, const Ring& b, double tolerance) {
    bool within = false;
    return face_gap(a, b, nearest_feature(a, b, true, tolerance), tolerance, within);
}

// For cores that do not overlap.
Gap clear_gap(const Ring& a, const Ring& b, double tolerance) {
    const Feature nearest = nearest_feature(a, b, false, tolerance);
    if (nearest.measure <= tolerance / surely_touching) {  // it may be inside, however rounded
        return facing_gap(a, b, tolerance);
    }
    const Ring& edges = nearest.face_is_of_a ? a : b;
    const Corner face = edges.corner(nearest.face);
    const Xy vertex = (nearest.face_is_of_a ? b : a).vertex(nearest.vertex);
    const auto [height, along] = in_face_frame(face, vertex);
    if (along >= 0 && along <= face.length) {
        bool within = false;
        return face_gap(a, b, nearest, tolerance, within, height < 0);
    }
    const Xy end = along < 0 ? face.at : edges.vertex(edges.next(nearest.face));
    return nearest.face_is_of_a ? corner_gap(a, end, b, vertex, tolerance)
                                : corner_gap(a, vertex, b, end, tolerance);
}

Gap convex_gap(const Ring& a, const Ring& b, double tolerance) {
    const Feature axis = best_axis(a, b);
    bool within = false;
    const Gap gap = face_gap(a, b, axis, tolerance, within);
    if (within) {
        return gap;
    }
    const Ring& edges = axis.face_is_of_a ? a : b;
    const Ring& vertices = axis.face_is_of_a ? b : a;
    const Corner vertex = vertices.corner(axis.vertex);
    const bool past = dot(vertex.at - edges.vertex(axis.face), edges.edge(axis.face)) > 0;
    if (axis.measure < -tolerance) {
        // Of two faces that are all but in line, rounding may pick the one that it is not over.
        Feature beside = axis;
        beside.face = past ? edges.next(axis.face) : edges.previous(axis.face);
        for (const std::size_t tip :
             {axis.vertex, vertices.next(axis.vertex), vertices.previous(axis.vertex)}) {
            beside.vertex = tip;
            const Gap other = face_gap(a, b, beside, tolerance, within);
            if (within && std::abs(other.distance - gap.distance) <= tolerance / 4 &&
                faces(edges.corner(beside.face), vertices.corner(tip), tolerance)) {
                return other;
            }
        }
        return gap;
    }
    const Corner end = edges.corner(past ? edges.next(axis.face) : axis.face);
    if (!are_nearest(end, vertex, tolerance)) {
        // Just off the end of a thin shape, either side is as near.
        const Gap nearest = clear_gap(a, b, tolerance);
        return dot(nearest.normal, gap.normal) < 0 && nearest.distance < gap.distance ? gap
                                                                                      : nearest;
    }
    return axis.face_is_of_a ? corner_gap(a, end.at, b, vertex.at, tolerance)
                             : corner_gap(a, vertex.at, b, end.at, tolerance);
}

}  // namespace

bool rings_overlap(const Ring& a, const Ring& b, double tolerance) {
    if (!is_small_and_convex(a, b)) {
        return outlines_overlap(a, b, tolerance);
    }
    // An axis that is clearly open, or clearly shut, settles it.
    const double radius = a.radius() + b.radius();
    const double axis = best_axis(a, b).measure;
    if (axis > radius || (axis < -2 * tolerance && axis > -infinity)) {
        return axis < 0;
    }
    return ring_gap(a, b, tolerance).distance < -tolerance;
}

Gap ring_gap(const Ring& a, const Ring& b, double tolerance) {
    const double slack = corner_slack(a.radius() + b.radius(), tolerance);
    if (a.count() == 1 && b.count() == 1) {
        return corner_gap(a, a.vertex(0), b, b.vertex(0), slack);
    }
    if (is_small_and_convex(a, b)) {
        return convex_gap(a, b, slack);
    }
    if (!outlines_overlap(a, b, tolerance)) {
        Gap gap = clear_gap(a, b, slack);
        gap.distance = std::max(gap.distance, -tolerance);
        return gap;
    }
    Gap gap{};
    if (a.convex() && b.convex()) {
        gap = cores_overlap(a, b, tolerance) ? facing_gap(a, b, tolerance)
                                             : clear_gap(a, b, tolerance);
    } else {
        const Xy move = way_out(a, b, tolerance);
        const Xy contact = clear_gap(a.shifted(move), b, tolerance).point_b;
        gap = {-length(move), direction_of(move, tolerance / 8), contact - move, contact};
    }
    gap.distance = std::min(gap.distance, -std::nextafter(tolerance, infinity));
    return gap;
}

}  // namespace collide::detail
