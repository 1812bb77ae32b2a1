// Conservative advancement. The gap along any one axis is at most the true gap, so it is safe to
// step to where that closes. The steps use its curvature too, and so converge in a few.
#include "pair/approach.hpp"

#include "pair/axis.hpp"

namespace collide::detail {
namespace {

// The best axis at one moment. It belongs to the host, and turns with it.
struct Sight {
    double gap;
    Xy normal;  // from the host towards the guest
    Xy tip;     // the guest's nearest vertex
    bool flat;  // the axis is a face's normal
    bool host_is_a = false;
};

// Where a contact lies, and how far that is from the ends of its face or arc.
struct Landing {
    Xy point;
    double room;
};

// Two unturned boxes: the origin against their Minkowski difference.
class BoxProbe {
public:
    BoxProbe(const Fields& a, const Fields& b, const Motion& motion)
        : a_(core_of(a)),
          b_(core_of(b)),
          radius_a_(a.radius),
          radius_b_(b.radius),
          motion_(motion) {}

    [[nodiscard]] bool thin(double tolerance) const {
        const Xy size = (a_.high - a_.low) + (b_.high - b_.low);
        return std::min(size.x, size.y) + radius_a_ + radius_b_ <= 4 * tolerance;
    }

    Sight look(double time, double tolerance) {
        shift_ = motion_.travelled(time);
        const Xy above = shift_ - (b_.high - a_.low);
        const Xy below = (b_.low - a_.high) - shift_;
        const Xy gaps = upper(above, below);
        const Xy sides{std::copysign(1.0, above.x - below.x),
                       std::copysign(1.0, above.y - below.y)};
        const double radius = radius_a_ + radius_b_;
        least_gap_ = std::min(gaps.x, gaps.y);
        if (least_gap_ > tolerance) {
            const double distance = length(gaps);
            return {
                distance - radius, Xy{sides.x * gaps.x, sides.y * gaps.y} / distance, {}, false};
        }
        const auto along_x = static_cast<double>(gaps.x > gaps.y);

        return {std::max(gaps.x, gaps.y) - radius,
                {sides.x * along_x, sides.y * (1 - along_x)},
                {},
                true};
    }

    // When the face's plane is reached, in one step from the start.
    [[nodiscard]] double face_time(const Sight& sight) const {
        const Xy n = sight.normal;
        const double height = std::min(dot(a_.low - b_.high, n), dot(a_.high - b_.low, n));
        return falling_root(height - (radius_a_ + radius_b_), dot(motion_.velocity, n),
                            dot(motion_.acceleration, n));
    }

    [[nodiscard]] Landing land(const Sight& sight, double /*tolerance*/) const {
        const Xy sum = upper(a_.low + shift_, b_.low) + lower(a_.high + shift_, b_.high);
        return {(sum + sight.normal * (radius_b_ - radius_a_)) * 0.5,
                sight.flat ? -least_gap_ : least_gap_};
    }

    template <class Visit>
    void for_each_tip(const Sight& sight, const Visit& visit) const {
        visit(sight.tip, sight.gap);
    }

private:
    Box a_;
    Box b_;
    double radius_a_;
    double radius_b_;
    const Motion& motion_;
    Xy shift_{};
    double least_gap_ = 0;
};

class RingProbe {
public:
    RingProbe(const Fields& a, const Fields& b, const Motion& motion)
        : a_(a), b_(b), start_a_(a_.pose()), start_b_(b_.pose()), motion_(motion) {}

    [[nodiscard]] bool usable() const { return is_small_and_convex(a_, b_); }

    // Two that are thin only for a moment, as they turn, also count.
    [[nodiscard]] bool thin(double tolerance) const {
        return a_.radius() + b_.radius() + std::max(a_.width(), b_.width()) <= 4 * tolerance;
    }

