// Each edge of a polygon sweeps a strip as it moves in, and the strips at a hollow corner join in a
// mitre. The new outline is what no other strip covers of each strip's inner side.
#include "shapes/inset.hpp"

#include <optional>
#include <stdexcept>
#include <vector>

#include "shapes/geometry.hpp"
#include "shapes/inside.hpp"

namespace collide::detail {
namespace {

// Lines at a smaller angle than this are too near parallel to say where they cross.
constexpr double least_sine = 1e-7;

struct Range {
    double low;
    double high;
};

struct Strip {
    std::size_t edge;
    std::array<Xy, 4> corners;  // the edge's two ends, then its inner side backwards
    Xy tangent;
    std::vector<Range> bare;  // the parts of the inner side that nothing covers

    [[nodiscard]] Xy inner(double along) const { return corners[3] + tangent * along; }
    [[nodiscard]] double depth_of(Xy point) const { return cross(tangent, point - corners[3]); }

    // The part of the inner side of `other` that lies in this strip or within `margin` of it.
    [[nodiscard]] Range cover(const Strip& other, double margin) const {
        Range range{-infinity, infinity};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Xy side =
                i % 2 == 0 ? (i == 0 ? tangent : -tangent) : corners[(i + 1) % 4] - corners[i];
            const double room = cross(side, other.inner(0) - corners[i]) + margin * length(side);
            const double rate = cross(side, other.tangent);
            if (rate > 0) {
                range.low = std::max(range.low, -room / rate);
            } else if (rate < 0) {
                range.high = std::min(range.high, -room / rate);
            } else if (room < 0) {
                return {0, 0};
            }
        }
        return range;
    }

