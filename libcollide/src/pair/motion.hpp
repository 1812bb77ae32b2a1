// How one shape's corners move against the other's faces and corners.
//
// Each gap is a sum of sinusoids and low powers of time. Bounding the terms one by one makes every
// bound vanish where the gap cannot change, as between shapes that turn together.
#pragma once

#include <collide/entity.hpp>

#include "pair/crossing.hpp"
#include "pair/features.hpp"
#include "shapes/geometry.hpp"

namespace collide::detail {

/// One shape's turning about its pivot.
class Rotor {
public:
    Rotor() = default;
    Rotor(double spin, Xy pivot) : spin_(spin), pivot_(pivot) {}

    [[nodiscard]] double spin() const { return spin_; }

    /// A shape that does not spin has no lever: each point is its own pivot.
    [[nodiscard]] Xy pivot_for(Xy point) const { return spin_ == 0 ? point : pivot_; }

    [[nodiscard]] Xy turned(Xy vector, double time) const {
        if (spin_ == 0) {
            return vector;
        }
        if (time != heading_time_) {
            heading_ = heading_of(spin_ * time);
            heading_time_ = time;
        }
        return rotate(vector, heading_);
    }

    /// From the pivot to `point`, at `time`.
    [[nodiscard]] Xy lever(Xy point, double time) const {
        return turned(point - pivot_for(point), time);
    }

    [[nodiscard]] Xy placed(Xy point, double time) const {
        return spin_ == 0 || time == 0 ? point : pivot_ + lever(point, time);
    }

    [[nodiscard]] Corner placed(const Corner& corner, double time) const {
        return {placed(corner.at, time), turned(corner.in, time), turned(corner.out, time),
                corner.length};
    }

    [[nodiscard]] Pose placed(const Pose& pose, double time) const {
        return {placed(pose.origin, time), turned(pose.heading, time)};
    }

    /// The velocity that spin gives to whatever is now at `place`.
    [[nodiscard]] Xy velocity_at(Xy place) const { return perp(place - pivot_) * spin_; }

private:
    double spin_ = 0;
    Xy pivot_{};
    mutable double heading_time_ = 0;
    mutable Xy heading_{1, 0};
};

/// Bounds the third derivative of n.c for the next radian, where the unit vector n turns at `spin`
/// and c moves with `velocity` and `acceleration`.
inline double turning_jerk(double spin, Xy c, Xy velocity, Xy acceleration) {
    const double w = std::abs(spin);
    return w * (w * (w * taxicab(c) + 4 * taxicab(velocity)) + 6.5 * taxicab(acceleration));
}

inline double cubed(double x) { return std::abs(x * x * x); }

inline double radian_time(double spin, double other_spin) {
    return std::min(1 / std::max(std::abs(spin), std::abs(other_spin)), 1e100);
}

/// The motion of a `guest` shape, seen by a `host` that turns but does not travel.
struct Motion {
    const Rotor& host;
    const Rotor& guest;
    Xy velocity;
    Xy acceleration;

    [[nodiscard]] Motion reversed() const { return {guest, host, -velocity, -acceleration}; }
    [[nodiscard]] bool spins() const { return host.spin() != 0 || guest.spin() != 0; }
    [[nodiscard]] double total_spin() const {
        return std::abs(host.spin()) + std::abs(guest.spin());
    }
    [[nodiscard]] Xy travelled(double time) const {
        return (velocity + acceleration * (time / 2)) * time;
    }
    [[nodiscard]] Xy velocity_at(double time) const { return velocity + acceleration * time; }

    [[nodiscard]] Corner guest_corner(const Corner& corner, double time) const {
        Corner result = guest.placed(corner, time);
        result.at = result.at + travelled(time);
        return result;
    }

    [[nodiscard]] Pose guest_pose(const Pose& pose, double time) const {
        const Pose turned = guest.placed(pose, time);
        return {turned.origin + travelled(time), turned.heading};
    }

    /// The guest's velocity against the host, for their parts that are at `place` at `time`.
    [[nodiscard]] Xy slip(Xy place, double time) const {
        if (!spins()) {
            return velocity_at(time);
        }
        return velocity_at(time) + guest.velocity_at(place - travelled(time)) -
               host.velocity_at(place);
    }

    /// The part of the guest that is now at `tip`, against a plane that turns with the host.
    ///
    /// gap = n.(c + r) - constant, with c from the host's pivot to the guest's and r on to the tip.
    [[nodiscard]] Reading read_plane(Xy normal, double gap, Xy tip, double time) const {
        const double w = host.spin();
        const double twist = guest.spin() - w;
        const Xy tangent = perp(normal);
        const Xy r = guest.spin() == 0 ? Xy{0, 0} : tip - travelled(time) - guest.pivot_for(tip);
        const Xy c = tip - r - host.pivot_for(tip);
        const Xy v = velocity_at(time);
        return {.gap = gap,
                .rate = w * dot(tangent, c) + dot(normal, v) - twist * dot(tangent, r),
                .bend = w * (2 * dot(tangent, v) - w * dot(normal, c)) + dot(normal, acceleration) -
                        twist * twist * dot(normal, r),
                .jerk = turning_jerk(w, c, v, acceleration) + cubed(twist) * taxicab(r),
                .span = spins() ? radian_time(w, twist) : infinity};
    }

    /// The guest's `vertex` against the host's `face`. `overrun` lengthens the face at each end.
    [[nodiscard]] Reading read_face(const Corner& face, Xy vertex, double radius, double overrun,
                                    double time) const;

    /// The guest's `vertex` against the host's `corner`, which is round.
    [[nodiscard]] Reading read_corner(Xy corner, Xy vertex, double radius, double band,
                                      double time) const;
};

}  // namespace collide::detail
