// Which vertices and faces of two stretches may meet, so that few need following.
#pragma once

#include "pair/pair_motion.hpp"

namespace collide::detail {

/// In straight motion: the vertices that head for the front of a face, give or take `reach`.
template <class Visit>
void visit_in_line(const Stretch& a, const Stretch& b, Xy velocity_of_a, double reach,
                   const Visit& visit) {
    const double margin = reach * length(velocity_of_a);
    for (const bool face_is_of_a : {false, true}) {
        const Stretch& edges = face_is_of_a ? a : b;
        const Stretch& vertices = face_is_of_a ? b : a;
        const Xy velocity = face_is_of_a ? -velocity_of_a : velocity_of_a;
        for (std::size_t i = 0; i < edges.edges; ++i) {
            const double width = -cross(velocity, edges.corners[i].out);
            if (width <= 0) {
                continue;
            }
            const double middle = cross(velocity, edges.corners[i].at) - width / 2;
            for (std::size_t j = 0; j < vertices.vertices; ++j) {
                const double aside = cross(velocity, vertices.corners[j].at) - middle;
                if (!(std::abs(aside) > width / 2 + margin)) {
                    visit(FaceAndVertex{face_is_of_a, i, j});
                }
            }
        }
    }
}

/// Under spin: goes through time in windows, up to `latest`, which `visit` may lower. Each vertex
/// and face are visited in the first window in which they could come within `radius`, along
/// with a time before which they do not.
template <class Visit>
void visit_when_near(const Stretch& a, const Stretch& b, const PairMotion& pair, double radius,
                     double from, const double& latest, const Visit& visit) {
    const Motion& motion = pair.motion();
    const std::array<const Stretch*, 2> stretches{&b, &a};
    const std::array<const Rotor*, 2> rotors{&motion.host, &motion.guest};
    double speed = std::max(length(motion.velocity_at(from)), length(motion.velocity_at(latest)));
    double size = radius;
    for (std::size_t side = 0; side < 2; ++side) {
        double whirl = 0;
        for (std::size_t i = 0; i <= stretches[side]->vertices; ++i) {
            const Corner& corner = stretches[side]->corners[i];
            const Xy velocity = rotors[side]->velocity_at(corner.at);
            whirl = std::max(whirl, dot(velocity, velocity));
            size = std::max(size, corner.length);
        }
        speed += std::sqrt(whirl);
    }
    // Past a few dozen windows, following each pair by itself is the quicker.
    const double window = std::max(size / 4 / speed, (latest - from) / 32);
    const double reach = radius + 64 * pair.band(latest);

    using Row = std::array<double, Span::small>;
    std::array<std::array<Row, Span::small>, 2> clear_until;  // NOLINT(*-member-init): by step 0
    for (int step = 0; step == 0 || from + step * window <= latest; ++step) {
        const double time = from + step * window;
        const double next = from + (step + 1) * window;
        std::array<std::array<Xy, Span::small + 1>, 2>
            places;  // NOLINT(*-member-init): filled next
        for (std::size_t side = 0; side < 2; ++side) {
            const Xy travel = side == 0 ? Xy{0, 0} : motion.travelled(time);
            for (std::size_t i = 0; i <= stretches[side]->vertices; ++i) {
                places[side][i] =
                    rotors[side]->placed(stretches[side]->corners[i].at, time) + travel;
            }
        }
        for (std::size_t side = 0; side < 2; ++side) {
            for (std::size_t i = 0; i < stretches[side]->edges; ++i) {
                const Edge edge(places[side][i], places[side][i + 1] - places[side][i]);
                for (std::size_t j = 0; j < stretches[1 - side]->vertices; ++j) {
                    double& until = clear_until[side][i][j];
                    if (step > 0 && until > next) {
                        continue;
                    }
                    const double gap = length(edge.way_to(places[1 - side][j])) - reach;
                    const double known = step > 0 ? until : from;
                    until = time + gap / speed * (1 - 0x1p-20);
                    if (!(until > next)) {
                        visit(FaceAndVertex{side == 1, i, j}, std::max(known, until));
                        until = infinity;
                    }
                }
            }
        }
        if (!(next > time)) {
            return;
        }
    }
}

}  // namespace collide::detail
