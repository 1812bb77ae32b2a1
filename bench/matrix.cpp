// Every pair of shapes, under every question.
#include <array>
#include <collide/pair.hpp>

#include "support/harness.hpp"
#include "support/pair_sets.hpp"

namespace bench {
namespace {

constexpr std::size_t pairs_a_cell = 4096;

struct Named {
    const char* name;
    Shape shape;
};

constexpr std::array shapes{
    Named{"point", Shape::point},     Named{"circle", Shape::circle},
    Named{"rect", Shape::rect},       Named{"segment", Shape::segment},
    Named{"capsule", Shape::capsule}, Named{"hexagon", Shape::hexagon},
    Named{"star", Shape::star},
};

void time_sweep(const Bench& bench, const Row& row, Recipe recipe, Motion motion) {
    if (bench.wants(row)) {
        recipe.motion = motion;
        const std::vector<Pair> pairs = pair_set(recipe, bench.seed());
        bench.time(row, pairs.size(), {{over(pairs, [](const Pair& pair) {
                       return checksum(collide::dynamic_collision(pair.mover, pair.target));
                   })}});
    }
}

// Asks `question` just after each hit, or at the end of a miss, so that about half overlap.
template <class Question>
void time_question(const Bench& bench, const Row& row, const Recipe& recipe, Question question) {
    if (bench.wants(row)) {
        std::vector<Pair> pairs = pair_set(recipe, bench.seed());
        for (Pair& pair : pairs) {
            const auto hit = collide::dynamic_collision(pair.mover, pair.target);
            pair.mover = pair.mover.advanced(hit ? hit->time + 0.03 : 1);
        }
        bench.time(row, pairs.size(), {{over(pairs, [question](const Pair& pair) {
                       return static_cast<double>(question(pair.mover, pair.target));
                   })}});
    }
}

double separation_checksum(const Entity& a, const Entity& b) {
    const collide::Separation gap = collide::separation(a, b);
    return checksum(gap.distance, gap.normal, gap.point_a + gap.point_b);
}

}  // namespace

void run(const Bench& bench) {
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        for (const Named& target : std::span(shapes).subspan(i)) {
            const Named& mover = shapes.at(i);
            const std::string name = std::string(mover.name) + "-" + target.name + ": ";
            const double hit_share = target.shape == Shape::point ? 0 : 0.5;  // points never meet
            const Recipe recipe{mover.shape, target.shape, Motion::straight, hit_share,
                                pairs_a_cell};
            time_sweep(bench, {name + "sweep"}, recipe, Motion::straight);
            time_sweep(bench, {name + "gravity"}, recipe, Motion::gravity);
            time_question(bench, {name + "intersection"}, recipe, collide::intersection);
            time_question(bench, {name + "touching"}, recipe, collide::touching);
            time_question(bench, {name + "distance"}, recipe, collide::distance);
            time_question(bench, {name + "separation"}, recipe, separation_checksum);
            if (target.shape != Shape::point &&
                target.shape != Shape::circle) {  // or nothing turns
                time_sweep(bench, {name + "spin"}, recipe, Motion::spin);
            }
        }
    }
}

}  // namespace bench
