// An inset lies at least its margin inside the polygon, and holds what lies well inside.
#include <collide/entity.hpp>
#include <stdexcept>

#include "judge.hpp"
#include "solid.hpp"

namespace reference {
namespace {

// Whether `p` is more than `margin` behind the line of every edge. Mitred corners may cut
// away a point that is only that far from the edges themselves.
bool must_remain(const Ring& ring, Point p, Real margin) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (dot(outward(ring, i), ring[i] - p) <= margin) {
            return false;
        }
    }
    return true;
}

}  // namespace

void judge_inset(const Spec& polygon, double margin, Report& report) {
    const Solid solid(polygon);
    const Ring ring = solid.ring_at(0);
    const Real slack = solid.magnitude * 1e-9;
    std::optional<collide::Entity> inset;
    const auto require = [&](bool holds, const char* rule) {
        if (!holds) {
            report.record(rule, source(polygon) + ".inset(" + source(margin) + ")\n// gave " +
                                    (inset ? source(describe(*inset)) : "nothing"));
        }
    };
    try {
        inset = build(polygon).inset(margin);
    } catch (const std::invalid_argument&) {
        ++report.seen["cut in two"];
        require(solid.pieces.size() > 1, "only a concave polygon is cut in two");
        require(width(ring) >= 2 * margin - slack, "what is all gone is not cut in two");
        return;
    }
    ++report.seen[inset ? "kept" : "gone"];
    Ring rest;
    for (const collide::Vec2& corner : inset ? inset->vertices() : std::vector<collide::Vec2>{}) {
        rest.push_back({corner.x(), corner.y()});
    }
    for (std::size_t i = 0; i < rest.size(); ++i) {
        for (const Point p : {rest[i], (rest[i] + after(rest, i)) / 2}) {
            require(signed_distance(ring, p) <= slack - margin, "an inset keeps its margin");
        }
    }
    for (const Piece& piece : solid.pieces) {
        const Point p = solid.pivot + piece.centre;
        require(ring.size() < 3 || !must_remain(ring, p, margin + slack) ||
                    signed_distance(rest, p) <= 0,
                "an inset keeps what is deeper than its margin");
    }
}

}  // namespace reference
