// A world as coloured lines.
#include "draw/strokes.hpp"

#include <algorithm>
#include <unordered_map>

#include "shapes/checks.hpp"
#include "shapes/geometry.hpp"
#include "shapes/ring.hpp"
#include "world/state.hpp"

namespace collide {

using namespace detail;

namespace {

// Each of these shows on both black and white.
constexpr std::array<std::uint32_t, 3> type_colours{0x808890FF, 0x3080F0FF, 0x20A050FF};
constexpr std::uint32_t sensor_colour = 0xE0A000FF;
constexpr std::uint32_t velocity_colour = 0xA050E0FF;
constexpr std::uint32_t contact_colour = 0xF03030FF;

/// A contact is left out if both bodies have this many marks, or a heap would get one a pair.
constexpr std::size_t most_contacts = 16;

void add_arc(std::vector<Vec2>& points, Xy centre, double radius, Xy from, Xy to) {
    const Xy step = heading_of(std::numbers::pi / 24);
    for (Xy spoke = from;; spoke = rotate(spoke, step)) {
        points.push_back(vec(centre + spoke * radius));
        if (dot(spoke, to) >= step.x - 0x1p-20) {
            break;
        }
    }
    points.push_back(vec(centre + to * radius));
}

std::vector<Vec2> outline_of(const Fields& shape) {
    const Ring ring(shape);
    const double radius = ring.radius();
    std::vector<Vec2> points;
    for (std::size_t i = 0; i < ring.count(); ++i) {
        const Corner corner = ring.corner(i);
        if (radius == 0) {
            points.push_back(vec(corner.at));
        } else if (ring.count() == 1) {
            add_arc(points, corner.at, radius, {1, 0}, {-1, 0});
            add_arc(points, corner.at, radius, {-1, 0}, {1, 0});
        } else if (const Xy before = ring.corner(ring.previous(i)).normal(); corner.convex()) {
            add_arc(points, corner.at, radius, before, corner.normal());
        } else {
            // The grown edges cross on the bisector; in a narrow notch that is drawn cut short.
            const double closeness = std::max(1 + dot(before, corner.normal()), 0.125);
            points.push_back(vec(corner.at + (before + corner.normal()) * (radius / closeness)));
        }
    }
    points.push_back(points.front());
    return points;
}

/// Draws the signs that have no size of their own.
struct Pen {
    std::vector<Stroke>& lines;
    double size;

    void cross_at(Xy at, std::uint32_t colour) const {
        for (const Xy arm : {Xy{size, size} / 2, Xy{size, -size} / 2}) {
            lines.push_back({{vec(at - arm), vec(at + arm)}, colour});
        }
    }

    void arrow(Xy from, Xy way, std::uint32_t colour) const {
        if (largest(way) <= size / 64) {
            return;
        }
        const Xy tip = from + way;
        const Xy back = way * -std::min(size / length(way), 0.5);
        lines.push_back({{vec(from), vec(tip), vec(tip + back + perp(back) / 2), vec(tip),
                          vec(tip + back - perp(back) / 2)},
                         colour});
    }

    void contact(Xy at, Xy normal, bool with_normal) const {
        cross_at(at, contact_colour);
        if (with_normal) {
            arrow(at, normal * (4 * size), contact_colour);
        }
    }
};

/// The bodies that may touch `body` and have a smaller magnitude. A pair's tolerance goes by the
/// larger, so only that one's padding is sure to reach the other.
std::vector<Body> lesser_neighbours(const World& world, Body body) {
    const Entity shape = world.entity(body);
    const BodyOptions options = world.options(body);
    const Box box = padded_bounds(shape.fields());
    const Entity region(Fields{
        .position = box.low, .extent = box.high - box.low, .kind = Kind::rect, .outline = {}});
    const std::pair rank(magnitude(shape.fields()), body.slot);
    std::vector<Body> near = world.overlapping(region, {.mask = options.mask});
    std::erase_if(near, [&](Body other) {
        return (world.options(other).mask & options.layer) == 0 ||
               std::pair(magnitude(world.entity(other).fields()), other.slot) >= rank;
    });
    return near;
}

void draw_contacts(const World& world, const Pen& pen, bool normals) {
    std::unordered_map<std::uint32_t, std::size_t> marks;  // by slot
    for (const Body body : world.bodies()) {
        for (const Body other : lesser_neighbours(world, body)) {
            if (std::min(marks[body.slot], marks[other.slot]) >= most_contacts) {
                continue;
            }
            const Entity a = world.entity(std::max(body, other));
            const Entity b = world.entity(std::min(body, other));
            if (touching(a, b)) {
                const Separation gap = separation(a, b);
                pen.contact((xy(gap.point_a) + xy(gap.point_b)) / 2, xy(gap.normal), normals);
                ++marks[body.slot];
                ++marks[other.slot];
            }
        }
    }
}

}  // namespace

Box detail::frame_of(const std::vector<Stroke>& lines) {
    const Xy first = lines.empty() ? Xy{0, 0} : xy(lines[0].points[0]);
    Box frame{first, first};
    for (const Stroke& line : lines) {
        for (const Vec2& point : line.points) {
            frame.include(xy(point));
        }
    }
    return frame;
}

std::vector<Stroke> strokes(const World& world, const DrawOptions& options) {
    const std::vector<Body> bodies = world.bodies();
    std::vector<Stroke> lines;
    for (const Body body : bodies) {
        const BodyOptions own = world.options(body);
        lines.push_back(
            {outline_of(world.entity(body).fields()),
             own.sensor ? sensor_colour : type_colours[static_cast<std::size_t>(own.type)]});
    }
    const Box frame = frame_of(lines);
    const double span = largest(frame.high - frame.low);
    const Pen pen{lines, (span > 0 ? span : std::max(largest(frame.low), 1.0)) / 100};
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Entity shape = world.entity(bodies[i]);
        const Box box = bounds_of(shape.fields());
        const Xy centre = (box.low + box.high) / 2;
        if (box.low == box.high) {
            pen.cross_at(centre, lines[i].rgba);
        }
        if (const auto solid_side = world.options(bodies[i]).one_way) {
            pen.arrow(centre, unit(xy(*solid_side) / largest(xy(*solid_side))) * (3 * pen.size),
                      lines[i].rgba);
        }
        if (options.velocities) {
            pen.arrow(centre, xy(shape.velocity()), velocity_colour);
        }
    }
    if (options.contacts) {
        draw_contacts(world, pen, options.normals);
    }
    for (const Collision& hit : options.hits) {
        pen.contact(checked("hit x", "hit y", hit.point),
                    checked("normal x", "normal y", hit.normal), options.normals);
    }
    return lines;
}

}  // namespace collide
