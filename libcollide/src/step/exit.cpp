#include "step/exit.hpp"

#include <collide/pair.hpp>

#include "pair/separation.hpp"
#include "shapes/ring.hpp"
#include "step/kinematics.hpp"

namespace collide::detail::stepping {
namespace {

Entity reversed(const Fields& shape, double time) {
    Fields later = advanced(shape, time);
    later.velocity = -later.velocity;
    later.spin = -later.spin;
    return Entity(std::move(later));
}

class ExitSearch {
public:
    ExitSearch(const Fields& a, const Fields& b, double interval, double blur)
        : a_(a),
          b_(b),
          interval_(interval),
          clearance_(tolerance(a, b) + blur),
          speed_(taxicab(a.velocity - b.velocity) +
                 taxicab(a.acceleration - b.acceleration) * interval + rim_speed(a) +
                 rim_speed(b)) {}

    std::optional<Exit> run() {
        if (speed_ == 0 || !find_outside()) {
            return std::nullopt;
        }
        // Played backwards, the exit is a hit.
        const std::optional<Collision> hit =
            dynamic_collision(reversed(a_, outside_), reversed(b_, outside_), outside_ - inside_);
        if (hit) {
            inside_ = outside_ - hit->time;
        }
        const double last_touch = inside_;
        const double blink = std::max(4 * clearance_ / speed_, 0x1p-52 * outside_);
        for (double leap = blink; outside_ - inside_ > 2 * blink; leap *= 8) {
            const double time = inside_ + std::min(leap, (outside_ - inside_) / 2);
            (is_outside(time, gap_at(time)) ? outside_ : inside_) = time;
        }
        // With no thickness between them, that moment may find a shape still on the near side.
        const double near = tolerance(a_, b_);
        const bool exact = outside_ - last_touch <= 16 * blink &&
                           !is_thin(Ring(a_), Ring(b_), near) &&
                           std::abs(gap_at(last_touch).distance) <= near / 4;
        return Exit{outside_, exact ? last_touch : outside_};
    }

private:
    [[nodiscard]] Gap gap_at(double time) const {
        return gap_between(advanced(a_, time), advanced(b_, time));
    }

    // A pair that landed a hair short and is still closing has not left.
    [[nodiscard]] bool is_outside(double time, const Gap& gap) const {
        const Xy velocity = a_.velocity - b_.velocity + (a_.acceleration - b_.acceleration) * time;
        const double reached = tolerance_factor * largest(gap.point_a);
        return gap.distance >
               (dot(velocity, gap.normal) < 0 ? 16 : 1) * std::max(clearance_, reached);
    }

    // Convex shapes in straight motion never meet again. Others cannot leave sooner than their
    // depth allows, and where that is little, the samples spread out from the start.
    bool find_outside() {
        const bool simple = Ring(a_).convex() && Ring(b_).convex() && !turns(a_) && !turns(b_) &&
                            a_.acceleration == b_.acceleration;
        const Box one = loose_bounds(a_);
        const Box other = loose_bounds(b_);
        const double extent = largest(one.high - one.low) + largest(other.high - other.low);
        const double first =
            std::max(std::min(interval_, extent / speed_) / 1024, interval_ * 0x1p-80);
        double longest = interval_ / 32;
        for (const Fields* shape : {&a_, &b_}) {
            longest = turns(*shape) ? std::min(longest, 0.25 / std::abs(shape->spin)) : longest;
        }
        double leap = simple ? interval_ : first;
        while (inside_ < interval_) {
            outside_ = std::min(inside_ + leap, interval_);
            const Gap gap = gap_at(outside_);
            if (is_outside(outside_, gap)) {
                return true;
            }
            inside_ = outside_;
            leap = std::max({-gap.distance / speed_, first, std::min(inside_ / 4, longest)});
        }
        return false;
    }

    const Fields& a_;
    const Fields& b_;
    double interval_;
    double clearance_;
    double speed_;  // no two of their points part faster than this
    double inside_ = 0;
    double outside_ = 0;
};

}  // namespace

std::optional<Exit> find_exit(const Fields& a, const Fields& b, double interval, double blur) {
    return ExitSearch(a, b, interval, blur).run();
}

}  // namespace collide::detail::stepping