    void take_away(Range covered) {
        if (covered.low >= covered.high) {
            return;
        }
        for (std::size_t i = 0; i < bare.size(); ++i) {
            const Range part = bare[i];
            if (covered.low < part.high && covered.high > part.low) {
                bare[i].high = covered.low;
                if (covered.high < part.high) {
                    bare.insert(bare.begin() + static_cast<std::ptrdiff_t>(++i),
                                {covered.high, part.high});
                }
            }
        }
        std::erase_if(bare, [](Range part) { return part.high <= part.low; });
    }
};

// Where two lines cross, or `otherwise` if they are parallel.
Xy meeting(Xy one, Xy along_one, Xy other, Xy along_other, Xy otherwise) {
    const double sine = cross(along_one, along_other);
    return std::abs(sine) < least_sine ? otherwise
                                       : one + along_one * (cross(other - one, along_other) / sine);
}

// An edge moves in by as much as the ellipse with half-axes `margin` reaches that way.
std::vector<Strip> strips_of(const Ring& ring, Xy heading, Xy margin, double tolerance) {
    const auto shift = [&](Xy tangent) {
        const Xy inwards = rotate(perp(tangent), heading);
        const Xy scaled{inwards.x * margin.x, inwards.y * margin.y};
        const Xy reach = scaled == Xy{0, 0} ? scaled : unit(scaled);
        return unrotate({reach.x * margin.x, reach.y * margin.y}, heading);
    };
    const auto mitre = [&](Xy at, Xy in, Xy out, Xy tangent) {
        return at + meeting(shift(in), in, shift(out), out, shift(tangent));
    };
    // The sides of a crack would meet far away or never, so a strip of no length caps its end.
    const auto cap_of = [&](const Corner& corner) {
        const bool crack = corner.is_hairpin(2 * least_sine) && ends_crack(ring, corner, tolerance);
        return crack ? std::optional(perp(unit(corner.out))) : std::nullopt;
    };
    std::vector<Strip> strips;
    const auto add = [&](std::size_t edge, Xy tangent, const std::array<Xy, 4>& corners) {
        strips.push_back({edge, corners, tangent, {{0, dot(corners[2] - corners[3], tangent)}}});
    };
    for (std::size_t i = 0; i < ring.count(); ++i) {
        const Corner from = ring.corner(i);
        const Corner to = ring.corner(ring.next(i));
        const Xy tangent = from.out / from.length;
        const std::optional<Xy> before = cap_of(from);
        const std::optional<Xy> after = cap_of(to);
        const Xy start = from.convex() && !before
                             ? from.at + shift(tangent)
                             : mitre(from.at, before.value_or(unit(from.in)), tangent, tangent);
        const Xy end = to.convex() && !after
                           ? to.at + shift(tangent)
                           : mitre(to.at, tangent, after.value_or(unit(to.out)), tangent);
        if (before) {
            add(i, *before,
                {from.at, from.at, start, mitre(from.at, unit(from.in), *before, *before)});
        }
        add(i, tangent, {from.at, to.at, end, start});
    }
    return strips;
}

void cover_each_other(std::vector<Strip>& strips, const Ring& ring, double tolerance) {
    double reach = 0;
    for (const Strip& strip : strips) {
        reach = std::max({reach, length(strip.corners[3] - strip.corners[0]),
                          length(strip.corners[2] - strip.corners[1])});
    }
    std::vector<std::size_t> first(ring.count() + 1, strips.size());  // of each edge's strips
    for (std::size_t i = strips.size(); i-- > 0;) {
        first[strips[i].edge] = i;
    }
    search_by_distance(ring, ring, 2 * (reach + tolerance), [&](Span covered, Span covering) {
        for (std::size_t i = first[covered.first]; i < first[covered.last]; ++i) {
            for (std::size_t j = first[covering.first];
                 j < first[covering.last] && !strips[i].bare.empty(); ++j) {
                // Of two inner sides that run together, the earlier stays.
                const bool alongside =
                    dot(strips[i].tangent, strips[j].tangent) > 0 &&
                    std::abs(cross(strips[i].tangent, strips[j].tangent)) < least_sine;
                if (i != j) {
                    strips[i].take_away(
                        strips[j].cover(strips[i], alongside && i < j ? -tolerance : tolerance));
                }
            }
        }
    });
}

[[noreturn]] void refuse_split() {
    throw std::invalid_argument("inset: that margin closes a neck and cuts the polygon in two");
}

bool shrink_polygon(Fields& shape, Xy margin) {
    const Ring ring(*shape.outline, {0, 0}, {1, 0}, 0);
    if (ring.count() <= 2 || largest(margin) > shape.outline->reach) {
        return false;
    }
    const double tolerance = tolerance_factor * shape.outline->magnitude;
    std::vector<Strip> strips = strips_of(ring, shape.extent, margin, tolerance);
    cover_each_other(strips, ring, tolerance);

    struct Side {
        const Strip* strip;
        Xy from;
        Xy to;
    };
    std::vector<Side> sides;
    for (const Strip& strip : strips) {
        for (const Range part : strip.bare) {
            const Xy middle =
                strip.inner((part.low + part.high) / 2) + perp(strip.tangent) * tolerance;
            if (part.high - part.low > 64 * tolerance && encloses(ring, middle, 0)) {
                sides.push_back({&strip, strip.inner(part.low), strip.inner(part.high)});
            }
        }
    }
    if (sides.size() < 3) {
        return false;
    }
    // One piece keeps the order of the edges, so each side must start where the last one ends.
    std::vector<Xy> corners;
    const Side* last = &sides.back();
    for (const Side& side : sides) {
        if (std::abs(side.strip->depth_of(last->to)) + std::abs(last->strip->depth_of(side.from)) >
            0x1p20 * tolerance) {
            refuse_split();
        }
        corners.push_back(meeting(side.strip->inner(0), side.strip->tangent, last->strip->inner(0),
                                  last->strip->tangent, side.from));
        last = &side;
    }
    try {
        set_outline(shape, corners);
    } catch (const std::invalid_argument&) {
        refuse_split();
    }
    return true;
}

bool shrink_rect(Fields& shape, Xy margin) {
    const Xy size = shape.extent;
    const auto vanishes = [&](double side, double by) {
        return by > 0 && (shape.radius > 0 ? std::abs(side) < 2 * by : std::abs(side) <= 2 * by);
    };
    if (vanishes(size.x, margin.x) || vanishes(size.y, margin.y)) {
        return false;
    }
    const Xy step{std::copysign(margin.x, size.x), std::copysign(margin.y, size.y)};
    shape.position = shape.position + step;
    shape.extent = size - step * 2;
    return true;
}

}  // namespace

bool shrink(Fields& shape, Xy margin) {
    if (shape.kind != Kind::rect && shape.kind != Kind::polygon) {
        shape.radius -= largest(margin);
        return shape.radius > 0 || largest(margin) == 0;
    }
    // The radius takes what it can of the margin.
    const double rounding = std::min({shape.radius, margin.x, margin.y});
    shape.radius -= rounding;
    const Xy rest = margin - Xy{rounding, rounding};
    if (rest == Xy{0, 0}) {
        return true;
    }
    return shape.kind == Kind::rect ? shrink_rect(shape, rest) : shrink_polygon(shape, rest);
}

}  // namespace collide::detail
