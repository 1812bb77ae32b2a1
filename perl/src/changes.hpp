// Changing some of an entity's fields, for `with` and a body's `set`.
#pragma once

#include "shape.hpp"

namespace binding {

/// New values for either part of a vector.
struct PartChanges {
    std::optional<double> x;
    std::optional<double> y;

    explicit operator bool() const { return x || y; }
    [[nodiscard]] Vec2 over(const Vec2& old) const {
        return {x.value_or(old.x()), y.value_or(old.y())};
    }
};

class Changes {
public:
    Changes(pTHX_ Arguments& arguments)
        : position_(parts(aTHX_ arguments, "x", "y")),
          velocity_(parts(aTHX_ arguments, "xv", "yv")),
          size_(parts(aTHX_ arguments, "w", "h")),
          start_(parts(aTHX_ arguments, "x1", "y1")),
          end_(parts(aTHX_ arguments, "x2", "y2")),
          radius_(optional_number(aTHX_ radius_field(aTHX_ arguments))),
          angle_(optional_number(aTHX_ arguments.get(aTHX_ "angle"))),
          spin_(optional_number(aTHX_ arguments.get(aTHX_ "spin"))) {
        if (const Field points = arguments.get(aTHX_ "points"); points.defined()) {
            points_ = coordinates(aTHX_ points);
        }
        if (const Field acceleration = arguments.get(aTHX_ "acceleration");
            acceleration.defined()) {
            acceleration_ = vector(aTHX_ acceleration);
        }
        const Field pivot = arguments.get(aTHX_ "pivot");
        drops_pivot_ = pivot.given() && !pivot.defined();
        if (pivot.defined()) {
            pivot_ = vector(aTHX_ pivot);
        }
    }

    [[nodiscard]] bool any() const {
        return position_ || velocity_ || reshapes() || radius_ || angle_ || spin_ ||
               acceleration_ || pivot_;
    }

    /// @throws std::invalid_argument for a field that this kind of entity does not have.
    [[nodiscard]] Entity applied_to(const Entity& original) const {
        // Moving comes first, or it would carry off an end that was given too.
        Entity entity = position_ ? original.at(position_.over(original.position())) : original;
        if (reshapes()) {
            entity = reshaped(entity);
        }
        if (radius_) {
            entity = entity.rounded(*radius_);
        }
        if (velocity_) {
            entity = entity.moving(velocity_.over(entity.velocity()));
        }
        if (acceleration_) {
            entity = entity.accelerating(*acceleration_);
        }
        if (pivot_) {
            entity = entity.spinning(spin_.value_or(entity.spin()), *pivot_);
        } else if (spin_) {
            entity = entity.spinning(*spin_);
        }
        return angle_ ? at_angle(entity, *angle_) : entity;
    }

private:
    static PartChanges parts(pTHX_ Arguments& arguments, const char* x, const char* y) {
        return {optional_number(aTHX_ arguments.get(aTHX_ x)),
                optional_number(aTHX_ arguments.get(aTHX_ y))};
    }

    static void require(bool possible, Kind kind, const char* fields) {
        if (!possible) {
            const std::string name(type_names.at(static_cast<std::size_t>(kind)));
            throw std::invalid_argument("a " + name + " has no " + fields);
        }
    }

    /// Turning back to 0 first makes the new angle exact. Other kinds keep no angle to turn back.
    static Entity at_angle(const Entity& entity, double angle) {
        require(entity.kind() == Kind::rect || entity.kind() == Kind::polygon, entity.kind(),
                "angle; turn it with turned");
        if (angle == entity.angle()) {
            return entity;
        }
        return (entity.angle() == 0 ? entity : entity.turned(-entity.angle())).turned(angle);
    }

    [[nodiscard]] bool reshapes() const {
        return size_ || start_ || end_ || points_ || drops_pivot_;
    }

    [[nodiscard]] Entity reshaped(const Entity& old) const {
        const Entity entity = outline(old)
                                  .rounded(old.radius())
                                  .moving(old.velocity())
                                  .accelerating(old.acceleration());
        return old.has_pivot() && !drops_pivot_ ? entity.spinning(old.spin(), old.pivot())
                                                : entity.spinning(old.spin());
    }

    [[nodiscard]] Entity outline(const Entity& old) const {
        const Kind kind = old.kind();
        require(!size_ || kind == Kind::rect, kind, "w or h");
        require(!(start_ || end_) || kind == Kind::segment || kind == Kind::capsule, kind,
                "x1, y1, x2 or y2");
        require(!points_ || kind == Kind::polygon, kind, "points");
        switch (kind) {
            case Kind::point:
                return collide::point(old.position());
            case Kind::circle:
                return collide::circle(old.position(), 0);
            case Kind::rect:
                return collide::rect(old.position(), size_.over(old.size()));
            case Kind::segment:
                return collide::segment(start_.over(old.position()), end_.over(old.end()));
            case Kind::capsule:
                return collide::capsule(start_.over(old.position()), end_.over(old.end()), 0);
            case Kind::polygon:
                break;
        }
        return points_ ? collide::polygon(old.position(), *points_, old.angle())
                       : collide::polygon(old.position(), old.points(), old.angle());
    }

    PartChanges position_;
    PartChanges velocity_;
    PartChanges size_;
    PartChanges start_;
    PartChanges end_;
    std::optional<double> radius_;
    std::optional<double> angle_;
    std::optional<double> spin_;
    std::optional<std::span<const double>> points_;
    std::optional<Vec2> acceleration_;
    std::optional<Vec2> pivot_;
    bool drops_pivot_ = false;
};

}  // namespace binding
