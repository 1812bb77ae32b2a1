// One view of every shape: a ring of corners, grown by a radius.
#pragma once

#include <array>
#include <collide/entity.hpp>
#include <cstddef>
#include <span>

#include "shapes/outline.hpp"
#include "shapes/planar.hpp"

namespace collide::detail {

/// The square of anything shorter would underflow.
inline constexpr double shortest_edge = 1e-140;

/// A vertex and the edges on either side. A point has no edges; a segment's end has two opposite.
struct Corner {
    Xy at;
    Xy in;
    Xy out;
    double length;  ///< Of `out`.

    /// A needle's tip must not pass for a crack, however it was rounded.
    [[nodiscard]] bool convex() const {
        return cross(in, out) >= 0x1p-48 * std::min(dot(in, out), 0.0);
    }

    /// Whether the outline turns right back here, to within an angle of about `slope`.
    [[nodiscard]] bool is_hairpin(double slope) const {
        return std::abs(cross(in, out)) < -slope * dot(in, out);
    }

    /// Whether an edge here is so short that it tells little of the shape behind it.
    [[nodiscard]] bool is_blunted(double tolerance) const {
        return length > 0 && std::min(length, largest(in)) <= 4 * tolerance;
    }

    /// The outward unit normal of `out`.
    [[nodiscard]] Xy normal() const { return Xy{out.y, -out.x} / length; }

    /// How far the shape near this corner sticks out beyond it, in lengths of `direction`.
    [[nodiscard]] double overhang(Xy direction) const {
        const bool inward = dot(in, out) > 0 && cross(direction, in + out) < 0;
        if (inward || !convex()) {
            return infinity;
        }
        return std::max({0.0, -dot(direction, in), dot(direction, out)});
    }

    /// The same, leaving out the edges that rise no more steeply than `slope`, or than 2^-10.
    [[nodiscard]] double overhang(Xy direction, double slope) const {
        const double all = overhang(direction);
        if (!(slope > 0 && all > 0 && all < infinity)) {
            return all;
        }
        const auto rise = [&](Xy edge) {
            const double height = dot(direction, edge);
            return height > std::min(slope, 0x1p-10) * std::abs(cross(direction, edge)) ? height
                                                                                        : 0;
        };
        return std::max(rise(-in), rise(out));
    }
};

/// How far `point` is outside the edge that leaves `face`, and how far along it.
inline Xy in_face_frame(const Corner& face, Xy point) {
    return Xy{cross(point - face.at, face.out), dot(point - face.at, face.out)} / face.length;
}

inline Xy from_face_frame(const Corner& face, Xy place) {
    return face.at + face.normal() * place.x + face.out * (place.y / face.length);
}

/// The corners of one leaf of a ring. Edge i runs from corner i to corner i + 1.
struct Stretch {
    std::array<Corner, Span::small + 1> corners;
    std::size_t first;     ///< The index in the ring of corner 0.
    std::size_t vertices;  ///< Its own: the corner after these belongs to the next stretch.
    std::size_t edges;
};

/// Where a ring's own frame lies.
struct Pose {
    Xy origin;
    Xy heading;
};

class Ring {
public:
    // NOLINTBEGIN(*-member-init): the arrays are filled as far as they are read
    Ring(const Outline& outline, Xy origin, Xy heading, double radius)
        : origin_(origin), heading_(heading), radius_(radius) {
        set_outline(outline);
    }

    explicit Ring(const Fields& shape) : radius_(shape.radius) {
        if (shape.kind == Kind::polygon) {
            set_outline(*shape.outline);
            origin_ = shape.position;
            heading_ = shape.extent;
        } else if (shape.kind == Kind::segment || shape.kind == Kind::capsule) {
            set_ends(shape.position, shape.extent);
        } else {
            set_box(shape.position, shape.position + shape.extent);
        }
    }

    /// A view of `other`, which must outlive it, moved by `offset`.
    Ring(const Ring& other, Xy offset)
        : outline_(other.outline_),
          points_(other.points_),
          lengths_(other.lengths_),
          count_(other.count_),
          origin_(other.origin_ + offset),
          heading_(other.heading_),
          radius_(other.radius_) {}

    // NOLINTEND(*-member-init)

    Ring(const Ring&) = delete;
    Ring& operator=(const Ring&) = delete;

    [[nodiscard]] Ring shifted(Xy offset) const { return {*this, offset}; }

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] double radius() const { return radius_; }
    [[nodiscard]] bool convex() const { return outline_ == nullptr || outline_->convex; }
    [[nodiscard]] bool small() const { return count_ <= Span::small; }
    [[nodiscard]] bool is_point() const { return count_ == 1 && radius_ == 0; }
    [[nodiscard]] Xy origin() const { return origin_; }
    [[nodiscard]] Xy heading() const { return heading_; }
    [[nodiscard]] Pose pose() const { return {origin_, heading_}; }

    void set_pose(const Pose& pose) {
        origin_ = pose.origin;
        heading_ = pose.heading;
    }

    /// How thick it is across its longest extent, radius aside.
    [[nodiscard]] double width() const {
        if (outline_ != nullptr) {
            return outline_->width;
        }
        return count_ > 2 ? std::min(lengths_[0], lengths_[1]) : 0;
    }

    /// The vertices before they are turned and moved, and then the first again.
    [[nodiscard]] const Xy* points() const { return points_; }
    [[nodiscard]] const double* lengths() const { return lengths_; }

    [[nodiscard]] std::size_t next(std::size_t i) const { return pick(i + 1 == count_, 0, i + 1); }
    [[nodiscard]] std::size_t previous(std::size_t i) const { return pick(i == 0, count_, i) - 1; }
    [[nodiscard]] Xy vertex(std::size_t i) const { return place(points()[i]); }

