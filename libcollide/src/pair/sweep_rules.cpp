#include "pair/sweep_rules.hpp"

#include "pair/ring_gap.hpp"

namespace collide::detail {

SweepRules::SweepRules(const Fields& a, const Ring& ring_a, const Fields& b, const Ring& ring_b,
                       double interval)
    : rotor_a_(0, {}),
      rotor_b_(0, {}),
      motion_{rotor_b_, rotor_a_, a.velocity - b.velocity, a.acceleration - b.acceleration},
      tolerance_(detail::tolerance(a, b)),
      least_band_(tolerance_),
      interval_(interval),
      latest_(interval),
      graze_counts_(ring_a.is_point() || ring_b.is_point()) {
    // A circle that turns about its centre changes nothing.
    const double arm_a = a.spin == 0 ? 0 : arm_of(a);
    const double arm_b = b.spin == 0 ? 0 : arm_of(b);
    double spin_a = arm_a == 0 ? 0 : a.spin;
    double spin_b = arm_b == 0 ? 0 : b.spin;
    double speed = std::max(largest(a.velocity), largest(b.velocity));
    double gain = std::max(largest(a.acceleration), largest(b.acceleration));

    constexpr double crawl = 0x1p-200;
    const double steady = std::max({largest(motion_.velocity), std::abs(spin_a), std::abs(spin_b)});
    if (steady < crawl && largest(motion_.acceleration) < crawl * crawl) {
        const double pace = std::max(steady, std::sqrt(largest(motion_.acceleration)));
        if (pace == 0) {
            return;
        }
        speed_up_ = -std::ilogb(pace);
        const auto faster = [this](Xy rate) {
            return Xy{std::ldexp(rate.x, speed_up_), std::ldexp(rate.y, speed_up_)};
        };
        motion_.velocity = faster(motion_.velocity);
        motion_.acceleration = faster(faster(motion_.acceleration));
        spin_a = std::ldexp(spin_a, speed_up_);
        spin_b = std::ldexp(spin_b, speed_up_);
        speed = largest(motion_.velocity);
        gain = largest(motion_.acceleration);
        latest_ = interval_ = std::ldexp(interval, -speed_up_);
    }
    can_hit_ = !(ring_a.is_point() && ring_b.is_point());

    if (spin_a != 0 || spin_b != 0) {
        rotor_a_ = Rotor(spin_a, pivot_of(a));
        rotor_b_ = Rotor(spin_b, pivot_of(b));
        const double fastest = std::max(std::abs(spin_a), std::abs(spin_b));
        angle_ = fastest * interval_;
        horizon_ = interval_ + 7 / fastest;
        least_band_ = std::max(tolerance_, tolerance_factor * std::max(arm_a, arm_b));
        speed += std::abs(spin_a) * arm_a + std::abs(spin_b) * arm_b;
    }
    drift_rate_ = tolerance_factor * speed / 2;
    drift_gain_ = tolerance_factor * gain / 4;

    const bool stays_parallel = spin_a == spin_b || ring_a.count() == 1 || ring_b.count() == 1;
    thin_ = stays_parallel && is_thin(ring_a, ring_b, tolerance_);
    has_arcs_ = is_rounded(ring_a, ring_b, tolerance_) ||
                (graze_counts_ && !thin_ && a.radius + b.radius > 0);
    starts_on_outline_ = graze_counts_ && has_arcs_ && !curved() && ring_a.convex() &&
                         ring_b.convex() &&
                         ring_gap(ring_a, ring_b, tolerance_).distance <= tolerance_;
}

}  // namespace collide::detail
