#include "shapes/inside.hpp"

#include <optional>

namespace collide::detail {
namespace {

// The even-odd rule, with no answer if an edge is nearer than `depth`. A span whose sleeve is clear
// of the point counts as its chord.
std::optional<bool> odd_crossings(const Ring& ring, Span span, Xy point, double depth) {
    const auto chord_crosses = [point](Xy from, Xy to) {
        return ((from.y > point.y) != (to.y > point.y)) &
               ((cross(to - from, point - from) > 0) == (to.y > from.y));
    };
    const auto is_within = [point](Xy from, Xy to, double reach) {
        return square_distance(point, from, to) < reach * reach;
    };
    const Sleeve sleeve = ring.sleeve(span);
    const double rounding = 0x1p-40 * (taxicab(point) + taxicab(sleeve.from) + taxicab(sleeve.to));
    if (!is_within(sleeve.from, sleeve.to, sleeve.radius + depth + rounding)) {
        return span.node != 0 &&
               chord_crosses(ring.vertex(span.first), ring.vertex(ring.next(span.last - 1)));
    }
    if (!span.is_leaf()) {
        const auto one = odd_crossings(ring, span.halves()[0], point, depth);
        const auto other = one ? odd_crossings(ring, span.halves()[1], point, depth) : one;
        return other ? std::optional(*one != *other) : other;
    }
    bool odd = false;
    Xy from = ring.vertex(span.first);
    for (std::size_t i = span.first; i < span.last; ++i) {
        const Xy to = ring.vertex(ring.next(i));
        if (depth > 0 && is_within(from, to, depth)) {
            return std::nullopt;
        }
        odd = odd != chord_crosses(from, to);
        from = to;
    }
    return odd;
}

}  // namespace

bool encloses(const Ring& ring, Xy point, double depth) {
    return ring.count() > 2 && odd_crossings(ring, ring.whole(), point, depth).value_or(false);
}

bool ends_crack(const Ring& ring, const Corner& corner, double tolerance) {
    const auto is_solid = [&](double aside, double back) {
        return encloses(ring, from_face_frame(corner, Xy{aside, back} * tolerance), tolerance / 2);
    };
    // It may reach right to the far side of the shape, with nothing solid ahead.
    return is_solid(0, -2) || (std::min(corner.length, largest(corner.in)) > 16 * tolerance &&
                               is_solid(2, 8) && is_solid(-2, 8));
}

}  // namespace collide::detail
