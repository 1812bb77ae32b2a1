// The bodies around one that is being moved, and what they do to a straight path.
#pragma once

#include <collide/world.hpp>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "pair/separation.hpp"
#include "pair/sweep.hpp"
#include "world/obstacle.hpp"
#include "world/pinch.hpp"
#include "world/state.hpp"

namespace collide::detail {

/// Within this many tolerances of travel, contacts belong to one instant.
inline constexpr double instant_tolerances = 64;

/// A list that lasts no longer than a move, and takes its memory from the move's own.
template <class Item>
using List = std::pmr::vector<Item>;

struct Meeting {
    enum class Role : std::uint8_t {
        blocks,   ///< If its response is a solid one.
        leaving,  ///< An overlap that gets no deeper.
        pause,    ///< No contact, but the path is known to be clear only this far.
    };

    Collision hit;
    const Obstacle* obstacle;  ///< Valid until the next gathering.
    Role role = Role::blocks;
};

/// A straight path of the mover's position.
struct Leg {
    Xy from;
    Xy way;

    [[nodiscard]] Xy at(double time) const { return from + way * time; }

    /// About how long it takes to go `distance`.
    [[nodiscard]] double time_for(double distance) const { return distance / largest(way); }

    [[nodiscard]] Xy heading() const { return unit(way / largest(way)); }
};

/// The gap to a body that the mover all but touches.
struct Clearance {
    const Obstacle* obstacle;
    Gap gap;
    double hair;    ///< The pair's tolerance.
    double wanted;  ///< Above zero only for a thin pair.

    /// Whether rounding may have flipped the normal.
    [[nodiscard]] bool unsure() const { return wanted > 0 && gap.distance < hair / 16; }

    [[nodiscard]] bool faces(Xy normal) const {
        const double cosine = dot(gap.normal, normal);
        return (unsure() ? std::abs(cosine) : cosine) > 1 - 0x1p-30;
    }

    [[nodiscard]] double spare() const { return gap.distance - wanted; }
    [[nodiscard]] bool too_close() const { return spare() < -hair / 2 && !unsure(); }
    [[nodiscard]] bool overlaps() const { return gap.distance < -hair; }
};

class Surroundings {
public:
    Surroundings(const WorldState& world, std::uint32_t slot, Responses& responses,
                 std::pmr::memory_resource* memory);

    [[nodiscard]] Xy start() const { return shape_.fields().position; }

    /// Whether the mover has no area, so that it would fit in a joint.
    [[nodiscard]] bool thin() const { return thin_; }

    /// Finds the bodies within `reach` of the start, unless there are many.
    bool gather_around(double reach);

    /// Finds the bodies along the leg up to the time `window`, unless there are more than `most`.
    bool gather_along(const Leg& leg, double window, std::size_t most);

    [[nodiscard]] bool empty() const { return obstacles_.empty(); }

    /// The largest tolerance between the mover at `position` and a solid next to it.
    [[nodiscard]] double tolerance_at(const Xy& position) const;

    /// Appends what the leg meets within `interval`, oldest body first. Returns false if the leg
    /// plainly keeps clear of everything, or runs level along it.
    bool sweep(const Leg& leg, double interval, List<Meeting>& meetings);

    /// Finds a place, a few tolerances aside, from which the leg clears these meetings at `time`.
    /// There is one if all that they stand for is a seam between flush bodies.
    [[nodiscard]] std::optional<Xy> sidestep(const Leg& leg, double time, double hair,
                                             std::span<const Meeting> meetings) const;

    /// A point may lie in a face by that pair's tolerance, or sink as far before the face ends, and
    /// so pass under a body beside it. If the leg would, before its `meetings`, this is the lift
    /// after which it meets that body.
    [[nodiscard]] std::optional<Xy> lift_to_joint(const Leg& leg,
                                                  std::span<const Meeting> meetings) const;

    /// Where two corners meet, the normal that a path a few tolerances aside would find instead.
    [[nodiscard]] std::optional<Xy> other_face(const Leg& leg, const Meeting& meeting,
                                               double hair) const;

