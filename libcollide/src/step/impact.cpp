// Bounces within an island. The contacts that are closing rebound together, which may make others
// close, and so on in rounds: this gives Newton's cradle, and one reflection off two bricks.
#include "step/island.hpp"

namespace collide::detail::stepping {
namespace {

constexpr int most_lossy_rounds = 24;
constexpr int most_rounds = 2048;
constexpr std::size_t most_link_visits = 1 << 18;

}  // namespace

// Returns false if the island should wait, to go on with its rounds in the next step.
bool Island::bounce() {
    for (const Link& link : links_) {
        for (const std::uint32_t seat : {link.a, link.b}) {
            if (link.struck && seat != ground) {
                charge(*members_[seat].mover, bounce_effort);
            }
        }
    }
    const bool crowded = links_.size() > ExactSolver::most_contacts;
    const int lossy_rounds = crowded ? 0 : most_lossy_rounds;
    std::size_t visits = 0;
    int round = 0;
    while (round < most_rounds && visits < most_link_visits + 8 * links_.size() &&
           bounce_round(round < lossy_rounds)) {
        visits += links_.size();
        ++round;
    }
    double lightest = infinity;
    double heaviest = 0;
    for (const Member& member : std::span(members_).subspan(1)) {
        lightest = std::min(lightest, member.mover->mass);
        heaviest = std::max(heaviest, member.mover->mass);
    }
    // Between a wall and a body k times its mass, an elastic one takes pi sqrt(k) rounds. Between
    // two walls it would never finish, and is better left to lose that part of its velocity.
    const bool waits = round == most_rounds && heaviest > 1e4 * lightest;
    for (const Member& member : std::span(members_).subspan(1)) {
        charge(*member.mover, waits ? most_effort : round / 16);
    }
    return !waits;
}

double Island::restitution(const Link& link, bool lossy_rebound) const {
    const auto tired = [&](std::uint32_t seat) {
        return seat != ground && members_[seat].mover->jostles > most_jostles;
    };
    const bool lossy = link.elasticity < 1;
    if (lossy && (!(lossy_rebound || link.first_hit()) || tired(link.a) || tired(link.b))) {
        return 0;
    }
    const double closing = -dot(link.normal, relative_velocity(link));
    return is_negligible(link, link.elasticity * closing) ? 0 : link.elasticity;
}

// Returns whether another round is called for.
bool Island::bounce_round(bool lossy_rebound) {
    rows_.clear();
    row_links_.clear();
    for (Link& link : links_) {
        const Touch& touch = touches_[link.id];
        const double closing = -dot(link.normal, relative_velocity(link));
        if (closing <= 0 || touch.crushing ||
            (!link.struck && link.sides.gap > touch.slack + link.tolerance)) {
            continue;
        }
        const bool takes_part = link.first_hit() || lossy_rebound || link.elasticity == 1;
        if (takes_part &&
            (link.first_hit() ? closing > noise(link) : !is_negligible(link, closing))) {
            rows_.push_back(
                {link.a, link.b, link.normal, dot(link.normal, link.carry + link.whirl)});
            row_links_.push_back(&link);
            link.restitution = restitution(link, lossy_rebound);
        }
    }
    if (rows_.empty()) {
        return false;
    }
    if (rows_.size() > 1 && rows_.size() <= ExactSolver::most_contacts) {
        scratch_ = velocities_;
        if (solver_.solve(velocities_, rows_)) {
            velocities_ = scratch_;
            return false;
        }
        rebound_together();
    } else {
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            rows_[i].push(velocities_, row_links_[i]->restitution * rows_[i].relax(velocities_));
        }
    }

    // Coulomb friction: the slip falls by at most friction times the impulse, and stops at 0.
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        Link& link = *row_links_[i];
        link.rebounded = true;
        if (link.friction > 0) {
            const Xy tangent = perp(link.normal);
            const double grip = link.friction * std::max(rows_[i].impulse, 0.0);
            Row{link.a, link.b, tangent, dot(tangent, link.carry + link.whirl), -grip, grip}.relax(
                velocities_);
        }
    }
    return true;
}

// Each impulse that stopped the closing is given again, times its elasticity. Unequal elasticities
// in a wedge could give back more energy than was taken, so that is the limit.
void Island::rebound_together() {
    double taken = 0;
    double given = 0;
    for (std::size_t i = 1; i < velocities_.size(); ++i) {
        const Xy change = velocities_[i].value - scratch_[i].value;
        taken += dot(change, change) / velocities_[i].weight;
        scratch_[i].value = zero;
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        rows_[i].push(scratch_, row_links_[i]->restitution * rows_[i].impulse);
    }
    for (std::size_t i = 1; i < velocities_.size(); ++i) {
        given += dot(scratch_[i].value, scratch_[i].value) / velocities_[i].weight;
    }
    const double scale = given > taken * (1 + 0x1p-40) ? std::sqrt(taken / given) : 1;
    for (std::size_t i = 1; i < velocities_.size(); ++i) {
        velocities_[i].value = velocities_[i].value + scratch_[i].value * scale;
    }
}

}  // namespace collide::detail::stepping
