// Gathering the bodies around a mover, and sweeping it among them.
#include "world/surroundings.hpp"

#include "pair/separation.hpp"
#include "shapes/ring.hpp"

namespace collide::detail {
namespace {

Entity moving_point(Xy position, Xy way) {
    return Entity(Fields{.position = position, .velocity = way, .outline = {}});
}

/// A cheap way to know that a box misses another: it is beyond one side and comes no closer, as in
/// a slide. Shapes with no area have rules of their own for a graze.
class Sliding {
public:
    /// `own` is the mover's bounds from its position, or empty if it is no box.
    Sliding(const Box& own, double size, const Leg& leg)
        : magnitude_(std::max(largest(leg.from), size)), breadth_(breadth_of(own)) {
        // The sides that lead are as if at infinity.
        const XyRegister way{leg.way.x, leg.way.y};
        const XyRegister back = way < 0 ? -infinity : XyRegister{own.low.x, own.low.y};
        const XyRegister front = way > 0 ? infinity : XyRegister{own.high.x, own.high.y};
        sides_ = {leg.from + Xy{back[0], back[1]}, leg.from + Xy{front[0], front[1]}};
    }

    [[nodiscard]] bool keeps_beyond(const Obstacle& obstacle) const {
        const double hair = tolerance_factor * std::max(magnitude_, obstacle.magnitude);
        return widest_gap(sides_, obstacle.bounds) >= -hair / 4 &&
               is_box(obstacle.shape.fields()) &&
               std::min(breadth_, breadth_of(obstacle.bounds)) > 32 * hair;
    }

private:
    static double breadth_of(const Box& box) {
        return std::min(box.high.x - box.low.x, box.high.y - box.low.y);
    }

