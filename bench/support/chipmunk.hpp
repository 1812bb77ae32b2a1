// The workloads in Chipmunk, which sweeps only points and circles.
#pragma once

#include "peer.hpp"

namespace bench::chipmunk {

inline constexpr const char* name = "Chipmunk";

/// `cpShapeSegmentQuery` on each pair.
Contender segment_queries(const std::vector<Pair>& pairs);

/// One `cpShapeSegmentQuery`.
std::optional<collide::Collision> sweep(const Pair& pair);

/// An optimised `cpBBTree` whose leaves are tried with `cpShapeSegmentQuery`. The ready-made
/// `cpSpaceSegmentQueryFirst` would not do: its walk of the tree ignores the radius.
Caster index(const std::vector<Entity>& rects, Reach reach);

BallPit ball_pit(const std::vector<Entity>& balls, double side);

}  // namespace bench::chipmunk
