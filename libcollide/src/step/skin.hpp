// A tip that came to lie in a pinch could leave it by either side. So a point or segment that is
// about to land in one is given a radius of a few tolerances, until it is clear again.
#pragma once

#include <collide/entity.hpp>

#include "step/agenda.hpp"
#include "step/scene.hpp"

namespace collide::detail::stepping {

/// How many tolerances ahead of a pinch the skin goes on. There even a cusp has room for it.
inline constexpr double skin_lead = 0x1p28;

/// A cheap test of a hit: false if no tip of `bare` can be in a pinch with `other` at `time`.
[[nodiscard]] bool may_pinch(const Fields& bare, const Fields& other, double time);

/// Gives the body `a` of this warning its skin, if the pinch is real and there is room for one.
/// Returns whether it did. The mover must then be launched.
bool put_on_skin(Scene& scene, const Forecast& warning);

/// Takes it off, unless a tip is still near two faces. The mover must then be launched.
void shed_skin_if_clear(Scene& scene, Mover& mover);

}  // namespace collide::detail::stepping
