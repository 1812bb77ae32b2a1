#include "step/solver.hpp"

#include <algorithm>
#include <cmath>

namespace collide::detail::stepping {
namespace {

// A row whose pivot is below this share of its diagonal is a combination of the active ones.
constexpr double dependence = 0x1p-44;

std::size_t row_start(std::size_t i) { return i * (i + 1) / 2; }

}  // namespace

double ExactSolver::coupling(const Row& one, const Row& other) const {
    const auto sign = [&](std::uint32_t body) {
        return static_cast<double>(body == other.a) - static_cast<double>(body == other.b);
    };
    return dot(one.direction, other.direction) *
           (sign(one.a) * particles_[one.a].weight - sign(one.b) * particles_[one.b].weight);
}

void ExactSolver::forward_substitute() {
    for (std::size_t i = 0; i < column_.size(); ++i) {
        const double* factors = &factor_[row_start(i)];
        double sum = column_[i];
        for (std::size_t j = 0; j < i; ++j) {
            sum -= factors[j] * column_[j];
        }
        column_[i] = sum / factors[i];
    }
}

void ExactSolver::back_substitute() {
    shares_ = column_;
    for (std::size_t i = shares_.size(); i-- > 0;) {
        const double* factors = &factor_[row_start(i)];
        shares_[i] /= factors[i];
        for (std::size_t j = 0; j < i; ++j) {
            shares_[j] -= factors[j] * shares_[i];
        }
    }
}

// How much `row` yields to its own impulse while the first `count` active rows stay met.
double ExactSolver::eliminate(const Row& row, std::size_t count) {
    column_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        column_[i] = coupling(rows_[active_[i]], row);
    }
    forward_substitute();
    double pivot = row.response(particles_);
    for (const double entry : column_) {
        pivot -= entry * entry;
    }
    return pivot;
}

void ExactSolver::append_factor(double pivot) {
    factor_.insert(factor_.end(), column_.begin(), column_.end());
    factor_.push_back(std::sqrt(pivot));
}

void ExactSolver::refactor() {
    factor_.clear();
    for (std::size_t i = 0; i < active_.size(); ++i) {
        const Row& row = rows_[active_[i]];
        append_factor(std::max(eliminate(row, i), dependence * row.response(particles_)));
    }
}

// Large impulses that nearly cancel leave their rounding in a light body. This takes it out, for as
// long as it shrinks: slowly, if a vast weight presses that body into a wedge.
void ExactSolver::refine() {
    for (double before = infinity;;) {
        column_.clear();
        double worst = 0;
        for (const std::size_t index : active_) {
            worst =
                std::max(worst, std::abs(column_.emplace_back(-rows_[index].excess(particles_))));
        }
        if (worst <= 0x1p-52 * scale_ || !(worst < before / 4)) {
            return;
        }
        before = worst;
        forward_substitute();
        back_substitute();
        for (std::size_t i = 0; i < active_.size(); ++i) {
            rows_[active_[i]].push(particles_, shares_[i]);
        }
    }
}

std::optional<std::size_t> ExactSolver::worst_row(double noise) const {
    std::optional<std::size_t> worst;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const Row& row = rows_[i];
        const double excess = row.excess(particles_);
        const bool has_room = excess < 0 ? row.impulse < row.most : row.impulse > row.least;
        if (settled_[i] == 0 && has_room && std::abs(excess) > noise) {
            noise = std::abs(excess);
            worst = i;
        }
    }
    return worst;
}

// The rounding in a pivot grows with the shares, which are large if active rows are nearly opposed.
double ExactSolver::least_pivot(const Row& row) const {
    double cancelled = 0;
    for (std::size_t i = 0; i < active_.size(); ++i) {
        cancelled += shares_[i] * shares_[i] * rows_[active_[i]].response(particles_);
    }
    return std::max(dependence * row.response(particles_), 0x1p-49 * cancelled);
}

