// Each gap is a sum of sinusoids and low powers of time. Bounding the terms one by one makes every
// bound vanish where the gap cannot change, as between shapes that turn together.
#include "pair/motion.hpp"

namespace collide::detail {
namespace {

// Bounds the third derivative of n.c for the next radian, where the unit vector n turns at `spin`
// and c moves with `velocity` and `acceleration`.
double turning_jerk(double spin, Xy c, Xy velocity, Xy acceleration) {
    const double w = std::abs(spin);
    return w * (w * (w * taxicab(c) + 4 * taxicab(velocity)) + 6.5 * taxicab(acceleration));
}

double cubed(double x) { return std::abs(x * x * x); }

double radian_time(double spin, double other_spin) {
    return std::min(1 / std::max(std::abs(spin), std::abs(other_spin)), 1e100);
}

}  // namespace

// gap = n.(c + r) - constant, with c from the host's pivot to the guest's, and r on to the vertex.
Reading Motion::read_face(const Corner& face, Xy vertex, double radius, double overrun,
                          double time) const {
    const double w = host.spin();
    const double twist = guest.spin() - w;
    const Xy direction = face.out / face.length;
    const Xy tangent = host.turned(direction, time);
    const Xy normal = -perp(tangent);
    const Xy base = face.at - host.pivot_for(face.at);
    const Xy c = guest.pivot_for(vertex) - host.pivot_for(face.at) + travelled(time);
    const Xy r = guest.lever(vertex, time);
    const Xy v = velocity_at(time);

    Reading now{
        .gap = dot(normal, c + r) - cross(base, direction) - radius,
        .rate = w * dot(tangent, c) + dot(normal, v) - twist * dot(tangent, r),
        .bend = w * (2 * dot(tangent, v) - w * dot(normal, c)) + dot(normal, acceleration) -
                twist * twist * dot(normal, r),
        .jerk = turning_jerk(w, c, v, acceleration) + cubed(twist) * taxicab(r),
        .span = radian_time(w, twist),
    };
    const double along = dot(tangent, c + r) - dot(base, direction);
    const double beyond = std::max(-along, along - face.length) - overrun;
    if (beyond > overrun) {
        const double speed = dot(tangent, v) - w * dot(normal, c) + twist * dot(normal, r);
        const double gain = std::abs(w) * (std::abs(w) * taxicab(c) + 3 * taxicab(v)) +
                            3.5 * taxicab(acceleration) + twist * twist * taxicab(r);
        now.aside_for = std::min(falling_root(beyond, along < 0 ? -speed : speed, -gain), now.span);
    }
    return now;
}

// d = c + r - s runs from the corner to the vertex, where r and s are the two levers.
Reading Motion::read_corner(Xy corner, Xy vertex, double radius, double time) const {
    const double host_spin = host.spin();
    const double guest_spin = guest.spin();
    const Xy c = guest.pivot_for(vertex) - host.pivot_for(corner) + travelled(time);
    const Xy r = guest.lever(vertex, time);
    const Xy s = host.lever(corner, time);
    const Xy v = velocity_at(time);
    const Xy d = c + r - s;
    const Xy slip = v + perp(r * guest_spin - s * host_spin);
    const double distance = length(d);

    if (!spins() || distance - radius > radius / 8) {
        // The gap to the tangent line is never more than the true one.
        const double swing =
            guest_spin * guest_spin * taxicab(r) + host_spin * host_spin * taxicab(s);
        const double inverse = 1 / distance;
        return {.gap = distance - radius,
                .rate = dot(d, slip) * inverse,
                .bend = dot(d, acceleration) * inverse - swing,
                .excess_bend = dot(slip, slip) * inverse + 2 * swing};
    }
    // Close up, (d.d - R^2) / 2R is the gap, and is smooth.
    const Xy gain = acceleration - r * (guest_spin * guest_spin) + s * (host_spin * host_spin);
    const double jerk = taxicab(r) * turning_jerk(guest_spin, c, v, acceleration) +
                        taxicab(s) * turning_jerk(host_spin, c, v, acceleration) +
                        taxicab(r) * taxicab(s) * cubed(guest_spin - host_spin) +
                        3 * taxicab(v) * taxicab(acceleration);
    const double inverse = 1 / radius;
    return {.gap = (distance - radius) * (distance + radius) * inverse / 2,
            .rate = dot(d, slip) * inverse,
            .bend = (dot(slip, slip) + dot(d, gain)) * inverse,
            .jerk = jerk * inverse,
            .jerk_growth = 3 * dot(acceleration, acceleration) * inverse,
            .span = radian_time(host_spin, guest_spin)};
}

}  // namespace collide::detail
