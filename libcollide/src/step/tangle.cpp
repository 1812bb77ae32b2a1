// Keeps an overlap with a compound outline from deepening, by locking its contact against sliding.
#include <collide/pair.hpp>

#include "pair/separation.hpp"
#include "step/island.hpp"

namespace collide::detail::stepping {
namespace {

// An overlap gets no deeper while its way out stays open, that is, while a copy of `a` that has
// taken it hits nothing. Ground that turns is only clear at the end of a span.
bool may_deepen(Fields a, const Fields& b, const Touch& touch, double time) {
    if (turns(b)) {
        return -gap_between(advanced(a, time), advanced(b, time)).distance >
               touch.sunk + tolerance(a, b);
    }
    translate(a, touch.normal * touch.sunk);
    return dynamic_collision(Entity(std::move(a)), Entity(b), time).has_value();
}

}  // namespace

// Going straight out of an overlap always lessens it, unless the ground turns. Returns whether the
// course as solved might deepen one, and so must be solved again.
bool Island::restrain_tangled(double span) {
    const double time = std::min(span, scene_.dt - scene_.now);
    bool changed = false;
    for (Link& link : links_) {
        const Touch& touch = touches_[link.id];
        if (!link.tangled || touch.crushing || (link.locked && link.spin == 0)) {
            continue;
        }
        const auto on_course = [&](std::uint32_t seat, std::uint32_t slot) {
            Fields shape = scene_.shape(slot);
            if (seat != ground) {
                set_motion(shape, velocities_[seat].value, scratch_[seat].value);
            }
            return shape;
        };
        if (may_deepen(on_course(link.a, touch.a), on_course(link.b, touch.b), touch, time)) {
            changed = !std::exchange(link.locked, true) || crush(link) || changed;
        }
    }
    return changed;
}

void Island::add_locks(Xy Link::* carry) {
    for (const Link& link : links_) {
        if (link.locked && !link.yielded) {
            const Xy tangent = perp(link.normal);
            rows_.push_back({link.a, link.b, tangent, dot(tangent, link.*carry), -infinity});
        }
    }
}

// A row to each side keeps a locked contact from sliding.
void Island::add_crowd_locks() {
    for (const Link& link : links_) {
        if (!link.locked || link.yielded) {
            continue;
        }
        for (const Xy side : {perp(link.normal), -perp(link.normal)}) {
            const double speed = dot(side, link.carry);
            crowd_rows_.push_back(
                {.a = link.a,
                 .b = link.b,
                 .normal = side,
                 .target = {speed, 0},
                 .impulse = zero,
                 .mass = 1 / (velocities_[link.a].weight + velocities_[link.b].weight),
                 .friction = 0,
                 .limit = speed,
                 .cushion = 0});
        }
    }
}

}  // namespace collide::detail::stepping
