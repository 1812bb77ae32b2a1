// Whether and where a vertex that crosses a face's line really meets that face.
#pragma once

#include <optional>

#include "pair/pair_motion.hpp"

namespace collide::detail {

/// A vertex of the guest against the edge of the host that runs from `start` to `end`.
struct FacePair {
    const Motion& motion;
    const Corner& start;
    const Corner& end;
    const Corner& vertex;

    /// How far outside the edge the vertex is, and how far along it.
    [[nodiscard]] Xy place(double time) const {
        const Xy tip = motion.guest.placed(vertex.at, time) + motion.travelled(time);
        return motion.host.spin() == 0 ? in_face_frame(start, tip)
                                       : in_face_frame(motion.host.placed(start, time), tip);
    }

    /// The vertex's velocity against the host.
    [[nodiscard]] Xy slip(double time) const {
        return motion.slip(motion.guest_corner(vertex, time).at, time);
    }

    /// How far the vertex's own edges reach across the face's direction.
    [[nodiscard]] double rise(double time) const {
        const Xy way = motion.host.turned(start.out, time) / start.length;
        const Corner tip = motion.guest_corner(vertex, time);
        return std::max(std::abs(cross(tip.in, way)), std::abs(cross(tip.out, way)));
    }

    [[nodiscard]] bool over_face(double along, double slack) const {
        return along >= -slack && along <= start.length + slack;
    }

    [[nodiscard]] const Corner& nearer_end(double time) const {
        return 2 * place(time).y < start.length ? start : end;
    }

    [[nodiscard]] bool is_facing(double time, double tolerance) const {
        return faces(motion.host.placed(start, time), motion.guest_corner(vertex, time), tolerance);
    }

    /// Whether the vertex, once sunk, has gone in. It has not if it is past an end of the
    /// face, or if at an end the two corners only slide by each other.
    [[nodiscard]] bool goes_in(const Crossing& crossing, const PairMotion& sweep, bool thin,
                               double radius) const {
        const double time = crossing.deep;
        const double depth = sweep.sinking_depth(time);
        const double slack = sweep.band(time) / 8;
        const double along = place(time).y;
        if (!std::isfinite(along)) {
            return false;
        }
        if (is_rounded(radius, sweep.tolerance())) {
            return over_face(along, slack);
        }
        // A start may be deeper behind the next face than a hit is, by the radius and by rounding.
        if (!over_face(along, slack) &&
            !over_face(along, slack + mitre(along < 0 ? start : end, depth,
                                            depth + radius + depth / 32))) {
            return false;
        }
        const Corner from = motion.host.placed(start, time);
        const Corner to = motion.host.placed(end, time);
        const Corner tip = motion.guest_corner(vertex, time);
        const Xy way = slip(time);
        // Against an edge at a slope below sqrt(k depth), a path of curvature k may turn away
        // before it has sunk. If it does not, that edge reports it.
        const double gentle =
            sweep.curved()
                ? std::sqrt((sweep.gain() + 2 * motion.total_spin() * length(way)) * depth) /
                      length(way)
                : 0;
        const auto passes = [&](const Corner& corner, Xy axis, double share) {
            return dot(axis, tip.at - corner.at) - corner.overhang(axis, gentle) -
                       tip.overhang(-axis, gentle) >
                   (radius - share * depth) * length(axis);
        };
        // Corners that start a little sunk may be parting along another of their faces.
        const auto parts = [&](const Corner& corner, Xy edge) {
            const Xy axis = -perp(edge);
            return dot(axis, way) >= 0 && dot(axis, corner.at * 2 - from.at - to.at) >= 0 &&
                   passes(corner, axis, 1.03) &&
                   dot(edge, from.out) > -(1 - 0x1p-20) * length(edge) * from.length;
        };
        const auto leaves = [&](const Corner& corner, Xy other_edge) {
            return !crossing.arrives &&
                   (parts(corner, other_edge) || parts(corner, -tip.in) || parts(corner, -tip.out));
        };
        const Xy across = thin ? from.out : -perp(way);
        // A curved path may yet sink, so it must be clearly passing.
        const double share = motion.spins() ? 0.625 : sweep.curved() ? 0.875 : 1;
        // Under spin, the vertex's edge may swing through the face while the vertex is sinking.
        const bool facing =
            faces(from, tip, depth) ||
            (motion.spins() && over_face(along, -8 * depth) && is_facing(crossing.touch, depth));
        if (facing && !thin && tip.is_blunted(depth) && over_face(along, -4 * depth)) {
            return true;  // its own edges are too short to show what follows it
        }
        return facing && !passes(from, -across, share) && !passes(to, across, share) &&
               !leaves(from, from.in) && !leaves(to, to.out);
    }