// Changes one row's impulse, keeping the active rows met, until it is met or reaches a bound. An
// active row that reaches a bound on the way drops out. Returns false if nothing stops it.
bool ExactSolver::drive(std::size_t index) {
    Row& row = rows_[index];
    const double sign = row.excess(particles_) < 0 ? 1 : -1;
    for (;;) {
        const double pivot = eliminate(row, active_.size());
        back_substitute();
        const double to_meet = pivot > least_pivot(row)
                                   ? std::max(-sign * row.excess(particles_), 0.0) / pivot
                                   : infinity;
        const double own_bound = sign > 0 ? row.most : row.least;
        double amount = std::min(to_meet, sign * (own_bound - row.impulse));
        std::optional<std::size_t> blocker;
        for (std::size_t i = 0; i < active_.size(); ++i) {
            const Row& other = rows_[active_[i]];
            const double rate = -sign * shares_[i];
            const double room = ((rate > 0 ? other.most : other.least) - other.impulse) / rate;
            if (std::abs(rate) > (to_meet == infinity ? 0x1p-20 : 0) && room < amount) {
                amount = std::max(room, 0.0);
                blocker = i;
            }
        }
        if (amount == infinity) {
            return false;
        }
        row.push(particles_, sign * amount);
        for (std::size_t i = 0; i < active_.size(); ++i) {
            rows_[active_[i]].push(particles_, -sign * amount * shares_[i]);
        }
        if (!blocker) {
            if (amount == to_meet) {
                append_factor(pivot);
                active_.push_back(index);
                settled_[index] = 1;
            } else {
                row.impulse = own_bound;
            }
            return true;
        }
        Row& dropped = rows_[active_[*blocker]];
        dropped.impulse = sign * shares_[*blocker] < 0 ? dropped.most : dropped.least;
        settled_[active_[*blocker]] = 0;
        active_.erase(active_.begin() + static_cast<std::ptrdiff_t>(*blocker));
        refactor();
    }
}

std::optional<std::size_t> ExactSolver::solve(std::span<Particle> particles, std::span<Row> rows) {
    particles_ = particles;
    rows_ = rows;
    active_.clear();
    factor_.clear();
    settled_.assign(rows.size(), 0);
    for (Row& row : rows) {
        row.impulse = 0;
        row.push(particles, std::clamp(0.0, row.least, row.most));
    }
    before_.clear();
    scale_ = 0;
    for (const Particle& particle : particles) {
        before_.push_back(taxicab(particle.value));
        scale_ = std::max(scale_, before_.back());
    }
    return meet_rows();
}

// A row that was not met goes to its new bound. Then the active rows are met again, and those that
// this takes out of bounds drop out.
std::optional<std::size_t> ExactSolver::solve_again() {
    shares_.clear();
    for (const Row& row : rows_) {
        const double excess = row.excess(particles_);
        const double bound = excess < 0 ? row.most : row.least;
        const bool unmet = std::abs(excess) > 0x1p-30 * scale_ && std::abs(bound) < infinity;
        shares_.push_back(unmet ? bound : std::clamp(row.impulse, row.least, row.most));
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        rows_[i].push_to(particles_, shares_[i]);
    }
    const auto drops_out = [&](std::size_t index) {
        Row& row = rows_[index];
        row.push_to(particles_, std::clamp(row.impulse, row.least, row.most));
        return row.impulse == row.least || row.impulse == row.most;
    };
    for (refine(); std::erase_if(active_, drops_out) > 0; refine()) {
        refactor();
    }
    settle_active_only();
    return meet_rows();
}

void ExactSolver::settle_active_only() {
    settled_.assign(rows_.size(), 0);
    for (const std::size_t index : active_) {
        settled_[index] = 1;
    }
}

// On the way, the friction under a heavy body may give a light one a huge value. Once that has
// passed, the rows can be met more finely. Returns whether they should be.
bool ExactSolver::sharpen() {
    double scale = 0;
    for (std::size_t i = 0; i < particles_.size(); ++i) {
        scale = std::max({scale, before_[i], taxicab(particles_[i].value)});
    }
    if (scale == 0 || scale_ <= 16 * scale) {
        return false;
    }
    scale_ = scale;
    refine();
    settle_active_only();
    return true;
}

std::optional<std::size_t> ExactSolver::meet_rows() {
    for (std::size_t turns = 16 + 8 * rows_.size(); turns > 0; --turns) {
        std::optional<std::size_t> worst = worst_row(0x1p-50 * scale_);
        if (!worst && sharpen()) {
            continue;
        }
        if (!worst) {
            break;
        }
        const Row& row = rows_[*worst];
        if (drive(*worst)) {
            refine();
            scale_ = std::max(
                {scale_, taxicab(particles_[row.a].value), taxicab(particles_[row.b].value)});
        } else if (std::abs(row.excess(particles_)) <= 0x1p-40 * scale_) {
            settled_[*worst] = 1;
        } else {
            for (std::size_t i = 0; i < active_.size(); ++i) {
                if (shares_[i] < -0x1p-20 && rows_[active_[i]].target > rows_[*worst].target) {
                    worst = active_[i];
                }
            }
            return worst;
        }
    }

    // What cancellation leaves of a component is zero, so that a body on a level floor keeps its y.
    for (std::size_t i = 0; i < particles_.size(); ++i) {
        for (double* part : {&particles_[i].value.x, &particles_[i].value.y}) {
            *part = std::abs(*part) <= 0x1p-56 * std::max(before_[i], scale_ * 0x1p-20) ? 0 : *part;
        }
    }
    return std::nullopt;
}

}  // namespace collide::detail::stepping
