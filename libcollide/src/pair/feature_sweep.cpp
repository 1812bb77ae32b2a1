// Each vertex is followed against each nearby face and round corner of the other shape. A crossing
// counts if it goes on to sink by the tolerance. Only true edges take part, so a concave outline
// has no inner cuts to show.
#include "pair/feature_sweep.hpp"

#include "pair/box_kernel.hpp"
#include "pair/candidates.hpp"
#include "pair/face_pair.hpp"
#include "pair/fine_detail.hpp"
#include "pair/first_contact.hpp"
#include "pair/ring_gap.hpp"
#include "pair/trace.hpp"

namespace collide::detail {
namespace {

class FeatureSweep {
public:
    FeatureSweep(const Fields& a, const Fields& b, const PairMotion& pair)
        : a_(a), b_(b), pair_(pair), radius_(a.radius + b.radius) {
        const Motion& motion = pair.motion();
        const bool stays_parallel =
            motion.host.spin() == motion.guest.spin() || a_.count() == 1 || b_.count() == 1;
        rules_ = {.latest = pair.interval(),
                  .thin = stays_parallel && is_thin(a_, b_, pair.tolerance()),
                  .graze_counts = a_.is_point() || b_.is_point()};
        has_arcs_ = is_rounded(a_, b_, pair.tolerance()) ||
                    (rules_.graze_counts && !rules_.thin && radius_ > 0);
    }

    const FirstContact& run(double from) {
        if (a_.is_point() && b_.is_point()) {
            return found_;
        }
        const auto bound = [this](const Sleeve& a, const Sleeve& b, double floor) {
            return earliest(a, b, floor);
        };
        search(
            a_, b_, {a_.whole(), b_.whole()}, from, rules_.latest, bound,
            [this](Span a, Span b, double floor) { visit(a_.stretch(a), b_.stretch(b), floor); });
        Candidate& best = found_.best;
        // The feature that sinks may be a hair behind the one that was touching at the start.
        if (best.time > 0 && best.deep < infinity && best.time < 64 * best.moment &&
            pair_.band(best.time) <= 2 * pair_.band(0) && touch_at_start()) {
            best.time = 0;
        }
        return found_;
    }

private:
    bool touch_at_start() {
        if (!touch_at_start_) {
            touch_at_start_ = ring_gap(a_, b_, pair_.tolerance()).distance <= pair_.tolerance();
        }
        return *touch_at_start_;
    }

    // Nothing in the two sleeves touches before this time. Each step closes the gap along the line
    // between them: exactly for travel, and at the fastest point's speed for spin.
    [[nodiscard]] double earliest(const Sleeve& a, const Sleeve& b, double time) const {
        const Motion& motion = pair_.motion();
        const auto whirl = [](const Rotor& rotor, const Sleeve& sleeve) {
            return rotor.spin() == 0 ? 0
                                     : std::max(length(rotor.velocity_at(sleeve.from)),
                                                length(rotor.velocity_at(sleeve.to)));
        };
        const double spin_speed = whirl(motion.guest, a) + whirl(motion.host, b);
        for (auto steps = static_cast<int>(8 + 8 * pair_.angle()); steps > 0; --steps) {
            const Xy shift = motion.travelled(time);
            const Xy way = between_segments(
                motion.guest.placed(a.from, time) + shift, motion.guest.placed(a.to, time) + shift,
                motion.host.placed(b.from, time), motion.host.placed(b.to, time));
            const double distance = length(way);
            const double gap = distance - a.radius - b.radius - radius_ - 4 * pair_.band(time);
            if (!(gap > (a.radius + b.radius) / 8)) {
                break;
            }
            // Rounding tilts the normal of a narrow gap, by more than a shallow approach closes it.
            const Xy normal = way / distance;
            const double tilt = pair_.band(time) / distance;
            const auto least = [&](Xy rate) { return dot(normal, rate) - tilt * taxicab(rate); };
            time += (1 - 0x1p-40) * falling_root(gap, least(motion.velocity_at(time)) - spin_speed,
                                                 least(motion.acceleration));
            if (time > rules_.latest) {
                return infinity;
            }
        }
        return time;
    }

