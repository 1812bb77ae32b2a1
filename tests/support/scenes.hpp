// Random shapes, and short ways to write down a scene.
#pragma once

#include <collide/collide.hpp>
#include <cstdint>
#include <random>
#include <vector>

namespace scenes {

using namespace collide;

/// The rect [x0, x1] x [y0, y1].
inline Entity between(double x0, double x1, double y0, double y1) {
    return rect({x0, y0}, {x1 - x0, y1 - y0});
}

/// The same numbers from any standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    int below(std::size_t count) { return static_cast<int>(engine_() % count); }

    double real(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
    }

    /// Whole numbers half of the time, for exact ties.
    Vec2 vector(double reach) {
        const Vec2 v{real(-reach, reach), real(-reach, reach)};
        return below(2) == 0 ? v : Vec2(std::round(v.x()), std::round(v.y()));
    }

private:
    std::mt19937_64 engine_;
};

inline constexpr int shape_kinds = 9;

/// A shape of each kind that reaches no farther than `size` from `at` along either axis.
inline Entity shape(int kind, const Vec2& at, double size) {
    const double s = size;
    switch (kind) {
        case 0:
            return point(at);
        case 1:
            return circle(at, s);
        case 2:
            return rect(at, {s, s});
        case 3:
            return segment(at, at + Vec2(s, 0));
        case 4:
            return segment(at, at + Vec2(s, s));
        case 5:
            return capsule(at, at + Vec2(s / 2, s / 4), s / 2);
        case 6:
            return box(at, {s, s}, 0.5, s / 4);
        case 7:
            return polygon(at, {{-s, 0}, {s, 0}, {0, s}});
        default:
            return polygon(at, {{-s, -s}, {s, -s}, {s, 0}, {0, 0}, {0, s}, {-s, s}});
    }
}

/// A closed room around the origin, whose walls meet only at their ends, with things in it.
/// The walls are segments in style 0, slabs in style 1, and the tiles round a square in style 2.
inline std::vector<Entity> maze(int style, Dice& dice) {
    const std::vector<Vec2> corners{{-8, -8}, {0, -8}, {8, -8}, {8, 0},
                                    {16, 8},  {0, 8},  {-4, 4}, {-8, 8}};
    std::vector<Entity> walls;
    for (std::size_t i = 0; i < corners.size() && style < 2; ++i) {
        const Vec2& from = corners[i];
        const Vec2& to = corners[(i + 1) % corners.size()];
        const Vec2 out = Vec2(to.y() - from.y(), from.x() - to.x()) / 4;
        walls.push_back(style == 0 ? segment(from, to)
                                   : polygon({0, 0}, {from, to, to + out, from + out}));
    }
    for (int i = -8; i < 8 && style == 2; i += 2) {
        for (const Vec2& at : {Vec2(i, -10), Vec2(i, 8), Vec2(-10, i), Vec2(8, i)}) {
            walls.push_back(rect(at, {2, 2}));
        }
    }
    for (int kind = 0; kind < shape_kinds; ++kind) {
        const Vec2 at = dice.vector(7);
        if (at.cwiseAbs().maxCoeff() > 2.5) {
            walls.push_back(shape(kind, at, 1));
        }
    }
    return walls;
}

/// The space inside those walls.
inline Entity room_of_maze(int style) {
    return style == 2
               ? between(-8, 8, -8, 8)
               : polygon({0, 0}, {{-8, -8}, {8, -8}, {8, 0}, {16, 8}, {0, 8}, {-4, 4}, {-8, 8}});
}

}  // namespace scenes
