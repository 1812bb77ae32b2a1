// A node of the bounding volume tree: eight boxes, laid out to be tested four at a time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <xsimd/xsimd.hpp>

#include "shapes/planar.hpp"

namespace collide::detail {

using Floats = xsimd::make_sized_batch_t<float, 4>;

/// One bit for each lane that is true.
inline unsigned bits_of(const Floats::batch_bool_type& lanes) {
#if XSIMD_WITH_SSE2
    return static_cast<unsigned>(_mm_movemask_ps(lanes));  // xsimd 8 has no such call
#else
    return static_cast<unsigned>(xsimd::hadd(xsimd::select(lanes, Floats{1, 2, 4, 8}, Floats(0))));
#endif
}

inline constexpr float float_infinity = std::numeric_limits<float>::infinity();

/// Beyond any coordinate, yet a few of these still add up without overflow.
inline constexpr double float_ceiling = 1e37;

/// Each part made no less than it was once it is a float, or else the ceiling.
inline Xy raised(Xy values) {
    const Xy held =
        lower(upper(values, {-float_ceiling, -float_ceiling}), {float_ceiling, float_ceiling});
    return held + (absolute(held) * 0x1p-22 + Xy{0x1p-100, 0x1p-100});
}

inline float rounded_up(double value) { return static_cast<float>(raised({value, value}).x); }

/// Indices into `Sides`.
enum Side : std::uint8_t { low_x, low_y, high_x, high_y };
using Sides = std::array<float, 4>;

/// Holds `box`, measured from `origin`.
inline Sides sides_of(const Box& box, Xy origin) {
    const Xy low = -raised(origin - box.low);
    const Xy high = raised(box.high - origin);
    return {static_cast<float>(low.x), static_cast<float>(low.y), static_cast<float>(high.x),
            static_cast<float>(high.y)};
}

/// One child of a node: an item or another node, with bounds on all that is in it.
struct Branch {
    static constexpr std::uint32_t none = 0xFFFF'FFFF;
    static constexpr std::uint32_t node_flag = 0x8000'0000;

    Sides sides{float_infinity, float_infinity, -float_infinity, -float_infinity};
    float speed = 0;  ///< By time t no side has moved by more than speed t + gain t^2 / 2.
    float gain = 0;
    std::uint32_t layers = 0;
    std::uint32_t child = none;  ///< An item's id, or a node's index plus `node_flag`.

    static bool is_node(std::uint32_t child) { return child >= node_flag && child != none; }

    void include(const Branch& other) {
        sides = {std::min(sides[low_x], other.sides[low_x]),
                 std::min(sides[low_y], other.sides[low_y]),
                 std::max(sides[high_x], other.sides[high_x]),
                 std::max(sides[high_y], other.sides[high_y])};
        speed = std::max(speed, other.speed);
        gain = std::max(gain, other.gain);
        layers |= other.layers;
    }

    [[nodiscard]] float girth() const {
        return (sides[high_x] - sides[low_x]) + (sides[high_y] - sides[low_y]);
    }

    friend bool operator==(const Branch&, const Branch&) = default;
};

struct alignas(64) Node {
    static constexpr std::uint32_t width = 8;

    template <class Value>
    using Row = std::array<Value, width>;

    std::array<Row<float>, 4> sides{};
    Row<std::uint32_t> children{};
    Row<std::uint32_t> layers{};
    Row<float> speeds{};
    Row<float> gains{};

    Node() {
        for (std::uint32_t lane = 0; lane < width; ++lane) {
            set(lane, {});
        }
    }

    [[nodiscard]] Floats load(Side side, std::size_t first) const {
        return Floats::load_aligned(&sides[side][first]);
    }

    [[nodiscard]] Branch branch(std::uint32_t lane) const {
        return {{sides[low_x][lane], sides[low_y][lane], sides[high_x][lane], sides[high_y][lane]},
                speeds[lane],
                gains[lane],
                layers[lane],
                children[lane]};
    }

    void set(std::uint32_t lane, const Branch& branch) {
        for (const Side side : {low_x, low_y, high_x, high_y}) {
            sides[side][lane] = branch.sides[side];
        }
        speeds[lane] = branch.speed;
        gains[lane] = branch.gain;
        layers[lane] = branch.layers;
        children[lane] = branch.child;
    }
};

}  // namespace collide::detail