    double magnitude_;
    double breadth_;
    Box sides_{};
};

/// The rule for a mover that starts inside a solid: out or along, but no deeper.
[[gnu::noinline]] Meeting from_inside(const Entity& mover, const Obstacle& obstacle,
                                      const Collision& hit, double interval) {
    const Xy way = mover.fields().velocity;
    const double outwards = dot(way, xy(hit.normal));
    if (outwards < -0x1p-48 * largest(way)) {
        return {hit, &obstacle};
    }
    if (!is_concave(mover) && !is_concave(obstacle.shape)) {
        return {hit, &obstacle, Meeting::Role::leaving};
    }
    // In a hollow, the way out stays open for as long as a copy that has taken it is not blocked.
    Fields freed = mover.fields();
    translate(freed, xy(hit.normal) * hit.depth);
    const double instant =
        instant_tolerances * tolerance(freed, obstacle.shape.fields()) / largest(way);
    Meeting meeting{hit, &obstacle, Meeting::Role::pause};
    meeting.hit.time = outwards > 0 ? std::max(hit.depth / outwards, instant) : infinity;
    const auto next = dynamic_collision(Entity(freed), obstacle.shape, interval);
    if (next && dot(way, xy(next->normal)) < 0) {
        if (next->time <= instant) {
            meeting.hit = hit;
            meeting.hit.normal = next->normal;
            meeting.role = Meeting::Role::blocks;
        }
        meeting.hit.time = std::min(meeting.hit.time, next->time);
    }
    return meeting.hit.time < interval ? meeting : Meeting{hit, &obstacle, Meeting::Role::leaving};
}

}  // namespace

[[gnu::flatten]] Surroundings::Surroundings(const WorldState& world, std::uint32_t slot,
                                            Responses& responses, std::pmr::memory_resource* memory)
    : world_(world),
      responses_(responses),
      slot_(slot),
      shape_(held_still(world, slot)),
      own_(is_box(shape_.fields()) ? bounds_of(box_fields(shape_.fields(), {0, 0}))
                                   : bounds_of(outline_placed({0, 0}, {0, 0}).fields())),
      size_(std::max({largest(own_.low), largest(own_.high), largest(own_.high - own_.low)})),
      one_way_(world.bodies.surface(slot).one_way),
      thin_(has_no_area(shape_.fields(), tolerance_factor * magnitude(shape_.fields()))),
      found_(memory),
      obstacles_(memory),
      near_(memory) {}

[[gnu::noinline]] Entity Surroundings::outline_placed(Xy position, Xy way) const {
    Fields fields = shape_.fields();
    move_to(fields, position);
    fields.velocity = way;
    return Entity(std::move(fields));
}

template <class Search>
bool Surroundings::gather(double limit, std::size_t most, const Search& search) {
    const Record& self = world_.bodies.record(slot_);
    found_.clear();
    obstacles_.clear();
    search(self.mask, limit, [&](std::uint32_t slot) {
        if (slot != slot_ && layers_meet(self, world_.bodies.record(slot))) {
            found_.reserve(8);
            found_.emplace_back(world_.bodies.record(slot).age, slot);
            limit = found_.size() > most ? -1 : limit;
        }
    });
    if (limit < 0 || found_.empty()) {
        return limit >= 0;
    }
    std::ranges::sort(found_);
    obstacles_.reserve(std::bit_ceil(found_.size()));
    for (const auto& [age, slot] : found_) {
        obstacles_.emplace_back(world_, slot);
    }
    return true;
}

[[gnu::flatten]] bool Surroundings::gather_around(double reach) {
    const Box box = bounds_at(start()).grown(reach * (1 + 0x1p-20));
    return gather(0, 16, [&](const auto&... rest) { world_.visit_along(box, {0, 0}, rest...); });
}

bool Surroundings::gather_along(const Leg& leg, double window, std::size_t most) {
    const Box box = bounds_at(leg.from).grown(0x1p-38 * window * largest(leg.way));
    return gather(window, most,
                  [&](const auto&... rest) { world_.visit_along(box, leg.way, rest...); });
}

double Surroundings::tolerance_at(const Xy& position) const {
    double largest_magnitude = largest(position) + size_;
    each_solid(bounds_at(position), [&](const Obstacle& obstacle) {
        largest_magnitude = std::max(largest_magnitude, obstacle.magnitude);
    });
    return tolerance_factor * largest_magnitude;
}

// The front of a point, or of a segment that goes roughly along its own length. The tip of any
// other is still at the mouth of a joint when it lands, where `is_pinched` finds it.
[[gnu::noinline]] std::optional<Xy> Surroundings::thin_tip_of(const Entity& mover) const {
    const Ring ring(mover.fields());
    const Xy heading = Leg{{}, mover.fields().velocity}.heading();
    const Xy opposite = ring.vertex(ring.count() / 2);
    const Xy along = opposite - ring.vertex(0);
    const double slack = largest(along) / 4 + 4 * tolerance_factor * magnitude(mover.fields());
    if (std::abs(cross(along, heading)) > slack) {
        return std::nullopt;
    }
    return dot(along, heading) > 0 ? opposite : ring.vertex(0);
}

bool Surroundings::lets_through(const Entity& mover, const Obstacle& obstacle,
                                const Collision& hit) const {
    if (taxicab(obstacle.one_way) + taxicab(one_way_) == 0) {
        return false;
    }
    const Xy normal = xy(hit.normal);
    if (!blocks_from(obstacle.one_way, normal, hit.depth) ||
        !blocks_from(one_way_, -normal, hit.depth)) {
        return true;
    }
    if (std::abs(cross(obstacle.one_way, normal)) <= 0x1p-20 * largest(obstacle.one_way)) {
        return false;
    }
    // Half way through a row of one-way tiles, the corner of the next is no surface.
    const Entity there = mover.advanced(hit.time);
    bool covered = false;
    each_solid({xy(hit.point), xy(hit.point)}, [&](const Obstacle& other) {
        covered =
            covered || (other.one_way == obstacle.one_way && intersection(there, other.shape) &&
                        touching(moving_point(xy(hit.point), {}), other.shape));
    });
    return covered;
}

std::optional<Meeting> Surroundings::meet(const Entity& mover, const Obstacle& obstacle,
                                          double interval) const {
    std::optional<Collision> hit = sweep_beside(mover, obstacle, interval);
    const bool solid = is_solid(responses_.presumed(obstacle));
    // A segment grazes the mouth of a joint unreported, but its tip does not.
    if (const auto tip = tip_of(mover); tip && solid && mover.kind() != Kind::point) {
        const auto graze = dynamic_collision(moving_point(*tip, mover.fields().velocity),
                                             obstacle.shape, interval);
        if (graze && graze->depth == 0 && (!hit || graze->time < hit->time)) {
            hit = graze;
        }
    }
    if (!hit || lets_through(mover, obstacle, *hit)) {
        return std::nullopt;
    }
    return hit->depth > 0 && solid ? from_inside(mover, obstacle, *hit, interval)
                                   : Meeting{*hit, &obstacle};
}

[[gnu::flatten]] bool Surroundings::sweep(const Leg& leg, double interval,
                                          List<Meeting>& meetings) {
    const Entity mover = placed(leg.from, leg.way);
    Box swept = bounds_at(leg.from);
    const Box end = bounds_at(leg.at(interval));
    swept = {lower(swept.low, end.low), upper(swept.high, end.high)};
    const Sliding sliding(is_box(mover.fields()) ? own_ : Box{}, size_, leg);
    bool close = thin_;
    const std::size_t before = meetings.size();
    for (const Obstacle& obstacle : obstacles_) {
        if (reaches(swept, obstacle) && !sliding.keeps_beyond(obstacle) &&
            responses_.presumed(obstacle) != Response::ignore) {
            close = true;
            if (const auto meeting = meet(mover, obstacle, interval)) {
                meetings.push_back(*meeting);
            }
        }
    }
    if (const auto tip = tip_of(mover)) {
        const auto at_once = [this](const Meeting& meeting) {
            return meeting.hit.time == 0 && meeting.role == Meeting::Role::blocks &&
                   is_solid(responses_.to(*meeting.obstacle));
        };
        if (std::none_of(meetings.begin() + static_cast<std::ptrdiff_t>(before), meetings.end(),
                         at_once)) {
            find_joint(leg, *tip, meetings);
        }
    }
    return close;
}

// A tip that starts on a joint and goes along it enters neither body, so no pair query sees it.
// It is blocked if it would hit something at once when turned a hair to either side.
[[gnu::noinline]] void Surroundings::find_joint(const Leg& leg, Xy tip, List<Meeting>& meetings) {
    const double hair = tolerance_at(leg.from);
    const Xy heading = leg.heading();
    List<Meeting> found;
    for (const Xy way : {heading + perp(heading) * 0x1p-20, heading - perp(heading) * 0x1p-20}) {
        const std::size_t before = found.size();
        const Entity probe = moving_point(tip, way);
        each_solid({tip, tip}, [&](const Obstacle& obstacle) {
            auto hit = dynamic_collision(probe, obstacle.shape, 4 * hair);
            if (!hit || hit->depth > 0) {
                return;
            }
            // The face beside the joint is the one that a neighbouring point would land on.
            const Xy aside = perp(heading) * std::copysign(4 * hair, cross(heading, way));
            const auto face =
                dynamic_collision(moving_point(tip + aside - heading * (64 * hair), heading),
                                  obstacle.shape, 128 * hair);
            hit->normal = face && face->depth == 0 ? face->normal : vec(Xy{0, 0} - heading);
            hit->time = 0;
            hit->velocity_a = vec(leg.way);
            if (!lets_through(probe, obstacle, *hit)) {
                found.push_back({*hit, &obstacle});
            }
        });
        if (found.size() == before) {
            return;
        }
    }
    // A body that lets the mover pass is no side of a joint.
    const auto solid = [this](const Meeting& m) { return is_solid(responses_.to(*m.obstacle)); };
    if (!std::all_of(found.begin(), found.end(), solid)) {
        find_joint(leg, tip, meetings);
    } else if (found.front().obstacle != found.back().obstacle) {
        meetings.insert(meetings.end(), found.begin(), found.end());
    }
}

bool Surroundings::is_blocked(const Leg& leg, double interval) const {
    const Entity mover = placed(leg.from, leg.way);
    bool blocked = false;
    each_solid(bounds_at(leg.from), [&](const Obstacle& obstacle) {
        if (!blocked) {
            const auto meeting = meet(mover, obstacle, interval);
            blocked = meeting && meeting->role == Meeting::Role::blocks;
        }
    });
    return blocked;
}

}  // namespace collide::detail
