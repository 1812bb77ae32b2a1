#include "trial.hpp"

namespace reference {
namespace {

using collide::detail::xy;

std::string evidence(const Trial& trial) {
    const auto& hit = trial.hit;
    return source(trial.sweep) + "\n// gave " +
           (hit ? "time " + source(hit->time) + ", normal " + source(xy(hit->normal)) + ", point " +
                      source(xy(hit->point)) + ", depth " + source(hit->depth)
                : "a miss");
}

std::optional<Case> try_case(const Case& sweep, Report& report) {
    ++report.seen["cases"];
    try {
        const Trial trial(sweep, report);
        judge_sameness(trial);
        judge_standing(trial);
        judge_time(trial);
        if (trial.hit && trial.pair.magnitude(trial.hit->time) > 1e300) {
            return std::nullopt;  // they meet where no double reaches
        }
        if (trial.hit) {
            judge_bounce(trial);
        }
        if (trial.hit && trial.hit->depth == 0) {
            judge_contact(trial);
            return judge_landing(trial);
        }
    } catch (const Undecided&) {
        ++report.seen["undecided"];
    } catch (const std::exception& error) {
        report.record("ordinary input is never refused", source(sweep) + "\n// " + error.what());
    }
    return std::nullopt;
}

}  // namespace

Trial::Trial(const Case& given, Report& into)
    : sweep(given),
      report(into),
      pair(given.a, given.b),
      a(build(given.a)),
      b(build(given.b)),
      hit(dynamic_collision(a, b, given.interval)),
      whole(given.a.whole() && given.b.whole()) {}

bool Trial::require(bool holds, const char* rule) const {
    if (!holds) {
        report.record(rule, evidence(*this));
    }
    return holds;
}

bool Trial::require(Real error, Real allowed, const char* rule) const {
    const bool holds = error <= allowed;
    if (!holds) {
        report.record(rule, evidence(*this) + "; off by " + source(static_cast<double>(error)) +
                                " where " + source(static_cast<double>(allowed)) + " is allowed");
    }
    return holds;
}

void Report::record(const std::string& rule, const std::string& example) {
    std::string& shortest = examples[rule];
    if (++broken[rule] == 1 || example.size() < shortest.size()) {
        shortest = example;
    }
}

std::string Report::faults() const {
    std::string text;
    for (const auto& [rule, times] : broken) {
        text += "// " + rule + " (broken " + std::to_string(times) + " times)\n";
        text += examples.at(rule) + "\n";
    }
    return text;
}

void judge(const Case& sweep, Report& report) {
    if (const auto rebound = try_case(sweep, report)) {
        try_case(*rebound, report);
    }
}

}  // namespace reference
