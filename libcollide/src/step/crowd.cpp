#include "step/crowd.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace collide::detail::stepping {
namespace {

constexpr int most_sweeps = 48;
constexpr int most_repairs = 48;
constexpr int most_merges = 64;

// `amount` is along the row's normal, then across.
void push(std::span<Particle> particles, const CrowdRow& row, Xy amount) {
    const Xy impulse = rotate(amount, row.normal);
    particles[row.a].value = particles[row.a].value + impulse * particles[row.a].weight;
    particles[row.b].value = particles[row.b].value - impulse * particles[row.b].weight;
}

// Meets one row alone, and returns the impulse added. With no torque, its two parts are
// independent.
Xy relax(std::span<Particle> particles, CrowdRow& row) {
    const Xy velocity = unrotate(particles[row.a].value - particles[row.b].value, row.normal);
    const Xy wanted = row.impulse + (row.target - velocity) * row.mass;
    const double grip = row.friction * upper(wanted, {0, 0}).x;
    const Xy impulse = lower(upper(wanted, {0, -grip}), {infinity, grip});
    const Xy change = impulse - std::exchange(row.impulse, impulse);
    push(particles, row, change);
    return change;
}

// How much too slowly a row's bodies part at these velocities, or 0 if only by rounding.
double shortfall(const CrowdRow& row, Xy a, Xy b) {
    const double lack = row.limit - dot(row.normal, a - b);
    return lack > 0x1p-48 * (taxicab(a) + taxicab(b)) ? lack : 0;
}

// Pushes each pair that would overlap a little more than apart. Returns whether none is left.
bool repair(std::span<Particle> particles, std::span<const CrowdRow> rows) {
    for (int sweep = 0; sweep < most_repairs; ++sweep) {
        bool clear = true;
        for (const CrowdRow& row : rows) {
            const double lack = shortfall(row, particles[row.a].value, particles[row.b].value);
            if (lack > 0) {
                push(particles, row, {(lack + std::min(row.cushion, 8 * lack)) * row.mass, 0});
                clear = false;
            }
        }
        if (clear) {
            return true;
        }
    }
    return false;
}

// Bodies that move as one cannot come to overlap. Merging those that would must end, keeps momentum
// and adds no energy.
class Zones {
public:
    Zones(std::span<Particle> particles, std::span<const CrowdRow> rows)
        : particles_(particles), rows_(rows), leader_(particles.size()) {
        std::iota(leader_.begin(), leader_.end(), 0);
    }

    std::optional<std::size_t> settle() {
        for (int round = 0;; ++round) {
            if (const std::optional<std::size_t> blamed = keep_off_ground()) {
                return blamed;
            }
            if (!merge(round >= most_merges)) {
                break;
            }
        }
        for (std::uint32_t i = 0; i < particles_.size(); ++i) {
            particles_[i].value = zone(i).value;
        }
        return std::nullopt;
    }

private:
    std::uint32_t leader(std::uint32_t body) {
        while (leader_[body] != body) {
            body = leader_[body] = leader_[leader_[body]];
        }
        return body;
    }

    Particle& zone(std::uint32_t body) { return particles_[leader(body)]; }

    bool merge(bool everything) {
        bool merged = false;
        for (const CrowdRow& row : rows_) {
            const std::uint32_t a = leader(row.a);
            const std::uint32_t b = leader(row.b);
            Particle& one = particles_[a];
            const Particle& other = particles_[b];
            if (b != ground && a != b &&
                (everything || shortfall(row, one.value, other.value) > 0)) {
                const double share = one.weight / (one.weight + other.weight);
                one = {one.value + (other.value - one.value) * share, other.weight * share};
                leader_[b] = a;
                merged = true;
            }
        }
        return merged;
    }

    std::optional<std::size_t> keep_off_ground() {
        std::vector<std::pair<std::uint32_t, std::size_t>> grounded;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            if (rows_[i].b == ground) {
                grounded.emplace_back(leader(rows_[i].a), i);
            }
        }
        std::sort(grounded.begin(), grounded.end());
        std::vector<Row> limits;
        for (std::size_t first = 0; first < grounded.size(); first += limits.size()) {
            const std::uint32_t body = grounded[first].first;
            limits.clear();
            for (std::size_t i = first; i < grounded.size() && grounded[i].first == body; ++i) {
                const CrowdRow& row = rows_[grounded[i].second];
                limits.push_back({1, ground, row.normal, row.limit});
            }
            std::array<Particle, 2> pair{particles_[ground], particles_[body]};
            if (const std::optional<std::size_t> blamed = solver_.solve(pair, limits)) {
                return grounded[first + *blamed].second;
            }
            particles_[body] = pair[1];
        }
        return std::nullopt;
    }

    std::span<Particle> particles_;
    std::span<const CrowdRow> rows_;
    std::vector<std::uint32_t> leader_;
    ExactSolver solver_;
};

}  // namespace

// Gauss-Seidel sweeps, each followed by a step along the conjugate direction (Fletcher-Reeves).
void relax_crowd(std::span<Particle> particles, std::span<CrowdRow> rows, double accuracy) {
    for (const CrowdRow& row : rows) {
        push(particles, row, row.impulse);
    }
    std::vector<Xy> changes(rows.size());
    std::vector<Xy> headings(rows.size(), Xy{0, 0});
    const std::size_t half = (rows.size() + 1) / 2;
    double last_norm = 0;
    for (int sweep = 1;; ++sweep) {
        double norm = 0;
        Xy worst{0, 0};
        for (std::size_t turn = 0; turn < rows.size(); ++turn) {
            // Neighbouring rows share a body. Taken in turn, the two halves need not wait.
            const std::size_t i = turn / 2 + turn % 2 * half;
            changes[i] = relax(particles, rows[i]);
            const Xy speed = changes[i] * (1 / rows[i].mass);
            norm += dot(changes[i], speed);
            worst = upper(worst, upper(speed, -speed));
        }
        if (largest(worst) <= accuracy || sweep == most_sweeps) {
            return;
        }
        const double keep = norm < last_norm ? norm / last_norm : 0;
        last_norm = norm;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const Xy onward = headings[i] * keep;
            rows[i].impulse = rows[i].impulse + onward;
            push(particles, rows[i], onward);
            headings[i] = onward + changes[i];
        }
    }
}

std::optional<std::size_t> secure_crowd(std::span<Particle> particles,
                                        std::span<const CrowdRow> rows) {
    if (repair(particles, rows)) {
        return std::nullopt;
    }
    std::vector<Particle> zones(particles.begin(), particles.end());
    const std::optional<std::size_t> blamed = Zones(zones, rows).settle();
    for (std::size_t i = 0; i < zones.size(); ++i) {
        particles[i].value = zones[i].value;
    }
    return blamed;
}

}  // namespace collide::detail::stepping
