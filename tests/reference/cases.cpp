#include "cases.hpp"

#include <array>

#include "pair.hpp"

namespace reference {
namespace {

void either_way_round(Dice& dice, Case& sweep) {
    if (dice.one_in(2)) {
        std::swap(sweep.a, sweep.b);
    }
}

void shift(Case& sweep, Xy offset) {
    sweep.a.shift(offset);
    sweep.b.shift(offset);
}

// Starts it `time` earlier on the same path, spin aside.
void rewind(Spec& spec, double time) {
    spec.shift(spec.acceleration * (time * time / 2) - spec.velocity * time);
    spec.velocity = spec.velocity - spec.acceleration * time;
}

Xy some_corner(Dice& dice, const Spec& spec) {
    const Ring ring = Solid(spec).ring_at(0);
    return nearest(
        ring[static_cast<std::size_t>(dice.whole(0, static_cast<int>(ring.size()) - 1))]);
}

Case aimed(Dice& dice, Spec a, Spec b) {
    Case sweep{std::move(a), std::move(b), dice.among({1.0, 1.0, 1.0 / 60, 2.5})};
    sweep.a.shift(dice.within(8));
    const Xy aim = dice.within(3) - sweep.a.position;
    sweep.a.velocity = aim * (dice.real(0, 2) / sweep.interval);
    if (dice.one_in(2)) {
        sweep.b.velocity = dice.within(5);
        sweep.a.velocity = sweep.a.velocity + sweep.b.velocity;
    }
    shift(sweep, dice.within(50));
    return sweep;
}

Case game(Dice& dice, Shape a, Shape b) {
    Spec first = real_shape(dice, a);
    return aimed(dice, std::move(first), real_shape(dice, b));
}

// Half of these send a corner straight at a corner, or level with it.
Case whole(Dice& dice, Shape a, Shape b) {
    Case sweep{whole_shape(dice, a), whole_shape(dice, b), dice.among({1.0, 1.0, 2.0, 4.0})};
    Xy step = dice.lattice(dice.among({1, 2, 4}));
    if (sweep.a.has_ends() && dice.one_in(4)) {
        step = sweep.a.extent;
    }
    if (dice.one_in(2)) {
        const Xy corner = some_corner(dice, sweep.a);
        const Xy target = some_corner(dice, sweep.b);
        const Xy aside = dice.among<Xy>({{0, 1}, {1, 0}, {0, -1}, {-1, 0}});
        sweep.a.shift(target - corner + aside * (sweep.a.radius + sweep.b.radius));
    } else {
        sweep.a.shift(dice.lattice(4));
    }
    sweep.a.shift(step * -dice.whole(0, 6));
    sweep.b.velocity = dice.one_in(3) ? dice.lattice(3) : Xy{};
    sweep.a.velocity = sweep.b.velocity + step * dice.among({1, 2, 3, 4, 5, 8, 8});
    shift(sweep, dice.lattice(dice.among({0, 10})));
    return sweep;
}

Case whole_or_game(Dice& dice, Shape a, Shape b) {
    return dice.one_in(2) ? whole(dice, a, b) : game(dice, a, b);
}

// Whole numbers in other units, like tiles at 0.1 * i: flush but for rounding.
Case tenths(Dice& dice, Shape a, Shape b) {
    Case sweep = whole(dice, a, b);
    const double factor = dice.among({0.1, 0.3, 1.0 / 3, 1.7});
    sweep.a.scale(factor);
    sweep.b.scale(factor);
    return sweep;
}

Case distant(Dice& dice, Shape a, Shape b) {
    Case sweep = whole_or_game(dice, a, b);
    const Xy half_way = Xy{0, 1e6} * dice.sign() / 2;
    shift(sweep, dice.lattice(1) * 1e6 + half_way);
    return sweep;
}

// The target is squeezed to 0.01 across if it has the corners for that.
Case shots(Dice& dice, Shape a, Shape b) {
    Case sweep{real_shape(dice, a), real_shape(dice, b)};
    Spec& wall = sweep.b;
    if (wall.form == Form::rect || wall.form == Form::box) {
        wall.extent = dice.among<Xy>({{0.01, 10}, {10, 0.01}});
    }
    for (Xy& corner : wall.points) {
        corner.x /= 512;
    }
    wall.radius = std::min(wall.radius, wall.form == Form::circle ? 1 : 0.004);
    sweep.a.shift(dice.within(2));
    const double speed = dice.one_in(2) ? 1e6 : dice.decades(2, 6);
    sweep.a.velocity =
        (dice.one_in(4) ? dice.among<Xy>({{1, 0}, {0, -1}}) : dice.heading()) * speed;
    rewind(sweep.a, dice.real(0, 1.1));
    if (dice.one_in(4)) {
        shift(sweep, -sweep.a.position);
    }
    return sweep;
}

Case gravity(Dice& dice, Shape a, Shape b) {
    Case sweep = whole_or_game(dice, a, b);
    const bool whole_numbers = sweep.a.whole();
    const auto pull = [&] { return whole_numbers ? dice.lattice(2) * 2 : dice.within(10); };
    sweep.a.acceleration = dice.one_in(2) ? Xy{0, whole_numbers ? -2 : -9.8} : pull();
    if (dice.one_in(5)) {
        sweep.b.acceleration = dice.one_in(2) ? sweep.a.acceleration : pull();
    }
    if (dice.one_in(2)) {
        rewind(sweep.a, 1);
        sweep.interval += 1;
    }
    either_way_round(dice, sweep);
    return sweep;
}

void set_spinning(Dice& dice, Spec& spec, double interval) {
    const double angle = dice.one_in(2) ? dice.real(-2, 2) : dice.real(-25, 25);
    spec.spin = angle / interval;
    if (dice.one_in(2)) {
        spec.pivot = spec.position + dice.lattice(2);
    }
}

Case spin(Dice& dice, Shape a, Shape b) {
    Case sweep = dice.one_in(4) ? gravity(dice, a, b) : whole_or_game(dice, a, b);
    set_spinning(dice, sweep.b, sweep.interval);
    if (dice.one_in(4)) {
        set_spinning(dice, sweep.a, sweep.interval);
    }
    either_way_round(dice, sweep);
    return sweep;
}

// Moves `a` to about the tolerance from `b`, over or under, and returns their normal.
Xy bring_close(Dice& dice, Case& sweep) {
    const Pair pair(sweep.a, sweep.b);
    const Gap gap = pair.gap(0);
    const double tolerances = dice.among({0.0, 0.0, 0.1, 0.2, 1.0, 5.0, 10.0, 100.0, 1e4});
    const Real wanted = pair.magnitude(0) * 0x1p-46 * tolerances * dice.sign();
    sweep.a.shift(nearest(gap.normal * (wanted - gap.distance)));
    return nearest(gap.normal);
}

// Along the surface, or off it or into it by a hair or plainly.
void skim(Dice& dice, Case& sweep, Xy normal) {
    const double hair = dice.decades(-17, -3);
    const double slope = dice.among({0.0, 0.0, hair, -hair, 1.0, -1.0, -1.0});
    const double along = dice.one_in(6) ? 0 : dice.sign();
    sweep.a.velocity = sweep.b.velocity + (perp(normal) * along + normal * slope) * dice.real(1, 9);
}

// The close call comes at the start, on the way or at the very end.
Case postponed(Dice& dice, Case sweep) {
    const double time = sweep.interval * dice.among({0.0, 0.0, 0.5, 0.37, 1.0});
    rewind(sweep.a, time);
    rewind(sweep.b, time);
    either_way_round(dice, sweep);
    return sweep;
}

Case close_calls(Dice& dice, Shape a, Shape b) {
    Case sweep = game(dice, a, b);
    skim(dice, sweep, bring_close(dice, sweep));
    return postponed(dice, sweep);
}

Case tangent_parabolas(Dice& dice, Shape a, Shape b) {
    Case sweep = game(dice, a, b);
    const Xy normal = bring_close(dice, sweep);
    skim(dice, sweep, normal);
    const Xy velocity = sweep.a.velocity - sweep.b.velocity;
    const double radius = sweep.a.radius + sweep.b.radius;
    const double hugging = radius > 0.1 ? -dot(velocity, velocity) / radius : 0;
    const double pull = dice.real(0, 20);
    sweep.a.acceleration = normal * dice.among({pull, pull, -pull, hugging});
    if (dice.one_in(3)) {
        sweep.a.acceleration = sweep.a.acceleration + perp(normal) * dice.real(-5, 5);
    }
    return postponed(dice, sweep);
}

Case close_spins(Dice& dice, Shape a, Shape b) {
    Case sweep = game(dice, a, b);
    skim(dice, sweep, bring_close(dice, sweep));
    set_spinning(dice, sweep.b, sweep.interval);
    either_way_round(dice, sweep);
    return sweep;
}

// Whole shapes, whose edges are often parallel, each turned by nearly the same angle.
Case near_parallel(Dice& dice, Shape a, Shape b) {
    Case sweep = whole(dice, a, b);
    const double angle = dice.one_in(2) ? 0 : dice.real(-3, 3);
    for (Spec* spec : {&sweep.a, &sweep.b}) {
        const double hair = dice.decades(-17, -5);
        const double own = angle + hair * dice.whole(-1, 1);
        const auto turn = [](Xy v, double by) { return nearest(turned(exact(v), direction(by))); };
        const Xy arm = spec->extent - spec->position;
        spec->position = turn(spec->position, angle);
        spec->velocity = turn(spec->velocity, angle);
        if (spec->has_ends()) {
            spec->extent = spec->position + turn(arm, own);
        } else if (spec->form >= Form::box) {
            spec->angle = own;
        }
    }
    return sweep;
}

// Shapes far thinner, or far smaller, than what they meet.
Case slivers(Dice& dice, Shape a, Shape b) {
    std::array specs{real_shape(dice, a), real_shape(dice, b)};
    for (Spec& spec : specs) {
        const double factor = std::ldexp(1, -dice.whole(10, 60));
        if (dice.one_in(4)) {
            spec.scale(factor);
        } else if (!dice.one_in(3)) {
            spec.extent.y *= factor;
            spec.radius *= factor;
            for (Xy& corner : spec.points) {
                corner.y *= factor;
            }
        }
    }
    return aimed(dice, specs[0], specs[1]);
}

Case any_motion(Dice& dice, Shape a, Shape b) {
    return dice.among({game, whole, close_calls, gravity})(dice, a, b);
}

Case scales(Dice& dice, Shape a, Shape b) {
    Case sweep = dice.one_in(8) ? spin(dice, a, b) : any_motion(dice, a, b);
    const double factor = dice.decades(-20, 20);
    sweep.a.scale(factor);
    sweep.b.scale(factor);
    return sweep;
}

// No time or all time, and speeds that have decayed to next to nothing.
Case extremes(Dice& dice, Shape a, Shape b) {
    Case sweep = any_motion(dice, a, b);
    sweep.interval = dice.among({HUGE_VAL, HUGE_VAL, HUGE_VAL, 1e20, 1.0, 0.0});
    const double decay = dice.among({1.0, 1.0, 1e-30, 1e-160, 1e-290, 1e-310, 1e-322});
    const bool x_alone = dice.one_in(3);
    for (Spec* spec : {&sweep.a, &sweep.b}) {
        spec->velocity = {spec->velocity.x * decay, spec->velocity.y * (x_alone ? 1 : decay)};
        spec->acceleration = spec->acceleration * dice.among({1.0, decay});
    }
    return sweep;
}

// A corner comes within a few tolerances of a corner, and any radius is as small as that.
Case fine_corners(Dice& dice, Shape a, Shape b) {
    Case sweep{whole_shape(dice, a), whole_shape(dice, b)};
    sweep.a.shift(some_corner(dice, sweep.b) - some_corner(dice, sweep.a));
    sweep.a.velocity = dice.one_in(2) ? dice.lattice(4) : dice.within(dice.among({4.0, 1e4}));
    if (dice.one_in(3)) {
        sweep.a.acceleration = dice.lattice(2) * 2;
    }
    const double time = dice.among({0.0, 0.5, 0.37, 1.0});
    rewind(sweep.a, time);
    if (dice.one_in(4) && sweep.b.form == Form::polygon) {
        sweep.b.spin = dice.among({-2.0, -1.0, 0.5, 3.0});
        sweep.b.angle = -sweep.b.spin * time;
    }
    const auto tolerance = static_cast<double>(Pair(sweep.a, sweep.b).magnitude(0)) * 0x1p-46;
    for (Spec* spec : {&sweep.a, &sweep.b}) {
        spec->radius = spec->radius > 0 ? dice.real(0, 3) * tolerance : 0;
    }
    sweep.a.shift(dice.within(dice.among({0.0, 1.0, 3.0}) * tolerance));
    either_way_round(dice, sweep);
    return sweep;
}

constexpr std::array<Family, 15> all{{{"game", game},
                                      {"whole", whole},
                                      {"tenths", tenths},
                                      {"distant", distant},
                                      {"shots", shots},
                                      {"gravity", gravity},
                                      {"spin", spin},
                                      {"close_calls", close_calls},
                                      {"tangent_parabolas", tangent_parabolas},
                                      {"close_spins", close_spins},
                                      {"near_parallel", near_parallel},
                                      {"slivers", slivers},
                                      {"scales", scales},
                                      {"extremes", extremes},
                                      {"fine_corners", fine_corners}}};

}  // namespace

std::span<const Family> families() { return all; }

}  // namespace reference
