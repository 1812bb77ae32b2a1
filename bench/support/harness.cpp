#include "harness.hpp"

#include <malloc.h>

#include <algorithm>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <limits>
#include <regex>

#include "box2d.hpp"
#include "pair_sets.hpp"

namespace bench {
namespace {

constexpr int least_rounds = 3;

// The thread's own time, so that other programs on the machine count for little.
double now_ns() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

struct Timing {
    double ns = std::numeric_limits<double>::infinity();
    double checksum = 0;
};

Timing time_pass(const Contender& contender, std::size_t operations) {
    if (contender.prepare) {
        contender.prepare();
    }
    const double start = now_ns();
    const double checksum = contender.pass();
    return {(now_ns() - start) / static_cast<double>(operations), checksum};
}

// A line is: name, nanoseconds, figure, unit, target, checksum.
void print(const Row& row, const std::string& peer, const std::optional<Timing>& timing,
           double figure, const std::string& unit) {
    std::cout << std::setprecision(10) << row.name << (peer.empty() ? "" : " [" + peer + "]")
              << '\t';
    if (timing) {
        std::cout << timing->ns;
    }
    std::cout << '\t' << figure << '\t' << unit << '\t';
    if (row.target && peer.empty()) {
        std::cout << *row.target;
    }
    std::cout << '\t';
    if (timing) {
        std::cout << timing->checksum;
    }
    std::cout << '\n' << std::flush;
}

}  // namespace

Bench::Bench(const std::string& filter, std::uint64_t seed)
    : matches_([pattern = std::regex(filter)](const std::string& name) {
          return std::regex_search(name, pattern);
      }),
      seed_(seed),
      unit_(box2d::shape_casts(pair_set({Shape::circle, Shape::rect}, seed))) {}

void Bench::time(const Row& row, std::size_t operations,
                 const std::vector<Contender>& contenders) const {
    if (!wants(row)) {
        return;
    }
    double unit_ns = std::numeric_limits<double>::infinity();
    std::vector<Timing> best(contenders.size());
    const double deadline = now_ns() + (row.target ? 5e8 : 1e8);
    for (int round = 0; round < least_rounds || now_ns() < deadline; ++round) {
        unit_ns = std::min(unit_ns, time_pass(unit_, set_size).ns);
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            const Timing timing = time_pass(contenders[i], operations);
            best[i].ns = std::min(best[i].ns, timing.ns);
            if (round == 0) {  // the number of rounds varies, and the checksum must not
                best[i].checksum = timing.checksum;
            }
        }
    }
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        print(row, contenders[i].peer, best[i], best[i].ns / unit_ns, "U");
    }
}

void Bench::time_run(const Row& row, std::size_t operations, int passes,
                     const Contender& contender) const {
    std::vector<double> unit_ns;
    Timing mean{.ns = 0};
    for (int pass = 0; pass < passes; ++pass) {
        unit_ns.push_back(time_pass(unit_, set_size).ns);
        const Timing timing = time_pass(contender, operations);
        mean.ns += timing.ns / passes;
        mean.checksum += timing.checksum;
    }
    std::ranges::sort(unit_ns);
    print(row, contender.peer, mean, mean.ns / unit_ns[unit_ns.size() / 2], "U");
}

void Bench::report(const Row& row, const std::string& peer, double figure,
                   const std::string& unit) {
    print(row, peer, std::nullopt, figure, unit);
}

double heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

std::string with_commas(std::size_t count) {
    std::string text = std::to_string(count);
    for (std::size_t end = text.size(); end > 3; end -= 3) {
        text.insert(end - 3, 1, ',');
    }
    return text;
}

}  // namespace bench

// Arguments: a regular expression that chooses rows, and a seed.
int main(int argc, char** argv) try {
    const std::vector<std::string> arguments(argv, argv + argc);
    bench::run({argc > 1 ? arguments[1] : "", argc > 2 ? std::stoull(arguments[2]) : 1});
} catch (const std::exception& error) {
    std::cerr << "bench: " << error.what() << '\n';
    return 2;
}