    Sight look(double time, double tolerance) {
        if (time > 0) {
            Pose pose = motion_.guest.placed(start_a_, time);
            pose.origin = pose.origin + motion_.travelled(time);
            a_.set_pose(pose);
            b_.set_pose(motion_.host.placed(start_b_, time));
        }
        axis_ = best_axis(a_, b_);
        const Ring& ring = host();
        const Xy tip = guest().vertex(axis_.vertex);
        const Xy edge = ring.edge(axis_.face);
        const double edge_length = ring.lengths()[axis_.face];
        const double along = dot(tip - ring.vertex(axis_.face), edge);
        const double radius = a_.radius() + b_.radius();
        const double slack = tolerance * edge_length;
        if (radius > 0 && (along <= -slack || along > edge_length * edge_length + slack)) {
            end_ = along > 0 ? ring.next(axis_.face) : axis_.face;
            const Corner end = ring.corner(end_);
            if (are_nearest(end, guest().corner(axis_.vertex), tolerance)) {
                const double distance = length(tip - end.at);
                return {distance - radius, (tip - end.at) / distance, tip, false,
                        axis_.face_is_of_a};
            }
        }
        return {axis_.measure - radius, -perp(edge) / edge_length, tip, true, axis_.face_is_of_a};
    }

    // As for boxes; times the edge's length, which keeps whole numbers whole.
    [[nodiscard]] double face_time(const Sight& sight) {
        a_.set_pose(start_a_);
        b_.set_pose(start_b_);
        const Xy edge = host().edge(axis_.face);
        const double side = sight.host_is_a ? -1 : 1;
        return falling_root(cross(guest().vertex(axis_.vertex) - host().vertex(axis_.face), edge) -
                                (a_.radius() + b_.radius()) * host().lengths()[axis_.face],
                            side * cross(motion_.velocity, edge),
                            side * cross(motion_.acceleration, edge));
    }

    [[nodiscard]] Landing land(const Sight& sight, double tolerance) const {
        if (!sight.flat) {
            const Xy way = sight.normal * (a_.radius() + b_.radius());
            const auto room = [](const Ring& ring, std::size_t i, Xy outwards) {
                const Corner corner = ring.corner(i);
                return ring.count() == 1 ? infinity
                                         : std::min(dot(outwards, corner.in) / taxicab(corner.in),
                                                    -dot(outwards, corner.out) / corner.length);
            };
            return {sight.tip - sight.normal * (guest().radius() + sight.gap),
                    std::min(room(host(), end_, way), room(guest(), axis_.vertex, -way))};
        }
        const Corner face = host().corner(axis_.face);
        const Footprint footprint(face, guest().corner(axis_.vertex), tolerance);
        const double along = in_face_frame(face, footprint.middle).y;
        return {footprint.middle + sight.normal * host().radius(),
                footprint.within ? std::min(along, face.length - along) : -infinity};
    }

    // Under spin, any of the guest's vertices may be the next to close.
    template <class Visit>
    void for_each_tip(const Sight& sight, const Visit& visit) const {
        if (!motion_.spins() || guest().count() == 1) {
            visit(sight.tip, sight.gap);
            return;
        }
        for (std::size_t j = 0; j < guest().count(); ++j) {
            const Xy tip = guest().vertex(j);
            visit(tip, sight.gap + dot(tip - sight.tip, sight.normal));
        }
    }

private:
    [[nodiscard]] const Ring& host() const { return axis_.face_is_of_a ? a_ : b_; }
    [[nodiscard]] const Ring& guest() const { return axis_.face_is_of_a ? b_ : a_; }

    Ring a_;
    Ring b_;
    Pose start_a_;
    Pose start_b_;
    const Motion& motion_;
    Feature axis_{0};
    std::size_t end_ = 0;  // the host's corner, if the axis is not flat
};

template <class Probe>
class Approach {
public:
    Approach(Probe& probe, const PairMotion& pair, double radius)
        : probe_(probe), pair_(pair), radius_(radius) {}

    Verdict run(Contact& contact) {
        contact.time = 0;
        const bool thin = probe_.thin(pair_.tolerance());
        double time = 0;
        for (auto steps = static_cast<int>(24 + 8 * pair_.angle()); steps > 0; --steps) {
            const double band = pair_.band(time);
            const Sight sight = probe_.look(time, band);
            if (sight.gap > 2 * band) {
                contact.time = time;
            } else if (thin || !(sight.gap >= -0.875 * band)) {
                break;
            } else if (const Reading now = read(sight, sight.tip, sight.gap, time); now.rate < 0) {
                return is_brisk(now, band) ? finish(sight, now, time, contact) : Verdict::undecided;
            }
            const double step = safe_step(sight, time, band);
            if (!(step > 0)) {
                break;
            }
            time += step;
            if (time > pair_.interval()) {
                return Verdict::miss;
            }
        }
        return Verdict::undecided;
    }

private:
    // The probes' frame is b's, so a host that is a has travelled.
    [[nodiscard]] Reading read(const Sight& sight, Xy tip, double gap, double time) const {
        const Motion& motion = pair_.motion();
        if (!motion.spins()) {
            const Xy normal = sight.normal * (sight.host_is_a ? -1 : 1);
            return {gap, dot(normal, motion.velocity_at(time)), dot(normal, motion.acceleration)};
        }
        return sight.host_is_a ? motion.reversed().read_plane(sight.normal, gap,
                                                              tip - motion.travelled(time), time)
                               : motion.read_plane(sight.normal, gap, tip, time);
    }

