// The judge on trial: its reference knows answers that can be checked by eye, and it notices when
// a right answer is spoiled.
#include <functional>
#include <numbers>

#include "support/catch.hpp"
#include "trial.hpp"

using namespace reference;
using collide::circle;
using collide::Collision;
using collide::Entity;
using collide::point;
using collide::polygon;
using collide::rect;
using collide::segment;

namespace {

double contact_time(const Entity& a, const Entity& b) {
    const auto contact = Pair(describe(a), describe(b)).first_at([](Real) { return 0; }, 0, 10);
    return contact ? static_cast<double>(contact->time) : -1;
}

double way_out(const Entity& a, const Entity& b) {
    return static_cast<double>(shortest_way_out({describe(a), describe(b)}, 100).value_or(-1));
}

// A block of 10 by 8 with a slot of 2 by 4 down from the middle of its top.
Entity slotted() {
    return polygon({0, 0}, {{-5, -4}, {5, -4}, {5, 4}, {1, 4}, {1, 0}, {-1, 0}, {-1, 4}, {-5, 4}});
}

using Answer = std::optional<Collision>;

std::string faults(const Entity& a, const Entity& b, const std::function<void(Answer&)>& spoil) {
    Report report;
    Trial trial({describe(a), describe(b)}, report);
    spoil(trial.hit);
    judge_sameness(trial);
    judge_standing(trial);
    judge_time(trial);
    if (trial.hit) {
        judge_bounce(trial);
    }
    if (trial.hit && trial.hit->depth == 0) {
        judge_contact(trial);
        judge_landing(trial);
    }
    return report.faults();
}

void lose(Answer& hit) { hit.reset(); }

}  // namespace

TEST_CASE("the reference's arithmetic has over 100 bits") {
    CHECK(absolute(root(2) * root(2) - 2) < 0x1p-110);
    const Real pi = static_cast<Real>(std::numbers::pi) + 1.2246467991473532e-16;
    CHECK(length(direction(pi * 25 / 6) - Point{root(3) / 2, 0.5}) < 0x1p-100);
}

TEST_CASE("the reference finds contacts on lines, parabolas and arcs") {
    const Entity floor = rect({-9, -1}, {18, 1});
    CHECK(contact_time(circle({-8, 3}, 2).moving({8, 0}), circle({0, 0}, 3)) == 0.5);
    CHECK(contact_time(circle({0, 4}, 1).moving({0, 2}).accelerating({0, -2}), floor) == 3);
    CHECK(contact_time(circle({0, 4}, 1).moving({1, 0}), floor) == -1);
    CHECK(contact_time(point({0, 6}).moving({0, -2}), slotted()) == 3);
    CHECK(contact_time(segment({0, 0}, {4, 0}).spinning(1, {0, 0}), circle({0, 2}, 1)) ==
          std::numbers::pi / 3 + 0x1p-52);  // pi / 3, rightly rounded
}

TEST_CASE("the reference finds the shortest way out of a concave shape") {
    CHECK(way_out(rect({-0.5, -1}, {2, 1}), slotted()) == std::sqrt(1.25));  // an exact fit
    CHECK(way_out(rect({-1.5, -1}, {3, 1}), slotted()) == 4);                // too wide for it
    CHECK(way_out(circle({0, 4}, 1.25), slotted()) == 0.75);                 // on both lips
}

TEST_CASE("the reference does not take a cut between its pieces for a way out") {
    constexpr double e = 0x1p-43;
    const Entity jaws = polygon({0, 0}, {{1 + e, 1 - e},
                                         {-2 - e, 2 + e},
                                         {1 + e, 1 + e},
                                         {2 - e, -e},
                                         {1, -2},
                                         {e, -e},
                                         {1, -1 + e}});
    const Entity stick = segment({1, 1}, {1, -1});
    CHECK(way_out(stick, jaws) == 1 - e);
    CHECK(faults(stick, jaws, [](Answer&) {}).empty());
}

TEST_CASE("the judge notices a spoiled answer") {
    const Entity wall = rect({4, -1}, {2, 4});
    const Entity crate = rect({0, 0}, {2, 2}).moving({4, 0});
    const auto at_half = [](Answer& hit) { hit = Collision{.time = 0.5}; };

    CHECK(faults(crate, wall, [](Answer&) {}).empty());
    CHECK_THAT(faults(crate, wall, lose), ContainsSubstring("before any overlap"));
    CHECK_THAT(faults(crate.moving({2, 0}), wall, lose), ContainsSubstring("at the end"));
    CHECK_THAT(faults(point({0, 3}).moving({8, 0}), wall, lose), ContainsSubstring("arrives"));
    CHECK_THAT(faults(point({0, 0}).moving({7.3, 0}), segment({4, -1}, {4, 1}), lose),
               ContainsSubstring("what they cross"));
    CHECK_THAT(faults(crate.at({1, 3}), wall, at_half), ContainsSubstring("sliding"));
    CHECK_THAT(faults(crate, wall, [](Answer& hit) { hit.value().time -= 0x1p-54; }),
               ContainsSubstring("exact time"));
    CHECK_THAT(faults(crate, wall, [](Answer& hit) { hit.value().time -= 1e-11; }),
               ContainsSubstring("at a hit they are in contact"));
    CHECK_THAT(faults(crate, wall, [](Answer& hit) { hit.value().time += 1e-12; }),
               ContainsSubstring("do not overlap"));
    CHECK_THAT(faults(crate, wall, [](Answer& hit) { hit.value().point.y() = 0.5; }),
               ContainsSubstring("middle"));
    CHECK_THAT(faults(crate, wall, [](Answer& hit) { hit.value().normal.y() = 1e-9; }),
               ContainsSubstring("normal is that of"));
    CHECK_THAT(faults(crate.at({0, 5}).moving({4, -4}), wall,
                      [](Answer& hit) { hit.value().normal = {-1, 0}; }),
               ContainsSubstring("take y"));
    CHECK_THAT(faults(crate, wall, [](Answer& hit) { hit.value().velocity_a.x() = 3; }),
               ContainsSubstring("velocities of its moment"));
    CHECK_THAT(faults(crate, wall, lose), ContainsSubstring("swapping"));
    CHECK_THAT(faults(point({0, 0}).moving({8, 0}), segment({4, -1}, {4, 1}),
                      [](Answer& hit) { hit.value().time = 0.5; }),
               ContainsSubstring("its own side"));
    CHECK_THAT(faults(rect({-0.5, -1}, {2, 1}), slotted(),
                      [](Answer& hit) { hit = Collision{.depth = 4, .normal = {0, -1}}; }),
               ContainsSubstring("shorter"));
}

TEST_CASE("the judge notices a hit on a segment that nothing crosses") {
    constexpr double tolerance = 4 * 0x1p-46;
    const Entity wall = segment({4, -1}, {4, 1});
    const auto at = [](double time) {
        return [time](Answer& hit) { hit = Collision{.time = time}; };
    };
    const Entity passing = point({0, 1 + 32 * tolerance}).moving({8, 0});
    CHECK_THAT(faults(passing, wall, at(0.5)), ContainsSubstring("sliding"));
    const Entity lob = point({3 - 16 * tolerance, 0}).moving({4, 0}).accelerating({-8, 0});
    CHECK_THAT(faults(lob, wall, at(0.5)), ContainsSubstring("sliding"));
    const Entity parting = point({4 - tolerance / 2, 0.5}).moving({-1, 0});
    CHECK_THAT(faults(parting, wall.spinning(0.25), at(0)), ContainsSubstring("sliding"));
}
