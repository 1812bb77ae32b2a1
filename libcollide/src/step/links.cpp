// Measures the contacts of an island.
#include "pair/separation.hpp"
#include "step/island.hpp"
#include "step/tips.hpp"

namespace collide::detail::stepping {
namespace {

// A hit's normal may be a hair off that of a long side, which then seems to have sunk in. Round a
// radius of a few tolerances it may be far off.
Facing correct_normal(Xy& normal, const Fields& a, const Fields& b, double near) {
    const Xy nearest = gap_between(a, b).normal;
    const bool is_mere_rounding = taxicab(nearest - normal) < 0x1p-16 ||
                                  (a.radius + b.radius > 2 * near && dot(nearest, normal) > 0);
    if (is_mere_rounding && facing(a, b, nearest, near).gap > facing(a, b, normal, near).gap) {
        normal = nearest;
    }
    return facing(a, b, normal, near);
}

}  // namespace

void Island::add_link(std::uint32_t id) {
    Touch& touch = touches_[id];
    Mover* other = scene_.mover(touch.b);
    Link& link = links_.emplace_back();
    link.id = id;
    link.a = seat(*scene_.mover(touch.a));
    link.b = other != nullptr && other->dynamic() ? seat(*other) : ground;
    link.struck = std::exchange(touch.struck, false);
    if (link.b == ground) {
        members_[ground].shape = scene_.shape(touch.b);
    }
    const Fields& a = members_[link.a].shape;
    const Fields& b = members_[link.b].shape;
    const Mover& mover = *members_[link.a].mover;
    const Traits traits = scene_.traits(touch.b);
    link.tolerance = tolerance(a, b);
    link.size = link.b == ground ? mover.size : std::min(mover.size, other->size);
    link.elasticity = mover.traits.elasticity * traits.elasticity;
    link.friction = std::max(mover.traits.friction, traits.friction);
    link.spin = link.b == ground && turns(b) ? b.spin : 0;
    if (touch.parts == Parts{}) {
        locate(link, touch, a, b);
    } else {
        locate_edges(link, touch, a, b);
    }
    describe(link, a, b);
    touch.slack = std::max(link.struck ? 0 : touch.slack, least_hop(link.size, link.tolerance));
}

// A contact keeps its normal for as long as the same sides face each other: at a corner, or with
// no thickness between them, the shapes alone would not tell it.
void Island::locate(Link& link, Touch& touch, const Fields& a, const Fields& b) const {
    const double near = link.tolerance;
    const bool compound = is_compound(a) || is_compound(b);
    const bool discs = a.kind <= Kind::point && b.kind <= Kind::point;
    Facing sides{};
    bool keep = false;
    if (!compound && (!discs || link.struck || touch.crushing)) {
        sides = facing(a, b, touch.normal, near);
        if (link.struck && sides.gap < -near && !touch.overlaps()) {
            sides = correct_normal(touch.normal, a, b, near);
        }
        const bool steady = sides.faces(near) && link.spin == 0 && touch.sunk == 0;
        keep = link.struck || touch.crushing || steady;
        link.left_flat = !keep && touch.flat && !sides.faces(near) && link.spin == 0;
    }
    if (!keep) {
        const Gap gap = gap_between(a, b);
        const bool flipped = touch.sunk == 0 && dot(gap.normal, touch.normal) < -0.5 &&
                             (gap.distance <= touch.slack || (sides.faces(near) && touch.thin));
        const double side = flipped ? -1 : 1;
        touch.normal = touch.crushing ? touch.normal : gap.normal * side;
        if (!compound && !discs) {
            sides = facing(a, b, touch.normal, near);
        }
        if (compound || discs || !sides.faces(near)) {
            sides = {.gap = gap.distance * side, .point = gap.point_b};
        }
    } else if (!sides.faces(near)) {
        // Along a normal that is a hair off, the far end of a long side stands highest.
        sides = {.gap = sides.gap, .point = gap_between(a, b).point_b};
    }
    link.flat = touch.flat = sides.faces(near) && sides.is_flat(near);
    touch.point = sides.point;
    link.normal = touch.normal;
    link.radius = a.radius + b.radius;
    link.tangled = compound;

    const bool follows = touch.crushing || compound;
    touch.sunk = follows ? -sides.gap : std::min(touch.sunk, -sides.gap);
    touch.sunk = touch.sunk > near ? touch.sunk : 0;
    link.sides = sides;
    link.sides.gap += touch.sunk;

    // A pair with no thickness keeps its side by staying a hair apart.
    touch.thin = link.radius <= 2 * near && is_thin(Ring(a), Ring(b), near);
    if (touch.thin) {
        link.sides.gap -= near / 4;
    }
}

// A tip in a hollow is held by the faces on either side. Their ends would let it slide in between.
void Island::locate_edges(Link& link, Touch& touch, const Fields& a, const Fields& b) const {
    const Fields one = part_of(a, touch.parts.a);
    const Fields other = part_of(b, touch.parts.b);
    const double near = link.tolerance;
    locate(link, touch, one, other);
    const std::optional<Xy> of_a = normal_in_hollow(a, touch.parts.a, touch.point, near);
    const std::optional<Xy> normal =
        of_a ? -*of_a : normal_in_hollow(b, touch.parts.b, touch.point, near);
    if (normal && !touch.overlaps() && link.sides.gap <= touch.slack + 4 * near &&
        facing(one, other, *normal, near).gap >= -4 * near) {
        touch.normal = *normal;
        const bool struck = std::exchange(link.struck, true);  // so that it keeps this normal
        locate(link, touch, one, other);
        link.struck = struck;
        link.left_flat = false;
    }
}

void Island::describe(Link& link, const Fields& a, const Fields& b) const {
    if (link.b == ground) {
        link.carry = b.velocity;
        link.carry_gain = b.acceleration;
    }
    if (a.spin == 0 && b.spin == 0) {
        return;
    }
    // Where two flats meet, the end that closes faster counts.
    link.own_whirl = -infinity;
    double closing = -infinity;
    for (const double way : {-1.0, 1.0}) {
        const Xy point = link.sides.point + perp(link.normal) * (way * link.sides.span);
        const Xy surface = whirl(b, point);
        const Xy own = (link.b == ground ? zero : surface) - whirl(a, point);
        link.own_whirl = std::max(link.own_whirl, dot(own, link.normal));
        if (link.b == ground && dot(surface, link.normal) > closing) {
            closing = dot(surface, link.normal);
            link.whirl = surface;
        }
    }
}

// Where two sharp corners meet, the sweep may name a side that a flush neighbour hides. The
// neighbour's normal then keeps this pair apart as well, and is the true one.
void Island::hide_seams() {
    for (Link& link : links_) {
        Touch& touch = touches_[link.id];
        if (!link.struck || !link.at_corners() || touch.sunk > 0) {
            continue;
        }
        const Fields a = part_of(members_[link.a].shape, touch.parts.a);
        const Fields outline = scene_.shape(touch.b);
        const Fields b = part_of(outline, touch.parts.b);
        touches_.for_each_of(touch.a, [&](std::uint32_t, const Touch& other) {
            const Xy normal = other.a == touch.a ? other.normal : -other.normal;
            if (!other.binds() || normal == touch.normal || dot(normal, touch.normal) < -0.999 ||
                !can_guide(scene_, other, touch.a, a, touch.b, link.tolerance)) {
                return;
            }
            const Facing sides = facing(a, b, normal, link.tolerance);
            if (sides.is_flush(a, b, link.tolerance) &&
                leads_apart(members_[link.a].shape, outline, touch.parts, normal)) {
                touch.normal = normal;
                locate(link, touch, a, b);
            }
        });
    }
}

// A body with no thickness that is held at a corner by two grounds that lie on each other is at the
// mouth of their joint. The face beside the mouth is then the true one.
void Island::close_joints() {
    for (Link& link : links_) {
        Touch& touch = touches_[link.id];
        const Fields& a = members_[link.a].shape;
        const double near = link.tolerance;
        if (!link.at_corners() || link.b != ground || touch.overlaps() || !is_bare(a) ||
            -facing(a, a, link.normal, near).gap > 4 * near) {
            continue;
        }
        const auto is_hidden = [&](Xy normal) {
            bool just_left = false;
            touches_.for_each_of(touch.a, [&](std::uint32_t, const Touch& other) {
                just_left = just_left || (other.parting && other.thin && other.a == touch.a &&
                                          dot(other.normal, normal) < -0.999);
            });
            return just_left || std::ranges::any_of(links_, [&](const Link& other) {
                       return other.a == link.a && other.b == ground && other.carry == link.carry &&
                              other.sides.gap <= near && dot(other.normal, normal) < -0.999;
                   });
        };
        const Xy out = perp(link.normal) * (link.sides.ahead <= link.sides.behind ? 1 : -1);
        const Fields outline = scene_.shape(touch.b);
        const Fields b = part_of(outline, touch.parts.b);
        if (is_hidden(link.normal) && !is_hidden(out) && !is_compound(b) &&
            leads_out(outline, touch.parts.b, out) &&
            std::abs(facing(a, b, out, near).gap) <= 2 * near) {
            touch.normal = out;
            link.struck = true;
            locate(link, touch, a, b);
        }
    }
}

}  // namespace collide::detail::stepping
