#include "pair/landing.hpp"

#include "pair/separation.hpp"

namespace collide::detail {
namespace {

Fields landed(Fields shape, double when) {
    shape.spin = 0;
    advance(shape, when);
    return shape;
}

}  // namespace

[[gnu::noinline]] double backed_off_time(const Fields& a, const Fields& b, double time) {
    // Shares of the tolerance: the first leaves room for the next sweep.
    for (const double share : {0.5, 1.0}) {
        for (double back = 0; back < 0x1p-20; back = std::max(2 * back, 0x1p-52)) {
            const double earlier = time - time * back;
            const Fields one = landed(a, earlier);
            const Fields other = landed(b, earlier);
            if (!overlap(one, other, share * tolerance(one, other))) {
                return earlier;
            }
        }
    }
    return time;
}

[[gnu::noinline]] void keep_clear_of_corner(const Fields& a, const Fields& b, Contact& contact) {
    const Xy normal = contact.normal;
    const Fields one = landed(a, contact.time);
    const Fields other = landed(b, contact.time);
    const double touch = tolerance(one, other);
    const Gap gap = gap_between(one, other);
    const Xy way = gap.point_a - gap.point_b;
    const Xy velocity = one.velocity - other.velocity;
    const double closing = -dot(velocity, normal);
    // The nearest part of the outline may lie behind the face that was hit.
    const Xy beyond =
        Ring(a).count() == 1 ? gap.point_a - contact.point : contact.point - gap.point_b;
    const double height = std::min(dot(way, normal), dot(beyond, normal));
    const bool heads_away = height >= 0 && dot(velocity + normal * closing, way) >= 0;
    const bool is_clear = is_thin(Ring(one), Ring(other), touch)
                              ? height > touch / 16
                              : gap.distance <= touch / 2 || height >= 1.25 * touch || heads_away;
    if (is_clear || closing <= 0) {
        return;
    }
    const double back = (1.5 * touch - height) / closing + contact.time * 0x1p-50;
    const double speed = length(velocity) + taxicab(a.acceleration - b.acceleration) * back;
    if (back <= contact.time && back * speed <= 32 * tolerance(a, b)) {
        contact.time -= back;
        contact.point = contact.point - other.velocity * back;
    }
}

}  // namespace collide::detail
