// Three ways to find the best separating axis of a convex pair as it moves, each the quickest for
// its kind of pair. All work in the frame where b does not travel.
//
// `look` finds the axis at one moment, and the other calls are about that axis. `face_time` is when
// a flat axis closes, in one step from the start and times the edge's length, which keeps whole
// numbers whole.
#pragma once

#include "pair/axis.hpp"
#include "pair/pair_motion.hpp"

namespace collide::detail {

struct Sight {
    Reading reading;  ///< Of the gap along the axis, at the nearest vertex.
    bool flat;        ///< Whether the axis is a face's normal.
};

struct Landing {
    Xy normal;  ///< From b towards a.
    Xy point;
    double room;  ///< How far that is from the ends of its face or arc.
};

/// How far inside a corner's arc the direction `outwards` lies, times its length.
inline double room_on_arc(const Corner& corner, Xy outwards) {
    return corner.length == 0 ? infinity
                              : std::min(dot(outwards, corner.in) / taxicab(corner.in),
                                         -dot(outwards, corner.out) / corner.length);
}

/// Two unturned boxes: the origin against their Minkowski difference.
class BoxProbe {
public:
    BoxProbe(const Fields& a, const Fields& b, const Motion& motion)
        : a_(core_of(a)),
          b_(core_of(b)),
          radius_a_(a.radius),
          radius_b_(b.radius),
          motion_(motion) {}

    [[nodiscard]] double thickness() const {
        const Xy size = (a_.high - a_.low) + (b_.high - b_.low);
        return std::min(size.x, size.y) + radius_a_ + radius_b_;
    }

    [[nodiscard]] bool has_point() const {
        return (a_.low == a_.high && radius_a_ == 0) || (b_.low == b_.high && radius_b_ == 0);
    }

    Sight look(double time, double tolerance) {
        shift_ = motion_.travelled(time);
        const Xy above = shift_ - (b_.high - a_.low);
        const Xy below = (b_.low - a_.high) - shift_;
        const Xy gaps = upper(above, below);
        least_gap_ = std::min(gaps.x, gaps.y);
        const double radius = radius_a_ + radius_b_;
        const Xy sides{std::copysign(1.0, above.x - below.x),
                       std::copysign(1.0, above.y - below.y)};
        const Xy velocity = motion_.velocity_at(time);

        // Until the planes of both faces are passed, they are quicker axes than a corner gives.
        const double widest = std::max(gaps.x, gaps.y);
        const bool flat = std::min(least_gap_ - tolerance, radius + 4 * tolerance - widest) <= 0;
        double distance = widest;
        if (flat) {
            static constexpr std::array<Xy, 2> axes{{{0, 1}, {1, 0}}};
            const Xy axis = axes[static_cast<std::size_t>(gaps.x > gaps.y)];
            normal_ = {sides.x * axis.x, sides.y * axis.y};
        } else {
            distance = length(gaps);
            normal_ = Xy{sides.x * gaps.x, sides.y * gaps.y} / distance;
        }
        return {{distance - radius, dot(normal_, velocity), dot(normal_, motion_.acceleration)},
                flat};
    }

    template <class Visit>
    void read_other_vertices(const Sight& /*sight*/, double /*time*/,
                             const Visit& /*visit*/) const {}

    [[nodiscard]] Landing land(const Sight& sight, double /*time*/, double /*tolerance*/) const {
        const Xy sum = upper(a_.low + shift_, b_.low) + lower(a_.high + shift_, b_.high);
        return {normal_, (sum + normal_ * (radius_b_ - radius_a_)) * 0.5,
                sight.flat ? -least_gap_ : least_gap_};
    }

