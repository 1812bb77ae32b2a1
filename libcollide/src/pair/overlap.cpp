#include "pair/overlap.hpp"

#include "pair/features.hpp"
#include "shapes/inside.hpp"

namespace collide::detail {
namespace {

// Whether `test(corner of a, the next, corner of b, the next)` holds for edges within `reach`.
template <class Test>
bool any_edges(const Ring& a, const Ring& b, double reach, const Test& test) {
    double limit = reach;
    search_by_distance(a, b, limit, [&](Span span_a, Span span_b) {
        const Stretch one = a.stretch(span_a);
        const Stretch other = b.stretch(span_b);
        for (std::size_t i = 0; i < one.vertices; ++i) {
            for (std::size_t j = 0; j < other.vertices; ++j) {
                const Corner& a0 = one.corners[i];
                const Corner& a1 = one.corners[i + 1];
                const Corner& b0 = other.corners[j];
                const Corner& b1 = other.corners[j + 1];
                if (widest_gap(box_around(a0.at, a1.at), box_around(b0.at, b1.at)) <= reach &&
                    test(a0, a1, b0, b1)) {
                    limit = -infinity;
                    return;
                }
            }
        }
    });
    return limit == -infinity;
}

// Whether the ends of an edge lie more than `margin` to either side of the edge leaving `face`.
bool straddles(Xy from, Xy to, const Corner& face, double margin) {
    const double one = cross(from - face.at, face.out);
    const double other = cross(to - face.at, face.out);
    return std::min(one, other) < -margin * face.length &&
           std::max(one, other) > margin * face.length;
}

bool within_reach(const Ring& a, const Ring& b, double reach, double tolerance) {
    return any_edges(
        a, b, reach + tolerance,
        [reach](const Corner& a0, const Corner& a1, const Corner& b0, const Corner& b1) {
            return length(between_segments(a0.at, a1.at, b0.at, b1.at)) < reach;
        });
}

bool either_encloses(const Ring& a, const Ring& b) {
    return encloses(a, b.vertex(0), 0) || encloses(b, a.vertex(0), 0);
}

}  // namespace

// Shrinking the thicker shape by the tolerance parts every outline that only touches it, exact fits
// too, and leaves a plain test for crossing or enclosing. Shrinking blunts sharp corners, so edges
// that plainly cross count as well. A point needs none of this, and a sliver has too little inside
// to shrink.
bool cores_overlap(const Ring& a, const Ring& b, double tolerance) {
    const Ring& solid = a.width() > b.width() ? a : b;
    const Ring& other = a.width() > b.width() ? b : a;
    const bool shrinks = other.count() > 1 && solid.width() > sliver_width(solid, tolerance);
    // A part that is thinner than the tolerance shrinks inside out, and so beyond the true outline.
    const auto cuts_inside = [&](Xy from, Xy to, const Corner& o0, const Corner& o1) {
        const double share = cross(o0.at - from, o0.out) / cross(to - from, o0.out);
        return crosses(from, to, o0.at, o1.at) &&
               (solid.convex() ||
                encloses(solid, from + (to - from) * (share > 0 ? std::min(share, 1.0) : 0), 0));
    };
    const auto cut = [&](const Corner& s0, const Corner& s1, const Corner& o0, const Corner& o1) {
        return (straddles(s0.at, s1.at, o0, tolerance) && straddles(o0.at, o1.at, s0, tolerance)) ||
               (shrinks && cuts_inside(eroded(s0, tolerance), eroded(s1, tolerance), o0, o1));
    };
    if (other.count() > 1 && any_edges(solid, other, tolerance * longest_mitre, cut)) {
        return true;
    }
    if (!shrinks) {
        return either_encloses(a, b) && !within_reach(a, b, tolerance, tolerance);
    }
    const auto is_in_both = [&](Xy point, const Ring& ring, double erosion) {
        return encloses(ring, point, erosion) && (solid.convex() || encloses(solid, point, 0));
    };
    return is_in_both(other.vertex(0), solid, tolerance) ||
           is_in_both(eroded(solid.corner(0), tolerance), other, 0);
}

bool outlines_overlap(const Ring& a, const Ring& b, double tolerance) {
    if (sleeve_gap(a.sleeve(a.whole()), b.sleeve(b.whole())) >
        a.radius() + b.radius() + tolerance) {
        return false;
    }
    if (!is_rounded(a, b, tolerance)) {
        return cores_overlap(a, b, tolerance);
    }
    return within_reach(a, b, a.radius() + b.radius() - tolerance, tolerance) ||
           either_encloses(a, b);
}

}  // namespace collide::detail