    /// Whether the vertex starts well beyond an end that is a needle's tip, where it may be on the
    /// lines of both sides and yet off the outline.
    [[nodiscard]] bool heads_for_needle(double tolerance) const {
        return (start.is_hairpin(sharp) && place(0).y < -16 * tolerance) ||
               (end.is_hairpin(sharp) && place(0).y > start.length + 16 * tolerance);
    }

    /// When a vertex that is beyond an end of the face at `time` is level with that end.
    [[nodiscard]] double level_with_end(double time) const {
        const Corner from = motion.host.placed(start, time);
        const double along = place(time).y;
        const double speed = dot(slip(time), from.out) / from.length;
        return time + (std::clamp(along, 0.0, from.length) - along) / speed;
    }

    [[nodiscard]] bool is_near(double time, double reach) const {
        const auto [height, along] = place(time);
        return std::abs(height) <= reach && over_face(along, reach);
    }

    /// A point that crosses the face's line beyond an end may pass that end within the band of
    /// that moment.
    [[nodiscard]] std::optional<double> grazes_end(double time, const PairMotion& sweep) const {
        const double passing = level_with_end(time);
        return passing > 0 && is_near(passing, sweep.band(passing)) ? std::optional(passing)
                                                                    : std::nullopt;
    }

    /// The time of a graze at `time`, brought forward to when the point passes a needle's tip if it
    /// has lain along the needle since then.
    [[nodiscard]] double time_at_needle(double time, const PairMotion& sweep) const {
        if (!heads_for_needle(sweep.tolerance())) {
            return time;
        }
        return std::min(time, grazes_end(0, sweep).value_or(time));
    }

    /// A vertex that slides into a notch, a hair behind one side, crosses the other side's line
    /// beyond its end. It meets that side as it passes the corner.
    [[nodiscard]] std::optional<double> passes_hollow(double time, const PairMotion& sweep) const {
        const double passing = std::max(0.0, std::min(time, level_with_end(time)));
        return is_near(passing, deepest_touch * sweep.band(passing)) ? std::optional(passing)
                                                                     : std::nullopt;
    }

    /// Only a hollow end lets a vertex sink well past it.
    [[nodiscard]] bool sinks_past_end(const Crossing& crossing, const PairMotion& sweep) const {
        return !over_face(place(crossing.deep).y, 4 * sweep.band(crossing.deep));
    }

    /// When a vertex that starts on the face hits it: at once, unless it only slides as far as a
    /// hollow end, and sinks beyond that.
    [[nodiscard]] double time_from_slide(const Crossing& crossing, const PairMotion& sweep) const {
        const double band = sweep.band(crossing.touch);
        if (!sinks_past_end(crossing, sweep)) {
            return crossing.touch;
        }
        const double passing = level_with_end(crossing.deep);
        return passing > crossing.touch && is_near(passing, band) ? passing : crossing.touch;
    }

    /// When a vertex that slides off an end of the face turns back, if it sinks only after that.
    [[nodiscard]] std::optional<double> last_turn_aside(const Crossing& crossing,
                                                        const PairMotion& sweep) const {
        const double turn = -dot(motion.velocity, start.out) / dot(motion.acceleration, start.out);
        return turn > crossing.touch && turn < crossing.deep &&
                       !over_face(place(turn).y, 64 * sweep.band(turn))
                   ? std::optional(turn)
                   : std::nullopt;
    }

    /// The moment between `outside` and `inside` at which the vertex comes over the face.
    [[nodiscard]] double comes_over(double outside, double inside, double slack) const {
        for (double middle = (outside + inside) / 2; middle > outside && middle < inside;
             middle = (outside + inside) / 2) {
            (over_face(place(middle).y, slack) ? inside : outside) = middle;
        }
        return inside;
    }

    /// How far past a hollow corner a face must run, `own` deep, to be `next` behind the other.
    static double mitre(const Corner& corner, double own = 1, double next = 1) {
        if (corner.convex()) {
            return 0;
        }
        return (next * length(corner.in) * corner.length - own * dot(corner.in, corner.out)) /
               -cross(corner.in, corner.out);
    }
};

}  // namespace collide::detail
