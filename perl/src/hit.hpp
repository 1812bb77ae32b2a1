// The payload of a Collision, and Collision::2D's rules for `axis`.
#pragma once

#include "shape.hpp"

namespace binding {

/// The values of NO_AXIS, XORY_AXIS and VECTOR_AXIS.
enum class AxisType : std::uint8_t { none, letter, vector };

struct HitData {
    static constexpr const char* description = "a collision";

    collide::Collision collision;
    Vec2 axis{0, 0};  // what `vaxis` gives
    AxisType axis_type = AxisType::none;
    SV* ent1 = nullptr;
    SV* ent2 = nullptr;
    SV* body = nullptr;

    template <class Visit>
    void each_reference(const Visit& visit) {
        visit(ent1);
        visit(ent2);
        visit(body);
    }

    [[nodiscard]] HitData inverted() const {
        return {collision.inverted(), -axis, axis_type, ent2, ent1, body};
    }

    /// Sets the axis of a contact between `a` and `b`.
    void find_axis(const Entity& a, const Entity& b) {
        const auto round = [](const Entity& each) { return each.kind() <= Kind::point; };
        const double radii = a.radius() + b.radius();
        axis_type = AxisType::vector;
        if (round(a) && round(b)) {
            axis = collision.normal * -radii;
        } else if (collision.axis != collide::Axis::oblique) {
            axis_type = AxisType::letter;
            axis = -collision.normal;
        } else if (is_ball_and_rect(a, b) || is_ball_and_rect(b, a)) {
            axis = collision.normal * radii;  // the one axis that points from ent2 towards ent1
        } else {
            axis = -collision.normal;
        }
    }

    static bool is_ball_and_rect(const Entity& ball, const Entity& rect) {
        return ball.kind() == Kind::circle && rect.kind() == Kind::rect && rect.radius() == 0;
    }
};

/// Whether `ball` is a circle whose centre is outside the rect `rect`.
inline bool is_centred_outside(const Entity& ball, const Entity& rect) {
    return HitData::is_ball_and_rect(ball, rect) &&
           !collide::touching(collide::point(ball.position()), rect);
}

/// A hit as `dynamic_collision` reports it: nothing for a sunk ball that is on its way out.
inline std::optional<HitData> classic_hit(const collide::Collision& collision, Object<Shape> a,
                                          Object<Shape> b) {
    HitData hit{.collision = collision, .ent1 = a.scalar, .ent2 = b.scalar};
    if (collision.depth > 0) {
        if (!is_centred_outside(a->entity, b->entity) &&
            !is_centred_outside(b->entity, a->entity)) {
            return hit;
        }
        const Vec2 velocity = collision.velocity_a - collision.velocity_b + collision.spin_velocity;
        if (dot(velocity, collision.normal) > 0) {
            return std::nullopt;
        }
    }
    hit.find_axis(a->entity, b->entity);
    return hit;
}

inline SV* new_hit(pTHX_ const HitData& hit) {
    return new_object(aTHX_ stash_of(aTHX_ Class::collision), HitData(hit));
}

/// A collision that the caller describes. Its normal is `axis` turned against the relative
/// velocity; what that leaves open comes from how the two lie at `time`.
inline HitData described_hit(pTHX_ Object<Shape> a, Object<Shape> b, double time, Field axis) {
    HitData hit{.collision = {}, .ent1 = a.scalar, .ent2 = b.scalar};
    Vec2 direction(0, 0);
    if (refers_to(axis.value, SVt_PVAV)) {
        hit.axis_type = AxisType::vector;
        hit.axis = vector(aTHX_ axis);
        direction = unit_vector(aTHX_{sv_2mortal(new_vector(aTHX_ hit.axis)), axis.name});
    } else if (axis.defined()) {
        static constexpr std::array<std::string_view, 2> letters{"x", "y"};
        const auto letter = choice<collide::Axis>(aTHX_ axis, letters, "'x', 'y' or [x, y]");
        hit.axis_type = AxisType::letter;
        direction = letter == collide::Axis::x ? Vec2(1, 0) : Vec2(0, 1);
    }
    collide::Collision& collision = hit.collision;
    const collide::Separation lie = guarded(aTHX_[&] {
        const Entity then_a = a->entity.advanced(time);
        const Entity then_b = b->entity.advanced(time);
        collision.velocity_a = then_a.velocity();
        collision.velocity_b = then_b.velocity();
        return collide::separation(then_a, then_b);
    });
    collision.time = time;
    collision.point = (lie.point_a + lie.point_b) / 2;
    if (hit.axis_type == AxisType::none) {
        collision.normal = lie.normal;
        collision.depth = std::max(0.0, -lie.distance);
    } else {
        const double along = dot(direction, collision.velocity_a - collision.velocity_b);
        const bool reversed = along != 0 ? along > 0 : dot(direction, lie.normal) <= 0;
        collision.normal = reversed ? Vec2(-direction) : direction;
    }
    if (collision.normal.x() == 0 || collision.normal.y() == 0) {
        collision.axis = collision.normal.y() == 0 ? collide::Axis::x : collide::Axis::y;
    }
    if (hit.axis_type == AxisType::letter) {
        hit.axis = -collision.normal;
    }
    return hit;
}

/// `{mass, elasticity, friction}`, with the defaults for what is left out.
inline collide::Material read_material(pTHX_ Field field) {
    collide::Material material;
    if (field.defined()) {
        const HashSource source(aTHX_ field);
        material.mass = any_number(aTHX_ source.get(aTHX_ "mass"), material.mass);
        material.elasticity = number(aTHX_ source.get(aTHX_ "elasticity"), material.elasticity);
        material.friction = number(aTHX_ source.get(aTHX_ "friction"), material.friction);
    }
    return material;
}

}  // namespace binding
