// Two shapes can meet only where a corner of one meets a face or a corner of the other. These are
// the parts that distances, ways out and sweeps all build on.
#pragma once

#include <cstdint>

#include "shapes/ring.hpp"

namespace collide::detail {

/// How two shapes lie: `Separation` before rounding to the tolerance.
struct Gap {
    double distance;
    Xy normal;
    Xy point_a;
    Xy point_b;

    [[nodiscard]] Gap inverted() const { return {distance, Xy{0, 0} - normal, point_b, point_a}; }
};

/// The first contact of a sweep. The normal points from b towards a.
struct Contact {
    double time;
    Xy normal;
    Xy point;
};

enum class Verdict : std::uint8_t {
    miss,
    hit,
    undecided,  ///< Not clear-cut: a tie, a graze or a start in contact.
};

/// No other way of measuring finds an overlap where one finds less than this share of the
/// tolerance.
inline constexpr double surely_touching = 0.875;

/// Two sides at a smaller angle than this stay within the tolerance of each other for a long way.
inline constexpr double sharp = 0x1p-9;

/// At a smaller angle than this, rounding may make a crack look like a needle.
inline constexpr double hairline = 0x1p-40;

/// Whether the pair's radius stands out from rounding, so that its corners are arcs.
inline bool is_rounded(double radius, double tolerance) { return radius > tolerance; }

/// Whether the pair's radius is so large that a tolerance hardly turns the normal of its arcs.
inline bool is_well_rounded(double radius, double tolerance) { return radius > 256 * tolerance; }

/// How far past its end a face may stand in for the corner. It must not hide a fine radius's arc.
inline double corner_slack(double radius, double tolerance) {
    return is_rounded(radius, tolerance) ? std::min(tolerance, radius / 8) : tolerance;
}

/// Whether the pair has no thickness between them, like a point and a segment.
inline bool is_thin(const Ring& a, const Ring& b, double tolerance) {
    const double room = 4 * tolerance - 2 * (a.radius() + b.radius()) - a.width() - b.width();
    if (room < 0 || is_rounded(a.radius() + b.radius(), tolerance)) {
        return false;
    }
    const Sleeve one = a.sleeve(a.whole());
    const Sleeve other = b.sleeve(b.whole());
    const double longest = std::max(length(one.to - one.from), length(other.to - other.from));
    return longest > 4 * tolerance &&
           std::abs(cross(one.to - one.from, other.to - other.from)) <= room * longest;
}

/// The unit vector along `way`, made exactly level or upright if it is within `tolerance` of that.
inline Xy direction_of(Xy way, double tolerance) {
    if (std::abs(way.x) <= std::min(tolerance, std::abs(way.y))) {
        return {0, way.y < 0 ? -1.0 : 1.0};
    }
    return std::abs(way.y) <= tolerance ? Xy{way.x < 0 ? -1.0 : 1.0, 0} : unit(way);
}

/// Whether `vertex` is the part of its shape that is nearest the edge that leaves `face`.
inline bool faces(const Corner& face, const Corner& vertex, double tolerance) {
    return vertex.overhang(perp(face.out)) <= tolerance * face.length;
}

/// An edge of one of two stretches and a corner of the other, by their indices there.
struct FaceAndVertex {
    bool face_is_of_a;
    std::size_t face;
    std::size_t vertex;
};

template <class Visit>
void for_each_face_and_vertex(const Stretch& a, const Stretch& b, const Visit& visit) {
    for (const bool face_is_of_a : {false, true}) {
        for (std::size_t i = 0; i < (face_is_of_a ? a : b).edges; ++i) {
            for (std::size_t j = 0; j < (face_is_of_a ? b : a).vertices; ++j) {
                visit(FaceAndVertex{face_is_of_a, i, j});
            }
        }
    }
}

/// Where a corner meets the edge that leaves `face`.
struct Footprint {
    Xy middle;    ///< On the edge: below the corner, or mid-way along a flat that lies beside it.
    bool within;  ///< Whether the corner, or that flat, is over the edge at all.

    Footprint(const Corner& face, const Corner& vertex, double tolerance)
        : Footprint(face.at, face.out / face.length, face.length, vertex, tolerance) {}

    Footprint(Xy start, Xy tangent, double face_length, const Corner& vertex, double tolerance) {
        const double along = dot(vertex.at - start, tangent);
        const auto clip = [&](double s) { return std::min(std::max(s, 0.0), face_length); };
        double low = along;
        double high = along;
        for (const Xy side : {vertex.out, -vertex.in}) {
            const double run = dot(side, tangent);
            if (std::abs(cross(side, tangent)) <= 2 * tolerance) {
                low = std::min(low, along + run);
                high = std::max(high, along + run);
            }
        }
        middle = start + tangent * ((clip(low) + clip(high)) / 2);
        within = high >= -tolerance && low <= face_length + tolerance;
    }
};

}  // namespace collide::detail
