// Places where solids meet, at which a point no longer knows which side of them it came from.
#pragma once

#include <bit>
#include <collide/entity.hpp>

namespace collide::detail {

/// Whether the shape is a point or a line, to within a few times `tolerance`.
bool has_no_area(const Fields& shape, double tolerance);

/// The solids around one tip of a shape with no area.
class Junction {
public:
    /// `hair` is the largest tolerance between that shape and any of the solids.
    Junction(Xy tip, double hair) : tip_(tip), hair_(hair) {}

    /// Returns whether the solid reaches the tip, and so counts.
    bool add(const Fields& solid);

    [[nodiscard]] bool is_joint() const { return count_ > 1; }

    /// Whether rects fill three quarters around the tip, which leaves one way out.
    [[nodiscard]] bool is_corner_of_rects() const {
        return all_rects_ && std::popcount(quadrants_) == 3;
    }

    /// Rects leave two ways out only where they meet like the squares of a chessboard.
    [[nodiscard]] bool pinches() const {
        return is_joint() && (!all_rects_ || quadrants_ == 0b0101 || quadrants_ == 0b1010);
    }

private:
    Xy tip_;
    double hair_;
    int count_ = 0;
    unsigned quadrants_ = 0;  // a bit for each that is filled
    bool all_rects_ = true;
};

}  // namespace collide::detail
