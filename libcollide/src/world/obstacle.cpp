#include "world/obstacle.hpp"

#include <stdexcept>

#include "shapes/checks.hpp"

namespace collide::detail {

Entity held_still(const WorldState& world, std::uint32_t slot) {
    const Record& record = world.bodies.record(slot);
    return record.shape == no_slot ? Entity(box_fields(record, record.position))
                                   : Entity(without_motion(world.fields(slot)));
}

[[gnu::noinline]] Response Responses::recalled(std::uint32_t slot) const {
    const auto known = known_.find(slot);
    return known == known_.end() ? fixed_ : known->second;
}

void Responses::ask(std::uint32_t slot) {
    if (!known_.contains(slot)) {
        const std::uint64_t revision = world_.revision;
        const Response chosen = (*choose_)(world_.bodies.handle(slot));
        if (world_.revision != revision) {
            throw std::logic_error("the world must not be changed while a response is chosen");
        }
        known_[slot] = checked_response(chosen);
    }
}

Response checked_response(Response response) {
    if (response > Response::ignore) {
        refuse("response", "slide, bounce, touch, cross or ignore", static_cast<double>(response));
    }
    return response;
}

Obstacle::Obstacle(const WorldState& world, std::uint32_t body)
    : shape(held_still(world, body)),
      bounds(loose_bounds(shape.fields())),
      one_way(world.bodies.surface(body).one_way),
      magnitude(detail::magnitude(shape.fields())),
      slot(body),
      sensor(world.bodies.record(body).sensor) {}

}  // namespace collide::detail
