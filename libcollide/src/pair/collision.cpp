#include <collide/collision.hpp>
#include <stdexcept>

#include "shapes/checks.hpp"
#include "shapes/planar.hpp"

namespace collide {

using namespace detail;

namespace {

// More than the rounding in a bounce, in parts of the speeds. Added along a slanted normal, it
// keeps a slide from pointing a hair inwards and meeting the same surface again.
constexpr double outward_rounding = 0x1p-50;

double rounding_of(Xy velocity, Xy surface) {
    return outward_rounding * (taxicab(velocity) + taxicab(surface)) +
           4 * std::numeric_limits<double>::denorm_min();
}

// Along a slanted face, a slide may be closing by less than this sum can tell.
bool is_closing(Xy velocity, Xy surface, Xy normal) {
    const bool slides_on_slant = normal.x != 0 && normal.y != 0 && velocity != surface;
    return dot(velocity - surface, normal) <
           (slides_on_slant ? rounding_of(velocity, surface) / 2 : 0);
}

// `velocity` with its part along the normal made `parting` more than that of `surface`.
Xy parted(Xy velocity, Xy surface, Xy normal, double parting) {
    if (normal.y == 0) {
        return {surface.x + parting * normal.x, velocity.y};
    }
    if (normal.x == 0) {
        return {velocity.x, surface.y + parting * normal.y};
    }
    const double least = rounding_of(velocity, surface);
    return velocity + normal * (std::max(parting, least) - dot(velocity - surface, normal));
}

void check(const Material& material) {
    if (!(material.mass > 0)) {
        refuse("mass", "above zero", material.mass);
    }
    if (!(material.elasticity >= 0 && material.elasticity <= 1)) {
        refuse("elasticity", "from 0 to 1", material.elasticity);
    }
    checked_non_negative("friction", material.friction);
}

}  // namespace

Vec2 Collision::bounce_vector(double elasticity) const {
    checked_non_negative("elasticity", elasticity);
    const Xy surface = xy(velocity_b) - xy(spin_velocity);
    const double closing = dot(surface - xy(velocity_a), xy(normal));
    if (!is_closing(xy(velocity_a), surface, xy(normal))) {
        return velocity_a;
    }
    return vec(parted(xy(velocity_a), surface, xy(normal), elasticity * std::max(closing, 0.0)));
}

Rebound Collision::bounce(const Material& a, const Material& b) const {
    check(a);
    check(b);
    if (std::isinf(a.mass) && std::isinf(b.mass)) {
        throw std::invalid_argument("mass must be finite for at least one of the two bodies");
    }
    const Xy n = xy(normal);
    const Xy relative = xy(velocity_a) - xy(velocity_b) + xy(spin_velocity);
    const double closing = std::max(-dot(relative, n), 0.0);
    if (!is_closing(xy(velocity_a), xy(velocity_b) - xy(spin_velocity), n)) {
        return {velocity_a, velocity_b};
    }
    // Coulomb friction: the slip falls by at most friction times the normal change, and stops at 0.
    const double parting = a.elasticity * b.elasticity * closing;
    const double grip = std::max(a.friction, b.friction) * (closing + parting);
    const Xy drag = perp(n) * std::clamp(-cross(n, relative), -grip, grip);
    const Xy change = n * (closing + parting) + drag;

    // The heavier body takes its share of the change. The lighter then parts from it by the right
    // speed, so rounding cannot leave them closing.
    const bool a_lighter = a.mass <= b.mass;
    const double ratio = a_lighter ? a.mass / b.mass : b.mass / a.mass;
    const double share = ratio / (1 + ratio);
    if (a_lighter) {
        const Xy heavy = xy(velocity_b) - change * share;
        const Xy light = xy(velocity_a) + drag * (1 - share);
        return {vec(parted(light, heavy - xy(spin_velocity), n, parting)), vec(heavy)};
    }
    const Xy heavy = xy(velocity_a) + change * share;
    const Xy light = xy(velocity_b) - drag * (1 - share);
    return {vec(heavy), vec(parted(light, heavy + xy(spin_velocity), -n, parting))};
}

Collision Collision::inverted() const {
    Collision result = *this;
    result.normal = vec(Xy{0, 0} - xy(normal));
    result.spin_velocity = vec(Xy{0, 0} - xy(spin_velocity));
    result.velocity_a = velocity_b;
    result.velocity_b = velocity_a;
    return result;
}

}  // namespace collide
