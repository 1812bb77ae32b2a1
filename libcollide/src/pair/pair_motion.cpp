#include "pair/pair_motion.hpp"

namespace collide::detail {

void PairMotion::set_spin_and_pace(const Fields& a, const Fields& b) {
    // A circle that turns about its centre changes nothing.
    const double arm_a = a.spin == 0 ? 0 : arm_of(a);
    const double arm_b = b.spin == 0 ? 0 : arm_of(b);
    double spin_a = arm_a == 0 ? 0 : a.spin;
    double spin_b = arm_b == 0 ? 0 : b.spin;

    const double steady = std::max({largest(motion_.velocity), std::abs(spin_a), std::abs(spin_b)});
    if (steady < crawl && gain_ < crawl * crawl) {
        const double pace = std::max(steady, std::sqrt(gain_));
        if (pace == 0) {
            still_ = true;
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
        gain_ = taxicab(motion_.acceleration);
        drift_.rate = tolerance_factor / 2 * largest(motion_.velocity);
        drift_.gain = tolerance_factor / 4 * gain_;
        interval_ = std::ldexp(interval_, -speed_up_);
    }
    if (spin_a != 0 || spin_b != 0) {
        rotor_a_ = Rotor(spin_a, pivot_of(a));
        rotor_b_ = Rotor(spin_b, pivot_of(b));
        const double fastest = std::max(std::abs(spin_a), std::abs(spin_b));
        angle_ = fastest * interval_;
        horizon_ = interval_ + 7 / fastest;
        least_band_ = std::max(tolerance_, tolerance_factor * std::max(arm_a, arm_b));
        drift_.rate += tolerance_factor / 2 * (std::abs(spin_a) * arm_a + std::abs(spin_b) * arm_b);
        gain_ += spin_a * spin_a * arm_a + spin_b * spin_b * arm_b;
    }
}

}  // namespace collide::detail
