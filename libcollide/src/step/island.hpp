// Dynamic bodies that touch each other, directly or not, and what they all do next.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "step/crowd.hpp"
#include "step/facing.hpp"
#include "step/solver.hpp"
#include "step/stage.hpp"

namespace collide::detail::stepping {

/// A pair in contact is not swept. Instead its course keeps it from closing along its normal by
/// more than its gap, which for convex parts rules out any overlap.
class Island {
public:
    explicit Island(Stage& stage) : scene_(stage.scene), touches_(stage.touches) {}

    /// Bounces the island around `seed`, lets go of what parts, and launches all its members.
    void resolve(Mover& seed);

private:
    struct Member {
        Mover* mover;
        Fields shape;
        bool linked = false;  // these two are set when it is about to be launched
        bool crushed = false;
    };

    /// A solid touch as it is now.
    struct Link {
        std::uint32_t id = none;
        std::uint32_t a = ground;  // seats
        std::uint32_t b = ground;
        Xy normal{};
        Facing sides{};  // whose gap leaves out any overlap that is allowed
        double tolerance = 0;
        double radius = 0;  // of the curve that `a` follows round `b`, off the flat
        double size = 0;
        double elasticity = 0;
        double friction = 0;
        Xy carry{};              // the velocity of `b`, if that is the ground,
        Xy carry_gain{};         // its acceleration,
        Xy whirl{};              // and what its spin adds at the contact
        double own_whirl = 0;    // how fast the spin of dynamic bodies closes the gap
        double spin = 0;         // of ground whose outline turns
        double lift = 0;         // how fast that turning closes the gap
        double restitution = 0;  // in the present round of bounces
        double slip = 0;         // along the tangent, or 0 if it is only rounding
        bool flat = false;
        bool left_flat = false;
        bool struck = false;
        bool rebounded = false;
        bool tangled = false;  // it overlaps a compound outline, so no one normal bounds its depth
        bool locked = false;   // and sliding would take it deeper
        bool held_up = false;  // it parts, but the span is too long to let it fall back
        bool yielded = false;  // the ground that crushes is taken to stand still

        [[nodiscard]] bool curved() const { return !flat || spin != 0; }
        [[nodiscard]] bool driven() const {
            return !(carry == zero && carry_gain == zero && whirl == zero) || spin != 0;
        }

        [[nodiscard]] bool first_hit() const { return struck && !rebounded; }
        [[nodiscard]] bool at_corners() const {
            return radius <= 2 * tolerance && std::min(sides.ahead, sides.behind) <= 2 * tolerance;
        }

        /// The gap that is worth closing.
        [[nodiscard]] double room() const { return sides.gap > tolerance / 2 ? sides.gap : 0; }
    };

    // island.cpp
    std::uint32_t seat(Mover& mover);
    [[nodiscard]] bool remembers_side(const Touch& touch) const;
    void gather();
    void limit_mass_ratio();
    void release(bool in_crowd, bool flats_only = false);
    [[nodiscard]] bool lets_go(const Link& link, bool in_crowd) const;
    [[nodiscard]] bool rolls_off(const Link& link) const;
    void stop_spins();
    void aim(Link& link, double span);
    bool crush(Link& link);
    [[nodiscard]] Xy relative_velocity(const Link& link) const;
    [[nodiscard]] double pressing(const Link& link) const;
    [[nodiscard]] double noise(const Link& link) const;
    [[nodiscard]] bool is_negligible(const Link& link, double speed) const;
    [[nodiscard]] double carry_speed(const Link& link) const;
    [[nodiscard]] double longest_span() const { return scene_.dt > 0 ? scene_.dt : 1; }
    [[nodiscard]] double fitted_span(double span, double most) const;
    [[nodiscard]] double expiry_after(double span) const;
    [[nodiscard]] bool ground_is_still() const;
    [[nodiscard]] Xy pull(std::uint32_t seat) const;
    bool crush_one(std::size_t blamed);

    // links.cpp
    void add_link(std::uint32_t id);
    void locate(Link& link, Touch& touch, const Fields& a, const Fields& b) const;
    void locate_edges(Link& link, Touch& touch, const Fields& a, const Fields& b) const;
    void describe(Link& link, const Fields& a, const Fields& b) const;
    void hide_seams();
    void close_joints();

    // nudge.cpp
    void keep_sides(std::uint32_t seat);
    bool nudges_into_solid(std::uint32_t seat);
    void nudge();

    // impact.cpp
    bool bounce();
    bool bounce_round(bool lossy_rebound);
    void rebound_together();
    [[nodiscard]] double restitution(const Link& link, bool lossy_rebound) const;

    // glide.cpp
    void glide();
    [[nodiscard]] double glide_span() const;
    [[nodiscard]] double turn_per_span() const;
    [[nodiscard]] double idle_hop(const Link& link, double span) const;
    bool find_held_hops(double span);
    std::optional<std::size_t> solve_velocities(double span);
    std::optional<std::size_t> solve_accelerations(double span);
    bool update_friction(int round, double most_grip);
    [[nodiscard]] double slip_of(const Link& link) const;
    double next_change(const Link& link, double span);
    void launch_gliding(double span);

    // pile.cpp
    [[nodiscard]] bool is_crowd() const;
    void pile_up();
    double median_size();
    [[nodiscard]] double crowd_size(double size) const;
    [[nodiscard]] double crowd_span() const;
    void solve_crowd(double span);
    void limit_energy(double span, Xy drift, Xy drift_before);
    bool calm_down(double span);

    // tangle.cpp
    bool restrain_tangled(double span);
    void add_locks(Xy Link::* carry);
    void add_crowd_locks();

    // recruit.cpp
    void recruit(double span);
    void recruit_pair(std::uint32_t seat, std::uint32_t slot, double span, bool eager);
    bool is_underfoot(std::uint32_t slot, const Fields& own, const Fields& other, Xy normal);

    Scene& scene_;
    Touches& touches_;
    std::vector<Member> members_;  // by seat, from 1
    std::vector<Particle> velocities_;
    std::vector<Particle> scratch_;    // moves, accelerations or earlier velocities
    std::vector<Particle> earlier_;    // the velocities before the course is solved
    std::vector<Xy> true_velocities_;  // of a held island, whose course starts from rest
    std::vector<Link> links_;
    std::vector<std::uint32_t> link_ids_;
    std::vector<Row> rows_;
    std::vector<Link*> row_links_;
    std::vector<double> sizes_;
    std::vector<CrowdRow> crowd_rows_;
    std::size_t gathered_ = 0;
    double usual_size_ = 0;  // of the members of a crowd
    int effort_ = 0;
    bool held_ = false;
    ExactSolver solver_;
};

}  // namespace collide::detail::stepping
