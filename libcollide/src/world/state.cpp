#include "world/state.hpp"

namespace collide::detail {
namespace {

struct Envelopes {
    const Store* bodies;

    [[gnu::flatten]] Envelope operator()(std::uint32_t slot) const {
        const Record& record = bodies->record(slot);
        const auto of = [&](const Fields& shape) {
            return Envelope{padded_bounds(shape, infinity), largest(shape.velocity),
                            largest(shape.acceleration), record.layer};
        };
        return record.shape == no_slot ? of(box_fields(record, record.position))
                                       : of(bodies->mover(slot));
    }
};

}  // namespace

WorldState::WorldState(const WorldState& other)
    : gravity(other.gravity),
      bodies(other.bodies),
      revision(other.revision),
      indexes_(other.indexes_),
      spinners_(other.spinners_) {
    if (other.simulation) {
        simulation = other.simulation->copy_for(*this);
    }
}

WorldState::Group WorldState::group_of(std::uint32_t slot) const {
    const Record& record = bodies.record(slot);
    if (record.type != BodyType::static_) {
        return movers;
    }
    const bool moves = record.shape != no_slot && (bodies.mover(slot).velocity != Xy{0, 0} ||
                                                   bodies.mover(slot).acceleration != Xy{0, 0});
    return moves ? static_with_motion : still;
}

double WorldState::spin_rate(std::uint32_t slot) const {
    return bodies.record(slot).shape == no_slot ? 0 : std::abs(bodies.mover(slot).spin);
}

const Tree& WorldState::tree_of(std::size_t group) const {
    return indexes_[group].tree(Envelopes{&bodies});
}

std::vector<std::uint32_t> WorldState::movers_near(const Path& path, double limit,
                                                   double interval) const {
    const Box way = path_bounds(path.velocity, path.acceleration, limit * (1 + float_slack));
    return simulation->movers_near({path.box.low + way.low, path.box.high + way.high},
                                   interval * (1 + float_slack));
}

void WorldState::note_spin(std::uint32_t slot, double before, double after) {
    if (before != after) {
        spinners_.erase({before, slot});
        if (after != 0) {
            spinners_.emplace(after, slot);
        }
    }
}

void WorldState::reindex(std::uint32_t slot, Group before) {
    if (const Group after = group_of(slot); after == before) {
        indexes_[after].update(slot, Envelopes{&bodies});
    } else {
        indexes_[before].erase(slot);
        indexes_[after].insert(slot, Envelopes{&bodies});
    }
    ++revision;
}

std::uint32_t WorldState::add(const Fields& fields, const BodyOptions& options) {
    const std::uint32_t slot = bodies.add(fields, options);
    indexes_[group_of(slot)].insert(slot, Envelopes{&bodies});
    note_spin(slot, 0, std::abs(fields.spin));
    ++revision;
    if (simulation) {
        simulation->entity_changed(slot);
    }
    return slot;
}

void WorldState::remove(std::uint32_t slot) {
    if (simulation) {
        simulation->removing(slot);
    }
    indexes_[group_of(slot)].erase(slot);
    note_spin(slot, spin_rate(slot), 0);
    bodies.remove(slot);
    ++revision;
}

void WorldState::set_fields(std::uint32_t slot, const Fields& fields) {
    const Group before = group_of(slot);
    note_spin(slot, spin_rate(slot), std::abs(fields.spin));
    bodies.set_fields(slot, fields);
    reindex(slot, before);
    if (simulation) {
        simulation->entity_changed(slot);
    }
}

void WorldState::set_options(std::uint32_t slot, const BodyOptions& options) {
    const Group before = group_of(slot);
    const Fields now = fields(slot);
    const bool retyped = options.type != bodies.record(slot).type;
    bodies.set_options(slot, options);
    if (retyped) {
        bodies.set_fields(slot, now);
    }
    reindex(slot, before);
    if (simulation) {
        simulation->options_changed(slot);
    }
}

}  // namespace collide::detail
