// Undoing the rounding at the end of a leg, so that a mover neither sinks nor drifts.
#include "pair/separation.hpp"
#include "shapes/ring.hpp"
#include "world/surroundings.hpp"

namespace collide::detail {
namespace {

/// With no thickness between them, a pair's side goes by sign, so they must keep apart.
bool is_thin_pair(const Fields& thin, const Fields& other, double hair) {
    if (!has_no_area(other, hair)) {
        return false;
    }
    const Xy one = Ring(thin).edge(0);
    const Xy two = Ring(other).edge(0);
    return std::abs(cross(one, two)) <= 8 * hair * std::max(largest(one), largest(two));
}

}  // namespace

[[gnu::flatten]] void Surroundings::measure(const Xy& position, double travel,
                                            List<Clearance>& clearances) const {
    clearances.clear();
    const Entity mover = placed(position);
    const double drift = 4 * tolerance_factor * travel;
    each_solid(bounds_at(position).grown(drift), [&](const Obstacle& obstacle) {
        const Fields& other = obstacle.shape.fields();
        const Gap gap = gap_between(mover.fields(), other);
        const double hair = tolerance(mover.fields(), other);
        if (std::abs(gap.distance) <= instant_tolerances * hair + drift &&
            blocks_from(obstacle.one_way, gap.normal, 0) && blocks_from(one_way_, -gap.normal, 0)) {
            const bool thin = thin_ && is_thin_pair(mover.fields(), other, hair);
            clearances.reserve(4);
            clearances.push_back({&obstacle, gap, hair, thin ? 2 * hair : 0});
        }
    });
}

// The position at which the gap is as wanted.
Xy Surroundings::closed_up(const Xy& position, const Clearance& clearance, const Xy& normal) const {
    const double error = -clearance.spare();
    const Xy moved = position + normal * error;
    if (clearance.wanted > 0 || (normal.x != 0 && normal.y != 0)) {
        return std::abs(error) > clearance.hair / 8 ? moved : position;
    }
    // Level or upright, the answer follows from the face alone, whatever the path to it.
    const auto axis = normal.x != 0 ? &Xy::x : &Xy::y;
    const Box other = bounds_of(clearance.obstacle->shape.fields());
    const bool above = normal.*axis > 0;
    for (const Xy face : {above ? other.high : other.low, clearance.gap.point_b}) {
        Xy exact = position;
        exact.*axis = face.*axis - (above ? own_.low : own_.high).*axis;
        if (std::abs(exact.*axis - moved.*axis) <= clearance.hair / 8) {
            return exact;
        }
    }
    return moved;
}

Xy Surroundings::settle(const Leg& leg, const Xy& end, std::span<const Xy> supports) const {
    const double travel = largest(end - leg.from);
    List<Clearance>& near = near_;
    const auto any = [&near](bool (Clearance::*test)() const) {
        return std::find_if(near.begin(), near.end(),
                            [test](const Clearance& c) { return (c.*test)(); });
    };
    measure(end, travel, near);
    if (near.empty()) {
        return end;
    }
    const bool was_clear = any(&Clearance::overlaps) == near.end();
    Xy position = end;
    const auto close_up = [&](const Clearance& clearance, Xy normal) {
        const Xy next = closed_up(position, clearance, normal);
        const auto crosses = [&](const Clearance& other) {
            return thin_ && has_no_area(other.obstacle->shape.fields(), other.hair) &&
                   !other.faces(normal) &&
                   dynamic_collision(placed(position, next - position), other.obstacle->shape, 2);
        };
        if (next != position && std::none_of(near.begin(), near.end(), crosses)) {
            position = next;
            measure(position, travel, near);
        }
    };
    for (const Xy normal : supports) {
        const Clearance* closest = nullptr;
        for (const Clearance& clearance : near) {
            if (clearance.faces(normal) &&
                (closest == nullptr || clearance.spare() < closest->spare())) {
                closest = &clearance;
            }
        }
        if (closest != nullptr) {
            close_up(*closest, closest->unsure() ? normal : closest->gap.normal);
        }
    }
    for (int push = 0; push < 4 && any(&Clearance::too_close) != near.end(); ++push) {
        const Clearance& clearance = *any(&Clearance::too_close);
        close_up(clearance, clearance.gap.normal);
    }
    if (any(&Clearance::overlaps) == near.end()) {
        return position;
    }
    if (was_clear) {
        return end;
    }
    // Pushed from one side into another: the path itself has a clear place.
    for (int halvings = 52; halvings >= 0; halvings -= 2) {
        position = halvings == 0 ? leg.from : end + (leg.from - end) * std::ldexp(1, -halvings);
        measure(position, travel, near);
        if (any(&Clearance::overlaps) == near.end()) {
            return position;
        }
    }
    return end;
}

bool Surroundings::is_pinched(const Xy& position) const {
    const double hair = tolerance_at(position);
    const Entity mover = placed(position);
    const Ring ring(mover.fields());
    for (std::size_t i = 0; i < ring.count(); ++i) {
        const Xy tip = ring.vertex(i);
        Junction junction(tip, hair);
        each_solid(Box{tip, tip}.grown(8 * hair),
                   [&](const Obstacle& obstacle) { junction.add(obstacle.shape.fields()); });
        if (junction.pinches()) {
            return true;
        }
    }
    return false;
}

}  // namespace collide::detail
