// A pair's motion over one sweep, with the clock and the tolerances that go with it.
#pragma once

#include <collide/entity.hpp>

#include "pair/motion.hpp"

namespace collide::detail {

class PairMotion {
public:
    PairMotion(const Fields& a, const Fields& b, double interval, double tolerance)
        : motion_{rotor_b_, rotor_a_, a.velocity - b.velocity, a.acceleration - b.acceleration},
          tolerance_(tolerance),
          least_band_(tolerance),
          drift_rate_(tolerance_factor / 2 * std::max(largest(a.velocity), largest(b.velocity))),
          drift_gain_(tolerance_factor / 4 *
                      std::max(largest(a.acceleration), largest(b.acceleration))),
          gain_(taxicab(motion_.acceleration)),
          interval_(interval) {
        if (a.spin != 0 || b.spin != 0 ||
            (largest(motion_.velocity) < crawl && gain_ < crawl * crawl)) {
            set_spin_and_pace(a, b);
        }
    }
    PairMotion(const PairMotion&) = delete;
    PairMotion& operator=(const PairMotion&) = delete;

    /// Below this, the square of a speed could underflow.
    static constexpr double crawl = 0x1p-200;

    /// Of a, as the guest of b.
    [[nodiscard]] const Motion& motion() const { return motion_; }

    [[nodiscard]] bool still() const { return still_; }
    [[nodiscard]] bool curved() const { return gain_ != 0 || motion_.spins(); }
    [[nodiscard]] double tolerance() const { return tolerance_; }
    [[nodiscard]] double interval() const { return interval_; }

    /// No point of one shape gains speed on the other faster than this.
    [[nodiscard]] double gain() const { return gain_; }

    /// The tolerance, widened to the rounding of a path that has gone far by `time`.
    [[nodiscard]] double band(double time) const { return std::max(least_band_, drift(time)); }

    /// A pair with no thickness stops this far short, which is more than rounding, to keep its
    /// side.
    [[nodiscard]] double clearance(double time) const { return band(time) / 4; }

    /// A spinning contact stops short by the rounding of its path, as no replay of it is exact.
    [[nodiscard]] double aim(double time) const { return motion_.spins() ? drift(time) / 4 : 0; }

    /// How far the faster shape turns in the interval.
    [[nodiscard]] double angle() const { return angle_; }

    /// A spinning contact that has not sunk a full turn after the interval is a slide.
    [[nodiscard]] double horizon() const { return horizon_; }

    /// A crawling pair runs on a faster clock; this is the caller's time for one of its own.
    [[nodiscard]] double caller_time(double time) const {
        return speed_up_ == 0 ? time : std::ldexp(time, speed_up_);
    }

private:
    void set_spin_and_pace(const Fields& a, const Fields& b);

    [[nodiscard]] double drift(double time) const {
        return (drift_rate_ + drift_gain_ * time) * time;
    }

    Rotor rotor_a_;
    Rotor rotor_b_;
    Motion motion_;
    double tolerance_;
    double least_band_;
    double drift_rate_;
    double drift_gain_;
    double gain_;
    double interval_;
    double horizon_ = infinity;
    double angle_ = 0;
    int speed_up_ = 0;
    bool still_ = false;
};

}  // namespace collide::detail
