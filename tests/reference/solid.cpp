#include "solid.hpp"

#include <numeric>
#include <stdexcept>
#include <utility>

namespace reference {
namespace {

Ring rectangle(Point low, Point high) { return {low, {high.x, low.y}, high, {low.x, high.y}}; }

// The corners as offsets from the position, before turning.
Ring offsets(const Spec& spec) {
    const Point extent = exact(spec.extent);
    if (spec.has_ends()) {
        return {{0, 0}, extent - exact(spec.position)};
    }
    if (spec.form == Form::rect) {
        return rectangle({0, 0}, extent);
    }
    if (spec.form == Form::box) {
        const Point half{absolute(extent.x) / 2 - spec.radius,
                         absolute(extent.y) / 2 - spec.radius};
        return rectangle(-half, half);
    }
    Ring ring(std::max<std::size_t>(spec.points.size(), 1));
    std::ranges::transform(spec.points, ring.begin(), [](Xy point) { return exact(point); });
    return ring;
}

Point pivot_of(const Spec& spec) {
    const Point position = exact(spec.position);
    if (spec.pivot) {
        return exact(*spec.pivot);
    }
    if (spec.has_ends()) {
        return (position + exact(spec.extent)) / 2;
    }
    return spec.form == Form::rect ? position + exact(spec.extent) / 2 : position;
}

bool on_segment(Point p, Point from, Point to) {
    return cross(from - p, to - p) == 0 && dot(from - p, to - p) <= 0;
}

bool straddles(Point from, Point to, Point p, Point q) {
    return cross(to - from, p - from) * cross(to - from, q - from) < 0;
}

bool is_ear(const Ring& ring, std::size_t i) {
    const Point a = before(ring, i);
    const Point b = ring[i];
    const Point c = after(ring, i);
    return cross(b - a, c - b) > 0 && std::ranges::none_of(ring, [&](Point p) {
               return cross(a - c, p - c) >= 0 && cross(b - a, p - a) >= 0 &&
                      cross(c - b, p - b) >= 0 && p != a && p != b && p != c;
           });
}

// A rhombus on the cut `from`-`to` that stays within the triangles on either side of it.
Ring bridge(Point from, Point to, Point left, Point right) {
    const Point middle = (from + to) / 2;
    Real width = infinity;
    for (const Point end : {from, to}) {
        for (const Point apex : {left, right}) {
            width = std::min(width, absolute(cross(unit(apex - end), middle - end)));
        }
    }
    const Point side = unit(perp(to - from)) * width;
    return {from, middle - side, to, middle + side};
}

// Triangles by ear clipping, and a bridge over each cut, so that a point on a cut is inside too.
std::vector<Ring> convex_cover(const Ring& ring) {
    bool convex = true;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        convex = convex && !is_reflex(ring, i);
    }
    if (convex) {
        return {ring};
    }
    std::vector<Ring> cover;
    Ring rest = ring;
    std::vector<std::optional<Point>> apex_beyond(ring.size());  // of each edge that is a cut
    std::size_t failures = 0;
    for (std::size_t i = 0; rest.size() > 2; i = (i + 1) % rest.size()) {
        if (!is_ear(rest, i)) {
            if (++failures > rest.size()) {
                throw std::logic_error("the reference was given a ring that is not simple");
            }
            continue;
        }
        failures = 0;
        const Ring ear{before(rest, i), rest[i], after(rest, i)};
        const std::size_t first = (i + rest.size() - 1) % rest.size();
        cover.push_back(ear);
        for (std::size_t side = 0; side < (rest.size() == 3 ? 3U : 2U); ++side) {
            if (const auto apex = apex_beyond[(first + side) % rest.size()]) {
                cover.push_back(bridge(ear[side], after(ear, side), before(ear, side), *apex));
            }
        }
        apex_beyond[first] = rest[i];
        apex_beyond.erase(apex_beyond.begin() + static_cast<std::ptrdiff_t>(i));
        rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
    }
    return cover;
}

}  // namespace

Real lowest(const Ring& ring, Point axis) {
    Real least = infinity;
    for (const Point corner : ring) {
        least = std::min(least, dot(axis, corner));
    }
    return least;
}

