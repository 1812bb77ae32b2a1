// A small shape against outlines of more and more vertices. The cost should grow as their log.
#include <collide/pair.hpp>

#include "support/harness.hpp"
#include "support/pair_sets.hpp"

namespace bench {
namespace {

// A ring whose edges are about 1 long at any count. A cog has teeth 1 deep.
double radius_of(std::size_t corners) { return static_cast<double>(corners) / 6; }

std::vector<Vec2> outline_of(std::size_t corners, bool is_cog) {
    const double radius = radius_of(corners);
    return ring(corners, radius, is_cog ? 1 - 1 / radius : 1);
}

// Movers that start from just inside the rim to 4 outside it.
std::vector<Entity> round_the_rim(Shape shape, double radius, std::uint64_t seed) {
    Random random(seed);
    std::vector<Entity> movers;
    while (movers.size() < 1024) {
        const Entity mover =
            random_shape(random, shape, random.of_length(radius, radius + 4), 0.1, 1);
        movers.push_back(mover.moving(random.of_length(0, 8)));
    }
    return movers;
}

void time_questions(const Bench& bench, const std::string& name, const std::string& size,
                    const std::vector<Entity>& movers, const Entity& outline) {
    std::vector<Entity> clear = movers;
    std::erase_if(clear, [&](const Entity& mover) { return collide::touching(mover, outline); });
    const auto time = [&](const char* question, const std::vector<Entity>& asked, auto ask) {
        bench.time({name + ", " + question + ": " + size}, asked.size(), {{over(asked, ask)}});
    };
    time("sweep", clear,
         [&](const Entity& mover) { return checksum(collide::dynamic_collision(mover, outline)); });
    time("gravity", clear, [&](const Entity& mover) {
        return checksum(collide::dynamic_collision(mover.accelerating({0, -9.8}), outline));
    });
    time("spin", clear, [&](const Entity& mover) {
        const Vec2 pivot = mover.position() + Vec2(0.5, 0);  // off centre, so that a circle swings
        return checksum(collide::dynamic_collision(mover.spinning(1.5, pivot), outline));
    });
    time("intersection", movers,
         [&](const Entity& mover) { return collide::intersection(mover, outline) ? 1 : 0; });
    time("distance", movers,
         [&](const Entity& mover) { return collide::distance(mover, outline); });
}

}  // namespace

void run(const Bench& bench) {
    for (const bool is_cog : {false, true}) {
        for (const std::size_t corners : {100, 1'000, 10'000}) {
            const std::string kind = is_cog ? "cog" : "convex";
            const std::string size = with_commas(corners) + " vertices";
            const std::vector<Vec2> points = outline_of(corners, is_cog);
            const auto build = [&] { return collide::polygon({0, 0}, points).bounds().high.sum(); };
            bench.time({("building " + kind).append(", a vertex: ").append(size)}, corners,
                       {{build}});

            const Entity outline = collide::polygon({0, 0}, points);
            const double radius = radius_of(corners);
            time_questions(bench, "circle-" + kind, size,
                           round_the_rim(Shape::circle, radius, bench.seed()), outline);
            time_questions(bench, "hexagon-" + kind, size,
                           round_the_rim(Shape::hexagon, radius, bench.seed()), outline);
        }
    }
}

}  // namespace bench
