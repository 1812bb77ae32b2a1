// The shortest move that frees a shape from a concave one.
//
// The moves that leave two shapes touching lie on segments (a corner on a face) and arcs (a corner
// on a corner). The shortest free one is the nearest point of such a rim, or a point where two rims
// meet. One queue opens the trees, meets the rims and tries those points, all nearest first.
#include "pair/way_out.hpp"

#include <optional>
#include <queue>
#include <stdexcept>
#include <variant>
#include <vector>

#include "pair/features.hpp"
#include "pair/overlap.hpp"

namespace collide::detail {
namespace {

// Steps allowed, each worth about one comparison of two rims: a second or two in all.
constexpr std::size_t budget = 1'000'000'000;
constexpr std::size_t cost_of_queueing = 250;

// A segment, or an arc of at most half a turn that runs from +x towards +y.
struct Rim {
    Xy from;
    Xy to;
    std::optional<Xy> centre;
};

// The disc that has the rim's ends on a diameter, which holds the whole rim.
struct Disc {
    Xy middle;
    double radius;
};

struct Item {
    double distance;
    double height;  // |y| of a move: of two equally short, the upright one wins
    std::variant<SpanPair, Rim, Xy> what;

    bool operator<(const Item& other) const {
        return distance != other.distance ? distance > other.distance : height < other.height;
    }
};

class Escape {
public:
    Escape(const Ring& a, const Ring& b, double tolerance)
        : a_(a), b_(b), tolerance_(tolerance), radius_(a.radius() + b.radius()) {}

    Xy find() {
        push({0, 0, SpanPair{a_.whole(), b_.whole()}});
        std::optional<Xy> tried;
        while (!queue_.empty() && spent_ < budget) {
            const Item item = queue_.top();
            queue_.pop();
            if (const auto* pair = std::get_if<SpanPair>(&item.what)) {
                open(*pair);
            } else if (const auto* rim = std::get_if<Rim>(&item.what)) {
                meet(*rim);
            } else if (const Xy move = std::get<Xy>(item.what); move != tried) {
                if (!outlines_overlap(a_.shifted(move), b_, tolerance_)) {
                    return move;
                }
                tried = move;
                spent_ += cost_of_queueing;
            }
        }
        throw std::invalid_argument(
            "points: these concave outlines overlap at too many corners to find the shortest way "
            "out; use fewer points, or ask intersection()");
    }

private:
    void push(const Item& item) {
        queue_.push(item);
        spent_ += cost_of_queueing;
    }

    void propose(Xy move) { push({length(move), std::abs(move.y), move}); }

    void add(const Rim& rim) { push({length(nearest(rim)), infinity, rim}); }

    void open(SpanPair pair) {
        if (!pair.is_leaf()) {
            for (const SpanPair half : pair.halves()) {
                push({sleeve_gap(a_.sleeve(half.a), b_.sleeve(half.b)) - radius_ - tolerance_,
                      infinity, half});
            }
            return;
        }
        const Stretch a = a_.stretch(pair.a);
        const Stretch b = b_.stretch(pair.b);
        for_each_face_and_vertex(a, b, [&](FaceAndVertex which) {
            const Stretch& edges = which.face_is_of_a ? a : b;
            const Corner& face = edges.corners[which.face];
            const Corner& vertex = (which.face_is_of_a ? b : a).corners[which.vertex];
            if (faces(face, vertex, tolerance_)) {
                const Xy offset = face.normal() * radius_ - vertex.at;
                const double side = which.face_is_of_a ? -1 : 1;
                add({(face.at + offset) * side,
                     (edges.corners[which.face + 1].at + offset) * side,
                     {}});
            }
        });
        for (std::size_t i = 0; i < a.vertices && is_rounded(radius_, tolerance_); ++i) {
            for (std::size_t j = 0; j < b.vertices; ++j) {
                add_arc(a.corners[i], b.corners[j]);
            }
        }
    }

