// Two outlines overlap if they plainly cross, or if a point of one lies deeper than the tolerance
// in the other. Each pair of close edges suggests such points, and the whole outline confirms them.
// So an exact fit only touches, and a part thinner than the tolerance can do nothing but cross.
#include "pair/overlap.hpp"

#include "pair/features.hpp"
#include "shapes/inside.hpp"

namespace collide::detail {
namespace {

// A point is deep at this many tolerances: a hair over one, since one is still touching.
constexpr double deep = 1 + 0x1p-7;

// The edge of `ring` that leaves its corner `index`.
struct Side {
    const Ring& ring;
    std::size_t index;
    const Corner& start;
    Xy end;

    [[nodiscard]] double distance_to(Xy point) const {
        return length(point - nearest_on(start.at, start.out, point));
    }
};

// Whether `test` holds for a side of a and a side of b that may be within `reach`.
template <class Test>
bool any_sides(const Ring& a, const Ring& b, double reach, const Test& test) {
    double limit = reach;
    search_by_distance(a, b, limit, [&](Span span_a, Span span_b) {
        const Stretch one = a.stretch(span_a);
        const Stretch other = b.stretch(span_b);
        for (std::size_t i = 0; i < one.vertices; ++i) {
            const Side of_a{a, one.first + i, one.corners[i], one.corners[i + 1].at};
            for (std::size_t j = 0; j < other.vertices; ++j) {
                const Side of_b{b, other.first + j, other.corners[j], other.corners[j + 1].at};
                if (widest_gap(box_around(of_a.start.at, of_a.end),
                               box_around(of_b.start.at, of_b.end)) <= reach &&
                    test(of_a, of_b)) {
                    limit = -infinity;
                    return;
                }
            }
        }
    });
    return limit == -infinity;
}

// Which side of the face's line a point is on: 1 outside, -1 inside, or 0 if within `margin`.
int side_of(const Corner& face, Xy point, double margin) {
    const double height = cross(point - face.at, face.out);
    return (height > margin * face.length ? 1 : 0) - (height < -margin * face.length ? 1 : 0);
}

// Whether the outline that goes on from `path` passes right through `face`, by way of corners that
// lie on it.
bool passes_at_corners(const Side& face, const Side& path, int from, double tolerance) {
    const auto is_clear_of_ends = [&](Xy start, Xy end) {
        const Edge edge(start, end - start);
        return std::min(length(edge.way_to(face.start.at)), length(edge.way_to(face.end))) >
               tolerance;
    };
    Xy last = path.start.at;
    for (std::size_t i = path.ring.next(path.index);; i = path.ring.next(i)) {
        const Xy corner = path.ring.vertex(i);
        const int to = side_of(face.start, corner, tolerance);
        if (to == from || (to == 0 && face.distance_to(corner) > tolerance) ||
            !is_clear_of_ends(last, corner)) {
            return false;
        }
        if (to != 0) {
            return true;
        }
        last = corner;
    }
}

// From `place` to the first corners, before and after the side's start, that are well away from it.
std::array<Xy, 2> arms_of(const Side& side, Xy place, double tolerance) {
    const auto arm = [&](auto step) {
        std::size_t i = (side.ring.*step)(side.index);
        while (i != side.index && largest(side.ring.vertex(i) - place) <= 16 * tolerance) {
            i = (side.ring.*step)(i);
        }
        return side.ring.vertex(i) - place;
    };
    return {arm(&Ring::previous), arm(&Ring::next)};
}

// Whether the two outlines pass through each other at a corner of both.
bool pass_at_one_corner(const Side& a, const Side& b, double tolerance) {
    if (largest(a.start.at - b.start.at) > tolerance) {
        return false;
    }
    const std::array<Xy, 2> own = arms_of(a, a.start.at, tolerance);
    const std::array<Xy, 2> other = arms_of(b, a.start.at, tolerance);
    const std::array arms{own[0], own[1], other[0], other[1]};
    for (std::size_t i = 0; i < arms.size(); ++i) {
        for (std::size_t j = 0; j < arms.size(); ++j) {
            if (i != j && length(arms[i] - nearest_on({0, 0}, arms[j], arms[i])) <= 4 * tolerance) {
                return false;  // one lies along another
            }
        }
    }
    const auto is_between = [&](Xy arm) {
        const bool after = cross(own[1], arm) > 0;
        const bool before = cross(arm, own[0]) > 0;
        return cross(own[1], own[0]) > 0 ? after && before : after || before;
    };
    return is_between(other[0]) != is_between(other[1]);
}

// Whether the outline of `path` has a point that lies deep in the ring of `face`, just behind it.
bool sinks_behind(const Side& face, const Side& path, double tolerance) {
    const auto is_deep = [&](Xy point) { return encloses(face.ring, point, tolerance * deep); };
    const double goal = tolerance * (1 + 0x1p-4);  // deep whichever way it is rounded
    const Xy from = in_face_frame(face.start, path.start.at);
    const Xy run = in_face_frame(face.start, path.end) - from;
    const auto along_path = [&](double share) { return path.start.at + path.start.out * share; };

    // The shares of the path that are level with the face.
    const double enter = (-tolerance / 8 - from.y) / run.y;
    const double leave = (face.start.length + tolerance / 8 - from.y) / run.y;
    const double low = std::max(0.0, std::min(enter, leave));
    const double high = std::min(1.0, std::max(enter, leave));
    if (low <= high) {
        const double share = std::min(high, std::max(low, (-goal - from.x) / run.x));
        const double depth = -(from.x + run.x * share);
        if (depth > tolerance && depth < 2 * tolerance && is_deep(along_path(share))) {
            return true;
        }
        // Edges that run together the same way have both their insides on one side.
        const Xy middle = from + run * ((low + high) / 2);
        if (run.y > 0 && std::abs(middle.x) <= goal) {
            const Xy behind = along_path((low + high) / 2) - face.start.normal() * (2 * goal);
            if (is_deep(behind) && encloses(path.ring, behind, 0)) {
                return true;
            }
        }
    }
    // Behind a hollow corner, or the end of a crack, no face is the nearest part of the outline.
    if (face.start.convex() && !face.start.is_hairpin(hairline)) {
        return false;
    }
    const double foot = in_face_frame(path.start, face.start.at).y;
    const auto beside = [&](double offset) {
        return along_path(std::clamp((foot + offset) / path.start.length, 0.0, 1.0));
    };
    return path.distance_to(face.start.at) < 1.5 * tolerance &&
           (is_deep(beside(goal)) || is_deep(beside(-goal)));
}

bool cuts(const Side& a, const Side& b, double tolerance) {
    const auto ends = [tolerance](const Side& face, const Side& path) {
        return std::pair(side_of(face.start, path.start.at, tolerance),
                         side_of(face.start, path.end, tolerance));
    };
    const auto [a_from, a_to] = ends(b, a);
    const auto [b_from, b_to] = ends(a, b);
    if (a_from * a_to < 0 && b_from * b_to < 0) {
        return true;
    }
    const auto enters = [tolerance](const Side& face, const Side& path, int from, int to) {
        return (from != 0 && to == 0 && passes_at_corners(face, path, from, tolerance)) ||
               (face.ring.count() > 2 && sinks_behind(face, path, tolerance));
    };
    return enters(a, b, b_from, b_to) || enters(b, a, a_from, a_to) ||
           (a_from == 0 && pass_at_one_corner(a, b, tolerance));
}

bool either_encloses(const Ring& a, const Ring& b, double depth) {
    return encloses(a, b.vertex(0), depth) || encloses(b, a.vertex(0), depth);
}

}  // namespace

bool cores_overlap(const Ring& a, const Ring& b, double tolerance) {
    const auto cut = [tolerance](const Side& one, const Side& other) {
        return cuts(one, other, tolerance);
    };
    return (a.count() > 1 && b.count() > 1 && any_sides(a, b, 2 * tolerance, cut)) ||
           either_encloses(a, b, tolerance * deep);
}

bool outlines_overlap(const Ring& a, const Ring& b, double tolerance) {
    const double radius = a.radius() + b.radius();
    if (sleeve_gap(a.sleeve(a.whole()), b.sleeve(b.whole())) > radius + tolerance) {
        return false;
    }
    if (!is_rounded(radius, tolerance)) {
        return cores_overlap(a, b, tolerance);
    }
    const auto too_near = [&](const Side& one, const Side& other) {
        return length(between_segments(one.start.at, one.end, other.start.at, other.end)) <
               radius - tolerance;
    };
    return any_sides(a, b, radius, too_near) || either_encloses(a, b, 0);
}

}  // namespace collide::detail
