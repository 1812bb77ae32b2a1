#include "pair/motion.hpp"

namespace collide::detail {

Reading Motion::read_face(const Corner& face, Xy vertex, double radius, double overrun,
                          double time) const {
    const Xy tangent = host.turned(face.out / face.length, time);
    const Xy tip = guest.placed(vertex, time) + travelled(time);
    const Xy offset = tip - host.placed(face.at, time);
    Reading now = read_plane(-perp(tangent), cross(offset, tangent) - radius, tip, time);

    // Beyond an end of the face, the plane across that end must be passed first.
    const double along = dot(offset, tangent);
    const double beyond = std::max(-along, along - face.length) - overrun;
    if (beyond > overrun) {
        now.aside_for = read_plane(along < 0 ? -tangent : tangent, beyond, tip, time).time_to(0);
    }
    return now;
}

// d = c + r - s runs from the corner to the vertex, where r and s are the two levers.
Reading Motion::read_corner(Xy corner, Xy vertex, double radius, double band, double time) const {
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
                .excess_bend = dot(slip, slip) * inverse + 2 * (swing + taxicab(acceleration))};
    }
    // Close up, (d.d - R^2) / 2R is the gap, and is smooth.
    const Xy gain = acceleration - r * (guest_spin * guest_spin) + s * (host_spin * host_spin);
    const double jerk = taxicab(r) * turning_jerk(guest_spin, c, v, acceleration) +
                        taxicab(s) * turning_jerk(host_spin, c, v, acceleration) +
                        taxicab(r) * taxicab(s) * cubed(guest_spin - host_spin) +
                        3 * taxicab(v) * taxicab(acceleration);
    // That never falls below -R / 2, so a tiny R is made smaller still, to let it sink by the band.
    const double inverse = 1 / std::max(radius - 0.75 * band, radius / 4);
    return {.gap = (distance - radius) * (distance + radius) * inverse / 2,
            .rate = dot(d, slip) * inverse,
            .bend = (dot(slip, slip) + dot(d, gain)) * inverse,
            .jerk = jerk * inverse,
            .jerk_growth = 3 * dot(acceleration, acceleration) * inverse,
            .span = radian_time(host_spin, guest_spin)};
}

}  // namespace collide::detail
