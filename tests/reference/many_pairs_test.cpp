// Rules that concern more than one pair at a time.
#include <array>
#include <collide/pair.hpp>

#include "cases.hpp"
#include "rows.hpp"
#include "support/catch.hpp"

using namespace reference;

namespace {

bool hits(const Spec& a, const Spec& b) {
    return dynamic_collision(build(a), build(b)).has_value();
}

}  // namespace

TEST_CASE("a row's answer does not depend on its neighbours in the batch") {
    Dice dice(1);
    const auto batch_shape = [&] {
        return static_cast<Shape>(dice.whole(0, static_cast<int>(Shape::rounded_rect)));
    };
    std::size_t compared = 0;
    for (const Family& family : families()) {
        Rows movers;
        Rows targets;
        std::vector<Case> cases;
        for (int i = 0; i < 2000; ++i) {
            const Shape a = batch_shape();
            const Case sweep = family.draw(dice, a, batch_shape());
            if (Rows::fits(sweep.a) && Rows::fits(sweep.b)) {
                movers.add(sweep.a);
                targets.add(sweep.b);
                cases.push_back(sweep);
            }
        }
        const collide::BatchHits found = sweep_pairs(movers.batch(), targets.batch());
        REQUIRE(found.size() == cases.size());
        for (std::size_t row = 0; row < cases.size(); ++row) {
            if (!same_bits(found, row,
                           dynamic_collision(build(cases[row].a), build(cases[row].b)))) {
                FAIL(source(cases[row].a) << " against " << source(cases[row].b));
            }
        }
        compared += cases.size();
    }
    CHECK(compared > 15'000);  // no case with spin or acceleration fits a batch
}

TEST_CASE("two balls of a few tolerances have the same bits beside a rect in a batch") {
    Dice dice(4);
    for (int i = 0; i < 2000; ++i) {
        const double radius = dice.real(2, 5) * 0x1p-40;
        const Spec target{.form = Form::circle, .position = {64, 64}, .radius = radius};
        Spec ball = target;
        ball.velocity = dice.heading() * 2;
        ball.shift(dice.within(radius) - ball.velocity / 2);
        Rows movers;
        Rows targets;
        for (const Spec& other : {target, Spec{.form = Form::rect, .extent = {1, 1}}}) {
            movers.add(ball);
            targets.add(other);
        }
        REQUIRE(same_bits(sweep_pairs(movers.batch(), targets.batch()), 0,
                          dynamic_collision(build(ball), build(target))));
    }
}

TEST_CASE("no point slips through the joint of two segments") {
    Dice dice(2);
    for (int i = 0; i < 40'000; ++i) {
        const Xy joint = dice.within(dice.among({1.0, 50.0, 1e6}));
        const Xy heading = dice.heading();
        const auto wall = [&](double side) {
            const Xy lean = heading * dice.among({0.0, dice.real(-3, 3)});
            Spec spec{Form::segment, joint,
                      joint + (perp(heading) * side + lean) * dice.real(0.5, 9)};
            if (dice.one_in(2)) {
                std::swap(spec.position, spec.extent);
            }
            return spec;
        };
        const std::array walls{wall(1), wall(-1)};
        const double time = dice.real(0.1, 0.9);
        const Xy arrival = heading * dice.decades(0, 6);
        Spec shot{.acceleration = dice.one_in(2) ? Xy{} : dice.within(0.5)};
        shot.velocity = arrival - shot.acceleration * time;
        shot.position = joint - shot.velocity * time - shot.acceleration * (time * time / 2);
        if (!hits(shot, walls[0]) && !hits(shot, walls[1])) {
            FAIL(source(shot) << " passes " << source(walls[0]) << " and " << source(walls[1]));
        }
    }
    SUCCEED();
}

TEST_CASE("a shot along a seam hits both tiles, in any unit") {
    Dice dice(3);
    for (int i = 0; i < 20'000; ++i) {
        const double size = dice.among({0.1, 0.3, dice.real(0.01, 100)});
        const Xy cell = dice.lattice(1000);
        const Spec below{Form::rect, (cell - Xy{0, 1}) * size, {size, size}};
        const Spec above{Form::rect, cell * size, {size, size}};
        const double range = size * dice.decades(0, 5);
        const Spec shot{.position = cell * size - Xy{range, 0}, .velocity = {2 * range, 0}};
        if (!hits(shot, below) || !hits(shot, above)) {
            FAIL(source(shot) << " passes " << source(below) << " or " << source(above));
        }
    }
    SUCCEED();
}