    /// Whether pushing straight along a meeting's normal would meet that same face within `reach`.
    [[nodiscard]] bool is_firm(const Xy& position, const Meeting& meeting, double reach) const;

    /// `end`, which is on the leg, with rounding undone: on the faces with the normals `supports`,
    /// and inside nothing.
    [[nodiscard]] Xy settle(const Leg& leg, const Xy& end, std::span<const Xy> supports) const;

    /// Whether a thin mover at `position` would be on a joint with no way to tell which side it
    /// came from.
    [[nodiscard]] bool is_pinched(const Xy& position) const;

private:
    [[nodiscard]] Entity placed(Xy position, Xy way = {0, 0}) const {
        return is_box(shape_.fields()) ? Entity(box_fields(shape_.fields(), position, way))
                                       : outline_placed(position, way);
    }

    [[nodiscard]] Box bounds_at(Xy position) const {
        const double margin = 0x1p-37 * (largest(position) + size_);
        return Box{own_.low + position, own_.high + position}.grown(margin);
    }

    [[nodiscard]] Entity outline_placed(Xy position, Xy way) const;

    /// Takes the bodies that `search(mask, limit, visit)` finds, unless there are more than `most`.
    template <class Search>
    bool gather(double limit, std::size_t most, const Search& search);

    /// Calls `visit` for each obstacle near `box` that is presumed solid.
    template <class Visit>
    void each_solid(const Box& box, const Visit& visit) const {
        for (const Obstacle& obstacle : obstacles_) {
            if (reaches(box, obstacle) && is_solid(responses_.presumed(obstacle))) {
                visit(obstacle);
            }
        }
    }

    static bool reaches(const Box& box, const Obstacle& obstacle) {
        return widest_gap(box, obstacle.bounds) <= padding_share * obstacle.magnitude;
    }

    [[nodiscard]] std::optional<Xy> tip_of(const Entity& mover) const {
        return thin_ ? thin_tip_of(mover) : std::nullopt;
    }

    [[nodiscard]] std::optional<Xy> thin_tip_of(const Entity& mover) const;
    [[nodiscard]] std::optional<Meeting> meet(const Entity& mover, const Obstacle& obstacle,
                                              double interval) const;
    [[nodiscard]] bool lets_through(const Entity& mover, const Obstacle& obstacle,
                                    const Collision& hit) const;
    [[nodiscard]] bool is_blocked(const Leg& leg, double interval) const;
    [[nodiscard]] bool may_be_corner(Xy position, Xy point, double hair) const;
    [[nodiscard]] bool is_squarely_met(Xy position, Xy heading, Xy point, double hair) const;
    void find_joint(const Leg& leg, Xy tip, List<Meeting>& meetings);

    void measure(const Xy& position, double travel, List<Clearance>& clearances) const;
    [[nodiscard]] Xy closed_up(const Xy& position, const Clearance& clearance,
                               const Xy& normal) const;

    const WorldState& world_;
    Responses& responses_;
    std::uint32_t slot_;
    Entity shape_;
    Box own_;  ///< The mover's bounds, measured from its position.
    double size_;
    Xy one_way_;
    bool thin_;
    List<std::pair<std::uint64_t, std::uint32_t>> found_;  ///< The age and slot of each.
    List<Obstacle> obstacles_;
    mutable List<Clearance> near_;  ///< Room for `measure` to fill.
};

/// `dynamic_collision` for a mover that is likely to start in contact.
inline std::optional<Collision> sweep_beside(const Entity& mover, const Obstacle& obstacle,
                                             double interval) {
    return is_box(mover.fields()) && is_box(obstacle.shape.fields())
               ? sweep_close_boxes(mover.fields(), obstacle.shape.fields(), interval)
               : dynamic_collision(mover, obstacle.shape, interval);
}

inline bool is_concave(const Entity& shape) {
    return shape.kind() == Kind::polygon && !shape.fields().outline->convex;
}

}  // namespace collide::detail
