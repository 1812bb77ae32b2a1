// Foresees what each mover will meet.
#pragma once

#include <collide/collision.hpp>
#include <optional>
#include <vector>

#include "step/stage.hpp"

namespace collide::detail::stepping {

class Lookout {
public:
    explicit Lookout(Stage& stage)
        : stage_(stage), scene_(stage.scene), touches_(stage.touches), agenda_(stage.agenda) {}

    /// Sweeps the pairs kept from earlier steps, and drops those that no longer count.
    void sweep_kept_pairs();

    /// Gives each newly launched mover its box, and sweeps it against everything there.
    /// @throws std::invalid_argument if one would go or turn too far.
    /// @throws std::length_error if too many pairs are close together.
    void scout();

    /// Sweeps one pair again, after its touch has changed. `a` is a mover.
    void sweep_again(std::uint32_t a, std::uint32_t b);

private:
    /// `a` is the mover that yields more: dynamic before kinematic before static.
    struct Pair {
        const Mover& mover;
        const Mover* other;
        std::uint32_t a;
        std::uint32_t b;
        Relation relation;
        bool one_way;
        double horizon;
        Xy fall;  ///< An acceleration that both have, and that is left out of their shapes.
        Entity shape_a;
        Entity shape_b;
    };

    /// A touch, and the body of a pair that it belongs to.
    struct Guide {
        std::uint32_t touch;
        std::uint32_t slot;
    };

    void scout(Mover& mover);
    [[nodiscard]] double look_ahead(Mover& mover) const;
    [[nodiscard]] Box way_of(const Mover& mover, double interval) const;
    void check_load();
    bool is_planned_for(const Mover& mover, std::uint32_t slot);
    bool sweep_near(const Mover& mover, std::uint32_t slot);
    bool sweep_near(const Mover& mover, const Mover& other);
    void sweep(const Mover& mover, std::uint32_t slot, const Traits& traits, double horizon);

    // forecast.cpp
    void forecast(const Pair& pair);
    [[nodiscard]] std::optional<Collision> first_hit(const Pair& pair, const Entity& a,
                                                     const Entity& b, Parts parts) const;
    void sweep_parts(const Pair& pair, bool overlapping);
    void find_guides(const Pair& pair);
    bool slides_on_to(const Pair& pair, const Fields& a, const Fields& b, Parts parts);
    void foresee_hit(const Pair& pair, const Collision& hit, Parts parts, Relation relation);
    void foresee_pinch(const Pair& pair, const Collision& hit);
    void foresee_exit(const Pair& pair, bool renewed);
    void check_landing(const Pair& pair);
    [[nodiscard]] double time_after(double delay, const Pair& pair, bool round_up) const;

    Stage& stage_;
    Scene& scene_;
    Touches& touches_;
    Agenda& agenda_;
    std::vector<Guide> guides_;  // of the pair being swept
};

}  // namespace collide::detail::stepping
