// The library against the reference, on every pair of shapes in every family of cases.
//
// COLLIDE_ROUNDS multiplies the number of cases, COLLIDE_SEED picks others, and COLLIDE_SHAPES
// keeps to the first so many kinds of shape. `-s` shows what was met.
#include <cstdlib>
#include <iostream>

#include "cases.hpp"
#include "judge.hpp"
#include "solid.hpp"
#include "support/catch.hpp"

using namespace reference;

namespace {

int setting(const char* name, int otherwise) {
    const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): there is one thread
    return text != nullptr ? std::stoi(text) : otherwise;
}

// Large shapes cost the reference far more, and plain ones are what games mostly use.
int cases_for(int a, int b) {
    const int larger = std::max(a, b);
    if (larger >= small_shapes) {
        return 1;
    }
    return larger <= static_cast<int>(Shape::segment) ? 24 : 6;
}

// Corners that are repeated or in line but for a nudge make tiny edges, spikes and cracks.
Spec nudged_outline(Dice& dice, double nudge) {
    Spec spec{.form = Form::polygon};
    std::vector<Xy> coarse;
    for (int count = dice.whole(3, 7); count > 0; --count) {
        const bool repeats = !coarse.empty() && dice.one_in(5);
        const int last = static_cast<int>(coarse.size()) - 1;
        coarse.push_back(repeats ? coarse[static_cast<std::size_t>(dice.whole(0, last))]
                                 : dice.lattice(2));
        spec.points.push_back(coarse.back() + dice.lattice(1) * nudge);
    }
    try {
        build(spec);
    } catch (const std::invalid_argument&) {
        return nudged_outline(dice, nudge);
    }
    return is_simple(spec.points) ? spec : nudged_outline(dice, nudge);
}

Report judge_family(std::string_view name, std::initializer_list<const char*> expected,
                    int weight = 1) {
    const auto family = std::ranges::find(families(), name, &Family::name);
    REQUIRE(family != families().end());
    Dice dice(static_cast<std::uint64_t>(setting("COLLIDE_SEED", 1) * 100 +
                                         (family - families().begin())));
    const int shapes = setting("COLLIDE_SHAPES", small_shapes + 2);
    const int rounds = weight * setting("COLLIDE_ROUNDS", 1);
    Report report;
    for (int a = 0; a < shapes; ++a) {
        for (int b = 0; b < shapes; ++b) {
            for (int i = 0; i < rounds * cases_for(a, b); ++i) {
                judge(family->draw(dice, static_cast<Shape>(a), static_cast<Shape>(b)), report);
            }
        }
    }
    std::cout << report.faults();  // unwrapped, so that it can be pasted
    std::string tally;
    for (const auto& [what, count] : report.seen) {
        tally += what + ": " + std::to_string(count) + "; ";
    }
    INFO(tally);
    CHECK(report.broken.empty());
    CHECK(report.seen["undecided"] * 100 <= report.seen["cases"]);
    CHECK(report.seen["hits"] * 20 >= report.seen["cases"]);
    CHECK(report.seen["misses"] * 20 >= report.seen["cases"]);
    for (const char* what : expected) {
        INFO(what);
        CHECK(report.seen[what] >= 5);
    }
    return report;
}

}  // namespace

TEST_CASE("game-scale doubles", "[game]") {
    judge_family("game",
                 {"overlaps", "concave ways out", "flats that meet", "thin crossings", "batches"});
}

TEST_CASE("small whole numbers", "[whole]") {
    judge_family("whole",
                 {"exact times", "corner ties", "grazes that hit", "grazes that miss",
                  "closing starts", "closing ends", "flats that meet", "concave ways out"});
}

TEST_CASE("whole numbers in tenths", "[tenths]") {
    judge_family("tenths", {"touching starts", "closing starts", "closing ends"});
}

TEST_CASE("coordinates near a million", "[distant]") { judge_family("distant", {"exact times"}); }

TEST_CASE("fast shots at thin walls", "[shots]") {
    judge_family("shots", {"arrivals of a point", "thin landings"});
}

TEST_CASE("under gravity", "[gravity]") {
    judge_family("gravity", {"exact times", "closing starts"});
}

TEST_CASE("under spin", "[spin]") { judge_family("spin", {"arrivals of a point"}); }

TEST_CASE("gaps about the tolerance", "[close_calls]") {
    judge_family("close_calls", {"closing starts", "closing ends", "overlaps"});
}

TEST_CASE("parabolas near a tangent", "[tangent_parabolas]") {
    judge_family("tangent_parabolas", {"closing starts", "closing ends"});
}

TEST_CASE("spin from a touch", "[close_spins]") { judge_family("close_spins", {"closing starts"}); }

TEST_CASE("edges nearly parallel", "[near_parallel]") {
    judge_family("near_parallel", {"touching starts"});
}

TEST_CASE("slivers and specks", "[slivers]") { judge_family("slivers", {"thin crossings"}); }

TEST_CASE("scales from 1e-20 to 1e20", "[scales]") { judge_family("scales", {"overlaps"}); }

TEST_CASE("denormal speeds and endless intervals", "[extremes]") {
    judge_family("extremes", {"closing starts"});
}

TEST_CASE("corners with a radius of a few tolerances", "[fine_corners]") {
    Report report = judge_family("fine_corners", {"closing starts", "touching starts"}, 6);
    CHECK(report.seen["hits"] * 4 >= report.seen["cases"]);
    CHECK(report.seen["misses"] * 4 >= report.seen["cases"]);
}

TEST_CASE("outlines with detail as fine as the tolerance", "[fine_detail]") {
    Dice dice(static_cast<std::uint64_t>(setting("COLLIDE_SEED", 1)));
    Report report;
    for (int i = 0; i < 15000 * setting("COLLIDE_ROUNDS", 1); ++i) {
        const double nudge = std::ldexp(1, dice.whole(-50, -42));
        const Spec outline = nudged_outline(dice, nudge);
        Spec probe = dice.one_in(4)
                         ? nudged_outline(dice, nudge)
                         : whole_shape(dice, static_cast<Shape>(dice.whole(0, small_shapes - 1)));
        probe.shift(dice.lattice(4));
        probe.velocity = dice.lattice(4);
        probe.acceleration = dice.one_in(4) ? dice.lattice(2) * 2 : Xy{};
        probe.scale(dice.among({0.5, 1.0}));
        judge({probe, outline}, report);
    }
    std::cout << report.faults();
    CHECK(report.broken.empty());
    for (const char* what : {"hits", "misses", "overlaps", "closing starts", "thin crossings"}) {
        INFO(what);
        CHECK(report.seen[what] >= 5);
    }
}

TEST_CASE("insets of polygons", "[inset]") {
    Dice dice(static_cast<std::uint64_t>(setting("COLLIDE_SEED", 1)));
    Report report;
    for (int i = 0; i < 1000 * setting("COLLIDE_ROUNDS", 1); ++i) {
        const Shape shape = i % 50 == 0
                                ? Shape::large_concave
                                : dice.among({Shape::convex, Shape::concave, Shape::concave});
        Spec polygon = dice.one_in(2) ? whole_shape(dice, shape) : real_shape(dice, shape);
        polygon.radius = 0;
        judge_inset(polygon, dice.among({0.5, 1.0, 2.0, dice.real(0, 1)}), report);
    }
    std::cout << report.faults();
    CHECK(report.broken.empty());
    for (const char* outcome : {"kept", "gone", "cut in two"}) {
        INFO(outcome);
        CHECK(report.seen[outcome] >= 5);
    }
}
