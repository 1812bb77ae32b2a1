#include "shapes/inside.hpp"

namespace collide::detail {
namespace {

// The even-odd rule. A span whose sleeve is clear of the point counts as its chord.
bool odd_crossings(const Ring& ring, Span span, Xy point, double erosion) {
    const auto vertex = [&](std::size_t i) {
        return erosion == 0 ? ring.vertex(i) : eroded(ring.corner(i), erosion);
    };
    const auto chord_crosses = [point](Xy from, Xy to) {
        return ((from.y > point.y) != (to.y > point.y)) &
               ((cross(to - from, point - from) > 0) == (to.y > from.y));
    };
    const Sleeve sleeve = ring.sleeve(span);
    const double rounding = 0x1p-40 * (taxicab(point) + taxicab(sleeve.from) + taxicab(sleeve.to));
    if (length(point - nearest_on(sleeve.from, sleeve.to - sleeve.from, point)) >
        sleeve.radius + erosion * longest_mitre + rounding) {
        return span.node != 0 &&
               chord_crosses(vertex(span.first), vertex(ring.next(span.last - 1)));
    }
    if (!span.is_leaf()) {
        return odd_crossings(ring, span.halves()[0], point, erosion) !=
               odd_crossings(ring, span.halves()[1], point, erosion);
    }
    bool odd = false;
    Xy from = vertex(span.first);
    for (std::size_t i = span.first; i < span.last; ++i) {
        const Xy to = vertex(ring.next(i));
        odd = odd != chord_crosses(from, to);
        from = to;
    }
    return odd;
}

}  // namespace

Xy eroded(const Corner& corner, double depth) {
    const double before = length(corner.in);
    const Xy in = corner.in / before;
    const Xy out = corner.out / corner.length;
    const double sine =
        std::copysign(std::max(std::abs(cross(in, out)), 1e-20), corner.convex() ? 1.0 : -1.0);
    // Two forms of one vector; each keeps its direction where the other would cancel.
    const Xy shift = dot(in, out) > 0 ? perp(in + out) * (depth / (1 + dot(in, out)))
                                      : (out - in) * (depth / sine);
    const double room = std::min(
        {before / 2, corner.length / 2, corner.convex() ? infinity : depth * longest_mitre});
    return corner.at + shift * std::min(1.0, room / std::max(length(shift), shortest_edge));
}

bool encloses(const Ring& ring, Xy point, double erosion) {
    return ring.count() > 2 && odd_crossings(ring, ring.whole(), point, erosion);
}

}  // namespace collide::detail
