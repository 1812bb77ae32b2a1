// Least changes to the velocities (or accelerations, or places) of touching bodies.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shapes/planar.hpp"

namespace collide::detail::stepping {

/// Stands for every body that cannot be pushed. Its weight and value are zero.
inline constexpr std::uint32_t ground = 0;

/// A body as the solvers see it.
struct Particle {
    Xy value;
    double weight;  ///< One over its mass.
};

/// Asks that `direction . (a - b) >= target`, by an impulse from `least` to `most`.
struct Row {
    std::uint32_t a;
    std::uint32_t b;
    Xy direction;
    double target;
    double least = 0;
    double most = infinity;
    double impulse = 0;

    [[nodiscard]] double excess(std::span<const Particle> particles) const {
        return dot(direction, particles[a].value - particles[b].value) - target;
    }

    /// The change in `excess` for each unit of impulse.
    [[nodiscard]] double response(std::span<const Particle> particles) const {
        return particles[a].weight + particles[b].weight;
    }

    void push(std::span<Particle> particles, double amount) {
        impulse += amount;
        particles[a].value = particles[a].value + direction * (amount * particles[a].weight);
        particles[b].value = particles[b].value - direction * (amount * particles[b].weight);
    }

    void push_to(std::span<Particle> particles, double total) {
        push(particles, total - impulse);
        impulse = total;
    }

    /// Meets this row alone, as far as its bounds allow, and returns the impulse added.
    double relax(std::span<Particle> particles) {
        const double wanted = impulse - excess(particles) / response(particles);
        const double amount = std::min(std::max(wanted, least), most) - impulse;
        push(particles, amount);
        return amount;
    }
};

/// Meets a few rows exactly, whatever the masses, by pivoting on the set of rows that press.
class ExactSolver {
public:
    /// Beyond this many contacts its cubic cost is too much.
    static constexpr std::size_t most_contacts = 32;

    /// If the rows contradict each other, returns the one among those that asks the most.
    std::optional<std::size_t> solve(std::span<Particle> particles, std::span<Row> rows);

    /// Goes on from the last solution, after a change to the bounds of its rows.
    std::optional<std::size_t> solve_again();

private:
    [[nodiscard]] double coupling(const Row& one, const Row& other) const;
    [[nodiscard]] std::optional<std::size_t> worst_row(double noise) const;
    [[nodiscard]] double least_pivot(const Row& row) const;
    std::optional<std::size_t> meet_rows();
    bool drive(std::size_t index);
    double eliminate(const Row& row, std::size_t count);
    void forward_substitute();
    void back_substitute();
    void append_factor(double pivot);
    void refactor();
    void refine();
    void settle_active_only();
    bool sharpen();

    std::span<Particle> particles_;
    std::span<Row> rows_;
    std::vector<std::size_t> active_;  // rows met exactly, by an impulse within their bounds
    std::vector<char> settled_;        // by row: active, or off by no more than rounding
    std::vector<double> factor_;       // Cholesky factor of the active rows' couplings, by rows
    std::vector<double> column_;
    std::vector<double> shares_;
    std::vector<double> before_;  // the size of each particle's value at the start
    double scale_ = 0;            // the largest value so far
};

}  // namespace collide::detail::stepping