    // Too fast for the gap to turn back within a few tolerances.
    [[nodiscard]] bool is_brisk(const Reading& now, double band, double roundness = 0) const {
        const double curve = std::abs(now.bend) + pair_.gain() + roundness +
                             now.jerk * 64 * band / std::abs(now.rate);
        return now.rate * now.rate > 256 * band * curve &&
               std::abs(now.rate) * now.span > 64 * band;
    }

    // Zero if a vertex lingers in contact.
    [[nodiscard]] double safe_step(const Sight& sight, double time, double band) const {
        double step = infinity;
        probe_.for_each_tip(sight, [&](Xy tip, double gap) {
            const Reading now = read(sight, tip, gap, time);
            if (gap > 2 * band) {
                step = std::min(step, now.time_to(1.5 * band));
            } else {
                const bool parts = now.rate > 0 && is_brisk(now, band);
                step = parts ? std::min(step, now.time_to(gap) * (1 - 0x1p-10)) : 0;
            }
        });
        // Rounding grows along a long step, so stop short by as much.
        return step * (1 - 4 * tolerance_factor);
    }

    Verdict finish(const Sight& sight, const Reading& now, double time, Contact& contact) {
        const Motion& motion = pair_.motion();
        const double band = pair_.band(time);
        const Landing landing = probe_.land(sight, band);
        const Xy slip = motion.slip(landing.point, time);
        const bool certain =
            radius_ > 2 * band ? landing.room >= (sight.flat ? -band : 64 * band) &&
                                     is_brisk(now, band, dot(slip, slip) / radius_)
                               : sight.flat && landing.room * -now.rate > 8 * band * taxicab(slip);
        // Where flats meet under spin, the vertex that closes may lie beyond the face.
        const double closing = dot(slip, sight.normal) * (sight.host_is_a ? 1 : -1);
        if (!certain || closing < -now.rate / 2) {
            return Verdict::undecided;
        }
        double touch = time + (sight.gap - pair_.aim(time)) / -now.rate;
        if (time == 0 && sight.gap <= band) {
            touch = 0;
        } else if (motion.spins()) {
            probe_.for_each_tip(sight, [&](Xy tip, double gap) {
                const double rate = tip == sight.tip ? 0 : read(sight, tip, gap, time).rate;
                if (gap + rate * (touch - time) < -band / 4) {
                    touch = infinity;  // another vertex is sooner
                }
            });
        } else if (sight.flat) {
            touch = probe_.face_time(sight);
        }
        // At a shallow angle, the last of the gap takes long enough to move the contact.
        if (!(touch <= pair_.interval()) || std::abs(touch - time) * taxicab(slip) > 48 * band) {
            return Verdict::undecided;
        }
        contact = {std::max(touch, 0.0), sight.normal * (sight.host_is_a ? -1 : 1), landing.point};
        return Verdict::hit;
    }

    Probe& probe_;
    const PairMotion& pair_;
    double radius_;
};

}  // namespace

Verdict approach(const Fields& a, const Fields& b, const PairMotion& pair, Contact& contact) {
    if (is_box(a) && is_box(b) && !pair.motion().spins()) {
        BoxProbe probe(a, b, pair.motion());
        return Approach(probe, pair, a.radius + b.radius).run(contact);
    }
    RingProbe probe(a, b, pair.motion());
    if (!probe.usable()) {
        contact.time = 0;
        return Verdict::undecided;
    }
    return Approach(probe, pair, a.radius + b.radius).run(contact);
}

}  // namespace collide::detail
