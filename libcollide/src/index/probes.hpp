// The tests that steer a search of the tree. None may pass over a box that it truly meets.
//
// `test` gives a bit for each lane to enter, and a key by which to order them. `narrow` takes the
// caller's limit, a time or a distance, and returns the largest key that is still of use.
#pragma once

#include <bit>

#include "index/node.hpp"

namespace collide::detail {

using Keys = Node::Row<float>;

/// More than the rounding of a few float operations, and than the step back of a landing.
inline constexpr float float_slack = 0x1p-18F;

/// A box in flight.
struct Path {
    Box box;
    Xy velocity{0, 0};
    Xy acceleration{0, 0};
};

/// Joins what `test(first lane)` says of each half of a node.
template <class Test>
[[gnu::always_inline]] inline unsigned both_halves(const Test& test) {
    return bits_of(test(0)) | bits_of(test(Floats::size)) << Floats::size;
}

/// How far four lanes lie from a box along each axis; negative where they share a stretch.
inline XyOf<Floats> gaps_to(const Sides& box, const Node& node, std::size_t first) {
    return {max(node.load(low_x, first) - box[high_x], box[low_x] - node.load(high_x, first)),
            max(node.load(low_y, first) - box[high_y], box[low_y] - node.load(high_y, first))};
}

/// A box among boxes, all still. There are no keys.
class OverlapProbe {
public:
    static constexpr bool ordered = false;

    OverlapProbe(const Box& box, Xy origin) : box_(sides_of(box, origin)) {}

    static float narrow(double limit) { return limit < 0 ? -1 : 0; }

    unsigned test(const Node& node, Keys& /*keys*/) const {
        return both_halves([&](std::size_t first) {
            const XyOf<Floats> gaps = gaps_to(box_, node, first);
            return max(gaps.x, gaps.y) <= Floats(0);
        });
    }

private:
    Sides box_;
};

/// Keys are lower bounds on the signed distance.
class DistanceProbe {
public:
    static constexpr bool ordered = true;

    DistanceProbe(const Box& box, Xy origin) : box_(sides_of(box, origin)) {}

    float narrow(double limit) {
        return limit_ = rounded_up(limit + std::abs(limit) * float_slack);
    }

    unsigned test(const Node& node, Keys& keys) const {
        return both_halves([&](std::size_t first) {
            // The hypotenuse, in a form that neither overflows nor underflows.
            const XyOf<Floats> gaps = gaps_to(box_, node, first);
            const Floats larger = max(gaps.x, gaps.y);
            const Floats ratio = max(min(gaps.x, gaps.y), Floats(0)) / max(larger, Floats(1e-37F));
            const Floats key = larger * sqrt(Floats(1) + ratio * ratio);
            key.store_unaligned(&keys[first]);
            return key <= Floats(limit_);
        });
    }

private:
    Sides box_;
    float limit_ = 0;
};

/// A straight path among still boxes. Keys are distances along the faster axis, which fit a float
/// whatever the speed.
class RayProbe {
public:
    static constexpr bool ordered = true;

    /// The velocity must not be zero.
    RayProbe(const Path& path, Xy origin)
        : pace_(largest(path.velocity)),
          x_(sides_of(path.box, origin), low_x, path.velocity.x, pace_),
          y_(sides_of(path.box, origin), low_y, path.velocity.y, pace_) {}

    float narrow(double limit) { return limit_ = rounded_up(limit * pace_ * (1 + float_slack)); }

    unsigned test(const Node& node, Keys& keys) const {
        return both_halves([&](std::size_t first) {
            const Floats entry = max(max(x_.entry(node, first), y_.entry(node, first)), Floats(0));
            const Floats exit = min(x_.exit(node, first), y_.exit(node, first));
            entry.store_unaligned(&keys[first]);
            return entry <= min(exit * (1 + float_slack), Floats(limit_));
        });
    }

private:
    struct Slab {
        Side near;
        Side far;
        Floats front;
        Floats back;
        Floats slowness;

        Slab(const Sides& box, Side low, double speed, double pace)
            : near(static_cast<Side>(low + 2 * static_cast<int>(std::signbit(speed)))),
              far(static_cast<Side>(near ^ 2)),
              front(box[far]),
              back(box[near]),
              slowness(static_cast<float>(std::min(std::max(pace / speed, -0x1p60), 0x1p60))) {}

        [[nodiscard]] Floats entry(const Node& node, std::size_t first) const {
            return (node.load(near, first) - front) * slowness;
        }

        [[nodiscard]] Floats exit(const Node& node, std::size_t first) const {
            return (node.load(far, first) - back) * slowness;
        }
    };

    double pace_;
    Slab x_;
    Slab y_;
    float limit_ = 0;
};

/// Any path among boxes that may move. Keys are times.
class FlightProbe {
public:
    static constexpr bool ordered = true;

    FlightProbe(const Path& path, Xy origin) : path_(path), origin_(origin) {}

    float narrow(double limit);
    unsigned test(const Node& node, Keys& keys) const;

private:
    /// When the path first meets the lane's growing box, or a negative number if it does not.
    [[nodiscard]] double entry(const Branch& lane) const;

    Path path_;
    Xy origin_;
    double limit_ = 0;
    Sides swept_{};
};

}  // namespace collide::detail
