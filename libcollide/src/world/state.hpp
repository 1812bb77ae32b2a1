// All that a world holds, and the searches that its queries are made of.
#pragma once

#include <array>
#include <collide/world.hpp>
#include <set>

#include "index/index.hpp"
#include "pair/sweep.hpp"
#include "shapes/geometry.hpp"
#include "world/simulation.hpp"
#include "world/store.hpp"

namespace collide::detail {

/// Of a shape's magnitude: far more than its share of any pair's tolerance.
inline constexpr double padding_share = 256 * tolerance_factor;

inline double padding(const Fields& shape) { return padding_share * magnitude(shape); }

/// Holds the shape with room for the tolerance, however it turns within `interval`.
inline Box padded_bounds(const Fields& shape, double interval = 0) {
    Box box{};
    if (shape.spin == 0) [[likely]] {
        box = bounds_of(shape);
    } else {
        Fields turning = shape;
        turning.velocity = turning.acceleration = {0, 0};
        box = swept_bounds(turning, interval);
        box = box.grown(0x1p-26 * largest(box.high - box.low));
    }
    return box.grown(padding(shape));
}

/// A search gives each slot once, in no set order, and may give more than it was asked for. Its
/// `visit(slot)` may lower `limit`, and a negative limit ends a search of a box or a path.
struct WorldState {
    WorldState() = default;
    WorldState(const WorldState& other);
    WorldState& operator=(const WorldState& other) = delete;

    Xy gravity{0, 0};
    Store bodies;
    std::unique_ptr<Simulation> simulation;  ///< Made by the first step.
    bool in_step = false;                    ///< If so, the caller is a handler.
    std::uint64_t revision = 0;              ///< Goes up with every change to a body.

    // Each of these keeps the index and the simulation informed. None checks its input.
    std::uint32_t add(const Fields& fields, const BodyOptions& options);
    void remove(std::uint32_t slot);
    void set_fields(std::uint32_t slot, const Fields& fields);
    void set_options(std::uint32_t slot, const BodyOptions& options);

    /// Says that `bodies.mover()` has been written to.
    void movers_moved() {
        indexes_[movers].invalidate();
        ++revision;
    }

    /// A body as it is now, even in the middle of a step.
    [[nodiscard]] Fields fields(std::uint32_t slot) const {
        return in_step ? simulation->fields_now(slot) : bodies.fields(slot);
    }

    /// Throws as `dynamic_collision` would for any body that spins and that `sees(slot)`.
    template <class Sees>
    void check_spins(double interval, const Sees& sees) const {
        for (auto it = spinners_.rbegin();
             it != spinners_.rend() && it->first * interval > max_sweep_angle; ++it) {
            if (sees(it->second)) {
                check_turning(fields(it->second).spin, interval);
            }
        }
    }

    /// The static bodies that come within the tolerance of `box`.
    template <class Visit>
    void visit_static(const Box& box, const Visit& visit) const {
        each_tree(movers, visit, [&](const Tree& tree) {
            tree.search(OverlapProbe(box, tree.origin()), all_layers, 0, visit);
        });
    }

    /// The bodies that `box` meets as it goes by `way * limit`, their own motion aside.
    template <class Visit>
    void visit_along(const Box& box, Xy way, std::uint32_t mask, const double& limit,
                     const Visit& visit) const {
        each_tree(indexed(), visit,
                  [&](const Tree& tree) { search_still(tree, {box, way}, mask, limit, visit); });
        visit_unindexed({box, way}, limit, 0, visit);
    }

    /// The bodies that `path` meets by the time `limit`, as they move.
    template <class Visit>
    void visit_in_flight(const Path& path, std::uint32_t mask, const double& limit,
                         const Visit& visit) const {
        each_tree(indexed(), visit, [&](const Tree& tree) {
            if (tree.has_motion() || path.acceleration != Xy{0, 0}) {
                tree.search(FlightProbe(path, tree.origin()), mask, limit, visit);
            } else {
                search_still(tree, path, mask, limit, visit);
            }
        });
        visit_unindexed(path, limit, limit, visit);
    }

    /// The bodies whose signed distance from what `box` holds is at most `limit`.
    template <class Visit>
    void visit_nearest(const Box& box, std::uint32_t mask, const double& limit,
                       const Visit& visit) const {
        each_tree(indexed(), visit, [&](const Tree& tree) {
            tree.search(DistanceProbe(box, tree.origin()), mask, limit, visit);
        });
        visit_unindexed({box.grown(std::max(limit, 0.0) * (1 + float_slack))}, 0, 0, visit);
    }

private:
    /// Apart, so that what moves does not slow the search of what does not.
    enum Group : std::uint8_t { still, static_with_motion, movers, groups };

    [[nodiscard]] Group group_of(std::uint32_t slot) const;
    [[nodiscard]] const Tree& tree_of(std::size_t group) const;
    [[nodiscard]] double spin_rate(std::uint32_t slot) const;
    void note_spin(std::uint32_t slot, double before, double after);
    void reindex(std::uint32_t slot, Group before);

    /// During a step, only the simulation knows where the movers are.
    [[nodiscard]] Group indexed() const { return in_step ? movers : groups; }

    // A lone body is quicker to visit than to look for.
    template <class Visit, class Search>
    void each_tree(Group end, const Visit& visit, const Search& search) const {
        for (std::size_t group = still; group < end; ++group) {
            const std::span<const std::uint32_t> slots = indexes_[group].ids();
            if (slots.size() > 1) {
                search(tree_of(group));
            } else if (!slots.empty()) {
                visit(slots[0]);
            }
        }
    }

    template <class Visit>
    static void search_still(const Tree& tree, const Path& path, std::uint32_t mask,
                             const double& limit, const Visit& visit) {
        if (path.velocity == Xy{0, 0}) {
            tree.search(OverlapProbe(path.box, tree.origin()), mask, limit, visit);
        } else {
            tree.search(RayProbe(path, tree.origin()), mask, limit, visit);
        }
    }

    template <class Visit>
    void visit_unindexed(const Path& path, double limit, double interval,
                         const Visit& visit) const {
        if (in_step && limit >= 0) [[unlikely]] {
            for (const std::uint32_t slot : movers_near(path, limit, interval)) {
                visit(slot);
            }
        }
    }

    [[nodiscard]] std::vector<std::uint32_t> movers_near(const Path& path, double limit,
                                                         double interval) const;

    std::array<Index, groups> indexes_;
    std::set<std::pair<double, std::uint32_t>> spinners_;  ///< The rate and slot of each.
};

}  // namespace collide::detail
