#include "shapes/outline.hpp"

#include <bit>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "shapes/checks.hpp"
#include "shapes/ring.hpp"

namespace collide::detail {
namespace {

Xy farthest(std::span<const Xy> points, Xy from) {
    return *std::max_element(points.begin(), points.end(), [from](Xy p, Xy q) {
        return dot(p - from, p - from) < dot(q - from, q - from);
    });
}

// Lies along the points' longest extent, so a row of long teeth gets thin sleeves too.
Sleeve sleeve_around(std::span<const Xy> points) {
    const Xy to = farthest(points, points.front());
    const Xy from = farthest(points, to);
    double square = 0;
    for (const Xy point : points) {
        square = std::max(square, square_distance(point, from, to));
    }
    return {from, to, std::sqrt(square)};
}

// `closed` ends with its first point again.
void build_tree(std::span<const Xy> closed, Span span, std::span<Sleeve> sleeves) {
    sleeves[span.node] = sleeve_around(closed.subspan(span.first, span.last - span.first + 1));
    if (!span.is_leaf()) {
        for (const Span half : span.halves()) {
            build_tree(closed, half, sleeves);
        }
    }
}

// Leaves the points that are farther apart than `rounding`, and off the line by more than `bend`.
void keep_true_corners(std::vector<Xy>& points, double rounding, double bend) {
    const Sleeve whole = sleeve_around(points);
    if (largest(whole.to - whole.from) <= rounding) {
        points.resize(1);
        return;
    }
    if (whole.radius <= 8 * rounding) {
        points = {whole.from, whole.to};
        return;
    }
    const auto idle = [rounding, bend](Xy before, Xy point, Xy after) {
        const Xy in = point - before;
        const Xy out = after - point;
        return std::min(largest(in), largest(out)) <= 8 * rounding ||
               (dot(in, out) > 0 && std::abs(cross(in, out)) <= bend * largest(in + out));
    };
    std::size_t kept = 0;
    for (const Xy point : points) {
        while (kept >= 2 && idle(points[kept - 2], points[kept - 1], point)) {
            --kept;
        }
        points[kept++] = point;
    }
    std::size_t first = 0;
    while (kept - first > 2) {
        if (idle(points[kept - 2], points[kept - 1], points[first])) {
            --kept;
        } else if (idle(points[kept - 1], points[first], points[first + 1])) {
            ++first;
        } else {
            break;
        }
    }
    if (kept - first <= 2) {
        points = {whole.from, whole.to};  // the two that are left may be on one spot
        return;
    }
    points.resize(kept);
    points.erase(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(first));
}

std::string point_text(Xy point) {
    return "(" + number_text(point.x + 0.0) + ", " + number_text(point.y + 0.0) + ")";
}

[[noreturn]] void refuse_meeting(Xy where, Xy a0, Xy a1, Xy b0, Xy b1) {
    throw std::invalid_argument("points: the polygon crosses itself at " + point_text(where) +
                                ", where the edge from " + point_text(a0) + " to " +
                                point_text(a1) + " meets the edge from " + point_text(b0) + " to " +
                                point_text(b1));
}

// Two edges may share only the corner between them.
void check_edges(Xy a0, Xy a1, Xy b0, Xy b1, bool adjacent) {
    const Xy a = a1 - a0;
    const Xy b = b1 - b0;
    if (adjacent) {
        if (cross(a, b) == 0 && dot(a, b) < 0) {
            refuse_meeting(a1 == b0 ? a1 : a0, a0, a1, b0, b1);
        }
        return;
    }
    const auto lies_on = [](Xy point, Xy from, Xy to) {
        return cross(to - from, point - from) == 0 && dot(point - from, point - to) <= 0;
    };
    for (const Xy end : {a0, a1, b0, b1}) {
        if (lies_on(end, a0, a1) && lies_on(end, b0, b1)) {
            refuse_meeting(end, a0, a1, b0, b1);
        }
    }
    if (cross(a, b) != 0 && crosses(a0, a1, b0, b1)) {
        refuse_meeting(a0 + a * (cross(b0 - a0, b) / cross(a, b)), a0, a1, b0, b1);
    }
}

void check_simple(const Outline& outline, double rounding) {
    const Ring ring(outline, {0, 0}, {1, 0}, 0);
    const std::span<const Xy> points = outline.points;
    search_by_distance(ring, ring, 16 * rounding, [&](Span a, Span b) {
        for (std::size_t i = a.first; i < a.last; ++i) {
            for (std::size_t j = std::max(b.first, i + 1); j < b.last; ++j) {
                check_edges(points[i], points[ring.next(i)], points[j], points[ring.next(j)],
                            ring.next(i) == j || ring.next(j) == i);
            }
        }
    });
}

// Convex means that every corner turns left and the edges go round once.
bool is_convex(const std::vector<Xy>& points) {
    const std::size_t count = points.size();
    int laps = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Xy in = points[i] - points[(i == 0 ? count : i) - 1];
        const Xy out = points[i + 1 == count ? 0 : i + 1] - points[i];
        if (cross(in, out) <= 0) {
            return false;
        }
        laps += in.y < 0 && out.y >= 0 ? 1 : 0;
    }
    return laps == 1;
}

template <std::size_t capacity>
struct SmallOutline : Outline {
    std::array<Xy, capacity + 1> own_points{};
    std::array<double, capacity> own_lengths{};
    std::array<Sleeve, 1> own_sleeves{};

