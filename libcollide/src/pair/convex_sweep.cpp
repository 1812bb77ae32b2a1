// A ray from the origin against the Minkowski difference b - a, whose edges are those of both
// shapes in order of direction. Only the ones that face the ray are walked, from left to right.
#include "pair/convex_sweep.hpp"

#include "pair/box_kernel.hpp"

namespace collide::detail {
namespace {

// The vertices farthest to each side of the motion, and how far (times the speed).
struct Silhouette {
    std::size_t left = 0;
    std::size_t right = 0;
    double leftmost = -infinity;
    double rightmost = infinity;

    Silhouette(const Ring& ring, Xy velocity) {
        const Xy local = unrotate(velocity, ring.heading());
        const Xy* points = ring.points();
        for (std::size_t i = 0; i < ring.count(); ++i) {
            const double aside = cross(local, points[i]);
            left = pick(aside > leftmost, i, left);
            right = pick(aside < rightmost, i, right);
            leftmost = std::max(leftmost, aside);
            rightmost = std::min(rightmost, aside);
        }
    }

    // Moving along its own length, it has no left and right to walk between.
    [[nodiscard]] bool is_edge_on(const Ring& ring, double margin) const {
        return ring.count() > 1 && leftmost - rightmost <= 2 * margin;
    }
};

struct ConvexSweep {
    const Ring& a;
    const Ring& b;
    const PairMotion& pair;
    Xy velocity = pair.motion().velocity;
    double interval = pair.interval();
    double tolerance = pair.tolerance();
    double radius = a.radius() + b.radius();

    [[nodiscard]] Verdict judge(double time, double closing) const {
        if (time * closing <= 2 * tolerance) {
            return Verdict::undecided;
        }
        if (time > interval) {
            return (time - interval) * closing > 2 * tolerance ? Verdict::miss : Verdict::undecided;
        }
        return Verdict::hit;
    }

    Verdict enter_arc(std::size_t vertex_a, std::size_t vertex_b, Contact& contact) const {
        const Xy centre = b.vertex(vertex_b) - a.vertex(vertex_a);
        const RayAndCircle<double> ray(centre, velocity, radius);
        if (!is_rounded(a, b, tolerance) || ray.discriminant <= 0) {
            return Verdict::undecided;
        }
        const double root = std::sqrt(ray.discriminant);
        const double speed2 = dot(velocity, velocity);
        contact.time = (dot(centre, velocity) - root) / speed2;
        contact.normal = direction_of(-ray.inwards(velocity, root), tolerance * speed2);
        contact.point = b.vertex(vertex_b) + contact.normal * b.radius();
        return judge(contact.time, -dot(contact.normal, velocity));
    }

    Verdict enter_face(std::size_t vertex_a, std::size_t vertex_b, bool face_is_of_b, Xy edge,
                       double edge_length, Contact& contact) const {
        const double gap =
            cross(a.vertex(vertex_a) - b.vertex(vertex_b), edge) - radius * edge_length;
        const double closing = cross(edge, velocity);
        contact.time = gap / closing;
        const Verdict verdict = judge(contact.time, closing / edge_length);
        if (verdict != Verdict::hit) {
            return verdict;
        }
        if (is_thin(a, b, tolerance)) {
            contact.time =
                std::max(gap - pair.clearance(contact.time) * edge_length, 0.0) / closing;
        }
        contact.normal = Xy{0, 0} - perp(edge) / edge_length;
        std::array<Corner, 2> corners{a.corner(vertex_a), b.corner(vertex_b)};
        corners[0].at = corners[0].at + velocity * contact.time;
        const std::size_t face = pick(face_is_of_b, 1, 0);
        const std::array<double, 2> outwards{-a.radius(), b.radius()};
        contact.point = Footprint(corners[face], corners[1 - face], tolerance).middle +
                        contact.normal * outwards[face];
        return Verdict::hit;
    }
};

}  // namespace

[[gnu::flatten]] Verdict sweep_convex(const Ring& a, const Ring& b, const PairMotion& pair,
                                      Contact& contact) {
    const ConvexSweep sweep{a, b, pair};
    const Xy velocity = sweep.velocity;
    const double speed = length(velocity);
    const Silhouette of_a(a, velocity);
    const Silhouette of_b(b, velocity);
    const double offset = cross(velocity, b.origin() - a.origin());
    double aside = offset + (of_b.leftmost - of_a.rightmost);
    const double inside =
        std::min(aside, (of_a.leftmost - of_b.rightmost) - offset) + sweep.radius * speed;
    const double margin = pair.tolerance() * speed;
    if (inside <= 2 * margin) {
        const bool graze_counts = a.is_point() || b.is_point();
        return inside < (graze_counts ? -margin : margin) ? Verdict::miss : Verdict::undecided;
    }

    if (of_a.is_edge_on(a, margin) || of_b.is_edge_on(b, margin)) {
        return Verdict::undecided;
    }

    std::size_t i = of_a.right;
    std::size_t j = of_b.left;
    while (((i ^ of_a.left) | (j ^ of_b.right)) != 0) {
        const std::array<Xy, 2> edges{-a.edge(i), b.edge(j)};
        const std::array<double, 2> lengths{a.lengths()[i], b.lengths()[j]};
        const bool from_b =
            (i == of_a.left) | ((j != of_b.right) & (cross(edges[1], edges[0]) >= 0));
        const Xy edge = edges[pick(from_b, 1, 0)];
        const double edge_length = lengths[pick(from_b, 1, 0)];

        // How far to the left the face starts and ends, once moved out by the radius.
        const double shift = sweep.radius * dot(velocity, edge);
        const double start = aside * edge_length - shift;
        aside += cross(velocity, edge);
        const double end = aside * edge_length - shift;
        const double clear = 2 * margin * edge_length;
        if (end < clear) {
            if (start < -clear) {
                break;
            }
            return start > clear && end < -clear
                       ? sweep.enter_face(i, j, from_b, edge, edge_length, contact)
                       : Verdict::undecided;
        }
        i = pick(from_b, i, a.next(i));
        j = pick(from_b, b.next(j), j);
    }
    return sweep.enter_arc(i, j, contact);
}

}  // namespace collide::detail
