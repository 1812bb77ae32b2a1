// Random choices that are the same on every machine: from a seed, or from a fuzzer's bytes.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <random>
#include <span>

#include "real.hpp"

namespace reference {

class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    /// Rolls zeros once the bytes are spent.
    explicit Dice(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

    [[nodiscard]] bool spent() const { return !engine_ && bytes_.empty(); }

    /// From `low` to `high`, both included.
    int whole(int low, int high) {
        const auto count = static_cast<std::uint64_t>(high - low) + 1;
        return low + static_cast<int>(take(count > 64 ? 3 : 1) % count);
    }

    bool one_in(int count) { return whole(1, count) == count; }
    double sign() { return one_in(2) ? -1 : 1; }

    double real(double low, double high) {
        return low + (high - low) * (static_cast<double>(take(7)) * 0x1p-56);
    }

    /// Spread evenly over the orders of magnitude from 10^low to 10^high.
    double decades(int low, int high) {
        const int exponent = whole(low * 10 / 3, high * 10 / 3 - 1);
        return std::ldexp(real(1, 2), exponent);
    }

    Xy within(double reach) { return {real(-reach, reach), real(-reach, reach)}; }
    Xy lattice(int reach) { return {1.0 * whole(-reach, reach), 1.0 * whole(-reach, reach)}; }
    Xy heading() { return nearest(direction(real(0, 6.283185307179586))); }

    template <class Value>
    Value among(std::initializer_list<Value> values) {
        return *(values.begin() + whole(0, static_cast<int>(values.size()) - 1));
    }

private:
    std::uint64_t take(int bytes) {
        if (engine_) {
            return (*engine_)() >> (64 - 8 * bytes);
        }
        std::uint64_t value = 0;
        for (; bytes > 0; --bytes) {
            value = value << 8U | (bytes_.empty() ? 0U : bytes_.front());
            bytes_ = bytes_.subspan(bytes_.empty() ? 0 : 1);
        }
        return value;
    }

    std::optional<std::mt19937_64> engine_;
    std::span<const std::uint8_t> bytes_;
};

}  // namespace reference
