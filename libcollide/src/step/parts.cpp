#include "step/parts.hpp"

#include "shapes/ring.hpp"

namespace collide::detail::stepping {

bool has_part(const Fields& shape, std::uint32_t part) {
    return part == whole ? !is_compound(shape)
                         : is_compound(shape) && part < shape.outline->points.size();
}

Fields part_of(const Fields& shape, std::uint32_t part) {
    if (part == whole) {
        return shape;
    }
    const Ring ring(shape);
    Fields edge = shape;
    edge.kind = shape.radius > 0 ? Kind::capsule : Kind::segment;
    edge.position = ring.vertex(part);
    edge.extent = ring.vertex(ring.next(part));
    edge.pivot = pivot_of(shape);
    edge.has_pivot = true;
    edge.angle = 0;
    edge.reach = 0;
    edge.outline.reset();
    return edge;
}

Fields part_of(const Fields& shape, std::uint32_t part, double extra) {
    Fields edge = part_of(shape, part);
    if (part != whole && extra > 0) {
        const Ring ring(shape);
        const Xy way = unit(ring.edge(part)) * extra;
        edge.position = edge.position - (ring.corner(part).convex() ? Xy{0, 0} : way);
        edge.extent = edge.extent + (ring.corner(ring.next(part)).convex() ? Xy{0, 0} : way);
    }
    return edge;
}

bool leads_out(const Fields& shape, std::uint32_t part, Xy direction) {
    if (part == whole) {
        return true;
    }
    // Beyond a sharp corner, the way out points behind one of the corner's two edges.
    const Ring ring(shape);
    const Corner start = ring.corner(part);
    const Corner end = ring.corner(ring.next(part));
    const double slack = 0x1p-30 * start.length;
    return dot(direction, start.normal()) > 0 || start.overhang(direction) <= slack ||
           end.overhang(direction) <= slack;
}

bool leads_apart(const Fields& a, const Fields& b, Parts parts, Xy normal) {
    return leads_out(b, parts.b, normal) && leads_out(a, parts.a, -normal);
}

std::optional<Xy> normal_in_hollow(const Fields& shape, std::uint32_t part, Xy point,
                                   double tolerance) {
    if (part == whole) {
        return std::nullopt;
    }
    const Ring ring(shape);
    for (const Corner& end : {ring.corner(part), ring.corner(ring.next(part))}) {
        if (!end.convex() && largest(end.at - point) <= 4 * tolerance) {
            return ring.corner(part).normal();
        }
    }
    return std::nullopt;
}

std::vector<Parts> parts_near(const Fields& a, const Fields& b, double distance) {
    if (!is_compound(a) && !is_compound(b)) {
        return {Parts{}};
    }
    const auto parts_in = [](const Fields& shape, Span span) {
        return is_compound(shape) ? std::pair(span.first, span.last)
                                  : std::pair(std::size_t{whole}, std::size_t{whole} + 1);
    };
    const Ring ring_a(a);
    const Ring ring_b(b);
    const auto sleeve_of = [](const Ring& ring, std::size_t part) {
        return part == whole ? ring.sleeve(ring.whole())
                             : Sleeve{ring.vertex(part), ring.vertex(ring.next(part)), 0};
    };
    const double reach = distance + a.radius + b.radius + 4 * tolerance(a, b);
    std::vector<Parts> found;
    search_by_distance(ring_a, ring_b, reach, [&](Span one, Span other) {
        const auto [first_a, last_a] = parts_in(a, one);
        const auto [first_b, last_b] = parts_in(b, other);
        for (std::size_t i = first_a; i < last_a; ++i) {
            for (std::size_t j = first_b; j < last_b; ++j) {
                if (sleeve_gap(sleeve_of(ring_a, i), sleeve_of(ring_b, j)) <= reach) {
                    found.push_back({static_cast<std::uint32_t>(i), static_cast<std::uint32_t>(j)});
                }
            }
        }
    });
    return found;
}

}  // namespace collide::detail::stepping
