// The polygon builder: it takes every simple outline as the shape that it is, and refuses the rest.
#include <bit>
#include <collide/pair.hpp>

#include "reference/cases.hpp"
#include "reference/solid.hpp"
#include "verdict.hpp"

using namespace reference;
using collide::Entity;
using collide::detail::vec;

namespace {

// A walk on a lattice, whose corners are often collinear or repeated, or all but so.
Spec outline(Dice& dice, double nudge) {
    Spec spec{.form = Form::polygon};
    if (dice.one_in(4)) {
        spec.points =
            whole_shape(dice,
                        dice.among({Shape::concave, Shape::large_concave, Shape::large_convex}))
                .points;
    }
    const int reach = dice.among({2, 4, 30});
    for (int count = dice.whole(spec.points.empty() ? 1 : 0, 24); count > 0; --count) {
        const Xy coarse = dice.lattice(reach);
        spec.points.push_back(coarse + dice.lattice(1) * nudge);
    }
    spec.scale(dice.among({1.0, 1.0, 0x1p-60, 0x1p60}));
    return spec;
}

std::optional<Entity> try_building(const Spec& spec) {
    try {
        return build(spec);
    } catch (const std::invalid_argument&) {
        return std::nullopt;
    }
}

// Any bits at all are either refused or make a shape that holds its own corners.
void check_raw(std::span<const std::uint8_t> bytes) {
    Spec spec{.form = Form::polygon};
    for (std::array<std::uint8_t, sizeof(Xy)> raw{}; bytes.size() >= raw.size();
         bytes = bytes.subspan(raw.size())) {
        std::ranges::copy(bytes.first(raw.size()), raw.begin());
        spec.points.push_back(std::bit_cast<Xy>(raw));
    }
    const auto shape = try_building(spec);
    const auto measurable = [](Xy p) { return std::abs(p.x) + std::abs(p.y) > 1e-60; };
    if (shape && std::ranges::any_of(spec.points, measurable)) {  // the stated limit of precision
        for (const Xy corner : spec.points) {
            require(touching(collide::point(vec(corner)), *shape), "a polygon holds its corners",
                    source(spec));
        }
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    Dice dice({data, size});
    if (dice.one_in(8)) {
        check_raw({data + 1, size - 1});
        return 0;
    }
    // An outline that comes within the tolerance of itself may be taken or refused.
    const double nudge = dice.among({0.0, 0.0, 0x1p-10, 0x1p-46});
    const Spec spec = outline(dice, nudge);
    const bool taken = try_building(spec).has_value();
    const bool simple = is_simple(spec.points);
    require(taken == simple || nudge == 0x1p-46, "exactly the simple outlines are taken",
            source(spec));
    if (!taken || !simple) {
        return 0;
    }
    const double unit =
        std::exp2(std::ilogb(static_cast<double>(Solid(spec).magnitude) + 1e-30) - 2);
    Report report;
    judge_inset(spec, unit * dice.among({0.125, 0.5, 1.0}), report);

    Spec probe = whole_shape(dice, static_cast<Shape>(dice.whole(0, small_shapes - 1)));
    probe.shift(dice.lattice(8));
    probe.velocity = dice.lattice(16);
    probe.scale(unit);
    judge({probe, spec}, report);
    require(report);
    return 0;
}
