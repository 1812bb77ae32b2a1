// A pair where the caller's own arithmetic puts it at some time, judged by its tolerance there.
#pragma once

#include "pair/features.hpp"
#include "shapes/geometry.hpp"

namespace collide::detail {

class LandedPair {
public:
    LandedPair(const Fields& a, const Fields& b, double time) : a_(a, time), b_(b, time) {}

    /// Whether they overlap by more than this share of the tolerance.
    [[nodiscard]] bool overlaps(double share) const;

    [[nodiscard]] Gap gap() const;
    [[nodiscard]] bool is_thin() const { return detail::is_thin(a_.ring, b_.ring, tolerance_); }
    [[nodiscard]] bool has_point() const { return a_.ring.is_point() || b_.ring.is_point(); }

    /// The gap between two convex shapes along `normal`, in tolerances.
    [[nodiscard]] double clearance(Xy normal) const;

    /// The normal with the most clearance. Even a pair with no thickness is more on one side.
    [[nodiscard]] Xy best_normal() const;

    /// Whether, spin aside, their clearance along `normal` can only grow.
    [[nodiscard]] bool recede(Xy normal) const;

    /// Whether, spin aside, it begins to shrink at once.
    [[nodiscard]] bool closes(Xy normal) const;

    /// Whether two convex, rounded shapes are on straight paths that keep one to the side of the
    /// other.
    [[nodiscard]] bool pass_by() const;

    /// Whether no bounce off `contact` meets it again. Its point may be off by `doubt`.
    [[nodiscard]] bool is_parted(const Contact& contact, double doubt) const;

private:
    /// Only the ring turns, since a turned rect would allocate.
    struct Shape {
        Fields fields;
        Ring ring{fields};

        Shape(const Fields& start, double time);
    };

    [[nodiscard]] bool is_convex() const { return a_.ring.convex() && b_.ring.convex(); }
    [[nodiscard]] bool is_enough(double clearance, Xy normal) const;

    Shape a_;
    Shape b_;
    double tolerance_ = tolerance(a_.fields, b_.fields);
    double radius_ = a_.fields.radius + b_.fields.radius;
};

}  // namespace collide::detail