    explicit SmallOutline(std::size_t /*count*/) {}
};

struct LargeOutline : Outline {
    std::vector<Xy> own_points;
    std::vector<double> own_lengths;
    std::vector<Sleeve> own_sleeves;

    explicit LargeOutline(std::size_t count)
        : own_points(count + 1),
          own_lengths(count),
          own_sleeves(2 * std::bit_ceil((count + Span::leaf - 1) / Span::leaf)) {}
};

// `closed` ends with its first point again.
template <class Storage>
std::shared_ptr<Outline> stored(std::span<const Xy> closed) {
    const std::size_t count = closed.size() - 1;
    const auto outline = std::make_shared<Storage>(count);
    std::ranges::copy(closed, outline->own_points.begin());
    for (std::size_t i = 0; i < count; ++i) {
        outline->own_lengths[i] = length(closed[i + 1] - closed[i]);
    }
    build_tree(closed, {0, count, 0}, outline->own_sleeves);
    outline->points = std::span(outline->own_points).first(count);
    outline->lengths = std::span(outline->own_lengths).first(count);
    outline->sleeves = outline->own_sleeves;
    return outline;
}

std::shared_ptr<const Outline> outline_through(std::span<const Xy> given, bool straighten) {
    std::vector<Xy> points;
    points.reserve(given.size() + 1);
    points.assign(given.begin(), given.end());
    Box bounds{points.front(), points.front()};
    for (const Xy point : points) {
        bounds.include(point);
    }
    const double magnitude =
        std::max({largest(bounds.low), largest(bounds.high), largest(bounds.high - bounds.low)});
    const double rounding = std::max(0x1p-51 * magnitude, shortest_edge);
    keep_true_corners(points, rounding, straighten ? rounding : 0);

    const std::size_t count = points.size();
    double area = 0;
    for (std::size_t i = 2; i < count; ++i) {
        area += cross(points[i - 1] - points[0], points[i] - points[0]);
    }
    if (area < 0) {
        std::reverse(points.begin() + 1, points.end());
    }
    const bool convex = count <= 2 || is_convex(points);

    points.push_back(points.front());
    const std::shared_ptr<Outline> outline = count <= 4   ? stored<SmallOutline<4>>(points)
                                             : count <= 8 ? stored<SmallOutline<8>>(points)
                                                          : stored<LargeOutline>(points);
    outline->centre = (bounds.low + bounds.high) * 0.5;
    outline->reach = length(farthest(points, outline->centre) - outline->centre);
    outline->magnitude = magnitude;
    outline->width = 2 * outline->sleeves[0].radius;
    outline->convex = convex;
    outline->bounds = bounds;
    if (!convex) {
        check_simple(*outline, rounding);
    }
    return outline;
}

}  // namespace

std::shared_ptr<const Outline> make_outline(std::span<const Xy> points) {
    try {
        return outline_through(points, true);
    } catch (const std::invalid_argument&) {
        // Straightening one side of a sliver can push it through the other.
        return outline_through(points, false);
    }
}

}  // namespace collide::detail
