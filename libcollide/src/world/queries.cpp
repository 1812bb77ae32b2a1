// Casts, overlaps and the nearest body. The index only finds candidates: the pair queries decide.
#include <algorithm>
#include <collide/world.hpp>

#include "pair/separation.hpp"
#include "shapes/checks.hpp"
#include "world/state.hpp"

namespace collide {

using namespace detail;

namespace {

/// A world seen through a filter.
class View {
public:
    View(const WorldState& world, const Filter& filter)
        : world_(world),
          mask_(filter.mask),
          ignored_(filter.ignore ? world.bodies.slot_of(*filter.ignore) : no_slot) {}

    [[nodiscard]] bool sees(std::uint32_t slot) const {
        return slot != ignored_ && (world_.bodies.record(slot).layer & mask_) != 0;
    }

    /// Orders results by a time or a distance, then by age.
    [[nodiscard]] bool before(double value, std::uint32_t slot, double other_value,
                              std::uint32_t other_slot) const {
        return value != other_value
                   ? value < other_value
                   : world_.bodies.record(slot).age < world_.bodies.record(other_slot).age;
    }

    /// Calls `visit(slot)` for at least each body hit up to `limit`, which it may lower.
    template <class Visit>
    void cast(const Entity& mover, double interval, const double& limit, const Visit& visit) const {
        const Fields& shape = mover.fields();
        check_interval(interval);
        check_turning(shape.spin, interval);
        world_.check_spins(interval, [this](std::uint32_t slot) { return sees(slot); });
        const Path path{padded_bounds(shape, interval), shape.velocity, shape.acceleration};
        world_.visit_in_flight(path, mask_, limit, [&](std::uint32_t slot) {
            if (sees(slot)) {
                visit(slot);
            }
        });
    }

    [[nodiscard]] std::optional<Collision> sweep(const Entity& mover, std::uint32_t slot,
                                                 double interval) const {
        const Record& record = world_.bodies.record(slot);
        if (record.shape == no_slot) {
            return dynamic_collision(mover, Entity(box_fields(record, record.position)), interval);
        }
        return dynamic_collision(mover, Entity(world_.fields(slot)), interval);
    }

private:
    const WorldState& world_;
    std::uint32_t mask_;
    std::uint32_t ignored_;
};

}  // namespace

std::optional<Hit> World::cast(const Entity& mover, double interval, const Filter& filter) const {
    const WorldState& world = state();
    const View view(world, filter);
    Collision first;
    std::uint32_t first_slot = no_slot;
    double limit = interval;
    view.cast(mover, interval, limit, [&](std::uint32_t slot) {
        const auto hit = view.sweep(mover, slot, interval);
        if (hit && (first_slot == no_slot || view.before(hit->time, slot, limit, first_slot))) {
            first = *hit;
            first_slot = slot;
            limit = hit->time;
        }
    });
    if (first_slot == no_slot) {
        return std::nullopt;
    }
    return Hit{first, world.bodies.handle(first_slot)};
}

std::vector<Hit> World::cast_all(const Entity& mover, double interval, const Filter& filter) const {
    const WorldState& world = state();
    const View view(world, filter);
    std::vector<Hit> hits;
    view.cast(mover, interval, interval, [&](std::uint32_t slot) {
        if (const auto hit = view.sweep(mover, slot, interval)) {
            hits.push_back({*hit, world.bodies.handle(slot)});
        }
    });
    std::sort(hits.begin(), hits.end(), [&](const Hit& a, const Hit& b) {
        return view.before(a.time, a.body.slot, b.time, b.body.slot);
    });
    return hits;
}

std::vector<Body> World::overlapping(const Entity& shape, const Filter& filter) const {
    const WorldState& world = state();
    const View view(world, filter);
    const Fields& fields = shape.fields();

    // The box around a long slanted segment is mostly empty, so follow the segment instead.
    Path path{padded_bounds(fields)};
    if (has_ends(fields)) {
        path = {Box{fields.position, fields.position}.grown(fields.radius + padding(fields)),
                fields.extent - fields.position};
    }
    std::vector<std::uint32_t> slots;
    world.visit_along(path.box, path.velocity, filter.mask, 1, [&](std::uint32_t slot) {
        if (view.sees(slot) && overlap(fields, world.fields(slot))) {
            slots.push_back(slot);
        }
    });
    world.bodies.sort_by_age(slots);
    return world.bodies.handles(slots);
}

std::optional<Nearest> World::nearest(const Entity& shape, const Filter& filter) const {
    const WorldState& world = state();
    const View view(world, filter);
    std::uint32_t best = no_slot;
    double least = infinity;
    world.visit_nearest(padded_bounds(shape.fields()), filter.mask, least, [&](std::uint32_t slot) {
        if (view.sees(slot)) {
            const double gap = distance(shape, Entity(world.fields(slot)));
            if (best == no_slot || view.before(gap, slot, least, best)) {
                best = slot;
                least = gap;
            }
        }
    });
    if (best == no_slot) {
        return std::nullopt;
    }
    return Nearest{separation(shape, Entity(world.fields(best))), world.bodies.handle(best)};
}

}  // namespace collide
