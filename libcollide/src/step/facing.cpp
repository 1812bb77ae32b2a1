#include "step/facing.hpp"

#include "pair/features.hpp"
#include "shapes/ring.hpp"

namespace collide::detail::stepping {
namespace {

// The corners of a ring that reach farthest along `outwards`.
struct Side {
    double height = -infinity;
    double low = infinity;
    double high = -infinity;

    Side(const Ring& ring, Xy outwards, Xy tangent, double tolerance) {
        for (std::size_t i = 0; i < ring.count(); ++i) {
            height = std::max(height, dot(ring.vertex(i), outwards));
        }
        for (std::size_t i = 0; i < ring.count(); ++i) {
            const Xy corner = ring.vertex(i);
            if (dot(corner, outwards) >= height - tolerance) {
                low = std::min(low, dot(corner, tangent));
                high = std::max(high, dot(corner, tangent));
            }
        }
        height += ring.radius();
    }
};

}  // namespace

bool Facing::is_flush(const Fields& a, const Fields& b, double tolerance) const {
    // With no thickness between them, a hair's overlap means that it is on the other side.
    const bool beneath = gap < -tolerance / 8 && std::min(ahead, behind) > 2 * tolerance &&
                         is_thin(Ring(a), Ring(b), tolerance);
    return std::abs(gap) <= tolerance && is_flat(tolerance) && !beneath;
}

Facing facing(const Fields& a, const Fields& b, Xy normal, double tolerance) {
    const Xy tangent = perp(normal);
    const Side one(Ring(a), -normal, tangent, tolerance);
    const Side other(Ring(b), normal, tangent, tolerance);
    const double low = std::max(one.low, other.low);
    const double high = std::min(one.high, other.high);
    return {.gap = -one.height - other.height,
            .ahead = other.high - one.low,
            .behind = one.high - other.low,
            .point = normal * other.height + tangent * ((low + high) / 2),
            .span = std::max(high - low, 0.0) / 2};
}

}  // namespace collide::detail::stepping
