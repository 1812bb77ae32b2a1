#include "pair/landed_pair.hpp"

#include "pair/motion.hpp"
#include "pair/ring_gap.hpp"

namespace collide::detail {
namespace {

// How far a ring's corners reach along `direction`. Only those within `range` of `centre` count.
struct Reach {
    const Ring& ring;
    Xy direction;
    Xy centre{};
    double range = infinity;

    // The result is no less than `floor`.
    [[nodiscard]] double over(Span span, double floor) const {
        if (span.is_leaf()) {
            for (std::size_t i = span.first; i < span.last; ++i) {
                if (const Xy corner = ring.vertex(i); largest(corner - centre) <= range) {
                    floor = std::max(floor, dot(direction, corner));
                }
            }
            return floor;
        }
        const std::array<Span, 2> halves = span.halves();
        const std::array bounds{bound(ring.sleeve(halves[0])), bound(ring.sleeve(halves[1]))};
        const std::size_t farther = bounds[1] > bounds[0] ? 1 : 0;
        for (const std::size_t half : {farther, 1 - farther}) {
            floor = bounds[half] > floor ? over(halves[half], floor) : floor;
        }
        return floor;
    }

    [[nodiscard]] double bound(const Sleeve& sleeve) const {
        const Box box = box_around(sleeve.from, sleeve.to);
        return widest_gap(box, {centre, centre}) > range + sleeve.radius
                   ? -infinity
                   : std::max(dot(direction, sleeve.from), dot(direction, sleeve.to)) +
                         sleeve.radius;
    }
};

// The unit vector along `rate`, which may be a denormal; zero for zero.
Xy bearing(Xy rate) { return rate == Xy{0, 0} ? rate : unit(rate / largest(rate)); }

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

Gap LandedPair::gap() const {
    // Where they are apart, a finer tolerance tells a corner from the faces beside it.
    const Gap coarse = ring_gap(a_.ring, b_.ring, tolerance_);
    return coarse.distance > tolerance_ / 2 ? ring_gap(a_.ring, b_.ring, tolerance_ / 4) : coarse;
}

double LandedPair::clearance(Xy normal) const {
    const auto reach = [](const Ring& ring, Xy direction) {
        return Reach{ring, direction}.over(ring.whole(), -infinity);
    };
    return -(reach(a_.ring, -normal) + reach(b_.ring, normal) + radius_) / tolerance_;
}

Xy LandedPair::best_normal() const {
    const Xy normal = gap().normal;
    return is_convex() && clearance(-normal) > clearance(normal) ? Xy{0, 0} - normal : normal;
}

bool LandedPair::recede(Xy normal) const {
    return dot(normal, bearing(a_.fields.velocity - b_.fields.velocity)) >= 0 &&
           dot(normal, bearing(a_.fields.acceleration - b_.fields.acceleration)) >= 0;
}

bool LandedPair::closes(Xy normal) const {
    return dot(normal, bearing(a_.fields.velocity - b_.fields.velocity)) <= 0 && !recede(normal);
}

// Without a radius, a path through the joint of two segments would pass by both.
bool LandedPair::pass_by() const {
    const Xy aside = perp(bearing(a_.fields.velocity - b_.fields.velocity));
    return radius_ > tolerance_ / 4 && a_.fields.acceleration == b_.fields.acceleration &&
           std::max(clearance(aside), clearance(-aside)) >= (is_thin() ? 0 : -0.5);
}

bool LandedPair::is_parted(const Contact& contact, double doubt) const {
    const Xy normal = contact.normal;
    if (is_convex()) {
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
    if (largest(nearest.point_b - contact.point) > 2 * doubt) {
        return true;
    }
    const auto reach = [&](const Ring& ring, Xy direction, Xy core) {
        return Reach{ring, direction, core, 2 * doubt}.over(ring.whole(), dot(direction, core));
    };
    const double depth =
        reach(a_.ring, -normal, nearest.point_a + nearest.normal * a_.ring.radius()) +
        reach(b_.ring, normal, nearest.point_b - nearest.normal * b_.ring.radius());
    return is_enough(-(depth + radius_) / tolerance_, normal);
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
