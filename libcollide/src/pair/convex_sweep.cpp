// A ray from the origin against the Minkowski difference b - a, whose edges are those of both
// shapes in order of direction. Only the ones that face the ray are walked, from left to right.
#include "pair/convex_sweep.hpp"

#include <bit>

#include "pair/box_kernel.hpp"

namespace collide::detail {
namespace {

// The run of a ring's edges that face a ray. Distances are to the ray's left, times its speed.
class Front {
public:
    struct Step {
        double slope;  // minus the cotangent of its angle from the ray, which falls along the run
        double shift;  // how far a unit of radius moves the edge to the right
        double aside;  // of its first vertex, from the ring's origin
        std::size_t vertex;
    };

    // NOLINTNEXTLINE(*-member-init): the steps are filled as far as they are read
    Front(const Ring& ring, Xy velocity) {
        const Xy ray = unrotate(velocity, ring.heading());
        const Xy* points = ring.points();
        const std::size_t count = ring.count();
        std::array<double, Span::small + 2> asides;  // NOLINT(*-member-init): as above
        unsigned facing = 0;
        double next = cross(ray, points[0]);
#pragma GCC unroll 1
        for (std::size_t i = count; i-- > 0; next = asides[i]) {
            asides[i] = cross(ray, points[i]);
            facing += facing + static_cast<unsigned>(asides[i] > next);
        }
        const unsigned starts = facing & ~(2 * facing + (facing >> (count - 1)));
        whole_ = (starts & (starts - 1)) == 0;
        auto i = static_cast<std::size_t>(starts == 0 ? 0 : std::countr_zero(starts));
        size_ = static_cast<std::size_t>(std::countr_one((facing | facing << count) >> i));
        const XyRegister along{-ray.x, ray.x};
        const XyRegister across{-ray.y, ray.y};
        for (std::size_t k = 0; k < size_; ++k, i = ring.next(i)) {
            const Xy edge = points[i + 1] - points[i];
            const XyRegister ratios =
                (along * edge.x + across * edge.y) /
                XyRegister{std::abs(cross(ray, edge)) + 1e-200, ring.lengths()[i]};
            steps_[k] = {ratios[0], ratios[1], asides[i], i};
        }
        steps_[size_] = {-infinity, 0, asides[i], i};
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const Step* first() const { return steps_.data(); }

    // The vertex after the last edge.
    [[nodiscard]] const Step* last() const { return &steps_[size_]; }

    // Rounding may break the run in two.
    [[nodiscard]] bool whole() const { return whole_; }

    [[nodiscard]] double breadth() const { return first()->aside - last()->aside; }

private:
    std::array<Step, Span::small + 1> steps_;
    std::size_t size_;
    bool whole_;
};

struct ConvexSweep {
    const Ring& a;
    const Ring& b;
    const Flight& flight;
    Xy velocity = flight.velocity;
    double tolerance = flight.tolerance;
    double radius = a.radius() + b.radius();

    // `closing` is the speed along the normal, times `scale`.
    [[nodiscard]] Verdict judge(double time, double closing, double scale) const {
        const double clear = 2 * tolerance * scale;
        if (time * closing <= clear) {
            return Verdict::undecided;
        }
        if (time > flight.interval) {
            return (time - flight.interval) * closing > clear ? Verdict::miss : Verdict::undecided;
        }
        return Verdict::hit;
    }

    Verdict enter_arc(Xy vertex_a, Xy vertex_b, Contact& contact) const {
        const Xy centre = vertex_b - vertex_a;
        const RayAndCircle<double> ray(centre, velocity, radius);
        if (!is_rounded(radius, tolerance) || ray.discriminant <= 0) {
            return Verdict::undecided;
        }
        const double root = std::sqrt(ray.discriminant);
        const double speed2 = dot(velocity, velocity);
        const Xy way = -ray.inwards(velocity, root);
        contact.time = (dot(centre, velocity) - root) / speed2;
        const double rounding = std::min(tolerance, radius * 0x1p-20) * speed2;
        contact.normal = std::min(std::abs(way.x), std::abs(way.y)) > rounding
                             ? way * (1 / (radius * speed2))
                             : direction_of(way, rounding);
        contact.point = vertex_b + contact.normal * b.radius();
        return judge(contact.time, root, radius);
    }