    // The arc spans the normals that b's corner and the opposite of a's have in common.
    void add_arc(const Corner& a, const Corner& b) {
        if (!a.convex() || !b.convex()) {
            return;
        }
        const auto shared = [&](Xy edge_of_a, Xy edge_of_b) -> std::optional<Xy> {
            if (edge_of_b != Xy{0, 0} && a.overhang(perp(edge_of_b)) == 0) {
                return unit(-perp(edge_of_b));
            }
            if (edge_of_a != Xy{0, 0} && b.overhang(perp(edge_of_a)) == 0) {
                return unit(perp(edge_of_a));
            }
            return std::nullopt;
        };
        const std::optional<Xy> first = shared(a.in, b.in);
        const std::optional<Xy> last = shared(a.out, b.out);
        if (first && last && *first != *last) {
            const Xy centre = b.at - a.at;
            add({centre + *first * radius_, centre + *last * radius_, centre});
        }
    }

    // Whether a point of the rim's line or circle is part of the rim.
    [[nodiscard]] bool holds(const Rim& rim, Xy point) const {
        const Xy chord = rim.to - rim.from;
        const double slack = tolerance_ * taxicab(chord);
        return dot(point - rim.from, chord) >= -slack && dot(point - rim.to, chord) <= slack &&
               (!rim.centre || cross(chord, point - *rim.centre) <= 0);
    }

    [[nodiscard]] Xy nearest(const Rim& rim) const {
        const Xy chord = rim.to - rim.from;
        const Xy foot = rim.centre ? *rim.centre - unit(*rim.centre) * radius_
                                   : perp(unit(chord)) * cross(unit(chord), rim.from);
        if (holds(rim, foot)) {
            return foot;
        }
        return dot(rim.from, rim.from) < dot(rim.to, rim.to) ? rim.from : rim.to;
    }

    void meet(const Rim& rim) {
        propose(nearest(rim));
        propose(rim.from);
        propose(rim.to);
        const Disc disc{(rim.from + rim.to) * 0.5, length(rim.to - rim.from) / 2 + tolerance_};
        for (std::size_t i = 0; i < discs_.size(); ++i) {
            const Xy apart = discs_[i].middle - disc.middle;
            const double reach = discs_[i].radius + disc.radius;
            if (dot(apart, apart) <= reach * reach) {
                propose_crossings(rim.centre ? rims_[i] : rim, rim.centre ? rim : rims_[i]);
                spent_ += 8;
            }
        }
        spent_ += discs_.size();
        discs_.push_back(disc);
        rims_.push_back(rim);
    }

    // `one` is an arc only if `other` is. Parallel rims give a NaN, which no rim holds.
    void propose_crossings(const Rim& one, const Rim& other) {
        const auto consider = [&](Xy point) {
            if (holds(one, point) && holds(other, point)) {
                propose(point);
            }
        };
        if (!other.centre) {
            const Xy chord = one.to - one.from;
            const Xy across = other.to - other.from;
            consider(one.from +
                     chord * (cross(other.from - one.from, across) / cross(chord, across)));
            return;
        }
        // Two circles of one radius meet on the line midway between their centres.
        const Xy start = one.centre ? (*one.centre + *other.centre) * 0.5 : one.from;
        const Xy along = unit(one.centre ? perp(*one.centre - *other.centre) : one.to - one.from);
        const double aside = std::abs(cross(along, *other.centre - start));
        if (aside <= radius_ + tolerance_) {
            const Xy foot = start + along * dot(along, *other.centre - start);
            const double half = std::sqrt(std::max((radius_ - aside) * (radius_ + aside), 0.0));
            consider(foot + along * half);
            consider(foot - along * half);
        }
    }

    const Ring& a_;
    const Ring& b_;
    double tolerance_;
    double radius_;
    std::priority_queue<Item> queue_;
    std::vector<Rim> rims_;
    std::vector<Disc> discs_;
    std::size_t spent_ = 0;
};

}  // namespace

Xy way_out(const Ring& a, const Ring& b, double tolerance) {
    return Escape(a, b, tolerance).find();
}

}  // namespace collide::detail
