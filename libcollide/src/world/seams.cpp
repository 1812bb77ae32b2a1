// Telling a real surface from the corner of a flush neighbour.
#include "world/surroundings.hpp"

namespace collide::detail {

// Only a sharp corner of the mover can meet a body in a way that has two normals.
bool Surroundings::may_be_corner(Xy position, Xy point, double hair) const {
    const Fields& shape = shape_.fields();
    const Xy half = shape.extent / 2;
    const Xy from_corner = absolute(point - position - half) - absolute(half);
    return shape.radius <= hair &&
           !(is_box(shape) && largest(from_corner) > instant_tolerances * hair);
}

std::optional<Xy> Surroundings::other_face(const Leg& leg, const Meeting& meeting,
                                           double hair) const {
    if (meeting.hit.depth > 0 || !may_be_corner(leg.from, xy(meeting.hit.point), hair)) {
        return std::nullopt;
    }
    const Xy heading = leg.heading();
    for (const Xy aside : {perp(heading) * (8 * hair), perp(heading) * (-8 * hair)}) {
        const Entity mover = placed(leg.from + aside, heading);
        const auto other = meet(mover, *meeting.obstacle, 0x1p20 * hair);
        if (other && other->hit.depth == 0 &&
            largest(xy(other->hit.normal) - xy(meeting.hit.normal)) > 0x1p-10) {
            return xy(other->hit.normal);
        }
    }
    return std::nullopt;
}

bool Surroundings::is_firm(const Xy& position, const Meeting& meeting, double reach) const {
    if (reach > 0 && !may_be_corner(position, xy(meeting.hit.point), reach / instant_tolerances)) {
        return true;
    }
    const auto push =
        sweep_beside(placed(position, -xy(meeting.hit.normal)), *meeting.obstacle, reach);
    return push && largest(xy(push->normal) - xy(meeting.hit.normal)) <= 0x1p-10;
}

std::optional<Xy> Surroundings::lift_to_joint(const Leg& leg,
                                              std::span<const Meeting> meetings) const {
    double clear_until = 1;
    for (const Meeting& meeting : meetings) {
        if (meeting.role == Meeting::Role::blocks &&
            is_solid(responses_.presumed(*meeting.obstacle))) {
            clear_until = std::min(clear_until, meeting.hit.time);
        }
    }
    const Entity mover = placed(leg.from, leg.way);
    if (clear_until == 0 || obstacles_.size() < 2 || !tip_of(mover)) {
        return std::nullopt;
    }
    const auto stop_at = [&](const Entity& shape, const Obstacle& obstacle) {
        const auto meeting = meet(shape, obstacle, 1);
        return meeting && meeting->role == Meeting::Role::blocks ? meeting->hit.time : infinity;
    };
    measure(leg.from, 0, near_);
    for (const Clearance& face : near_) {
        if (face.wanted > 0 || dot(leg.heading(), face.gap.normal) > 0x1p-20) {
            continue;
        }
        // The lower height is for a narrow wedge, which has no room for the higher.
        for (const double height : {2 * face.hair, face.hair / 4}) {
            const double rise = height - face.gap.distance;
            if (rise < height / 2 || is_blocked({leg.from, face.gap.normal}, rise)) {
                continue;
            }
            const Entity lifted = placed(leg.from + face.gap.normal * rise, leg.way);
            const auto passed_under = [&](const Obstacle& other) {
                return is_solid(responses_.presumed(other)) &&
                       stop_at(lifted, other) <= clear_until && stop_at(mover, other) > 1;
            };
            if (std::any_of(obstacles_.begin(), obstacles_.end(), passed_under)) {
                return face.gap.normal * rise;
            }
            break;
        }
    }
    return std::nullopt;
}

// A quick way to know that no sidestep helps: the contact is well inside a box's silhouette.
bool Surroundings::is_squarely_met(Xy position, Xy heading, Xy point, double hair) const {
    const Fields& shape = shape_.fields();
    const Xy half = shape.extent / 2;
    const double breadth = taxicab({heading.y * half.x, heading.x * half.y}) + shape.radius;
    return is_box(shape) &&
           std::abs(cross(heading, point - position - half)) < breadth - instant_tolerances * hair;
}

std::optional<Xy> Surroundings::sidestep(const Leg& leg, double time, double hair,
                                         std::span<const Meeting> meetings) const {
    const Xy heading = leg.heading();
    if (meetings[0].hit.depth == 0 &&
        is_squarely_met(leg.at(time), heading, xy(meetings[0].hit.point), hair)) {
        return std::nullopt;
    }
    // A thin mover steps aside just before it arrives, or it could round the corner of a joint.
    const Xy base = leg.at(thin_ ? std::max(time - leg.time_for(16 * hair), 0.0) : time);
    const auto clears = [&](Xy position) {
        const Entity mover = placed(position, heading);
        return std::all_of(meetings.begin(), meetings.end(), [&](const Meeting& meeting) {
            const auto again = meet(mover, *meeting.obstacle, infinity);
            if (!again || again->role != Meeting::Role::blocks) {
                return true;
            }
            const bool elsewhere = again->hit.time > 0x1p24 * hair &&
                                   length(xy(again->hit.normal) - xy(meeting.hit.normal)) > 0x1p-10;
            return elsewhere && (is_concave(mover) || is_concave(meeting.obstacle->shape));
        });
    };
    for (const Xy aside : {perp(heading) * hair, perp(heading) * -hair}) {
        if (hair == 0 || !clears(base + aside * 8)) {
            continue;
        }
        for (const double lift : {0.125, 0.5, 2.0, 4.0, 8.0}) {
            const Xy position = base + aside * lift;
            if (is_blocked({base, aside}, lift)) {
                break;
            }
            // A thin mover must clear with room to spare, as a graze may be the side of a joint.
            const bool ample = !thin_ || (lift >= 4 && clears(base + aside * (lift / 2)));
            if (ample && clears(position) &&
                !is_blocked({position, heading}, instant_tolerances * hair)) {
                return position;
            }
        }
    }
    return std::nullopt;
}

}  // namespace collide::detail
