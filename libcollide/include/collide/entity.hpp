// Shapes, with their place and motion.
//
// Every function here throws std::invalid_argument, naming the field and its value, for a NaN, a
// magnitude above `max_magnitude` or a negative radius.
#pragma once

#include <Eigen/Core>
#include <collide/detail/xy.hpp>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace collide {

using Vec2 = Eigen::Vector2d;

/// The largest coordinate, size, speed or acceleration.
inline constexpr double max_magnitude = 1e30;

/// The most vertices in a polygon.
inline constexpr std::size_t max_vertices = 10'000;

enum class Kind : std::uint8_t { circle, point, rect, segment, capsule, polygon };

/// An axis-aligned box.
struct Bounds {
    Vec2 low;
    Vec2 high;
};

namespace detail {

struct Outline;

/// What an Entity holds. Not part of the interface.
struct Fields {
    Xy position{};
    Xy extent{};  // a rect's size, a segment's second end, or a polygon's (cos, sin)
    Xy velocity{};
    double radius = 0;
    Kind kind = Kind::point;
    bool curved = false;  // accelerates or spins
    bool has_pivot = false;
    std::uint32_t reach = 0;  // see `reach_of`
    Xy acceleration{};
    Xy pivot{};
    double spin = 0;
    double angle = 0;
    std::shared_ptr<const Outline> outline;
};

inline Xy xy(const Vec2& v) { return {v.x(), v.y()}; }
inline Vec2 vec(Xy v) { return {v.x, v.y}; }

}  // namespace detail

/// A shape, where it is and how it moves. An immutable value that is cheap to copy.
class Entity {
public:
    /// A still point at the origin.
    Entity() = default;

    [[nodiscard]] Kind kind() const { return fields_.kind; }

    /// A circle's centre, a rect's given corner, a segment's first end or a polygon's origin.
    [[nodiscard]] Vec2 position() const { return detail::vec(fields_.position); }

    /// A rect's width and height as given; zero for other kinds.
    [[nodiscard]] Vec2 size() const {
        return kind() == Kind::rect ? detail::vec(fields_.extent) : Vec2(0, 0);
    }

    /// The second end of a segment or capsule; the position for other kinds.
    [[nodiscard]] Vec2 end() const {
        const bool has_ends = kind() == Kind::segment || kind() == Kind::capsule;
        return detail::vec(has_ends ? fields_.extent : fields_.position);
    }

    [[nodiscard]] double radius() const { return fields_.radius; }

    /// How far a polygon is turned about its position, in radians; zero for other kinds.
    [[nodiscard]] double angle() const { return fields_.angle; }

    [[nodiscard]] Vec2 velocity() const { return detail::vec(fields_.velocity); }
    [[nodiscard]] Vec2 acceleration() const { return detail::vec(fields_.acceleration); }
    [[nodiscard]] double spin() const { return fields_.spin; }

    /// What it spins about: the pivot given, or else its centre (a polygon's position).
    [[nodiscard]] Vec2 pivot() const;

    /// Whether the pivot was given.
    [[nodiscard]] bool has_pivot() const { return fields_.has_pivot; }

    /// A polygon's corners as offsets from its position, before turning, wound from +x to +y and
    /// with repeated and collinear ones left out. Empty for other kinds.
    [[nodiscard]] std::vector<Vec2> points() const;

    /// The corners where they now are. The shape is these, grown by `radius()`.
    [[nodiscard]] std::vector<Vec2> vertices() const;

    [[nodiscard]] Bounds bounds() const;

    /// A copy at another position. The second end and the pivot go along.
    [[nodiscard]] Entity at(const Vec2& position) const;

    [[nodiscard]] Entity moving(const Vec2& velocity) const;
    [[nodiscard]] Entity accelerating(const Vec2& acceleration) const;

    /// A copy that turns by `rate` radians per unit of time, +x towards +y, about `pivot()`.
    [[nodiscard]] Entity spinning(double rate) const;

    /// The same about the point `pivot`, which travels with the velocity and acceleration.
    [[nodiscard]] Entity spinning(double rate, const Vec2& pivot) const;

    /// A copy turned by `angle` radians about `pivot()`. A rect becomes a polygon whose position
    /// is still that corner.
    [[nodiscard]] Entity turned(double angle) const;

    /// A copy whose radius is `radius`: a point becomes a circle, a segment a capsule, and a rect
    /// or polygon grows by that much, with round corners.
    [[nodiscard]] Entity rounded(double radius) const;

    /// A copy with its left and right sides moved in by `dx` and the others by `dy`, or nothing if
    /// none of it is left. A round outline moves in by the larger of the two.
    /// @throws std::invalid_argument if that would cut a concave polygon into several.
    [[nodiscard]] std::optional<Entity> inset(double dx, double dy) const;
    [[nodiscard]] std::optional<Entity> inset(double margin) const { return inset(margin, margin); }

    /// The entity `time` later: at `x + v*t + a*t*t/2`, turned by its spin, and with the velocity
    /// `v + a*t`.
    [[nodiscard]] Entity advanced(double time) const;

    // For the library's own use: these check nothing.
    explicit Entity(detail::Fields fields) : fields_(std::move(fields)) {}
    [[nodiscard]] const detail::Fields& fields() const { return fields_; }

private:
    detail::Fields fields_;
};

[[nodiscard]] Entity point(const Vec2& position);
[[nodiscard]] Entity circle(const Vec2& centre, double radius);

/// Spans `corner` to `corner + size`. A negative size spans the other way.
[[nodiscard]] Entity rect(const Vec2& corner, const Vec2& size);

[[nodiscard]] Entity segment(const Vec2& from, const Vec2& to);
[[nodiscard]] Entity capsule(const Vec2& from, const Vec2& to, double radius);

/// A polygon of overall `size` about `centre`, turned by `angle`, its corners cut round.
/// @throws std::invalid_argument if `corner_radius` is more than half the shorter side.
[[nodiscard]] Entity box(const Vec2& centre, const Vec2& size, double angle = 0,
                         double corner_radius = 0);

/// A convex or concave polygon of either winding. `points` are offsets from `position`, turned
/// about it by `angle`.
/// @throws std::invalid_argument if it crosses or touches itself, saying where, or if it has no
/// points or more than `max_vertices`.
[[nodiscard]] Entity polygon(const Vec2& position, std::span<const Vec2> points, double angle = 0);
[[nodiscard]] Entity polygon(const Vec2& position, std::initializer_list<Vec2> points,
                             double angle = 0);

/// The same from a flat list: x, y, x, y...
[[nodiscard]] Entity polygon(const Vec2& position, std::span<const double> coordinates,
                             double angle = 0);

}  // namespace collide
