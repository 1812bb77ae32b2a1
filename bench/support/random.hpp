// Seeded numbers that do not depend on the standard library's distributions.
#pragma once

#include <cmath>
#include <collide/entity.hpp>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <random>

namespace bench {

using collide::Entity;
using collide::Vec2;

inline Vec2 heading(double angle) { return {std::cos(angle), std::sin(angle)}; }

class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
    }

    double log_between(double low, double high) {
        return std::exp(between(std::log(low), std::log(high)));
    }

    std::size_t below(std::size_t count) { return engine_() % count; }
    bool chance(double probability) { return between(0, 1) < probability; }
    double angle() { return between(0, 2 * std::numbers::pi); }

    Vec2 in_box(const Vec2& low, const Vec2& high) {
        return Vec2{between(low.x(), high.x()), between(low.y(), high.y())};
    }

    Vec2 in_square(double low, double high) { return in_box({low, low}, {high, high}); }

    /// A vector in any direction.
    Vec2 of_length(double least, double most) {
        const double length = between(least, most);
        return length * heading(angle());
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace bench
