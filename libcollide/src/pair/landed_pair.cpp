#include "pair/landed_pair.hpp"

#include "pair/motion.hpp"
#include "pair/ring_gap.hpp"

namespace collide::detail {
namespace {

// How far the span's corners reach along `direction`, or `floor` if that is more.
double reach_along(const Ring& ring, Span span, Xy direction, double floor) {
    if (span.is_leaf()) {
        for (std::size_t i = span.first; i < span.last; ++i) {
            floor = std::max(floor, dot(direction, ring.vertex(i)));
        }
        return floor;
    }
    const auto bound = [&](Span half) {
        const Sleeve sleeve = ring.sleeve(half);
        return std::max(dot(direction, sleeve.from), dot(direction, sleeve.to)) + sleeve.radius;
    };
    std::array<Span, 2> halves = span.halves();
    if (bound(halves[1]) > bound(halves[0])) {
        std::swap(halves[0], halves[1]);
    }
    for (const Span half : halves) {
        floor = bound(half) > floor ? reach_along(ring, half, direction, floor) : floor;
    }
    return floor;
}

Fields travelled(Fields shape, double time) {
    shape.spin = 0;
    advance(shape, time);
    return shape;
}

}  // namespace

LandedPair::Shape::Shape(const Fields& start, double time) : fields(travelled(start, time)) {
    if (start.spin != 0) {
        const Rotor rotor(start.spin, pivot_of(fields));
        ring.set_pose(rotor.placed(ring.pose(), time));
        relocate(fields, [&](Xy point) { return rotor.placed(point, time); });
    }
}

bool LandedPair::overlaps(double share) const {
    return rings_overlap(a_.ring, b_.ring, share * tolerance_);
}

Gap LandedPair::gap() const { return ring_gap(a_.ring, b_.ring, tolerance_); }

double LandedPair::clearance(Xy normal) const {
    const auto reach = [](const Ring& ring, Xy direction) {
        return reach_along(ring, ring.whole(), direction, -infinity);
    };
    return -(reach(a_.ring, -normal) + reach(b_.ring, normal) + radius_) / tolerance_;
}

Xy LandedPair::best_normal() const {
    const Xy normal = gap().normal;
    return clearance(-normal) > clearance(normal) ? Xy{0, 0} - normal : normal;
}

bool LandedPair::recede(Xy normal) const {
    return dot(normal, a_.fields.velocity - b_.fields.velocity) >= 0 &&
           dot(normal, a_.fields.acceleration - b_.fields.acceleration) >= 0;
}

bool LandedPair::is_parted(const Contact& contact, double doubt) const {
    const Xy normal = contact.normal;
    if (a_.ring.convex() && b_.ring.convex()) {
        return is_enough(clearance(normal), normal);
    }
    if (overlaps(0.5)) {
        return false;
    }
    // A slide from d off an arc's crown sinks by d^2 / 2r.
    if (!has_point() && (radius_ == 0 || doubt * doubt <= radius_ * tolerance_)) {
        return true;
    }
    // Of a concave outline, only the part at the contact counts.
    const Gap nearest = gap();
    const double height = (nearest.distance + radius_) * dot(nearest.normal, normal) - radius_;
    return largest(nearest.point_b - contact.point) > 2 * doubt ||
           is_enough(height / tolerance_, normal);
}

bool LandedPair::is_enough(double clearance, Xy normal) const {
    if (is_thin()) {
        return clearance > 1.0 / 16;
    }
    if (clearance < -0.5 || clearance > 1 / surely_touching || !has_point()) {
        return clearance >= -0.5;
    }
    // A point that is level with the outline, but off it, must not go on to graze it.
    const Gap nearest = gap();
    const Xy velocity = a_.fields.velocity - b_.fields.velocity;
    return nearest.distance <= surely_touching * tolerance_ ||
           (clearance >= 0 && cross(normal, velocity) * cross(normal, nearest.normal) >= 0);
}

}  // namespace collide::detail
