// The loop behind lanes.hpp. Like the kernel, it holds only templates on the lane type.
#pragma once

#include <xsimd/xsimd.hpp>

#include "batch/lanes.hpp"
#include "pair/box_kernel.hpp"

namespace collide::detail {

template <class Arch>
struct Lanes<xsimd::batch<double, Arch>> {
    using Pack = xsimd::batch<double, Arch>;
    using Mask = xsimd::batch_bool<double, Arch>;
    static Pack min(const Pack& a, const Pack& b) { return xsimd::min(a, b); }
    static Pack max(const Pack& a, const Pack& b) { return xsimd::max(a, b); }
    static Pack abs(const Pack& a) { return xsimd::abs(a); }
    static Pack sqrt(const Pack& a) { return xsimd::sqrt(a); }
    static Pack sign(const Pack& a) { return (a & Pack(-0.0)) | Pack(1.0); }
    static Pack select(const Mask& mask, const Pack& a, const Pack& b) {
        return xsimd::select(mask, a, b);
    }
    static bool any(const Mask& mask) { return xsimd::any(mask); }
};

template <class Arch>
[[gnu::flatten]] bool sweep_lanes(const LaneJob& job, std::size_t first, std::size_t last) {
    using Pack = xsimd::batch<double, Arch>;
    using L = Lanes<Pack>;
    const Pack zero(0.0);
    typename L::Mask any_deferred(false);
    for (std::size_t row = first; row < last; row += Pack::size) {
        const auto load_boxes = [row](const LaneBoxes& boxes) {
            const auto load = [row](const LaneColumn& column) {
                return Pack::load_unaligned(column.data + (row & column.mask));
            };
            return MovingBox<Pack>{{load(boxes.x), load(boxes.y)},
                                   {load(boxes.w), load(boxes.h)},
                                   {load(boxes.xv), load(boxes.yv)},
                                   load(boxes.radius)};
        };
        // A NaN or a huge value anywhere spoils the sum.
        const auto total = [](const MovingBox<Pack>& box) {
            return (L::abs(box.position.x) + L::abs(box.position.y)) +
                   (L::abs(box.size.x) + L::abs(box.size.y)) +
                   (L::abs(box.velocity.x) + L::abs(box.velocity.y)) + box.radius;
        };
        const MovingBox<Pack> a = load_boxes(job.a);
        const MovingBox<Pack> b = load_boxes(job.b);
        const auto valid =
            (total(a) + total(b) <= Pack(job.max_magnitude)) & (L::min(a.radius, b.radius) >= zero);

        const BoxSweep<Pack> sweep =
            sweep_boxes(a, b, Pack(job.interval), Pack(job.tolerance_share));
        const auto deferred = sweep.undecided | sweep.distant | !valid;
        any_deferred = any_deferred | deferred;
        const auto store = [&](double* column, const Pack& value) {
            L::select(sweep.hit, value, zero).store_unaligned(column + (row - first));
        };
        L::select(deferred, Pack(-1.0), L::select(sweep.hit, sweep.time, Pack(HUGE_VAL)))
            .store_unaligned(job.time + (row - first));
        store(job.normal_x, sweep.normal.x);
        store(job.normal_y, sweep.normal.y);
        store(job.point_x, sweep.point.x);
        store(job.point_y, sweep.point.y);
    }
    return L::any(any_deferred);
}

}  // namespace collide::detail
