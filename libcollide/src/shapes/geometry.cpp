#include "shapes/geometry.hpp"

#include "shapes/ring.hpp"

namespace collide::detail {

void set_outline(Fields& shape, std::span<const Xy> points) {
    shape.outline = make_outline(points);
    shape.kind = Kind::polygon;
    double square = 0;
    for (const Xy point : shape.outline->points) {
        square = std::max(square, dot(point, point));
    }
    const double reach = std::sqrt(square);
    const bool centred = reach <= 1.25 * shape.outline->reach && reach > shortest_edge;
    const auto high_word = std::bit_cast<std::uint64_t>(reach * (1 + 0x1p-19)) >> 32;
    shape.reach = centred ? static_cast<std::uint32_t>(high_word) : 0;
}

Box corner_bounds(const Fields& polygon) {
    const Outline& outline = *polygon.outline;
    if (polygon.angle == 0) {
        return {polygon.position + outline.bounds.low, polygon.position + outline.bounds.high};
    }
    const Ring ring(polygon);
    Box bounds{ring.vertex(0), ring.vertex(0)};
    for (std::size_t i = 1; i < ring.count(); ++i) {
        bounds.include(ring.vertex(i));
    }
    return bounds;
}

Box path_bounds(Xy velocity, Xy acceleration, double interval) {
    const double last = std::min(interval, std::numeric_limits<double>::max());
    const auto at = [&](Xy time) -> Xy {
        return {(velocity.x + acceleration.x * time.x / 2) * time.x,
                (velocity.y + acceleration.y * time.y / 2) * time.y};
    };
    const auto apex = [last](double speed, double gain) {
        return gain == 0 ? 0 : std::clamp(-speed / gain, 0.0, last);
    };
    Box bounds{};
    bounds.include(at({last, last}));
    bounds.include(at({apex(velocity.x, acceleration.x), apex(velocity.y, acceleration.y)}));
    return bounds;
}

Box swept_bounds(const Fields& shape, double interval) {
    Box bounds = bounds_of(shape);
    if (shape.spin != 0) {
        const double arm = arm_of(shape);
        const Box disc = Box{pivot_of(shape), pivot_of(shape)}.grown(arm + shape.radius);
        const Box near = bounds.grown(arm * std::min(std::abs(shape.spin) * interval, 2.0));
        bounds = {upper(disc.low, near.low), lower(disc.high, near.high)};
    }
    const Box path = path_bounds(shape.velocity, shape.acceleration, interval);
    return {bounds.low + path.low, bounds.high + path.high};
}

void turn(Fields& shape, double angle) {
    if (angle == 0) {
        return;
    }
    const Xy pivot = pivot_of(shape);
    if (shape.kind == Kind::rect) {
        const Xy size = shape.extent;
        set_outline(shape, std::array{Xy{0, 0}, Xy{size.x, 0}, size, Xy{0, size.y}});
        shape.pivot = pivot;
        shape.has_pivot = true;
    }
    const Xy heading = heading_of(angle);
    relocate(shape, [&](Xy point) { return pivot + rotate(point - pivot, heading); });
    if (shape.kind == Kind::polygon) {
        shape.angle += angle;
        shape.extent = heading_of(shape.angle);
    }
}

}  // namespace collide::detail
