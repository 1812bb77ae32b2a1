// Each vertex is followed against each nearby face and round corner of the other shape. A crossing
// counts if it goes on to sink by the tolerance. Only true edges take part, so a concave outline
// has no inner cuts to show.
#include "pair/feature_sweep.hpp"

#include "pair/arc_sweep.hpp"
#include "pair/candidates.hpp"
#include "pair/face_sweep.hpp"
#include "pair/fine_detail.hpp"

namespace collide::detail {
namespace {

class FeatureSweep {
public:
    FeatureSweep(const Fields& a, const Fields& b, const PairMotion& pair)
        : state_{Ring(a), Ring(b), pair},
          has_arcs_(is_rounded(state_.radius, pair.tolerance()) ||
                    (state_.rules.graze_counts && !state_.rules.thin && state_.radius > 0)) {}

    const FirstContact& run(double from) {
        if (state_.a.is_point() && state_.b.is_point()) {
            return state_.found;
        }
        const auto bound = [this](const Sleeve& a, const Sleeve& b, double floor) {
            return earliest(a, b, floor);
        };
        search(state_.a, state_.b, {state_.a.whole(), state_.b.whole()}, from, state_.rules.latest,
               bound, [this](Span a, Span b, double floor) {
                   visit(state_.a.stretch(a), state_.b.stretch(b), floor);
               });
        Candidate& best = state_.found.best;
        // The feature that sinks may be a hair behind the one that was touching at the start.
        if (best.time > 0 && best.deep < infinity && is_as_at_start(best) &&
            state_.start_within(1)) {
            best.time = 0;
        }
        return state_.found;
    }

private:
    // Whether so little has moved or turned by then that the contact's point and normal hold at 0.
    [[nodiscard]] bool is_as_at_start(const Candidate& contact) const {
        const PairMotion& pair = state_.pair;
        return contact.time < 64 * contact.moment && pair.band(contact.time) <= 2 * pair.band(0) &&
               pair.motion().total_spin() * contact.time < 0x1p-32;
    }

    // Nothing in the two sleeves touches before this time. Each step closes the gap along the line
    // between them: exactly for travel, and at the fastest point's speed for spin.
    [[nodiscard]] double earliest(const Sleeve& a, const Sleeve& b, double time) const {
        const Motion& motion = state_.pair.motion();
        const auto whirl = [](const Rotor& rotor, const Sleeve& sleeve) {
            return rotor.spin() == 0 ? 0
                                     : std::max(length(rotor.velocity_at(sleeve.from)),
                                                length(rotor.velocity_at(sleeve.to)));
        };
        const double spin_speed = whirl(motion.guest, a) + whirl(motion.host, b);
        for (auto steps = static_cast<int>(8 + 8 * state_.pair.angle()); steps > 0; --steps) {
            const Xy shift = motion.travelled(time);
            const Xy way = between_segments(
                motion.guest.placed(a.from, time) + shift, motion.guest.placed(a.to, time) + shift,
                motion.host.placed(b.from, time), motion.host.placed(b.to, time));
            const double distance = length(way);
            const double gap =
                distance - a.radius - b.radius - state_.radius - 4 * state_.pair.band(time);
            if (!(gap > (a.radius + b.radius) / 8)) {
                break;
            }
            // Rounding tilts the normal of a narrow gap, by more than a shallow approach closes it.
            const Xy normal = way / distance;
            const double tilt = state_.pair.band(time) / distance;
            const auto least = [&](Xy rate) { return dot(normal, rate) - tilt * taxicab(rate); };
            time += (1 - 0x1p-40) * falling_root(gap, least(motion.velocity_at(time)) - spin_speed,
                                                 least(motion.acceleration));
            if (time > state_.rules.latest) {
                return infinity;
            }
        }
        return time;
    }

    void visit(Stretch a, Stretch b, double from) {
        const std::array<Motion, 2> motions{state_.pair.motion(), state_.pair.motion().reversed()};
        const bool spins = motions[0].spins();
        const double tolerance = state_.pair.tolerance();
        const double shortest = state_.rules.thin ? 4 * tolerance : 0;
        const auto follow_face = [&](FaceAndVertex which, const Corner* face, double start) {
            const bool host_is_a = which.face_is_of_a;
            const Stretch& edges = host_is_a ? a : b;
            const Stretch& vertices = host_is_a ? b : a;
            const FacePair pair{motions[host_is_a ? 1 : 0], face[0], face[1],
                                vertices.corners[which.vertex]};
            if (pair.start.length <= shortest ||
                !(spins ? pair.vertex.convex() : faces(pair.start, pair.vertex, tolerance))) {
                return;
            }
            sweep_face(state_, pair,
                       {host_is_a, edges.first + which.face, vertices.first + which.vertex}, start);
        };
        const auto follow = [&](FaceAndVertex which, double start) {
            follow_face(which, &(which.face_is_of_a ? a : b).corners[which.face], start);
        };
        const auto follow_cracks = [&](bool of_a, const Ring& ring, Stretch& edges,
                                       const Stretch& other) {
            visit_cracks(ring, edges, tolerance, [&](std::size_t i, const Corner* floor) {
                for (std::size_t j = 0; j < other.vertices; ++j) {
                    follow_face({of_a, i, j}, floor, from);
                }
            });
        };
        if (!has_arcs_) {
            follow_cracks(false, state_.b, b, a);
            follow_cracks(true, state_.a, a, b);
        }
        const auto follow_corners = [&](std::size_t i, std::size_t j, double start) {
            if (has_arcs_ && a.corners[i].convex() && b.corners[j].convex()) {
                sweep_arc(state_, b.corners[j], a.corners[i], start);
            }
        };
        if (spins && a.edges + b.edges > 0) {
            // A corner is no nearer than the face that leaves it.
            visit_when_near(a, b, state_.pair, state_.radius, from, state_.rules.latest,
                            [&](FaceAndVertex which, double start) {
                                follow(which, start);
                                if (!which.face_is_of_a) {
                                    follow_corners(which.vertex, which.face, start);
                                } else if (b.edges == 0) {
                                    follow_corners(which.face, which.vertex, start);
                                }
                            });
            return;
        }
        if (state_.pair.curved()) {
            for_each_face_and_vertex(a, b, [&](FaceAndVertex which) { follow(which, from); });
        } else {
            const double reach = state_.radius + 64 * state_.pair.band(state_.rules.latest);
            visit_in_line(a, b, motions[0].velocity, reach,
                          [&](FaceAndVertex which) { follow(which, from); });
        }
        for (std::size_t i = 0; i < a.vertices && has_arcs_; ++i) {
            for (std::size_t j = 0; j < b.vertices; ++j) {
                follow_corners(i, j, from);
            }
        }
    }

    SweepState state_;
    bool has_arcs_;
};

}  // namespace

Verdict sweep_features(const Fields& a, const Fields& b, const PairMotion& pair, Contact& contact,
                       bool& clear_cut) {
    const FirstContact found = FeatureSweep(a, b, pair).run(contact.time);
    contact = {found.best.time, found.best.normal, found.best.point};
    const double radius = a.radius + b.radius;
    clear_cut = found.is_clear_cut() && (radius == 0 || is_well_rounded(radius, pair.tolerance()));
    return contact.time == infinity ? Verdict::miss : Verdict::hit;
}

}  // namespace collide::detail
