// The loop behind lanes.hpp. Like the kernel, it holds only templates on the lane type.
#pragma once

#include <array>
#include <cmath>
#include <span>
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
    static Pair pair(const Number& x, const Number& y) { return {x, y}; }
    static Number sum(const Pair& a) { return a.x + a.y; }
    static Number greater(const Pair& a) { return max(a.x, a.y); }
    static Number lesser(const Pair& a) { return min(a.x, a.y); }
    static Number x_minus_y(const Pair& a) { return a.x - a.y; }
    static Pair times(const Pair& a, const Pair& b) { return {a.x * b.x, a.y * b.y}; }
    static Pair over(const Pair& a, const Pair& b) { return {a.x / b.x, a.y / b.y}; }
    static Pair swapped(const Pair& a) { return {a.y, a.x}; }

    static Mask either_above(const Pair& a, const Pair& b) { return (a.x > b.x) | (a.y > b.y); }

    static Pair where_positive(const Pair& test, const Pair& a, const Pair& b) {
        return {select(test.x > Number(0.0), a.x, b.x), select(test.y > Number(0.0), a.y, b.y)};
    }

    static Pair cleared(const Mask& mask, const Pair& a) {
        const Number kept((~mask).data);
        return {a.x & kept, a.y & kept};
    }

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

template <class L>
MovingBox<L> load_boxes(const LaneBoxes& boxes, std::size_t row, bool sized, bool round) {
    using Pack = typename L::Number;
    const auto load = [row](const double* column, bool present = true) {
        return present ? Pack::load_unaligned(column + row) : Pack(0.0);
    };
    return {{load(boxes.x), load(boxes.y)},
            {load(boxes.w, sized), load(boxes.h, sized)},
            {load(boxes.xv), load(boxes.yv)},
            load(boxes.radius, round)};
}

/// A NaN or a huge value anywhere spoils this sum.
template <class L>
typename L::Number total(const MovingBox<L>& box, bool sized) {
    const auto sum = abs(box.position) + abs(box.velocity);
    const auto all = sized ? sum + abs(box.size) : sum;
    return all.x + all.y + box.radius;
}

template <class Arch, BoxParts parts>
[[gnu::flatten]] bool sweep_lanes_of(const LaneJob job, std::size_t rows) {
    using L = WideLanes<Arch>;
    using Pack = typename L::Number;
    const Pack zero(0.0);
    const Pack interval(job.interval);
    const auto a = [&](std::size_t row) {
        return load_boxes<L>(job.a, row, parts.size_a, parts.radius);
    };
    const auto b = [&](std::size_t row) {
        return load_boxes<L>(job.b, row, parts.size_b, parts.radius);
    };

    struct Slot {
        BoxSweep<L, parts> sweep;
        std::size_t row;
        typename L::Mask missed;
        typename L::Mask deferred;
    };
    std::array<Slot, 8> slots;  // NOLINT(*-member-init): each stage fills in its own part
    typename L::Mask any_deferred(false);
    const auto store = [&](std::size_t row, const Pack& time, const auto& normal,
                           const auto& point) {
        time.store_unaligned(job.time + row);
        normal.x.store_unaligned(job.normal_x + row);
        normal.y.store_unaligned(job.normal_y + row);
        point.x.store_unaligned(job.point_x + row);
        point.y.store_unaligned(job.point_y + row);
    };
    for (std::size_t row = 0; row < rows;) {
        std::size_t used = 0;
        for (; used < slots.size() && row < rows; row += Pack::size) {
            const MovingBox<L> one = a(row);
            const MovingBox<L> other = b(row);
            const auto valid =
                (total(one, parts.size_a) + total(other, parts.size_b) <= Pack(job.max_magnitude)) &
                (min(one.radius, other.radius) >= zero);
            Slot& slot = slots[used];
            slot.sweep.frame(one, other, job.tolerance_share);
            slot.missed = slot.sweep.misses(interval) & valid;
            if (all(slot.missed)) {
                store(row, Pack(HUGE_VAL), L::both(zero), L::both(zero));
                continue;
            }
            slot.row = row;
            slot.deferred = ~valid | slot.sweep.is_delicate();
            if constexpr (parts.size_a || parts.size_b) {
                slot.sweep.find_face();
            }
            ++used;
        }
        const std::span<Slot> live(slots.data(), used);
        if constexpr (parts.radius) {
            for (Slot& slot : live) {
                slot.sweep.find_arc();
            }
        }
        for (const Slot& slot : live) {
            const auto& sweep = slot.sweep;
            const auto point = sweep.point(a(slot.row), b(slot.row));
            const auto missed = slot.missed | (sweep.is_untimely(interval) & ~slot.deferred);
            const auto deferred = (slot.deferred | sweep.has_doubtful_normal() |
                                   (sweep.time > interval) | sweep.is_distant(point)) &
                                  ~missed;
            any_deferred = any_deferred | deferred;
            store(slot.row,
                  select(missed, Pack(HUGE_VAL), select(deferred, Pack(-1.0), sweep.time)),
                  L::cleared(missed, sweep.normal()), L::cleared(missed, point));
        }
    }
    return any(any_deferred);
}

template <class Arch>
bool sweep_lanes(const LaneJob& job, std::size_t rows) {
    return with_parts(job.parts,
                      [&]<BoxParts parts>() { return sweep_lanes_of<Arch, parts>(job, rows); });
}

}  // namespace collide::detail
