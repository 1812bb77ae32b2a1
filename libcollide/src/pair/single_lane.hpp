// The box kernel's types for a single pair. Both halves of a register hold the same number, or else
// x and y side by side, so that the kernel needs neither branches nor twice the work.
#pragma once

#include <bit>
#include <collide/detail/xy.hpp>
#include <xsimd/xsimd.hpp>

#include "pair/box_kernel.hpp"

namespace collide::detail {

struct SingleLane {
#ifdef __aarch64__
    using Number = xsimd::batch<double, xsimd::neon64>;
#else
    using Number = xsimd::batch<double, xsimd::sse2>;
#endif
    using Mask = Number::batch_bool_type;

    struct Pair {
        Number parts;

        Pair() = default;
        Pair(const Number& x_and_y) : parts(x_and_y) {}
        Pair(const Xy& v) : parts(Number::register_type{v.x, v.y}) {}

        [[nodiscard]] Xy xy() const { return {parts.data[0], parts.data[1]}; }

        friend Pair operator+(const Pair& a, const Pair& b) { return a.parts + b.parts; }
        friend Pair operator-(const Pair& a, const Pair& b) { return a.parts - b.parts; }
        friend Pair operator-(const Pair& a) { return -a.parts; }
        friend Pair operator*(const Pair& a, const Number& k) { return a.parts * k; }
        friend Pair min(const Pair& a, const Pair& b) { return xsimd::min(a.parts, b.parts); }
        friend Pair max(const Pair& a, const Pair& b) { return xsimd::max(a.parts, b.parts); }
        friend Pair abs(const Pair& a) { return xsimd::abs(a.parts); }
        friend Pair perp(const Pair& a) { return mirrored(swapped(a), Xy{-1, 1}); }
        friend Number cross(const Pair& a, const Pair& b) {
            return x_minus_y(times(a, swapped(b)));
        }

        friend Number dot(const Pair& a, const Pair& b) { return sum(times(a, b)); }

        friend Pair select(const Mask& mask, const Pair& a, const Pair& b) {
            return xsimd::select(mask, a.parts, b.parts);
        }
    };

    static Pair both(const Number& n) { return n; }
    static Pair pair(const Number& x, const Number& y) { return Xy{x.data[0], y.data[0]}; }
    static Number sum(const Pair& a) { return a.parts + swapped(a).parts; }
    static Number greater(const Pair& a) { return xsimd::max(a.parts, swapped(a).parts); }
    static Number lesser(const Pair& a) { return xsimd::min(a.parts, swapped(a).parts); }
    static Number x_minus_y(const Pair& a) { return Number(a.xy().x) - Number(a.xy().y); }
    static Pair times(const Pair& a, const Pair& b) { return a.parts * b.parts; }
    static Pair over(const Pair& a, const Pair& b) { return a.parts / b.parts; }
    static Pair swapped(const Pair& a) {  // As integers, SSE2 swaps without first copying.
        using Words [[gnu::vector_size(16)]] = int;
        const auto words = std::bit_cast<Words>(a.parts.data);
        return Number(
            std::bit_cast<Number::register_type>(Words{words[2], words[3], words[0], words[1]}));
    }
    /// True in one half or both, so it is for `any` and `|` alone.
    static Mask either_above(const Pair& a, const Pair& b) { return a.parts > b.parts; }

    static Pair where_positive(const Pair& test, const Pair& a, const Pair& b) {
        return select(test.parts > Number(0.0), a, b);
    }

    static Pair axis(const Mask& along_x) {
        return select(along_x, Pair(Xy{1, 0}), Pair(Xy{0, 1}));
    }

    /// `a` with each part negated where that of `signs` is negative.
    static Pair mirrored(const Pair& a, const Pair& signs) {
        return a.parts ^ (signs.parts & Number(-0.0));
    }
};

}  // namespace collide::detail
