// The workloads in Box2D. Pairs and balls are converted off the clock.
#pragma once

#include "peer.hpp"

namespace bench::box2d {

inline constexpr const char* name = "Box2D";

/// `b2ShapeCast` on each pair.
Contender shape_casts(const std::vector<Pair>& pairs);

/// `b2TimeOfImpact` on each pair. It gives a time only, so its checksum is unlike ours.
Contender times_of_impact(const std::vector<Pair>& pairs);

/// One `b2ShapeCast`.
std::optional<collide::Collision> sweep(const Pair& pair);

/// A `b2DynamicTree` whose leaves are tried with `b2ShapeCast`.
Caster index(const std::vector<Entity>& rects, Reach reach);

/// With sweeping off, which is its fastest form.
BallPit ball_pit(const std::vector<Entity>& balls, double side);

}  // namespace bench::box2d
