#include "pair/face_sweep.hpp"

#include "pair/fine_detail.hpp"

namespace collide::detail {
namespace {

// Everything is times the edge's length, which keeps whole numbers whole.
std::optional<Crossing> solve_face(const SweepState& state, const FacePair& pair) {
    const Corner& face = pair.start;
    const double height = cross(pair.vertex.at - face.at, face.out) - state.radius * face.length;
    const double rate = cross(pair.motion.velocity, face.out);
    const double bend = cross(pair.motion.acceleration, face.out);
    const double tolerance = state.pair.tolerance() * face.length;

    // A parabola strays from its chord by bend t^2 / 8.
    const double latest = state.rules.latest;
    const double last = height + (rate + bend * latest / 2) * latest;
    const double sag = bend * latest * latest / 8;
    const double reach = 2 * deepest_touch * state.pair.band(latest) * face.length;
    if (std::min(height, last) - std::max(sag, 0.0) > reach ||
        std::max(height, last) - std::min(sag, 0.0) < -reach) {
        return std::nullopt;
    }
    if (!state.rules.thin) {
        std::optional<Crossing> crossing =
            cross_parabola(height, rate, bend, tolerance, state.rules.graze_counts);
        if (crossing && crossing->deep < infinity && state.pair.curved() &&
            !(crossing->arrives && state.rules.graze_counts)) {
            crossing->touch = pair.last_turn_aside(*crossing, state.pair).value_or(crossing->touch);
        }
        return crossing;
    }
    // With no thickness, the side goes by sign.
    double through = falling_root(height, rate, bend);
    // A lob that turns back within rounding of the line could be landed on either side of it.
    if (const double turn = -rate / bend; through == infinity && rate < 0 && bend > 0 &&
                                          height > 0 &&
                                          height + rate * turn / 2 <= tolerance / 16) {
        through = turn;
    }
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
        !pair.over_face(pair.place(0).y, face.in == -face.out ? state.pair.tolerance() : 0)) {
        return std::nullopt;
    }
    const double stop = falling_root(height - thin_clearance(tolerance), rate, bend);
    if (stop > through) {
        // From the other side, it only brushes the line.
        return height < 0 ? std::nullopt : std::optional(Crossing{0, through, true});
    }
    const double far_stop = state.pair.drift().time_to_clearance(height, rate, bend, face.length);
    return Crossing{std::min(stop, far_stop), through, true};
}

bool sinks(const SweepState& state, const FacePair& pair, const Crossing& crossing,
           const Ring& host, const Ring& guest) {
    const double band = state.pair.band(crossing.deep);
    if (state.rules.thin && state.rules.graze_counts) {
        return pair.over_face(pair.place(crossing.deep).y, band);
    }
    const bool rounded = is_rounded(state.radius, state.pair.tolerance());
    const bool goes_in = pair.goes_in(crossing, state.pair, state.rules.thin, state.radius);
    if (rounded || state.rules.thin) {
        return goes_in;
    }
    if (guest.is_point() && crossing.touch == 0 && starts_beyond(host, pair, band)) {
        return false;  // it comes in by another face, if at all
    }
    return goes_in ? is_borne_out(host, guest, pair, crossing, state.pair)
                   : enters_by_spike(host, pair, crossing.deep, band);
}

// When the vertex meets the face itself, having met its line at `crossing.touch`.
std::optional<double> time_on_face(const SweepState& state, const FacePair& pair,
                                   const Crossing& crossing, const Ring& host) {
    const double time = crossing.touch;
    const bool deep = crossing.deep < infinity;
    const bool thin = state.rules.thin;
    // A thin pair may stop a little off the end, sooner than come too near the line.
    const double reach = state.pair.band(time) * (thin ? 16 : 1);
    if (pair.over_face(pair.place(time).y, reach)) {
        if (!deep) {
            return state.radius == 0 ? pair.time_at_needle(time, state.pair) : time;
        }
        if (!crossing.arrives) {
            return pair.time_from_slide(crossing, state.pair);
        }
        return !thin && state.radius == 0 && time <= state.rules.latest
                   ? keeping_side(host, pair, time, state.pair)
                   : time;
    }
    if (!deep) {
        return pair.grazes_end(time, state.pair);
    }
    const bool comes_over = pair.over_face(pair.place(crossing.deep).y, reach);
    if (!thin && (!comes_over || !pair.nearer_end(time).convex())) {
        if (const std::optional<double> passing = pair.passes_hollow(time, state.pair)) {
            return passing;
        }
    }
    return comes_over
               ? std::optional(pair.comes_over(time, crossing.deep, thin ? reach : reach / 8))
               : std::nullopt;
}

// Returns whether the crossing is a true contact, early enough or not.
bool offer_face(SweepState& state, const FacePair& pair, Crossing crossing, FaceAndVertex which) {
    const auto [host_is_a, face, vertex] = which;
    const Ring& host = host_is_a ? state.a : state.b;
    const Ring& guest = host_is_a ? state.b : state.a;
    const Motion& motion = pair.motion;
    if (!(state.pair.band(crossing.touch) < max_magnitude)) {
        return false;  // by then they are far beyond any coordinate
    }
    if (crossing.deep < infinity && !sinks(state, pair, crossing, host, guest)) {
        crossing.deep = infinity;
        if (crossing.touch <= state.rules.latest &&
            pair.over_face(pair.place(crossing.touch).y, state.pair.band(crossing.touch))) {
            state.found.note_touch(crossing.touch);
        }
    }
    const bool deep = crossing.deep < infinity;
    if (!deep && !(state.rules.graze_counts && !state.rules.thin &&
                   (crossing.arrives || pair.heads_for_needle(state.pair.tolerance())))) {
        return false;
    }
    const std::optional<double> meeting = time_on_face(state, pair, crossing, host);
    if (!meeting) {
        return false;
    }
    const bool late = *meeting > state.pair.interval();
    const double time = std::min(*meeting, state.pair.interval());
    const double band = state.pair.band(time);

    const Corner start = motion.host.placed(pair.start, time);
    const Corner tip = motion.guest_corner(pair.vertex, time);
    const auto [height, along] = in_face_frame(start, tip.at);
    const Xy normal = start.normal();
    const Xy slip = motion.slip(tip.at, time);
    const double closing = -dot(normal, slip);
    if (late &&
        !(closing * (crossing.touch - time) >= -band && std::abs(height - state.radius) <= band &&
          pair.over_face(along, state.rules.graze_counts ? band : deepest_touch * band) &&
          !state.rules.thin)) {
        return true;
    }
    if (!deep && time != crossing.touch && !late && closing < 0) {
        return false;  // it passes the end on its way out, and arrives by the next face
    }
    if (height <= 0 && !crossing.arrives && is_rounded(state.radius, state.pair.tolerance())) {
        return false;  // it is on the far side of the core, however fine the radius
    }
    const bool buried = height - state.radius < -band;
    if (buried && time == 0 && !state.start_within(1)) {
        return false;  // it is round the corner, and comes in by another face if at all
    }
    if (!deep && state.radius == 0 && was_on_outline(host, pair, time, state.pair) &&
        state.start_within(deepest_touch)) {
        return false;
    }
    Tips tips;
    const bool at_start = along <= 2 * band;
    if ((at_start || along >= start.length - 2 * band) && (at_start ? start : pair.end).convex()) {
        const std::size_t end = at_start ? face : host.next(face);
        tips = host_is_a ? std::pair(end, vertex) : std::pair(vertex, end);
    }
    state.offer({.time = time,
                 .deep = crossing.deep,
                 .closing = closing,
                 .normal = host_is_a ? -normal : normal,
                 .point = Footprint(start, tip, band).middle + normal * host.radius() -
                          (host_is_a ? motion.travelled(time) : Xy{0, 0}),
                 .buried = buried,
                 .strained = !pair.over_face(along, band / 8) || !faces(start, tip, band / 8) ||
                             (time > 0 && height - state.radius < -band / 8) ||
                             (tips && tip.is_hairpin(hairline) && !guest.convex()),
                 .wedged = height - state.radius - tip.overhang(-normal) < -band / 2,
                 .tips = tips},
                slip);
    return true;
}

}  // namespace

void sweep_face(SweepState& state, const FacePair& pair, FaceAndVertex which, double from) {
    const auto accept = [&](const Crossing& crossing) {
        return offer_face(state, pair, crossing, which);
    };
    if (!pair.motion.spins()) {
        if (const std::optional<Crossing> crossing = solve_face(state, pair)) {
            accept(*crossing);
        }
        return;
    }
    const double overrun = 2 + std::max(FacePair::mitre(pair.start), FacePair::mitre(pair.end));
    const auto read = [&](double time) {
        return pair.motion.read_face(pair.start, pair.vertex.at, state.radius,
                                     overrun * state.pair.band(time), time);
    };
    trace(state.pair, state.rules, from, read, accept);
}

}  // namespace collide::detail