Real width(const Ring& ring) {
    Real least = ring.size() > 2 ? infinity : 0;
    for (std::size_t i = 0; i < ring.size() && ring.size() > 2; ++i) {
        const Point axis = outward(ring, i);
        least = std::min(least, -lowest(ring, axis) - lowest(ring, -axis));
    }
    return least;
}

Real distance_to(const Ring& ring, Point p) {
    Real least = infinity;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point offset = p - foot(p, ring[i], after(ring, i));
        least = std::min(least, dot(offset, offset));
    }
    return root(least);
}

Real signed_distance(const Ring& ring, Point p) {
    bool inside = false;
    for (std::size_t i = 0; i < ring.size() && ring.size() > 2; ++i) {
        const Point from = ring[i] - p;
        const Point to = after(ring, i) - p;
        if ((from.y > 0) != (to.y > 0) && (cross(from, to) > 0) == (to.y > 0)) {
            inside = !inside;
        }
    }
    return inside ? -distance_to(ring, p) : distance_to(ring, p);
}

// Tries every corner and edge against every other edge.
bool is_simple(const std::vector<Xy>& points) {
    Ring ring(points.size());
    std::ranges::transform(points, ring.begin(), [](Xy point) { return exact(point); });
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    if (ring.size() > 1 && ring.front() == ring.back()) {
        ring.pop_back();
    }
    bool flat = true;
    bool meets = false;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point from = ring[i];
        const Point to = after(ring, i);
        for (std::size_t j = 0; j < ring.size(); ++j) {
            const bool own = j == i || j == (i + 1) % ring.size();
            flat = flat && cross(to - from, ring[j] - from) == 0;
            meets = meets || (!own && on_segment(ring[j], from, to)) ||
                    (straddles(from, to, ring[j], after(ring, j)) &&
                     straddles(ring[j], after(ring, j), from, to));
        }
    }
    return flat || !meets;
}

Ring tidy(const Ring& points) {
    Ring distinct;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (points[i] != after(points, i)) {
            distinct.push_back(points[i]);
        }
    }
    Ring ring;
    Real area = 0;
    for (std::size_t i = 0; i < distinct.size(); ++i) {
        area += cross(distinct[i] - distinct[0], after(distinct, i) - distinct[0]);
        if (cross(distinct[i] - before(distinct, i), after(distinct, i) - distinct[i]) != 0) {
            ring.push_back(distinct[i]);
        }
    }
    if (ring.empty()) {
        const auto [low, high] =
            std::ranges::minmax(points, {}, [](Point p) { return std::pair(p.x, p.y); });
        return low == high ? Ring{low} : Ring{low, high};
    }
    if (area < 0) {
        std::ranges::reverse(ring);
    }
    return ring;
}

Ring Pose::place(Ring arms) const {
    for (Point& arm : arms) {
        arm = place(arm);
    }
    return arms;
}

Piece::Piece(Ring ring) : corners(std::move(ring)) {
    centre = std::accumulate(corners.begin(), corners.end(), Point{}) / corners.size();
    for (std::size_t i = 0; i < corners.size() && corners.size() > 1; ++i) {
        normals.push_back(outward(corners, i));
        spread = std::max(spread, length(corners[i] - centre));
    }
}

Piece Piece::at(const Pose& pose) const {
    Piece placed = *this;
    placed.corners = pose.place(std::move(placed.corners));
    placed.centre = pose.place(centre);
    for (Point& normal : placed.normals) {
        normal = pose.rotate(normal);
    }
    return placed;
}

Solid::Solid(const Spec& spec)
    : ring(tidy(offsets(spec))),
      radius(spec.radius),
      pivot(pivot_of(spec)),
      velocity(exact(spec.velocity)),
      acceleration(exact(spec.acceleration)),
      spin(spec.spin),
      magnitude(std::max(radius, largest(exact(spec.position)))) {
    const Pose start{exact(spec.position) - pivot, direction(spec.angle)};
    for (const Ring& part : convex_cover(ring)) {
        pieces.push_back(Piece(part).at(start));
    }
    ring = start.place(ring);
    for (const Point arm : ring) {
        reach = std::max(reach, length(arm));
        magnitude = std::max(magnitude, largest(pivot + arm) + radius);
    }
}

}  // namespace reference
