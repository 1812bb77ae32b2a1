// The shortest way out of an overlap, by trying every move that could be it.
//
// At the end of the shortest move the shapes touch at one feature or at two. The moves that keep
// one feature touching form a rail: a segment for a corner on an edge, a circle for two round
// corners. So the answer is the closest point of a rail, its end, or a crossing of two rails.
#include "pair.hpp"

namespace reference {
namespace {

constexpr std::size_t most_rails = 400;

struct Rail {
    Point from;
    Point to;
};

struct Rails {
    std::vector<Rail> segments;
    std::vector<Point> centres;
};

bool leads(const Ring& ring, std::size_t i, Point way, Real noise) {
    return !is_reflex(ring, i) && dot(way, before(ring, i) - ring[i]) <= noise &&
           dot(way, after(ring, i) - ring[i]) <= noise;
}

Rails rails_within(const Pair& pair, Real limit) {
    const Ring a = pair.a.ring_at(0);
    const Ring b = pair.b.ring_at(0);
    Rails rails;
    const auto add_edges = [&](const Ring& edges, const Ring& corners, Real sign) {
        for (std::size_t i = 0; i < edges.size() && edges.size() > 1; ++i) {
            const Point normal = outward(edges, i);
            for (std::size_t j = 0; j < corners.size(); ++j) {
                const Point offset = normal * pair.radius() - corners[j];
                const Rail rail{(edges[i] + offset) * sign, (after(edges, i) + offset) * sign};
                if (leads(corners, j, -normal, pair.noise(0)) &&
                    length(foot({}, rail.from, rail.to)) < limit) {
                    rails.segments.push_back(rail);
                }
            }
        }
    };
    add_edges(b, a, 1);
    add_edges(a, b, -1);
    for (std::size_t i = 0; i < a.size() && pair.radius() > 0; ++i) {
        for (std::size_t j = 0; j < b.size(); ++j) {
            if (!is_reflex(a, i) && !is_reflex(b, j) &&
                absolute(length(b[j] - a[i]) - pair.radius()) < limit) {
                rails.centres.push_back(b[j] - a[i]);
            }
        }
    }
    return rails;
}

// A move that is not on its rail after all does no harm: each is tested.
std::vector<Point> moves_on(const Rails& rails, Real radius) {
    std::vector<Point> moves;
    const auto add_chord = [&](Point centre, Point middle, Point along) {
        const Real square = radius * radius - dot(middle - centre, middle - centre);
        if (square >= -radius * radius * 0x1p-80) {
            moves.push_back(middle + along * root(square));
            moves.push_back(middle - along * root(square));
        }
    };
    for (std::size_t i = 0; i < rails.segments.size(); ++i) {
        const auto [from, to] = rails.segments[i];
        const Point along = unit(to - from);
        moves.insert(moves.end(), {from, to, foot({}, from, to)});
        for (std::size_t j = 0; j < i; ++j) {
            const Rail other = rails.segments[j];
            const Point edge = other.to - other.from;
            const Real share = cross(from - other.from, along) / cross(edge, along);
            if (share > 0 && share < 1) {
                moves.push_back(other.from + edge * share);
            }
        }
        for (const Point centre : rails.centres) {
            add_chord(centre, from + along * dot(centre - from, along), along);
        }
    }
    for (std::size_t i = 0; i < rails.centres.size(); ++i) {
        const Point centre = rails.centres[i];
        moves.push_back(centre == Point{} ? Point{radius, 0} : centre - unit(centre) * radius);
        for (std::size_t j = 0; j < i; ++j) {
            if (const Point other = rails.centres[j]; other != centre) {
                add_chord(centre, (centre + other) / 2, unit(perp(other - centre)));
            }
        }
    }
    return moves;
}

// Whether part of `path` is inside `ring`. Along a cut between its pieces, no piece need show that.
bool runs_inside(const Ring& path, const Ring& ring, Real noise) {
    for (std::size_t i = 0; i < path.size(); ++i) {
        Ring stops{path[i], after(path, i)};
        std::ranges::copy_if(ring, std::back_inserter(stops), [&](Point corner) {
            return length(corner - foot(corner, path[i], after(path, i))) <= noise;
        });
        for (const Point from : stops) {
            if (std::ranges::any_of(stops, [&](Point to) {
                    return signed_distance(ring, (from + to) / 2) < -noise;
                })) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

std::optional<Real> shortest_way_out(const Pair& pair, Real limit) {
    const Rails rails = rails_within(pair, limit);
    if (rails.segments.size() + rails.centres.size() > most_rails) {
        throw Undecided();
    }
    Pair moved = pair;
    const Real overlap = -pair.noise(0) * 0x1p10;
    std::vector<Parts> blockers;  // what stopped one move is likely to stop the next
    std::optional<Real> shortest;
    for (const Point move : moves_on(rails, pair.radius())) {
        if (dot(move, move) >= limit * limit) {
            continue;
        }
        moved.a.pivot = pair.a.pivot + move;
        const auto blocker = std::ranges::find_if(
            blockers, [&](Parts parts) { return moved.gap(parts, 0).distance <= overlap; });
        if (blocker != blockers.end()) {
            std::rotate(blockers.begin(), blocker, blocker + 1);
        } else if (const auto gaps = moved.gaps_within(0, overlap); !gaps.empty()) {
            blockers.insert(blockers.begin(), std::ranges::min(gaps, {}, &Gap::distance).parts);
        } else if (const Ring a = moved.a.ring_at(0), b = moved.b.ring_at(0);
                   !runs_inside(a, b, -overlap) && !runs_inside(b, a, -overlap)) {
            shortest = limit = length(move);
        }
    }
    return shortest;
}

}  // namespace reference
