// Times work against the unit U, and prints the rows that scripts/bench makes into a table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bench {

/// One library's way of doing a row's work.
struct Contender {
    std::function<double()> pass;     ///< Does the work once and returns a checksum.
    std::string peer{};               ///< Empty for libcollide.
    std::function<void()> prepare{};  ///< Runs before each pass, off the clock.
};

struct Row {
    std::string name;
    std::optional<double> target{};  ///< The most that libcollide's figure may be.
};

class Bench {
public:
    Bench(const std::string& filter, std::uint64_t seed);

    [[nodiscard]] std::uint64_t seed() const { return seed_; }

    /// Whether the filter chooses this row. Ask before any costly set-up.
    [[nodiscard]] bool wants(const Row& row) const { return matches_(row.name); }

    /// For work that repeats: each contender's best pass, over the unit's best.
    void time(const Row& row, std::size_t operations,
              const std::vector<Contender>& contenders) const;

    /// For a simulation, whose passes differ: the mean of `passes`, over the unit's median.
    void time_run(const Row& row, std::size_t operations, int passes,
                  const Contender& contender) const;

    /// Prints a figure that is not a time.
    static void report(const Row& row, const std::string& peer, double figure,
                       const std::string& unit);

private:
    std::function<bool(const std::string&)> matches_;
    std::uint64_t seed_;
    Contender unit_;
};

/// The rows of one group. Each program defines this.
void run(const Bench& bench);

/// The bytes that malloc has handed out and not got back.
double heap_bytes();

/// 12345 as "12,345".
std::string with_commas(std::size_t count);

/// A pass that adds up `checksum(item)` over `items`, which must outlive it.
template <class Items, class Checksum>
std::function<double()> over(const Items& items, Checksum checksum) {
    return [&items, checksum] {
        double sum = 0;
        for (const auto& item : items) {
            sum += checksum(item);
        }
        return sum;
    };
}

}  // namespace bench
