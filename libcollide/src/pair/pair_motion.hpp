// A pair's motion over one sweep, with the clock and the tolerances that go with it.
#pragma once

#include <collide/entity.hpp>

#include "pair/motion.hpp"

namespace collide::detail {

/// The kernels take this for an infinite interval, so that a zero speed times it is zero.
inline constexpr double longest_interval = std::numeric_limits<double>::max();

/// A pair with no thickness stops this far short, which is more than rounding, to keep its side.
inline double thin_clearance(double band) { return band / 4; }

/// How much rounding a pair's path may have gathered by a time.
struct Drift {
    double rate;
    double gain = 0;

    Drift(const Fields& a, const Fields& b)
        : rate(tolerance_factor / 2 * std::max(largest(a.velocity), largest(b.velocity))) {
        if (a.curved || b.curved) {
            gain =
                tolerance_factor / 4 * std::max(largest(a.acceleration), largest(b.acceleration));
        }
    }

    double operator()(double time) const { return (rate + gain * time) * time; }

    /// When a gap of `(height + slope t + bend t^2 / 2) / scale` is down to the thin clearance of
    /// that moment.
    [[nodiscard]] double time_to_clearance(double height, double slope, double bend,
                                           double scale) const {
        const double share = thin_clearance(scale);
        return falling_root(height, slope - share * rate, bend - 2 * share * gain);
    }
};

class PairMotion {
public:
    PairMotion(const Fields& a, const Fields& b, double interval, double tolerance)
        : motion_{rotor_b_, rotor_a_, a.velocity - b.velocity, a.acceleration - b.acceleration},
          tolerance_(tolerance),
          least_band_(tolerance),
          drift_(a, b),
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
    [[nodiscard]] double band(double time) const { return std::max(least_band_, drift_(time)); }

    [[nodiscard]] const Drift& drift() const { return drift_; }

    /// How far a vertex must sink to count. Only under spin does the path's rounding enter.
    [[nodiscard]] double sinking_depth(double time) const {
        return motion_.spins() ? band(time) : tolerance_;
    }

    /// A spinning contact stops short by the rounding of its path, as no replay of it is exact.
    [[nodiscard]] double aim(double time) const { return motion_.spins() ? drift_(time) / 4 : 0; }

    /// How far the faster shape turns in the interval.
    [[nodiscard]] double angle() const { return angle_; }

    /// A spinning contact that has not sunk a full turn after the interval is a slide.
    [[nodiscard]] double horizon() const { return horizon_; }

    /// A crawling pair runs on a faster clock; this is the caller's time for one of its own.
    [[nodiscard]] double caller_time(double time) const {
        return speed_up_ == 0 ? time : std::ldexp(time, speed_up_);
    }

    [[nodiscard]] double own_time(double time) const {
        return speed_up_ == 0 ? time : std::ldexp(time, -speed_up_);
    }

private:
    void set_spin_and_pace(const Fields& a, const Fields& b);

    Rotor rotor_a_;
    Rotor rotor_b_;
    Motion motion_;
    double tolerance_;
    double least_band_;
    Drift drift_;
    double gain_;
    double interval_;
    double horizon_ = infinity;
    double angle_ = 0;
    int speed_up_ = 0;
    bool still_ = false;
};

}  // namespace collide::detail
