// Which bodies are in contact, and the events that say so.
#pragma once

#include <array>
#include <collide/event.hpp>
#include <cstdint>
#include <utility>
#include <vector>

#include "step/journal.hpp"
#include "step/parts.hpp"
#include "step/scene.hpp"

namespace collide::detail::stepping {

/// A contact between two parts. In a solid one, `a` is dynamic.
struct Touch {
    std::uint32_t a = none;
    std::uint32_t b = none;
    Parts parts;
    Relation relation = Relation::solid;
    bool parting = false;  ///< It ends when the clock moves on, unless it is renewed first.
    bool renewed = false;
    bool due = false;        ///< Its begin is still to be reported.
    bool announced = false;  ///< It has been. A crowd also links bodies that are only near.
    bool struck = false;     ///< It has just been hit.
    bool flat = false;
    bool thin = false;  ///< There is no thickness between the two parts.
    bool crushing = false;
    bool crushed = false;  ///< It has been crushing at some time since it began.
    Xy normal{};
    Xy point{};
    double sunk = 0;   ///< The depth of an overlap that it need not undo.
    double slack = 0;  ///< The widest gap that does not end it.
    double load = 0;   ///< The force along the normal, and across it.
    double drag = 0;

    [[nodiscard]] bool binds() const { return relation == Relation::solid && !parting; }
    [[nodiscard]] bool overlaps() const {
        return !parting && (relation != Relation::solid || sunk > 0 || crushing);
    }
    [[nodiscard]] std::uint32_t other(std::uint32_t slot) const { return slot == a ? b : a; }
};

/// Whether the touch of the body in `slot` may stand for `onto`, if that is flush with it. A body
/// with no thickness would take the load on its back for a ceiling, and follow it into a joint. And
/// a loose one is no tile: to ride over it would press it through a thin floor.
[[nodiscard]] bool can_guide(const Scene& scene, const Touch& touch, std::uint32_t slot,
                             const Fields& shape, std::uint32_t onto, double tolerance);

/// However many touches two bodies share, they get one begin and one end.
class Touches {
public:
    [[nodiscard]] Touch& operator[](std::uint32_t id) { return nodes_[id].touch; }
    [[nodiscard]] std::size_t size() const { return nodes_.size() - vacant_.size(); }
    [[nodiscard]] bool any_of(std::uint32_t slot) const { return first_of(slot) != none; }

    /// Calls `visit(id, touch)` for each touch of a body. It may remove that touch but add none.
    template <class Visit>
    void for_each_of(std::uint32_t slot, const Visit& visit) {
        for (std::uint32_t id = first_of(slot); id != none;) {
            const std::uint32_t next = links_of(id, slot).next;
            visit(id, nodes_[id].touch);
            id = next;
        }
    }

    /// The same for the touches between two bodies.
    template <class Visit>
    void for_each_between(std::uint32_t a, std::uint32_t b, const Visit& visit) {
        for (std::uint32_t id = buckets_[bucket_of(a, b)]; id != none;
             id = nodes_[id].next_in_bucket) {
            Touch& touch = nodes_[id].touch;
            if ((touch.a == a && touch.b == b) || (touch.a == b && touch.b == a)) {
                visit(id, touch);
            }
        }
    }

    std::uint32_t add(const Touch& touch);

    /// Renews the touch between these parts, or adds one, and sees that it is reported.
    std::uint32_t open(std::uint32_t a, std::uint32_t b, Parts parts, Relation relation);

    void make_due(std::uint32_t id);
    void make_crush_due(std::uint32_t id) { crushes_.push_back(id); }
    void part(std::uint32_t id);
    void remove(std::uint32_t id, const Scene& scene);
    void remove_parting(const Scene& scene);

    /// Reports the next begin that is due. If there is none, reports the crushes.
    const Event* announce_next(const Scene& scene);

    /// After a step that failed: keeps what is still to be reported, and no more.
    void hold_back();

    Journal journal;

private:
    struct Links {
        std::uint32_t previous;
        std::uint32_t next;
    };

    struct Node {
        Touch touch;
        std::array<Links, 2> links;  // in the lists of `a` and `b`
        std::uint32_t next_in_bucket;
    };

    [[nodiscard]] std::uint32_t first_of(std::uint32_t slot) const {
        return slot < firsts_.size() ? firsts_[slot] : none;
    }
    Links& links_of(std::uint32_t id, std::uint32_t slot) {
        return nodes_[id].links[nodes_[id].touch.a == slot ? 0 : 1];
    }
    [[nodiscard]] std::size_t bucket_of(std::uint32_t a, std::uint32_t b) const {
        const std::uint64_t key = std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
        return ((key ^ key >> 29) * 0x9E37'79B9'7F4A'7C15 >> 32) & (buckets_.size() - 1);
    }
    const Event& report(EventType type, const Touch& touch, const Scene& scene);
    void file(std::uint32_t id);
    bool any_announced(std::uint32_t a, std::uint32_t b);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> vacant_;
    std::vector<std::uint32_t> firsts_;  // by slot
    std::vector<std::uint32_t> buckets_{none};
    std::vector<std::uint32_t> due_;
    std::size_t next_due_ = 0;
    std::vector<std::uint32_t> crushes_;
    std::vector<std::uint32_t> parting_;
};

}  // namespace collide::detail::stepping