    [[nodiscard]] double face_time() const {
        const double height =
            std::min(dot(a_.low - b_.high, normal_), dot(a_.high - b_.low, normal_));
        return falling_root(height - (radius_a_ + radius_b_), dot(motion_.velocity, normal_),
                            dot(motion_.acceleration, normal_));
    }

private:
    Box a_;
    Box b_;
    double radius_a_;
    double radius_b_;
    const Motion& motion_;
    Xy shift_{};
    Xy normal_{};
    double least_gap_ = 0;
};

/// When the plane of the host's `face` is reached by the guest's `vertex`, with no spin.
inline double plane_time(const Ring& host, std::size_t face, Xy vertex, double radius,
                         const Motion& motion) {
    const Xy edge = host.edge(face);
    return falling_root(cross(vertex - host.vertex(face), edge) - radius * host.lengths()[face],
                        cross(motion.velocity, edge), cross(motion.acceleration, edge));
}

/// A ball or point that does not spin, followed in the frame of a host with edges.
class BallProbe {
public:
    // NOLINTNEXTLINE(*-member-init): the arrays are filled as far as they are read
    BallProbe(const Ring& ball, const Ring& host, const Motion& motion, bool host_is_a)
        : host_(host),
          motion_(motion),
          centre_(ball.vertex(0)),
          pivot_(motion.host.pivot_for(centre_)),
          ball_radius_(ball.radius()),
          host_is_a_(host_is_a) {
        for (std::size_t i = 0; i < host.count(); ++i) {
            corners_[i] = host.vertex(i) - pivot_;
            tangents_[i] = host.edge(i) / host.lengths()[i];
            offsets_[i] = cross(corners_[i], tangents_[i]);
        }
    }

    [[nodiscard]] double thickness() const { return radius() + host_.width(); }
    [[nodiscard]] bool has_point() const { return ball_radius_ == 0; }

    // In the host's frame, the ball is at q = R(-wt) c. So q' = R(-wt) (v - w perp c), and
    // q'' = R(-wt) (a - 2 w perp v - w^2 c).
    Sight look(double time, double tolerance) {
        const double w = motion_.host.spin();
        const Xy c = centre_ - pivot_ + motion_.travelled(time);
        const Xy v = motion_.velocity_at(time);
        heading_ = w == 0 || time == 0 ? Xy{1, 0} : heading_of(w * time);
        const Xy place = unrotate(c, heading_);

        double distance = -infinity;
        std::size_t face = 0;
        for (std::size_t i = 0; i < host_.count(); ++i) {
            const double height = cross(place, tangents_[i]) - offsets_[i];
            face = pick(height > distance, i, face);
            distance = std::max(distance, height);
        }
        face_ = face;
        normal_ = -perp(tangents_[face]);
        along_ = dot(place - corners_[face], tangents_[face]);
        bool flat = true;
        if (radius() > 0 && (along_ < -tolerance || along_ > host_.lengths()[face] + tolerance)) {
            end_ = along_ > 0 ? host_.next(face) : face;
            const Xy way = place - corners_[end_];
            // Among faces that are level to rounding, the best may not be the nearest.
            if (dot(way, tangents_[end_]) <= 0 && dot(way, tangents_[host_.previous(end_)]) >= 0) {
                flat = false;
                distance = length(way);
                normal_ = way / distance;
            }
        }
        return {{.gap = distance - radius(),
                 .rate = dot(normal_, unrotate(v - perp(c) * w, heading_)),
                 .bend = dot(normal_,
                             unrotate(motion_.acceleration - (perp(v) * 2 + c * w) * w, heading_)),
                 .jerk = turning_jerk(w, c, v, motion_.acceleration),
                 .span = span_},
                flat};
    }

    template <class Visit>
    void read_other_vertices(const Sight& /*sight*/, double /*time*/,
                             const Visit& /*visit*/) const {}

    [[nodiscard]] Landing land(const Sight& sight, double time, double /*tolerance*/) const {
        const Xy normal = rotate(normal_, heading_);
        const Xy core = sight.flat ? corners_[face_] + tangents_[face_] * along_ : corners_[end_];
        const Xy point = pivot_ + rotate(core, heading_) + normal * host_.radius();
        const double room = sight.flat ? std::min(along_, host_.lengths()[face_] - along_)
                                       : room_on_arc(host_.corner(end_), normal_ * radius());
        return host_is_a_ ? Landing{-normal, point - motion_.travelled(time), room}
                          : Landing{normal, point, room};
    }

    [[nodiscard]] double face_time() const {
        return plane_time(host_, face_, centre_, radius(), motion_);
    }

private:
    [[nodiscard]] double radius() const { return ball_radius_ + host_.radius(); }