    Verdict enter_face(std::size_t vertex_a, std::size_t vertex_b, bool face_is_of_b,
                       Contact& contact) const {
        const auto side = static_cast<std::size_t>(face_is_of_b);
        const double sign = 2 * static_cast<double>(side) - 1;
        const std::array<const Ring*, 2> rings{&a, &b};
        const Ring& host = *rings[side];
        const Ring& guest = *rings[1 - side];
        const std::size_t face = pick(face_is_of_b, vertex_b, vertex_a);
        const std::size_t tip = vertex_a + vertex_b - face;
        const Xy edge = host.edge(face);
        const double edge_length = host.lengths()[face];
        const Xy start = host.vertex(face);
        const Xy corner = guest.vertex(tip);
        const double gap = cross(corner - start, edge) - radius * edge_length;
        const double closing = cross(edge, velocity) * sign;
        contact.time = gap / closing;
        const Verdict verdict = judge(contact.time, closing, edge_length);
        if (verdict != Verdict::hit) {
            return verdict;
        }
        if (is_thin(a, b, tolerance)) {
            contact.time = std::min((gap - thin_clearance(tolerance) * edge_length) / closing,
                                    flight.drift.time_to_clearance(gap, -closing, 0, edge_length));
        }
        const Xy tangent = edge / edge_length;
        const Xy travel = velocity * contact.time;
        const Footprint footprint(
            start, tangent, edge_length,
            {corner + travel * sign, guest.edge(guest.previous(tip)), guest.edge(tip), 0},
            tolerance);
        contact.normal = perp(tangent) * -sign;
        contact.point =
            footprint.middle + (travel * ((1 - sign) / 2) - perp(tangent) * host.radius());
        return Verdict::hit;
    }
};

}  // namespace

Verdict sweep_convex(const Ring& a, const Ring& b, const Flight& flight, Contact& contact) {
    const ConvexSweep sweep{a, b, flight};
    const Xy velocity = flight.velocity;
    const double speed = length(velocity);
    const Front of_a(a, -velocity);
    const Front of_b(b, velocity);
    if (speed < PairMotion::crawl || !of_a.whole() || !of_b.whole()) {
        return Verdict::undecided;
    }
    const double offset = cross(velocity, b.origin() - a.origin());
    const auto aside = [offset](const Front::Step* i, const Front::Step* j) {
        return offset + (i->aside + j->aside);
    };
    const Front::Step* i = of_a.first();
    const Front::Step* j = of_b.first();
    const double inside =
        std::min(aside(i, j), -aside(of_a.last(), of_b.last())) + sweep.radius * speed;
    const double margin = flight.tolerance * speed;
    const double clear = 2 * margin;
    if (inside <= clear) {
        const bool graze_counts = a.is_point() || b.is_point();
        return inside < (graze_counts ? -margin : surely_touching * margin) ? Verdict::miss
                                                                            : Verdict::undecided;
    }
    // Moving along its own length, a shape has no left and right to walk between.
    if ((a.count() > 1 && of_a.breadth() <= clear) || (b.count() > 1 && of_b.breadth() <= clear)) {
        return Verdict::undecided;
    }

    for (std::size_t left = of_a.size() + of_b.size(); left > 0; --left) {
        const bool from_b = j->slope >= i->slope;
        const auto steps_b = static_cast<std::size_t>(from_b);
        const Front::Step* next_i = i + (1 - steps_b);
        const Front::Step* next_j = j + steps_b;
        const double shift = sweep.radius * std::array{i, j}[steps_b]->shift;
        if (const double end = aside(next_i, next_j) - shift; end < clear) {
            const double start = aside(i, j) - shift;
            if (start < -clear) {
                break;
            }
            return start > clear && end < -clear
                       ? sweep.enter_face(i->vertex, j->vertex, from_b, contact)
                       : Verdict::undecided;
        }
        i = next_i;
        j = next_j;
    }
    return sweep.enter_arc(a.vertex(i->vertex), b.vertex(j->vertex), contact);
}

}  // namespace collide::detail
