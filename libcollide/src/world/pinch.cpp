#include "world/pinch.hpp"

#include <array>

#include "pair/separation.hpp"

namespace collide::detail {

bool has_no_area(const Fields& shape, double tolerance) {
    const double hair = 2 * tolerance;
    if (shape.radius > hair) {
        return false;
    }
    if (shape.kind == Kind::polygon) {
        return shape.outline->points.size() <= 2 || shape.outline->reach <= hair;
    }
    return has_ends(shape) || std::min(std::abs(shape.extent.x), std::abs(shape.extent.y)) <= hair;
}

bool Junction::add(const Fields& solid) {
    const auto gap_from = [&solid](Xy point) {
        return gap_between({.position = point, .outline = {}}, solid).distance;
    };
    if (std::abs(gap_from(tip_)) > 8 * hair_) {
        return false;
    }
    ++count_;
    all_rects_ = all_rects_ && solid.kind == Kind::rect && solid.radius == 0 &&
                 !has_no_area(solid, 16 * hair_);
    static constexpr std::array<Xy, 4> diagonals{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    for (std::size_t q = 0; q < diagonals.size(); ++q) {
        quadrants_ |= static_cast<unsigned>(gap_from(tip_ + diagonals[q] * (16 * hair_)) < 0) << q;
    }
    return true;
}

}  // namespace collide::detail
