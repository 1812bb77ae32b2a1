#include <collide/entity.hpp>

#include "shapes/checks.hpp"
#include "shapes/geometry.hpp"
#include "shapes/inset.hpp"
#include "shapes/ring.hpp"

namespace collide {

using namespace detail;

namespace {

Fields with_ends(Kind kind, const Vec2& from, const Vec2& to) {
    Fields fields;
    fields.kind = kind;
    fields.position = checked("x1", "y1", from);
    fields.extent = checked("x2", "y2", to);
    return fields;
}

Fields placed(Kind kind, const Vec2& position) {
    Fields fields;
    fields.kind = kind;
    fields.position = checked("x", "y", position);
    return fields;
}

// For fields that were worked out rather than given: they too must stay in range.
Entity checked_entity(Fields fields) {
    checked("x", "y", vec(fields.position));
    checked("x2", "y2", vec(fields.extent));
    checked("xv", "yv", vec(fields.velocity));
    checked("pivot x", "pivot y", vec(fields.pivot));
    return Entity(std::move(fields));
}

Entity with_motion(Fields fields) {
    set_motion(fields, fields.velocity, fields.acceleration);
    return Entity(std::move(fields));
}

template <class PointAt>
Entity make_polygon(const Vec2& position, std::size_t count, const PointAt& point_at,
                    double angle) {
    Fields fields = placed(Kind::polygon, position);
    fields.angle = checked("angle", angle);
    fields.extent = heading_of(angle);
    if (count == 0 || count > max_vertices + 1 ||
        (count > max_vertices && point_at(0) != point_at(count - 1))) {
        refuse("the number of points", "from 1 to 10000", static_cast<double>(count));
    }
    std::vector<Xy> points;
    points.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        points.push_back(point_at(i));
        if (!(taxicab(points[i]) <= max_magnitude)) {
            const std::string name = "points[" + std::to_string(i) + "].";
            checked((name + "x").c_str(), (name + "y").c_str(), vec(points[i]));
        }
    }
    set_outline(fields, points);
    return Entity(std::move(fields));
}

}  // namespace

Vec2 Entity::pivot() const { return vec(pivot_of(fields_)); }

std::vector<Vec2> Entity::points() const {
    std::vector<Vec2> result;
    if (fields_.outline) {
        for (const Xy point : fields_.outline->points) {
            result.push_back(vec(point));
        }
    }
    return result;
}

std::vector<Vec2> Entity::vertices() const {
    const Ring ring(fields_);
    std::vector<Vec2> result(ring.count());
    for (std::size_t i = 0; i < ring.count(); ++i) {
        result[i] = vec(ring.vertex(i));
    }
    return result;
}

Bounds Entity::bounds() const {
    const Box box = bounds_of(fields_);
    return {vec(box.low), vec(box.high)};
}

Entity Entity::at(const Vec2& position) const {
    Fields fields = fields_;
    move_to(fields, checked("x", "y", position));
    return Entity(std::move(fields));
}

Entity Entity::moving(const Vec2& velocity) const {
    Entity copy = *this;
    copy.fields_.velocity = checked("xv", "yv", velocity);
    return copy;
}

Entity Entity::accelerating(const Vec2& acceleration) const {
    Fields fields = fields_;
    fields.acceleration = checked("acceleration x", "acceleration y", acceleration);
    return with_motion(std::move(fields));
}

Entity Entity::spinning(double rate) const {
    Fields fields = fields_;
    fields.spin = checked("spin", rate);
    return with_motion(std::move(fields));
}

Entity Entity::spinning(double rate, const Vec2& pivot) const {
    Entity copy = spinning(rate);
    copy.fields_.pivot = checked("pivot x", "pivot y", pivot);
    copy.fields_.has_pivot = true;
    return copy;
}

Entity Entity::turned(double angle) const {
    Fields fields = fields_;
    turn(fields, checked("angle", angle));
    return checked_entity(std::move(fields));
}

Entity Entity::rounded(double radius) const {
    Fields fields = fields_;
    set_radius(fields, checked_non_negative("radius", radius));
    return Entity(std::move(fields));
}

std::optional<Entity> Entity::inset(double dx, double dy) const {
    Fields fields = fields_;
    if (!shrink(fields, {checked_non_negative("dx", dx), checked_non_negative("dy", dy)})) {
        return std::nullopt;
    }
    return Entity(std::move(fields));
}

Entity Entity::advanced(double time) const {
    if (!std::isfinite(time)) {
        refuse("time", "finite", time);
    }
    checked("the angle turned", fields_.spin * time);
    Fields fields = fields_;
    advance(fields, time);
    return checked_entity(std::move(fields));
}

Entity point(const Vec2& position) { return Entity(placed(Kind::point, position)); }

Entity circle(const Vec2& centre, double radius) {
    Fields fields = placed(Kind::circle, centre);
    fields.radius = checked_non_negative("radius", radius);
    return Entity(std::move(fields));
}

Entity rect(const Vec2& corner, const Vec2& size) {
    Fields fields = placed(Kind::rect, corner);
    fields.extent = checked("w", "h", size);
    return Entity(std::move(fields));
}

Entity segment(const Vec2& from, const Vec2& to) {
    return Entity(with_ends(Kind::segment, from, to));
}

Entity capsule(const Vec2& from, const Vec2& to, double radius) {
    Fields fields = with_ends(Kind::capsule, from, to);
    fields.radius = checked_non_negative("radius", radius);
    return Entity(std::move(fields));
}

Entity box(const Vec2& centre, const Vec2& size, double angle, double corner_radius) {
    const Xy whole = checked("w", "h", size);
    const double radius = checked_non_negative("radius", corner_radius);
    const double x = std::abs(whole.x) / 2 - radius;
    const double y = std::abs(whole.y) / 2 - radius;
    if (x < 0 || y < 0) {
        refuse("radius", "at most half the box's shorter side", radius);
    }
    return polygon(centre, {{-x, -y}, {x, -y}, {x, y}, {-x, y}}, angle).rounded(radius);
}

Entity polygon(const Vec2& position, std::span<const Vec2> points, double angle) {
    return make_polygon(
        position, points.size(), [points](std::size_t i) { return xy(points[i]); }, angle);
}

Entity polygon(const Vec2& position, std::initializer_list<Vec2> points, double angle) {
    return polygon(position, std::span(points.begin(), points.size()), angle);
}

Entity polygon(const Vec2& position, std::span<const double> coordinates, double angle) {
    if (coordinates.size() % 2 != 0) {
        refuse("the length of a flat list of points", "even",
               static_cast<double>(coordinates.size()));
    }
    return make_polygon(
        position, coordinates.size() / 2,
        [coordinates](std::size_t i) { return Xy{coordinates[2 * i], coordinates[2 * i + 1]}; },
        angle);
}

}  // namespace collide
