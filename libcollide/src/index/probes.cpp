#include "index/probes.hpp"

#include "shapes/geometry.hpp"

namespace collide::detail {
namespace {

/// A span of time, empty once `first` is above `last`.
struct Window {
    double first;
    double last;

    /// Shrinks to the least span that holds all its times with a t^2 + b t + c >= 0.
    void keep(double a, double b, double c) {
        if (a >= 0 && b >= 0 && c >= 0) {
            return;
        }
        // Raising each term outweighs all rounding, and keeps the products below from underflow.
        const auto lifted = [](double term) { return term + std::abs(term) * 0x1p-30 + 1e-100; };
        b = lifted(b);
        c = lifted(c);
        if (a == 0) {
            first = b > 0 ? std::max(first, -c / b) : first;
            last = b < 0 ? std::min(last, -c / b) : last;
            return;
        }
        a = lifted(a);
        const double discriminant = b * b - 4 * a * c;
        if (discriminant < 0) {
            last = a < 0 ? -1 : last;
            return;
        }
        const double q = -(b + std::copysign(std::sqrt(discriminant), b)) / 2;
        const double early = std::min(q / a, c / q);
        const double late = std::max(q / a, c / q);
        if (a < 0) {
            *this = {std::max(first, early), std::min(last, late)};
        } else {
            *this = {first > early ? std::max(first, late) : first,
                     last < late ? std::min(last, early) : last};
        }
    }
};

}  // namespace

float FlightProbe::narrow(double limit) {
    const double padded = limit * (1 + float_slack);
    if (padded != limit_ || limit == 0) {
        limit_ = padded;
        const Box way = path_bounds(path_.velocity, path_.acceleration, std::max(limit_, 0.0));
        const double drift = 0x1p-30 * std::max(largest(way.low), largest(way.high));
        swept_ =
            sides_of(Box{path_.box.low + way.low, path_.box.high + way.high}.grown(drift), origin_);
    }
    return rounded_up(limit_);
}

double FlightProbe::entry(const Branch& lane) const {
    const Xy ahead = (path_.box.high - origin_) - Xy{lane.sides[low_x], lane.sides[low_y]};
    const Xy behind = Xy{lane.sides[high_x], lane.sides[high_y]} - (path_.box.low - origin_);
    const double speed = lane.speed + 0x1p-30 * largest(path_.velocity);
    const double gain = lane.gain + 0x1p-30 * largest(path_.acceleration);
    Window window{0, limit_};
    // On a parabola, what one side cuts off may let another cut more.
    for (int pass = gain == 0 ? 1 : 0; pass < 2; ++pass) {
        for (const auto axis : {&Xy::x, &Xy::y}) {
            window.keep((gain + path_.acceleration.*axis) / 2, speed + path_.velocity.*axis,
                        ahead.*axis);
            window.keep((gain - path_.acceleration.*axis) / 2, speed - path_.velocity.*axis,
                        behind.*axis);
            if (window.first > window.last) {
                return -1;
            }
        }
    }
    return window.first;
}

unsigned FlightProbe::test(const Node& node, Keys& keys) const {
    // Swept boxes rule out most lanes, unless the interval is too long for floats.
    const bool endless = limit_ > 1e30;
    const Floats time(rounded_up(limit_));
    unsigned lanes = both_halves([&](std::size_t first) {
        const XyOf<Floats> gaps = gaps_to(swept_, node, first);
        const Floats speed = Floats::load_aligned(&node.speeds[first]);
        const Floats gain = Floats::load_aligned(&node.gains[first]);
        const Floats reach = endless ? Floats(float_infinity) : (speed + gain * time * 0.5F) * time;
        return (max(gaps.x, gaps.y) <= reach) & (node.load(low_x, first) < Floats(float_infinity));
    });
    for (unsigned rest = lanes; rest != 0; rest &= rest - 1) {
        const auto lane = static_cast<std::uint32_t>(std::countr_zero(rest));
        const double first = entry(node.branch(lane));
        keys[lane] = -rounded_up(-first);
        lanes &= ~(static_cast<unsigned>(first < 0) << lane);
    }
    return lanes;
}

}  // namespace collide::detail
