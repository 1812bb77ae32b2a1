// Pictures of a world.
#pragma once

#include <collide/body.hpp>
#include <collide/collision.hpp>
#include <collide/entity.hpp>
#include <collide/world.hpp>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace collide {

struct DrawOptions {
    bool velocities = false;
    bool contacts = false;          ///< Marks where bodies now touch or overlap.
    bool normals = false;           ///< Draws the normal at each contact and hit.
    std::vector<Collision> hits{};  ///< More contacts to mark, such as those of a cast or a move.
    bool y_up = false;              ///< SVG only: y grows upwards, not downwards as on a screen.
    std::function<std::string(Body)> label{};  ///< SVG only: UTF-8 text to write on a body.
};

/// A line through `points`, in world coordinates.
struct Stroke {
    std::vector<Vec2> points;
    std::uint32_t rgba = 0;
};

/// The hit boxes, and what else is asked for, as lines that any renderer can draw.
[[nodiscard]] std::vector<Stroke> strokes(const World& world, const DrawOptions& options = {});

/// The same as an SVG document that frames the whole world.
[[nodiscard]] std::string to_svg(const World& world, const DrawOptions& options = {});

}  // namespace collide
