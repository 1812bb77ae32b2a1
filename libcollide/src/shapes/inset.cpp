#include "shapes/inset.hpp"

#include <queue>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "shapes/geometry.hpp"
#include "shapes/ring.hpp"

namespace collide::detail {
namespace {

// A polygon whose edges move inwards from progress 0 to 1. An edge that shrinks to nothing drops
// out and its neighbours meet: the edge events of a straight skeleton.
class Front {
public:
    // `depth(normal)` is how far the edge with that outward normal moves.
    template <class Depth>
    Front(const Outline& outline, const Depth& depth) : left_(outline.points.size()) {
        const Ring ring(outline, {0, 0}, {1, 0}, 0);
        for (std::size_t i = 0; i < left_; ++i) {
            const Corner corner = ring.corner(i);
            edges_.push_back({.normal = corner.normal(),
                              .depth = depth(corner.normal()),
                              .start = corner.at,
                              .previous = ring.previous(i),
                              .next = ring.next(i)});
        }
        for (std::size_t i = 0; i < left_; ++i) {
            steer(i);
        }
        for (std::size_t i = 0; i < left_; ++i) {
            schedule(i, 0);
        }
    }

    // The corners at progress 1; none if it has all gone.
    std::vector<Xy> finish() {
        while (!events_.empty() && left_ > 2) {
            const auto [progress, index, version] = events_.top();
            events_.pop();
            if (edges_[index].version == version) {
                drop(index, progress);
            }
        }
        std::vector<Xy> corners;
        for (const Edge& edge : edges_) {
            if (left_ > 2 && edge.version != gone) {
                corners.push_back(edge.start_at(1));
            }
        }
        return corners;
    }

private:
    static constexpr int gone = -1;

    struct Edge {
        Xy normal;
        double depth;
        Xy start;  // at progress `since`
        std::size_t previous;
        std::size_t next;
        Xy drift{};
        double since = 0;
        int version = 0;

        [[nodiscard]] Xy start_at(double progress) const {
            return start + drift * (progress - since);
        }
    };

    // The corner keeps to both lines: n1.drift = -depth1 and n2.drift = -depth2.
    void steer(std::size_t index) {
        Edge& edge = edges_[index];
        const Edge& before = edges_[edge.previous];
        const double sine = cross(before.normal, edge.normal);
        if (std::abs(sine) < 1e-9 && dot(before.normal, edge.normal) > 0) {
            edge.drift = edge.normal * -edge.depth;
        } else {
            // Where opposite sides have met, the corner runs down the closed arm at once.
            edge.drift = (perp(edge.normal) * before.depth - perp(before.normal) * edge.depth) /
                         (std::abs(sine) < 1e-18 ? 1e-18 : sine);
        }
    }

    void schedule(std::size_t index, double now) {
        Edge& edge = edges_[index];
        const Edge& after = edges_[edge.next];
        const double extent = cross(edge.normal, after.start_at(now) - edge.start_at(now));
        const double growth = cross(edge.normal, after.drift - edge.drift);
        ++edge.version;
        if (growth < 0 && extent + growth * (1 - now) < 0) {
            events_.emplace(now + std::max(extent, 0.0) / -growth, index, edge.version);
        }
    }

    void drop(std::size_t index, double progress) {
        Edge& edge = edges_[index];
        Edge& after = edges_[edge.next];
        const Edge& slower = taxicab(edge.drift) < taxicab(after.drift) ? edge : after;
        after.start = slower.start_at(progress);
        after.since = progress;
        after.previous = edge.previous;
        edges_[edge.previous].next = edge.next;
        edge.version = gone;
        --left_;
        steer(edge.next);
        schedule(edge.previous, progress);
        schedule(edge.next, progress);
    }

    using Event = std::tuple<double, std::size_t, int>;  // progress, edge, its version
    std::vector<Edge> edges_;
    std::priority_queue<Event, std::vector<Event>, std::greater<>> events_;
    std::size_t left_;
};

bool shrink_polygon(Fields& shape, Xy margin) {
    if (shape.outline->points.size() <= 2) {
        return false;
    }
    const std::vector<Xy> corners = Front(*shape.outline, [&](Xy local) {
                                        const Xy normal = rotate(local, shape.extent);
                                        return length({normal.x * margin.x, normal.y * margin.y});
                                    }).finish();
    if (corners.empty()) {
        return false;
    }
    try {
        shape.outline = make_outline(corners);
    } catch (const std::invalid_argument&) {
        throw std::invalid_argument("inset: that margin closes a neck and cuts the polygon in two");
    }
    return true;
}

bool shrink_rect(Fields& shape, Xy margin) {
    const Xy size = shape.extent;
    if (std::abs(size.x) < 2 * margin.x || std::abs(size.y) < 2 * margin.y) {
        return false;
    }
    const Xy step{std::copysign(margin.x, size.x), std::copysign(margin.y, size.y)};
    shape.position = shape.position + step;
    shape.extent = size - step * 2;
    return true;
}

}  // namespace

bool shrink(Fields& shape, Xy margin) {
    if (shape.kind != Kind::rect && shape.kind != Kind::polygon) {
        shape.radius -= largest(margin);
        return shape.radius >= 0;
    }
    // The radius takes what it can of the margin.
    const double rounding = std::min({shape.radius, margin.x, margin.y});
    shape.radius -= rounding;
    const Xy rest = margin - Xy{rounding, rounding};
    if (rest == Xy{0, 0}) {
        return true;
    }
    return shape.kind == Kind::rect ? shrink_rect(shape, rest) : shrink_polygon(shape, rest);
}

}  // namespace collide::detail
