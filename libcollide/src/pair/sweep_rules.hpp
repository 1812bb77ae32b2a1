// What holds for a whole general sweep: its clock, its tolerances and which contact rules apply.
#pragma once

#include <collide/entity.hpp>

#include "pair/motion.hpp"

namespace collide::detail {

class SweepRules {
public:
    SweepRules(const Fields& a, const Ring& ring_a, const Fields& b, const Ring& ring_b,
               double interval);
    SweepRules(const SweepRules&) = delete;
    SweepRules& operator=(const SweepRules&) = delete;

    /// Of a, as the guest of b.
    [[nodiscard]] const Motion& motion() const { return motion_; }

    [[nodiscard]] bool can_hit() const { return can_hit_; }
    [[nodiscard]] bool curved() const {
        return motion_.spins() || motion_.acceleration != Xy{0, 0};
    }
    [[nodiscard]] bool thin() const { return thin_; }
    [[nodiscard]] bool graze_counts() const { return graze_counts_; }
    [[nodiscard]] bool has_arcs() const { return has_arcs_; }

    /// Whether a point in straight motion starts on a convex outline, and so cannot arrive on it.
    [[nodiscard]] bool starts_on_outline() const { return starts_on_outline_; }

    [[nodiscard]] double tolerance() const { return tolerance_; }

    /// The tolerance, widened to the rounding of a path that has gone far by `time`.
    [[nodiscard]] double band(double time) const { return std::max(least_band_, drift(time)); }

    /// A spinning contact stops short by the rounding of its path, as no replay of it is exact.
    [[nodiscard]] double aim(double time) const { return motion_.spins() ? drift(time) / 4 : 0; }

    [[nodiscard]] double interval() const { return interval_; }

    /// How far the faster shape turns in the interval.
    [[nodiscard]] double angle() const { return angle_; }

    /// A contact that begins after this is not the first.
    [[nodiscard]] const double& latest() const { return latest_; }
    void hasten(double time) { latest_ = std::min(latest_, time); }

    /// A spinning contact that has not sunk a full turn after the interval is a slide.
    [[nodiscard]] double horizon() const { return horizon_; }

    /// Very slow motion runs on a faster clock, so that squared speeds do not underflow.
    [[nodiscard]] double caller_time(double time) const {
        return speed_up_ == 0 ? time : std::ldexp(time, speed_up_);
    }

private:
    [[nodiscard]] double drift(double time) const {
        return (drift_rate_ + drift_gain_ * time) * time;
    }

    Rotor rotor_a_;
    Rotor rotor_b_;
    Motion motion_;
    double tolerance_;
    double least_band_;
    double drift_rate_ = 0;
    double drift_gain_ = 0;
    double interval_;
    double latest_;
    double horizon_ = infinity;
    double angle_ = 0;
    int speed_up_ = 0;
    bool can_hit_ = false;
    bool thin_ = false;
    bool graze_counts_;
    bool has_arcs_ = false;
    bool starts_on_outline_ = false;
};

}  // namespace collide::detail
