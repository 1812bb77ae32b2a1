// The loop behind lanes.hpp. Like the kernel, it holds only templates on the lane type.
#pragma once

#include <cmath>
#include <xsimd/xsimd.hpp>

#include "batch/lanes.hpp"
#include "pair/box_kernel.hpp"

namespace collide::detail {

/// One pair in each lane.
template <class Arch>
struct WideLanes {
    using Number = xsimd::batch<double, Arch>;
    using Mask = typename Number::batch_bool_type;
    using Pair = XyOf<Number>;

    static Pair both(const Number& n) { return {n, n}; }
    static Number greater(const Pair& a) { return max(a.x, a.y); }
    static Number lesser(const Pair& a) { return min(a.x, a.y); }
    static Number x_minus_y(const Pair& a) { return a.x - a.y; }
    static Pair times(const Pair& a, const Pair& b) { return {a.x * b.x, a.y * b.y}; }
    static Pair over(const Pair& a, const Pair& b) { return {a.x / b.x, a.y / b.y}; }
    static Pair swapped(const Pair& a) { return {a.y, a.x}; }

    static Pair mirrored(const Pair& a, const Pair& signs) {
        return {a.x ^ (signs.x & Number(-0.0)), a.y ^ (signs.y & Number(-0.0))};
    }

    static Pair axis(const Mask& along_x) {
        const Number x = select(along_x, Number(1.0), Number(0.0));
        return {x, Number(1.0) - x};
    }
};

template <class Arch>
using WidePair = XyOf<xsimd::batch<double, Arch>>;

template <class Arch>
WidePair<Arch> min(const WidePair<Arch>& a, const WidePair<Arch>& b) {
    return {min(a.x, b.x), min(a.y, b.y)};
}

template <class Arch>
WidePair<Arch> max(const WidePair<Arch>& a, const WidePair<Arch>& b) {
    return {max(a.x, b.x), max(a.y, b.y)};
}

template <class Arch>
WidePair<Arch> abs(const WidePair<Arch>& a) {
    return {abs(a.x), abs(a.y)};
}

template <class Arch>
WidePair<Arch> select(const xsimd::batch_bool<double, Arch>& mask, const WidePair<Arch>& a,
                      const WidePair<Arch>& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y)};
}

template <class Arch, BoxParts parts>
[[gnu::flatten]] bool sweep_lanes_of(const LaneJob& job, std::size_t first, std::size_t last) {
    using Pack = xsimd::batch<double, Arch>;
    using L = WideLanes<Arch>;
    const Pack zero(0.0);
    typename L::Mask any_deferred(false);
    for (std::size_t row = first; row < last; row += Pack::size) {
        // A NaN or a huge value anywhere spoils this sum.
        Pack total = zero;
        const auto load_boxes = [&](const LaneBoxes& boxes, bool sized) {
            const auto load = [&](const LaneColumn& column, bool present = true) {
                if (!present) {
                    return zero;
                }
                const Pack value = Pack::load_unaligned(column.data + (row & column.mask));
                total = total + abs(value);
                return value;
            };
            return MovingBox<L>{{load(boxes.x), load(boxes.y)},
                                {load(boxes.w, sized), load(boxes.h, sized)},
                                {load(boxes.xv), load(boxes.yv)},
                                load(boxes.radius, parts.radius)};
        };
        const MovingBox<L> a = load_boxes(job.a, parts.size_a);
        const MovingBox<L> b = load_boxes(job.b, parts.size_b);
        const auto valid = (total <= Pack(job.max_magnitude)) & (min(a.radius, b.radius) >= zero);

        const BoxSweep<L> sweep =
            sweep_boxes<parts>(a, b, Pack(job.interval), Pack(job.tolerance_share));
        const auto deferred = sweep.undecided | sweep.distant | !valid;
        any_deferred = any_deferred | deferred;
        const auto store = [&](double* column, const Pack& value) {
            select(sweep.hit, value, zero).store_unaligned(column + (row - first));
        };
        select(deferred, Pack(-1.0), select(sweep.hit, sweep.time, Pack(HUGE_VAL)))
            .store_unaligned(job.time + (row - first));
        store(job.normal_x, sweep.normal.x);
        store(job.normal_y, sweep.normal.y);
        store(job.point_x, sweep.point.x);
        store(job.point_y, sweep.point.y);
    }
    return xsimd::any(any_deferred);
}

template <class Arch>
bool sweep_lanes(const LaneJob& job, std::size_t first, std::size_t last) {
    return with_parts(
        job.parts, [&]<BoxParts parts>() { return sweep_lanes_of<Arch, parts>(job, first, last); });
}

}  // namespace collide::detail
