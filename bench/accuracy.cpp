// Each library's sweeps on the same pairs, judged by the tests' 113-bit reference.
#include <collide/pair.hpp>

#include "../tests/reference/pair.hpp"
#include "support/box2d.hpp"
#include "support/chipmunk.hpp"

namespace bench {
namespace {

using reference::Real;

constexpr std::size_t cases = 4096;

struct Library {
    std::string peer;
    std::optional<collide::Collision> (*sweep)(const Pair&);
};

reference::Pair model_of(const Entity& a, const Entity& b) {
    return {reference::describe(a), reference::describe(b)};
}

bool truly_hits(const Pair& pair) {
    const reference::Pair model = model_of(pair.mover, pair.target);
    return model.first_at([&](Real time) { return -model.over_tolerance(time); }, 0, 1).has_value();
}

void judge(const std::string& name, const std::vector<Pair>& pairs, const Library& library) {
    double wrong = 0;
    double hits = 0;
    double overlaps = 0;
    double worst_gap = 0;
    for (const Pair& pair : pairs) {
        const auto hit = library.sweep(pair);
        wrong += hit.has_value() != truly_hits(pair) ? 1 : 0;
        if (hit) {
            // Where a game would put the mover: at x + v t, in plain doubles.
            const Vec2 landing = pair.mover.position() + pair.mover.velocity() * hit->time;
            const reference::Pair landed = model_of(pair.mover.at(landing), pair.target);
            const Real gap = landed.gap(0).distance;
            const Real magnitude = model_of(pair.mover, pair.target).magnitude(hit->time);
            hits += 1;
            overlaps += gap < -landed.over_tolerance(0) ? 1 : 0;
            worst_gap =
                std::max(worst_gap, static_cast<double>(reference::absolute(gap) / magnitude));
        }
    }
    Bench::report({name + ": hit or miss wrong", 0}, library.peer, 100 * wrong / cases, "%");
    Bench::report({name + ": hits left overlapping", 0}, library.peer, 100 * overlaps / hits, "%");
    Bench::report({name + ": worst gap", 1e-12}, library.peer, worst_gap, "relative");
}

void judge_all(const Bench& bench, const std::string& name, const std::vector<Pair>& pairs) {
    if (!bench.wants({name})) {
        return;
    }
    judge(name, pairs, {"", [](const Pair& pair) {
                            return collide::dynamic_collision(pair.mover, pair.target);
                        }});
    judge(name, pairs, {box2d::name, box2d::sweep});
    if (pairs.front().mover.kind() == collide::Kind::circle) {
        judge(name, pairs, {chipmunk::name, chipmunk::sweep});
    }
}

std::vector<Pair> far_out(std::vector<Pair> pairs) {
    const Vec2 offset(1e6, 1e6);
    for (auto& [mover, target] : pairs) {
        mover = mover.at(mover.position() + offset);
        target = target.at(target.position() + offset);
    }
    return pairs;
}

// Shots from 10 to 500,000 away, aimed at or just past a small target, that would fly twice as far.
std::vector<Pair> fast_shots(const Entity& target, std::uint64_t seed) {
    Random random(seed);
    std::vector<Pair> pairs;
    while (pairs.size() < cases) {
        const Vec2 aim = random.in_square(-2, 2);
        const double range = random.log_between(10, 5e5);
        const Vec2 path = random.of_length(range, range);
        pairs.push_back({collide::circle(aim - path, 0.1).moving(2 * path), target});
    }
    return pairs;
}

}  // namespace

void run(const Bench& bench) {
    using enum Shape;
    const auto set = [&](Shape mover, Shape target) {
        return pair_set({.mover = mover, .target = target, .size = cases}, bench.seed());
    };
    judge_all(bench, "circle-rect", set(circle, rect));
    judge_all(bench, "circle-circle", set(circle, circle));
    judge_all(bench, "hexagons", set(hexagon, hexagon));
    judge_all(bench, "circle-rect near 1e6", far_out(set(circle, rect)));
    judge_all(bench, "fast shots at a thin wall",
              fast_shots(collide::rect({0, -2}, {0.01, 4}), bench.seed()));
    judge_all(bench, "fast shots at a circle",
              fast_shots(collide::circle({0, 0}, 1), bench.seed()));
}

}  // namespace bench
