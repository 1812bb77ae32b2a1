// The bodies of a world during a step: where they are, which are awake, and which are near.
#pragma once

#include <collide/body.hpp>
#include <collide/entity.hpp>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "step/grid.hpp"
#include "step/mover.hpp"

namespace collide::detail {
struct WorldState;
}

namespace collide::detail::stepping {

/// Bodies are named by their slots in the world's store.
class Scene {
public:
    /// Must come first, in a new scene and in a copy.
    void attach(WorldState& world) { world_ = &world; }

    double now = 0;  ///< Zero between steps.
    double dt = 0;
    bool watched = false;  ///< A handler may ask for `movers_reaching`.

    [[nodiscard]] Mover* mover(std::uint32_t slot) {
        return index_of(slot) == none ? nullptr : &movers_[indices_[slot]];
    }
    [[nodiscard]] const Mover* mover(std::uint32_t slot) const {
        return index_of(slot) == none ? nullptr : &movers_[indices_[slot]];
    }
    [[nodiscard]] std::size_t mover_count() const { return movers_.size() - vacant_.size(); }
    [[nodiscard]] std::size_t body_count() const;
    [[nodiscard]] std::vector<std::uint32_t> mover_slots() const;

    [[nodiscard]] bool exists(std::uint32_t slot) const;
    [[nodiscard]] bool is_compound(std::uint32_t slot) const;
    [[nodiscard]] Traits traits(std::uint32_t slot) const {
        return index_of(slot) == none ? stored_traits(slot) : movers_[indices_[slot]].traits;
    }
    [[nodiscard]] std::uint64_t world_id() const;

    /// The body as it is now, with the motion of its path.
    [[nodiscard]] Fields shape(std::uint32_t slot) const;
    [[nodiscard]] Fields shape(const Mover& mover) const;

    /// The same with the motion that its user should see.
    [[nodiscard]] Fields entity(std::uint32_t slot) const;

    /// Whether neither body is one-way and open to a contact with this normal.
    [[nodiscard]] bool blocks(std::uint32_t a, std::uint32_t b, Xy normal) const;

    /// Reads a body of any type from the store, which must have it as it is now.
    void load(std::uint32_t slot);
    void save(Mover& mover);
    void forget(std::uint32_t slot);
    void stop_spin(const Mover& mover);

    void set_skin(Mover& mover, double skin) const;

    /// Moves it by a rounding error. It must be launched afterwards.
    void shift(Mover& mover, Xy offset) const;

    void void_forecasts(Mover& mover) { mover.valid_from = ++serial_; }

    /// Voids what was foreseen for the mover, and leaves it to be scouted.
    void launch(Mover& mover, const Course& course);
    void launch_free(Mover& mover, Xy velocity);

    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    [[nodiscard]] bool unchanged_since(std::uint32_t slot, std::uint64_t serial) const {
        if (const Mover* found = mover(slot)) {
            return found->valid_from <= serial;
        }
        return changed_.empty() || !changed_.contains(slot) || changed_.at(slot) <= serial;
    }

    void cover(const Mover& mover, const Box& box) {
        const bool meets_its_like = (mover.kinds() & mover.kinds_met()) != 0;
        grid_.put(indices_[mover.slot], box, meets_its_like ? all_kinds : mover.kinds());
    }
    [[nodiscard]] double cell_size() const { return grid_.cell_size(); }

    /// Starts to fetch a body that will soon be needed. GCC drops such a call unless it is inlined.
    [[gnu::always_inline]] void expect(std::uint32_t slot) const {
        if (index_of(slot) != none) {
            expect_at(indices_[slot]);
        }
    }

    void expect_near(Xy point) const { grid_.expect_near(point); }

    /// The movers whose boxes meet `box`, each once. The list lasts until the next call.
    std::span<std::uint32_t> movers_in(const Box& box, Kinds wanted);
    const std::vector<std::uint32_t>& statics_in(const Box& box);
    [[nodiscard]] std::vector<std::uint32_t> movers_reaching(const Box& box, double interval) const;

    /// Those awake whose boxes do not cover the coming step.
    void list_due(std::vector<std::uint32_t>& slots);

    /// Hands over each mover that was launched since the last call.
    template <class Visit>
    void take_unscouted(const Visit& visit) {
        for (std::size_t i = 0; i < unscouted_.size(); ++i) {
            const std::uint32_t index = unscouted_[i];
            if (i + 2 < unscouted_.size()) {
                expect_at(unscouted_[i + 2]);
            }
            if (movers_[index].unscouted) {
                movers_[index].unscouted = false;
                visit(movers_[index]);
            }
        }
        unscouted_.clear();
    }

    /// Saves every mover as it is now, which becomes time 0. A step cut short leaves them all due.
    void finish(bool cut_short);

private:
    [[nodiscard]] std::uint32_t index_of(std::uint32_t slot) const {
        return slot < indices_.size() ? indices_[slot] : none;
    }
    [[gnu::always_inline]] void expect_at(std::uint32_t index) const {
        __builtin_prefetch(&movers_[index].path);
        __builtin_prefetch(&movers_[index].until);
        __builtin_prefetch(&movers_[index].mass);
        grid_.expect(index);
    }
    void expect_saving(std::size_t place) const;
    [[nodiscard]] Traits stored_traits(std::uint32_t slot) const;
    void bring_to_now(Fields& stored, const Mover& mover) const;
    bool finish(Mover& mover, bool cut_short);
    void keep_neighbours_together();
    void note_speed(const Mover& mover);

    WorldState* world_ = nullptr;
    struct Tag {
        std::uint32_t slot;
        std::uint32_t search;  // the last that found it
    };

    std::vector<Mover> movers_;
    std::vector<Tag> tags_;               // of each mover, apart so that a search need not fetch it
    std::vector<std::uint32_t> indices_;  // by slot
    std::vector<std::uint32_t> vacant_;
    std::vector<std::uint32_t> awake_;
    std::vector<std::uint32_t> nearly_due_;  // those of them that a step of `last_dt_` would outrun
    double last_dt_ = -1;
    std::vector<std::uint32_t> unscouted_;
    std::unordered_map<std::uint32_t, std::uint64_t> changed_;  // `valid_from` of other bodies
    Grid grid_;
    std::vector<std::uint32_t> found_movers_;
    std::vector<std::uint32_t> found_statics_;
    std::uint64_t serial_ = 0;
    std::uint64_t serial_at_last_finish_ = 0;
    std::uint32_t busy_steps_ = 0;
    std::uint32_t searches_ = 0;
    double top_speed_ = 0;
    double top_pull_ = 0;
};

}  // namespace collide::detail::stepping