    void visit(Stretch a, Stretch b, double from) {
        const std::array<Motion, 2> motions{pair_.motion(), pair_.motion().reversed()};
        const bool spins = motions[0].spins();
        const double tolerance = pair_.tolerance();
        const double shortest = rules_.thin ? 4 * tolerance : 0;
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
            const auto accept = [&](const Crossing& crossing) {
                return offer_face(pair, crossing, host_is_a, edges.first + which.face,
                                  vertices.first + which.vertex);
            };
            if (spins) {
                trace_face(pair, start, accept);
            } else if (const std::optional<Crossing> crossing = solve_face(pair)) {
                accept(*crossing);
            }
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
            follow_cracks(false, b_, b, a);
            follow_cracks(true, a_, a, b);
        }
        const auto follow_corners = [&](std::size_t i, std::size_t j, double start) {
            if (has_arcs_ && a.corners[i].convex() && b.corners[j].convex()) {
                sweep_corner(b.corners[j], a.corners[i], start);
            }
        };
        if (spins && a.edges + b.edges > 0) {
            // A corner is no nearer than the face that leaves it.
            visit_when_near(a, b, pair_, radius_, from, rules_.latest,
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
        if (pair_.curved()) {
            for_each_face_and_vertex(a, b, [&](FaceAndVertex which) { follow(which, from); });
        } else {
            const double reach = radius_ + 64 * pair_.band(rules_.latest);
            visit_in_line(a, b, motions[0].velocity, reach,
                          [&](FaceAndVertex which) { follow(which, from); });
        }
        for (std::size_t i = 0; i < a.vertices && has_arcs_; ++i) {
            for (std::size_t j = 0; j < b.vertices; ++j) {
                follow_corners(i, j, from);
            }
        }
    }

    // Everything is times the edge's length, which keeps whole numbers whole.
    [[nodiscard]] std::optional<Crossing> solve_face(const FacePair& pair) const {
        const Corner& face = pair.start;
        const double height = cross(pair.vertex.at - face.at, face.out) - radius_ * face.length;
        const double rate = cross(pair.motion.velocity, face.out);
        const double bend = cross(pair.motion.acceleration, face.out);
        const double tolerance = pair_.tolerance() * face.length;

        // A parabola strays from its chord by bend t^2 / 8.
        const double latest = rules_.latest;
        const double last = height + (rate + bend * latest / 2) * latest;
        const double sag = bend * latest * latest / 8;
        const double reach = 2 * deepest_touch * pair_.band(latest) * face.length;
        if (std::min(height, last) - std::max(sag, 0.0) > reach ||
            std::max(height, last) - std::min(sag, 0.0) < -reach) {
            return std::nullopt;
        }
        if (!rules_.thin) {
            return cross_parabola(height, rate, bend, tolerance, rules_.graze_counts);
        }
        // With no thickness, the side goes by sign.
        const double through = falling_root(height, rate, bend);
        if (through == infinity || (height <= 0 && rate <= 0)) {
            return std::nullopt;
        }
        // It may lie a hair on both sides at once. The side that has more of it counts.
        if (height > 0 && 2 * height <= pair.vertex.overhang(perp(face.out))) {
            return std::nullopt;
        }
        // Off the end and on the line as nearly as rounding can tell, it has no side.
        const auto terms = [&](Xy p) {
            return std::abs(p.x * face.out.y) + std::abs(p.y * face.out.x);
        };
        if (height <= 0x1p-50 * (terms(face.at) + terms(pair.vertex.at)) && bend == 0 &&
            !pair.over_face(pair.place(0).y, face.in == -face.out ? pair_.tolerance() : 0)) {
            return std::nullopt;
        }
        const double stop =
            falling_root(height - thin_clearance(pair_.band(through)) * face.length, rate, bend);
        if (stop > through && height < 0) {
            return std::nullopt;  // it only brushes the line from the other side
        }
        return Crossing{stop <= through ? stop : 0, through, true};
    }

    template <class Accept>
    void trace_face(const FacePair& pair, double from, const Accept& accept) {
        const double overrun = 2 + std::max(FacePair::mitre(pair.start), FacePair::mitre(pair.end));
        const auto read = [&](double time) {
            return pair.motion.read_face(pair.start, pair.vertex.at, radius_,
                                         overrun * pair_.band(time), time);
        };
        trace(pair_, rules_, from, read, accept);
    }

    // Returns whether the crossing is a true contact, early enough or not.
    bool offer_face(const FacePair& pair, Crossing crossing, bool host_is_a, std::size_t face,
                    std::size_t vertex) {
        const Motion& motion = pair.motion;
        if (!(pair_.band(crossing.touch) < max_magnitude)) {
            return false;  // by then they are far beyond any coordinate
        }
        if (crossing.deep < infinity && !sinks(pair, crossing, host_is_a)) {
            crossing.deep = infinity;
            if (crossing.touch <= rules_.latest &&
                pair.over_face(pair.place(crossing.touch).y, pair_.band(crossing.touch))) {
                found_.note_touch(crossing.touch);
            }
        }
        const bool deep = crossing.deep < infinity;
        if (!deep && !(rules_.graze_counts && !rules_.thin &&
                       (crossing.arrives || pair.heads_for_needle(pair_.tolerance())))) {
            return false;
        }
        double time = crossing.touch;
        double band = pair_.band(time);
        // A thin pair may stop a little off the end, sooner than come too near the line.
        const double slack = rules_.thin ? 16 * band : band / 8;
        if (!pair.over_face(pair.place(time).y, std::max(slack, band))) {
            std::optional<double> over;
            if (!deep) {
                over = pair.grazes_end(time, pair_);
            } else {
                const bool comes_over =
                    pair.over_face(pair.place(crossing.deep).y, std::max(slack, band));
                if (!rules_.thin && (!comes_over || !pair.nearer_end(time).convex())) {
                    over = pair.passes_hollow(time, pair_);
                }
                if (!over && comes_over) {
                    over = pair.comes_over(time, crossing.deep, slack);
                }
            }
            if (!over) {
                return false;
            }
            time = *over;
        } else if (deep && !crossing.arrives) {
            time = pair.slides_to_hollow(crossing, pair_);
        } else if (!deep && radius_ == 0) {
            time = pair.reaches_needle(time, pair_);
        } else if (deep && crossing.arrives && !rules_.thin && radius_ == 0 &&
                   time <= rules_.latest) {
            time = keeping_side(host_is_a ? a_ : b_, pair, time, pair_);
        }
        const bool late = time > pair_.interval();
        time = std::min(time, pair_.interval());
        band = pair_.band(time);

        const Corner start = motion.host.placed(pair.start, time);
        const Corner tip = motion.guest_corner(pair.vertex, time);
        const auto [height, along] = in_face_frame(start, tip.at);
        const Xy normal = start.normal();
        const Xy slip = motion.slip(tip.at, time);
        const double closing = -dot(normal, slip);
        if (late &&
            !(closing * (crossing.touch - time) >= -band && std::abs(height - radius_) <= band &&
              pair.over_face(along, deep ? deepest_touch * band : band) && !rules_.thin)) {
            return true;
        }
        if (!deep && time != crossing.touch && !late && closing < 0) {
            return false;  // it passes the end on its way out, and arrives by the next face
        }
        const bool buried = height - radius_ < -band;
        if (buried && time == 0 && !touch_at_start()) {
            return false;  // it is round the corner, and comes in by another face if at all
        }
        const Ring& host = host_is_a ? a_ : b_;
        if (!deep && radius_ == 0 && was_on_outline(host, pair, time, pair_) && touch_at_start()) {
            return false;
        }
        Tips tips;
        const bool at_start = along <= 2 * band;
        if ((at_start || along >= start.length - 2 * band) &&
            (at_start ? start : pair.end).convex()) {
            const std::size_t end = at_start ? face : host.next(face);
            tips = host_is_a ? std::pair(end, vertex) : std::pair(vertex, end);
        }
        offer({.time = time,
               .deep = crossing.deep,
               .closing = closing,
               .normal = host_is_a ? -normal : normal,
               .point = Footprint(start, tip, band).middle + normal * host.radius() -
                        (host_is_a ? motion.travelled(time) : Xy{0, 0}),
               .buried = buried,
               .strained = !pair.over_face(along, band / 8) || !faces(start, tip, band / 8) ||
                           (time > 0 && height - radius_ < -band / 8) ||
                           (tips && tip.is_hairpin(hairline) && !(host_is_a ? b_ : a_).convex()),
               .tips = tips},
              slip);
        return true;
    }

    [[nodiscard]] bool sinks(const FacePair& pair, const Crossing& crossing, bool host_is_a) const {
        const double band = pair_.band(crossing.deep);
        if (rules_.thin && rules_.graze_counts) {
            return pair.over_face(pair.place(crossing.deep).y, band);
        }
        const bool rounded = is_rounded(a_, b_, pair_.tolerance());
        const bool goes_in = pair.goes_in(crossing, pair_, rules_.thin, rounded);
        if (rounded || rules_.thin) {
            return goes_in;
        }
        const Ring& host = host_is_a ? a_ : b_;
        return goes_in ? is_borne_out(host, host_is_a ? b_ : a_, pair, crossing, pair_)
                       : enters_by_spike(host, pair, crossing.deep, band);
    }

    // The vertex of a against the circle about the corner of b.
    void sweep_corner(const Corner& corner, const Corner& vertex, double from) {
        const Motion& motion = pair_.motion();
        if (pair_.curved()) {
            trace(
                pair_, rules_, from,
                [&](double time) {
                    return motion.read_corner(corner.at, vertex.at, radius_, time);
                },
                [&](const Crossing& crossing) {
                    return offer_corner(corner, vertex, crossing, {});
                });
            return;
        }
        const Xy centre = corner.at - vertex.at;
        const Xy velocity = motion.velocity;
        const double tolerance = pair_.tolerance();
        const RayAndCircle<double> ray(centre, velocity, radius_);
        const double speed2 = dot(velocity, velocity);
        const double inside = radius_ - std::abs(ray.lateral) / std::sqrt(speed2);
        if (dot(centre, velocity) <= 0 || inside < -tolerance) {
            return;
        }
        const bool arrives = length(centre) > radius_ + tolerance;
        const bool deep = inside * surely_touching > tolerance;
        if (inside > tolerance || (arrives && rules_.graze_counts)) {
            const double root = std::sqrt(std::max(ray.discriminant, 0.0));
            const double time = arrives ? std::max(dot(centre, velocity) - root, 0.0) / speed2 : 0;
            offer_corner(
                corner, vertex, {time, deep ? time : infinity, arrives},
                arrives ? std::optional(ray.inwards(velocity, root) / -speed2) : std::nullopt);
        }
    }

    // `exact_way` is from the corner to the vertex at the touch, if a closed form gives it.
    bool offer_corner(const Corner& corner, const Corner& vertex, const Crossing& crossing,
                      std::optional<Xy> exact_way) {
        const Motion& motion = pair_.motion();
        const bool late = crossing.touch > pair_.interval();
        const double time = std::min(crossing.touch, pair_.interval());
        const double band = pair_.band(time);
        const Corner centre = motion.host.placed(corner, time);
        const Corner tip = motion.guest_corner(vertex, time);
        const Xy way = late ? tip.at - centre.at : exact_way.value_or(tip.at - centre.at);
        Xy normal = direction_of(way, pair_.tolerance());
        const Xy slip = motion.slip(tip.at, time);

        // What comes onto an arc along the flat before it, and goes no deeper, is still sliding.
        const double tangent = 4 * std::sqrt(band / radius_);
        const std::array flats{centre.out, -centre.in, -tip.out, tip.in};
        const auto comes_along = [&](Xy flat) {
            return dot(flat, slip) < 0 && dot(flat, normal) >= -tangent * length(flat);
        };
        if (crossing.deep == infinity &&
            (std::ranges::any_of(flats, comes_along)
                 ? !rules_.graze_counts || touch_at_start()
                 : !(a_.convex() && b_.convex()) && were_touching(a_, b_, pair_, time, slip))) {
            return false;
        }
        // The circle runs on under a flat, within the tolerance of it. There the flat is met.
        Xy point = centre.at + normal * b_.radius();
        for (std::size_t i = 0; i < flats.size(); ++i) {
            const double lean = dot(flats[i], normal);
            if (lean > band && lean <= tangent * length(flats[i])) {
                normal = perp(unit(flats[i])) * std::copysign(1.0, cross(flats[i], normal));
                point = i < 2 ? tip.at - normal * a_.radius() : centre.at + normal * b_.radius();
            }
        }
        const double closing = -dot(normal, slip);
        if (!late ||
            (closing * (crossing.touch - time) >= -band && length(way) <= radius_ + band)) {
            offer({.time = time,
                   .deep = crossing.deep,
                   .closing = closing,
                   .normal = normal,
                   .point = point,
                   .round = true},
                  slip);
        }
        return true;
    }

    void offer(const Candidate& candidate, Xy slip) {
        found_.offer(candidate, slip, pair_);
        rules_.latest = std::min(pair_.interval(), found_.latest());
    }

    Ring a_;
    Ring b_;
    const PairMotion& pair_;
    TraceRules rules_{};
    double radius_;
    bool has_arcs_ = false;
    std::optional<bool> touch_at_start_;
    FirstContact found_;
};

}  // namespace

Verdict sweep_features(const Fields& a, const Fields& b, const PairMotion& pair, Contact& contact,
                       Caution& caution) {
    const FirstContact found = FeatureSweep(a, b, pair).run(contact.time);
    contact = {found.best.time, found.best.normal, found.best.point};
    caution = {found.brushed(), found.best.tips.has_value()};
    return contact.time == infinity ? Verdict::miss : Verdict::hit;
}

}  // namespace collide::detail
