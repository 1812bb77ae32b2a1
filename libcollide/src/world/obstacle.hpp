// The bodies that a move meets, and the response to each.
#pragma once

#include <collide/world.hpp>
#include <unordered_map>

#include "world/state.hpp"

namespace collide::detail {

inline bool is_solid(Response response) { return response < Response::cross; }

Entity held_still(const WorldState& world, std::uint32_t slot);

/// Another body, held still.
struct Obstacle {
    Obstacle(const WorldState& world, std::uint32_t body);

    Entity shape;
    Box bounds;  ///< Exact for a box.
    Xy one_way;
    double magnitude;
    std::uint32_t slot;
    bool sensor;
};

/// The response to each body, asked for once and only when that body is met.
class Responses {
public:
    Responses(const WorldState& world, std::uint32_t mover, Response fixed,
              const ResponseChooser* choose)
        : world_(world),
          senses_(world.bodies.record(mover).sensor),
          fixed_(fixed),
          choose_(choose) {}

    /// @throws std::logic_error if the chooser changes the world.
    Response to(const Obstacle& obstacle) {
        if (choose_ != nullptr) {
            ask(obstacle.slot);
        }
        return presumed(obstacle);
    }

    /// The same without asking: a body not yet met is taken to block.
    [[nodiscard]] Response presumed(const Obstacle& obstacle) const {
        const Response response = known_.empty() ? fixed_ : recalled(obstacle.slot);
        return (senses_ || obstacle.sensor) && is_solid(response) ? Response::cross : response;
    }

    void ignore(std::uint32_t slot) { known_[slot] = Response::ignore; }

private:
    void ask(std::uint32_t slot);
    [[nodiscard]] Response recalled(std::uint32_t slot) const;

    const WorldState& world_;
    bool senses_;
    Response fixed_;
    const ResponseChooser* choose_;
    std::unordered_map<std::uint32_t, Response> known_;
};

/// @throws std::invalid_argument if it is none of the five.
Response checked_response(Response response);

}  // namespace collide::detail
