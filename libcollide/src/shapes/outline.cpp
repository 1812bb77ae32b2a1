#include "shapes/outline.hpp"

#include <span>
#include <stdexcept>
#include <string>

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
        const Xy away = point - nearest_on(from, to - from, point);
        square = std::max(square, dot(away, away));
    }
    return {from, to, std::sqrt(square)};
}

// `closed` ends with its first point again.
void build_tree(std::span<const Xy> closed, Span span, std::vector<Sleeve>& sleeves) {
    sleeves.resize(std::max(sleeves.size(), span.node + 1));
    sleeves[span.node] = sleeve_around(closed.subspan(span.first, span.last - span.first + 1));
    if (!span.is_leaf()) {
        for (const Span half : span.halves()) {
            build_tree(closed, half, sleeves);
        }
    }
}

// The points that are corners by more than `rounding`.
std::vector<Xy> true_corners(const std::vector<Xy>& points, double rounding) {
    const Sleeve whole = sleeve_around(points);
    if (largest(whole.to - whole.from) <= rounding) {
        return {points.front()};
    }
    if (whole.radius <= 8 * rounding) {
        return {whole.from, whole.to};
    }
    const auto idle = [rounding](Xy before, Xy point, Xy after) {
        const Xy in = point - before;
        const Xy out = after - point;
        return std::min(largest(in), largest(out)) <= rounding ||
               (dot(in, out) > 0 && std::abs(cross(in, out)) <= rounding * largest(in + out));
    };
    std::vector<Xy> kept;
    kept.reserve(points.size());
    for (const Xy point : points) {
        while (kept.size() >= 2 && idle(kept[kept.size() - 2], kept.back(), point)) {
            kept.pop_back();
        }
        kept.push_back(point);
    }
    std::size_t first = 0;
    while (kept.size() - first > 2) {
        if (idle(kept[kept.size() - 2], kept.back(), kept[first])) {
            kept.pop_back();
        } else if (idle(kept.back(), kept[first], kept[first + 1])) {
            ++first;
        } else {
            break;
        }
    }
    kept.erase(kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(first));
    return kept;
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
    // Rounding can make far-apart edges on one line seem to cross, so their boxes must meet too.
    const Xy shared = lower(upper(a0, a1), upper(b0, b1)) - upper(lower(a0, a1), lower(b0, b1));
    if (shared.x >= 0 && shared.y >= 0 && cross(a, b) != 0 && crosses(a0, a1, b0, b1)) {
        refuse_meeting(a0 + a * (cross(b0 - a0, b) / cross(a, b)), a0, a1, b0, b1);
    }
}

void check_simple(const Outline& outline, double rounding) {
    const Ring ring(outline, {0, 0}, {1, 0}, 0);
    const std::vector<Xy>& points = outline.points;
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
        const Xy in = points[i] - points[(i + count - 1) % count];
        const Xy out = points[(i + 1) % count] - points[i];
        if (cross(in, out) <= 0) {
            return false;
        }
        laps += in.y < 0 && out.y >= 0 ? 1 : 0;
    }
    return laps == 1;
}

}  // namespace

std::shared_ptr<const Outline> make_outline(const std::vector<Xy>& points) {
    auto outline = std::make_shared<Outline>();
    Box bounds{points.front(), points.front()};
    for (const Xy point : points) {
        bounds.include(point);
    }
    outline->bounds = bounds;
    outline->magnitude =
        std::max({largest(bounds.low), largest(bounds.high), largest(bounds.high - bounds.low)});
    outline->centre = (bounds.low + bounds.high) * 0.5;
    outline->reach = length(farthest(points, outline->centre) - outline->centre);

    const double rounding = std::max(0x1p-51 * outline->magnitude, shortest_edge);
    std::vector<Xy> corners = true_corners(points, rounding);
    const std::size_t count = corners.size();
    double area = 0;
    for (std::size_t i = 2; i < count; ++i) {
        area += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    }
    if (area < 0) {
        std::reverse(corners.begin() + 1, corners.end());
    }
    outline->points = corners;
    outline->convex = count <= 2 || is_convex(corners);

    corners.push_back(corners.front());
    outline->lengths.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        outline->lengths.push_back(length(corners[i + 1] - corners[i]));
    }
    build_tree(corners, {0, count, 1}, outline->sleeves);
    if (!outline->convex) {
        check_simple(*outline, rounding);
    }
    return outline;
}

}  // namespace collide::detail
