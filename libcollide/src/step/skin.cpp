#include "step/skin.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "pair/separation.hpp"
#include "step/facing.hpp"
#include "step/solids.hpp"
#include "step/solver.hpp"
#include "step/tips.hpp"
#include "world/pinch.hpp"

namespace collide::detail::stepping {
namespace {

constexpr double skin_tolerances = 4;

std::vector<Fields> tips_of(const Fields& bare) {
    const Ring ring(bare);
    std::vector<Fields> tips(ring.count());
    for (std::size_t i = 0; i < tips.size(); ++i) {
        tips[i].position = ring.vertex(i);
    }
    return tips;
}

// The gap from `shape` to each part of the solid that is within `reach`, and faces it.
template <class Visit>
void for_each_gap(const Fields& shape, const Fields& solid, double reach, const Visit& visit) {
    for (const Parts parts : parts_near(shape, solid, reach)) {
        const Gap gap = gap_between(shape, part_of(solid, parts.b));
        if (gap.distance <= reach) {
            visit(gap, parts.b);
        }
    }
}

// A seam in a flat wall is no pinch, unless a tip that skims it would be caught by a hidden side.
bool lands_in_pinch(const Fields& tip_now, const Fields& tip, std::span<const Solid> solids,
                    const Forecast& warning, double hair) {
    Junction junction(tip.position, 8 * hair);  // a cusp counts while it still has room for a skin
    std::vector<Fields> sides;
    std::vector<Xy> normals{warning.normal};
    for (const Solid& solid : solids) {
        Fields side = advanced(solid.shape, warning.lead);
        if (!solid.dynamic && junction.add(side)) {
            sides.push_back(std::move(side));
            if (const Gap gap = gap_between(tip_now, solid.shape); gap.distance > 2 * hair) {
                normals.push_back(gap.normal);
            }
        }
    }
    const auto is_flat_along = [&](Xy normal) {
        return std::ranges::all_of(sides, [&](const Fields& side) {
            return facing(tip, side, normal, hair).gap >= -8 * hair;
        });
    };
    return junction.is_joint() && !junction.is_corner_of_rects() &&
           std::ranges::none_of(normals, is_flat_along);
}

// The least move that takes the body `skin` clear of all that it lies on.
std::optional<Xy> lift_for(const Scene& scene, const Mover& mover, std::span<const Solid> solids,
                           double skin) {
    const Fields shape = with_skin(scene.shape(mover), skin);
    std::vector<Row> rows;
    for (const Solid& solid : solids) {
        for_each_gap(shape, solid.shape, 16 * skin, [&](Gap gap, std::uint32_t part) {
            if (part != whole && !leads_out(solid.shape, part, gap.normal)) {
                gap.normal = -gap.normal;  // rounding has put its core behind the edge
            }
            if (gap.distance >= -2 * skin && scene.blocks(mover.slot, solid.slot, gap.normal)) {
                rows.push_back({1, ground, gap.normal, -gap.distance});
            }
        });
    }
    std::vector<Particle> lift{{zero, 0}, {zero, 1}};
    if (rows.size() > ExactSolver::most_contacts || ExactSolver().solve(lift, rows) ||
        largest(lift[1].value) > 8 * skin) {
        return std::nullopt;
    }
    return lift[1].value;
}

}  // namespace

bool may_pinch(const Fields& bare, const Fields& other, double time) {
    if (other.radius > 0 || is_compound(other) || bare.spin != 0 || other.spin != 0) {
        return true;
    }
    const Ring tips(bare);
    const Ring corners(other);
    const Xy shift = carried(bare, zero, time) - carried(other, zero, time);
    const double near = 64 * std::max(tolerance(bare, other), tolerance_factor * largest(shift));
    for (std::size_t i = 0; i < tips.count(); ++i) {
        for (std::size_t j = 0; j < corners.count(); ++j) {
            if (largest(tips.vertex(i) + shift - corners.vertex(j)) <= near) {
                return true;
            }
        }
    }
    return false;
}

bool put_on_skin(Scene& scene, const Forecast& warning) {
    Mover& mover = *scene.mover(warning.a);
    const Fields bare = scene.shape(mover);
    const double near = tolerance(bare, scene.shape(warning.b));
    const std::vector<Solid> solids =
        solids_near(scene, mover, bounds_of(bare).grown(2 * skin_lead * near));
    double hair = near;
    for (const Solid& solid : solids) {
        hair = std::max(hair, tolerance(bare, solid.shape));
    }
    const std::vector<Fields> tips = tips_of(bare);
    const std::vector<Fields> landed = tips_of(advanced(bare, warning.lead));
    if (solids.size() < 2 ||
        !(lands_in_pinch(tips.front(), landed.front(), solids, warning, hair) ||
          lands_in_pinch(tips.back(), landed.back(), solids, warning, hair))) {
        return false;
    }
    const double skin = skin_tolerances * hair;
    const std::optional<Xy> lift = lift_for(scene, mover, solids, skin);
    if (lift) {
        scene.shift(mover, *lift);
        scene.set_skin(mover, skin);
        mover.stride = skin_lead * skin;  // so that it soon looks whether it is clear
    }
    return lift.has_value();
}

void shed_skin_if_clear(Scene& scene, Mover& mover) {
    const double reach = 2 * skin_lead / skin_tolerances * mover.skin;
    for (const Fields& tip : tips_of(scene.shape(mover))) {
        std::vector<Xy> normals;
        for (const Solid& solid : solids_near(scene, mover, bounds_of(tip).grown(reach))) {
            for_each_gap(tip, solid.shape, reach,
                         [&](const Gap& gap, std::uint32_t) { normals.push_back(gap.normal); });
        }
        if (std::ranges::any_of(normals, [&](Xy n) { return taxicab(n - normals[0]) > 0x1p-20; })) {
            return;
        }
    }
    scene.set_skin(mover, 0);
    mover.stride = 0;
}

}  // namespace collide::detail::stepping