    const Ring& host_;
    Motion motion_;
    Xy centre_;
    Xy pivot_;
    double ball_radius_;
    bool host_is_a_;
    double span_ = motion_.host.spin() == 0 ? infinity : radian_time(motion_.host.spin(), 0);
    std::array<Xy, Span::small> corners_;
    std::array<Xy, Span::small> tangents_;
    std::array<double, Span::small> offsets_;
    Xy heading_{};
    Xy normal_{};
    double along_ = 0;
    std::size_t face_ = 0;
    std::size_t end_ = 0;
};

/// Any two small convex shapes. The axis belongs to the one whose face gives it, and turns with it.
class RingProbe {
public:
    RingProbe(Ring& a, Ring& b, const Motion& motion)
        : a_(a), b_(b), start_a_(a.pose()), start_b_(b.pose()), motion_(motion) {}

    /// Two that are thin only for a moment, as they turn, also count as thin.
    [[nodiscard]] double thickness() const { return radius() + std::max(a_.width(), b_.width()); }
    [[nodiscard]] bool has_point() const { return a_.is_point() || b_.is_point(); }

    Sight look(double time, double tolerance) {
        if (time > 0) {
            a_.set_pose(motion_.guest_pose(start_a_, time));
            b_.set_pose(motion_.host.placed(start_b_, time));
        }
        axis_ = best_axis(a_, b_);
        const Ring& ring = host();
        tip_ = guest().vertex(axis_.vertex);
        const Xy edge = ring.edge(axis_.face);
        const double edge_length = ring.lengths()[axis_.face];
        const double along = dot(tip_ - ring.vertex(axis_.face), edge);
        const double slack = tolerance * edge_length;
        if (radius() > 0 && (along <= -slack || along > edge_length * edge_length + slack)) {
            end_ = along > 0 ? ring.next(axis_.face) : axis_.face;
            const Corner end = ring.corner(end_);
            if (are_nearest(end, guest().corner(axis_.vertex), tolerance)) {
                const double distance = length(tip_ - end.at);
                normal_ = (tip_ - end.at) / distance;
                return {read(tip_, distance - radius(), time), false};
            }
        }
        normal_ = -perp(edge) / edge_length;
        return {read(tip_, axis_.measure - radius(), time), true};
    }

    /// Under spin, any of the guest's vertices may be the next to close.
    template <class Visit>
    void read_other_vertices(const Sight& sight, double time, const Visit& visit) const {
        for (std::size_t j = 0; j < guest().count() && motion_.spins(); ++j) {
            if (j != axis_.vertex) {
                const Xy other = guest().vertex(j);
                visit(read(other, sight.reading.gap + dot(other - tip_, normal_), time));
            }
        }
    }

    [[nodiscard]] Landing land(const Sight& sight, double /*time*/, double tolerance) const {
        const Xy normal = axis_.face_is_of_a ? -normal_ : normal_;
        const Corner tip = guest().corner(axis_.vertex);
        if (!sight.flat) {
            const Corner end = host().corner(end_);
            return {normal, end.at + normal_ * host().radius(),
                    std::min(room_on_arc(end, normal_ * radius()),
                             room_on_arc(tip, normal_ * -radius()))};
        }
        const Corner face = host().corner(axis_.face);
        const Footprint footprint(face, tip, tolerance);
        const double along = in_face_frame(face, footprint.middle).y;
        return {normal, footprint.middle + normal_ * host().radius(),
                footprint.within ? std::min(along, face.length - along) : -infinity};
    }

    [[nodiscard]] double face_time() {
        a_.set_pose(start_a_);
        b_.set_pose(start_b_);
        return plane_time(host(), axis_.face, guest().vertex(axis_.vertex), radius(),
                          axis_.face_is_of_a ? motion_.reversed() : motion_);
    }

private:
    [[nodiscard]] const Ring& host() const { return axis_.face_is_of_a ? a_ : b_; }
    [[nodiscard]] const Ring& guest() const { return axis_.face_is_of_a ? b_ : a_; }
    [[nodiscard]] double radius() const { return a_.radius() + b_.radius(); }

    [[nodiscard]] Reading read(Xy vertex, double gap, double time) const {
        return axis_.face_is_of_a ? motion_.reversed().read_plane(
                                        normal_, gap, vertex - motion_.travelled(time), time)
                                  : motion_.read_plane(normal_, gap, vertex, time);
    }

    Ring& a_;
    Ring& b_;
    Pose start_a_;
    Pose start_b_;
    const Motion& motion_;
    Feature axis_{0};
    std::size_t end_ = 0;  // the host's corner, if the axis is not flat
    Xy tip_{};
    Xy normal_{};  // from the host towards the guest
};

}  // namespace collide::detail