    [[nodiscard]] Xy edge(std::size_t i) const {
        return rotate(points_[i + 1] - points_[i], heading_);
    }

    [[nodiscard]] Corner corner(std::size_t i) const {
        return {vertex(i), edge(previous(i)), edge(i), lengths()[i]};
    }

    [[nodiscard]] Span whole() const { return {0, count_, 0}; }

    [[nodiscard]] Stretch stretch(Span leaf) const {
        Stretch result;  // NOLINT(*-member-init): only the corners in use are filled
        result.first = leaf.first;
        result.vertices = leaf.last - leaf.first;
        result.edges = count_ > 1 ? result.vertices : 0;
        Xy in = edge(previous(leaf.first));
        std::size_t i = leaf.first;
        for (std::size_t k = 0; k <= result.vertices; ++k, i = next(i)) {
            const Xy out = edge(i);
            result.corners[k] = {vertex(i), in, out, lengths()[i]};
            in = out;
        }
        return result;
    }

    /// Around the span's edges, leaving out the ring's own radius.
    [[nodiscard]] Sleeve sleeve(Span span) const {
        if (outline_ != nullptr) {
            const Sleeve& local = outline_->sleeves[span.node];
            return {place(local.from), place(local.to), local.radius};
        }
        if (count_ <= 2) {
            return {vertex(0), vertex(count_ - 1), 0};
        }

        const double half = std::min(lengths_[0], lengths_[1]) / 2;
        const Xy across = lengths_[0] < lengths_[1] ? Xy{half, 0} : Xy{0, half};
        return {place(points_[0] + across), place(points_[2] - across), half};
    }

private:
    [[nodiscard]] Xy place(Xy local) const { return origin_ + rotate(local, heading_); }

    void set_outline(const Outline& outline) {
        outline_ = &outline;
        points_ = outline.points.data();
        lengths_ = outline.lengths.data();
        count_ = outline.points.size();
    }

    void set_ends(Xy from, Xy to) {
        count_ = largest(to - from) > shortest_edge ? 2 : 1;
        own_points_[0] = own_points_[2] = from;
        own_points_[1] = count_ == 2 ? to : from;
        own_lengths_[0] = own_lengths_[1] = count_ == 2 ? length(to - from) : 0;
    }

    void set_box(Xy corner, Xy opposite) {
        const Xy low = lower(corner, opposite);
        const Xy high = upper(corner, opposite);
        const Xy size = high - low;
        if (std::min(size.x, size.y) <= shortest_edge) {
            set_ends(low, high);
            return;
        }
        count_ = 4;
        own_points_ = {low, Xy{high.x, low.y}, high, Xy{low.x, high.y}, low};
        own_lengths_ = {size.x, size.y, size.x, size.y};
    }

    std::array<Xy, 5> own_points_;  // these two serve a shape with no outline
    std::array<double, 4> own_lengths_;
    const Outline* outline_ = nullptr;
    const Xy* points_ = own_points_.data();
    const double* lengths_ = own_lengths_.data();
    std::size_t count_ = 0;
    Xy origin_{0, 0};
    Xy heading_{1, 0};
    double radius_;
};

/// No two points of the sleeves are nearer than this.
inline double sleeve_gap(const Sleeve& a, const Sleeve& b) {
    return length(between_segments(a.from, a.to, b.from, b.to)) - a.radius - b.radius;
}

struct SpanPair {
    Span a;
    Span b;

    [[nodiscard]] bool is_leaf() const { return a.is_leaf() && b.is_leaf(); }

    /// Halves the span with more edges. One of the two must be no leaf.
    [[nodiscard]] std::array<SpanPair, 2> halves() const {
        if (b.is_leaf() || (!a.is_leaf() && a.last - a.first >= b.last - b.first)) {
            return {{{a.halves()[0], b}, {a.halves()[1], b}}};
        }
        return {{{a, b.halves()[0]}, {a, b.halves()[1]}}};
    }
};

/// Branch and bound over two rings' trees, the more promising half first.
///
/// `bound(sleeve_a, sleeve_b, floor)` gives a lower bound for a pair of spans, knowing that it is
/// at least `floor`. `visit(span_a, span_b, floor)` sees each pair of leaves whose bound is within
/// `limit`, which it may lower.
template <class Bound, class Visit>
void search(const Ring& a, const Ring& b, SpanPair pair, double floor, const double& limit,
            const Bound& bound, const Visit& visit) {
    if (pair.is_leaf()) {
        visit(pair.a, pair.b, floor);
        return;
    }
    const std::array<SpanPair, 2> halves = pair.halves();
    const std::array<double, 2> bounds{bound(a.sleeve(halves[0].a), b.sleeve(halves[0].b), floor),
                                       bound(a.sleeve(halves[1].a), b.sleeve(halves[1].b), floor)};
    const std::size_t nearer = bounds[1] < bounds[0] ? 1 : 0;
    for (const std::size_t half : {nearer, 1 - nearer}) {
        if (bounds[half] <= limit) {
            search(a, b, halves[half], bounds[half], limit, bound, visit);
        }
    }
}

/// Visits the pairs of leaves that may be within `limit` of each other, radii aside.
template <class Visit>
void search_by_distance(const Ring& a, const Ring& b, const double& limit, const Visit& visit) {
    search(
        a, b, {a.whole(), b.whole()}, 0, limit,
        [](const Sleeve& one, const Sleeve& other, double) { return sleeve_gap(one, other); },
        [&](Span one, Span other, double) { visit(one, other); });
}

}  // namespace collide::detail
