// Where a shape is and how large, and moving it.
#pragma once

#include <bit>
#include <collide/entity.hpp>

#include "shapes/checks.hpp"
#include "shapes/outline.hpp"
#include "shapes/planar.hpp"

namespace collide::detail {

/// A gap or overlap below this share of the pair's magnitude is touching.
inline constexpr double tolerance_factor = 0x1p-46;

/// Points, circles and rects: an axis-aligned box plus a radius.
inline bool is_box(const Fields& shape) { return shape.kind <= Kind::rect; }

/// A point, or a circle or rect with no size.
inline bool is_point(const Fields& shape) {
    return is_box(shape) && shape.extent == Xy{0, 0} && shape.radius == 0;
}

inline bool has_ends(const Fields& shape) {
    return shape.kind == Kind::segment || shape.kind == Kind::capsule;
}

/// The largest coordinate or size.
inline double magnitude(const Fields& shape) {
    if (shape.kind == Kind::polygon) {
        return std::max(largest(shape.position), std::max(shape.outline->magnitude, shape.radius));
    }
    const Xy most = upper(absolute(shape.position), absolute(shape.extent));
    return std::max(std::max(most.x, most.y), shape.radius);
}

inline double tolerance(const Fields& a, const Fields& b) {
    return tolerance_factor * std::max(magnitude(a), magnitude(b));
}

inline void set_motion(Fields& shape, Xy velocity, Xy acceleration) {
    shape.velocity = velocity;
    shape.acceleration = acceleration;
    shape.curved = acceleration != Xy{0, 0} || shape.spin != 0;
}

inline Fields without_motion(Fields shape) {
    shape.spin = 0;
    set_motion(shape, {0, 0}, {0, 0});
    return shape;
}

/// A point becomes a circle, and a segment a capsule.
inline void set_radius(Fields& shape, double radius) {
    shape.radius = radius;
    if (shape.kind == Kind::point) {
        shape.kind = Kind::circle;
    } else if (shape.kind == Kind::segment) {
        shape.kind = Kind::capsule;
    }
}

/// Makes the shape a polygon with these corners.
/// @throws std::invalid_argument as `make_outline` does.
void set_outline(Fields& shape, std::span<const Xy> points);

/// A radius that holds a polygon that is centred on its position; zero for any other. It is kept as
/// the high half of a double, which unlike a float scales exactly at every size.
inline double reach_of(const Fields& polygon) {
    return std::bit_cast<double>(std::uint64_t{polygon.reach} << 32);
}

/// The bounds of a polygon's corners.
Box corner_bounds(const Fields& polygon);

/// The bounds of any shape but a polygon, radius aside.
inline Box core_of(const Fields& shape) {
    return box_around(shape.position, is_box(shape) ? shape.position + shape.extent : shape.extent);
}

inline Box bounds_of(const Fields& shape) {
    return (shape.kind == Kind::polygon ? corner_bounds(shape) : core_of(shape))
        .grown(shape.radius);
}

/// Holds the shape, and costs the same for any polygon.
inline Box loose_bounds(const Fields& shape) {
    if (shape.kind != Kind::polygon || shape.angle == 0) {
        return bounds_of(shape);
    }
    const Xy centre = shape.position + rotate(shape.outline->centre, shape.extent);
    return Box{centre, centre}.grown(shape.outline->reach + shape.radius);
}

/// The bounds of `v t + a t^2 / 2` for t from 0 to `interval`, which may be infinite.
Box path_bounds(Xy velocity, Xy acceleration, double interval);

/// Holds the shape throughout `interval`, up to rounding.
Box swept_bounds(const Fields& shape, double interval);

inline Xy pivot_of(const Fields& shape) {
    if (shape.has_pivot) {
        return shape.pivot;
    }
    if (is_box(shape)) {
        return shape.position + shape.extent * 0.5;
    }
    return has_ends(shape) ? (shape.position + shape.extent) * 0.5 : shape.position;
}

/// No corner is farther than this from the pivot.
inline double arm_of(const Fields& shape) {
    const Xy first = shape.position - pivot_of(shape);
    if (shape.kind == Kind::polygon) {
        return length(first + rotate(shape.outline->centre, shape.extent)) + shape.outline->reach;
    }
    if (has_ends(shape)) {
        return std::max(length(first), length(shape.extent - pivot_of(shape)));
    }
    return length(upper(upper(first, -first), upper(first + shape.extent, -first - shape.extent)));
}

/// Applies `move` to each point that fixes the shape's place.
template <class Move>
void relocate(Fields& shape, const Move& move) {
    shape.position = move(shape.position);
    if (has_ends(shape)) {
        shape.extent = move(shape.extent);
    }
    if (shape.has_pivot) {
        shape.pivot = move(shape.pivot);
    }
}

inline void translate(Fields& shape, Xy offset) {
    relocate(shape, [offset](Xy point) { return point + offset; });
}

/// Takes the second end and the pivot along. An upright or level segment stays exactly so.
/// @throws std::invalid_argument if that takes any of them out of range.
inline void move_to(Fields& shape, Xy position) {
    const Xy span = shape.extent - shape.position;
    translate(shape, position - shape.position);
    shape.position = checked("x", "y", vec(position));
    if (has_ends(shape)) {
        shape.extent = checked(
            "x2", "y2",
            {span.x == 0 ? position.x : shape.extent.x, span.y == 0 ? position.y : shape.extent.y});
    }
    if (shape.has_pivot) {
        checked("pivot x", "pivot y", vec(shape.pivot));
    }
}

/// Turns the shape about its pivot. A rect becomes a polygon, which allocates.
void turn(Fields& shape, double angle);

/// Where the shape's velocity and acceleration carry `point` in `time`.
inline Xy carried(const Fields& shape, Xy point, double time) {
    return point + shape.velocity * time + shape.acceleration * time * time / 2;
}

/// What spin adds to the velocity of whatever is at `point` after `time`.
inline Xy whirl(const Fields& shape, Xy point, double time = 0) {
    return shape.spin == 0 ? Xy{0, 0}
                           : perp(point - carried(shape, pivot_of(shape), time)) * shape.spin;
}

inline void advance(Fields& shape, double time) {
    if (shape.spin != 0) {
        turn(shape, shape.spin * time);
    }
    relocate(shape, [&](Xy point) { return carried(shape, point, time); });
    shape.velocity = shape.velocity + shape.acceleration * time;
}

}  // namespace collide::detail
