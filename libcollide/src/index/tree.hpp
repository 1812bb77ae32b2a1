// A bounding volume tree, eight wide, over items with small ids.
#pragma once

#include <bit>
#include <span>
#include <vector>

#include "index/node.hpp"
#include "index/pages.hpp"
#include "index/probes.hpp"

namespace collide::detail {

/// What the tree knows of an item.
struct Envelope {
    Box box;
    double speed;  ///< The largest along either axis.
    double gain;   ///< The same for the acceleration.
    std::uint32_t layer;
};

class Tree {
public:
    /// No search goes deeper. A build stays within half of this.
    static constexpr std::size_t max_height = 64;

    /// Replaces the contents with `ids`, of which there must be some.
    template <class Source>
    void build(std::span<const std::uint32_t> ids, const Source& envelope_of) {
        // Floats are finest near zero, so measure from the median of a few items.
        std::vector<Xy> samples;
        for (std::size_t i = 0; i < ids.size(); i += ids.size() / 8 + 1) {
            samples.push_back(envelope_of(ids[i]).box.low);
        }
        centre_on(samples);
        std::vector<Branch> items;
        items.reserve(ids.size());
        for (const std::uint32_t id : ids) {
            items.push_back(branch_of(id, envelope_of(id)));
        }
        build(items);
    }

    // These three need a tree that has been built.
    void insert(std::uint32_t id, const Envelope& envelope);
    void erase(std::uint32_t id);

    /// Takes the item's new envelope if that needs no change to the nodes above.
    bool update_in_place(std::uint32_t id, const Envelope& envelope);

    [[nodiscard]] std::size_t height() const { return height_; }
    [[nodiscard]] Xy origin() const { return origin_; }

    /// False if no item has had any motion since the last build.
    [[nodiscard]] bool has_motion() const { return has_motion_; }

    /// Calls `visit(id)` for each item on a layer in `mask` that the probe meets within `limit`.
    /// `visit` may lower the limit. The nearer items tend to come first.
    template <class Probe, class Visit>
    void search(Probe probe, std::uint32_t mask, const double& limit, const Visit& visit) const;

private:
    class Builder;

    /// A node's index times its width, plus a lane.
    using Place = std::uint32_t;

    void centre_on(std::vector<Xy>& samples);
    void build(std::span<const Branch> items);

    [[nodiscard]] Branch branch_of(std::uint32_t id, const Envelope& envelope) const {
        const auto rate = [](double value) {
            return value == 0 ? 0 : rounded_up(value * (1 + float_slack));
        };
        return {sides_of(envelope.box, origin_), rate(envelope.speed), rate(envelope.gain),
                envelope.layer, id};
    }

    [[nodiscard]] Branch branch_at(Place place) const {
        return nodes_[place / Node::width].branch(place % Node::width);
    }

    /// Starts loading a node's boxes and children. An item stands for node 0, to save a branch.
    void prefetch(std::uint32_t child) const {
        const Node& node = nodes_[child < Branch::node_flag ? 0 : child ^ Branch::node_flag];
        __builtin_prefetch(&node.sides[low_x]);
        __builtin_prefetch(&node.sides[high_x]);
        __builtin_prefetch(&node.children);
    }

    [[nodiscard]] Branch summary(std::uint32_t node) const;
    [[nodiscard]] std::uint32_t home_for(const Branch& item) const;
    std::uint32_t new_node();
    void put(Place place, const Branch& branch);
    void attach(std::uint32_t node, const Branch& branch);
    void split(std::uint32_t node, const Branch& extra);
    void refit(std::uint32_t node);

    std::vector<Node> nodes_;
    std::vector<Place> parents_;  ///< By node; `Branch::none` for the root.
    std::vector<std::uint32_t> free_nodes_;
    Pages<Place> places_;  ///< By id.
    std::uint32_t root_ = 0;
    std::size_t height_ = 0;
    Xy origin_{0, 0};
    bool has_motion_ = false;
};

/// One bit for each lane that holds a layer in `mask`.
inline unsigned lanes_on(const Node& node, std::uint32_t mask) {
    unsigned lanes = 0;
    for (std::uint32_t lane = 0; lane < Node::width; ++lane) {
        lanes |= static_cast<unsigned>((node.layers[lane] & mask) != 0) << lane;
    }
    return lanes;
}

template <class Probe, class Visit>
void Tree::search(Probe probe, std::uint32_t mask, const double& limit, const Visit& visit) const {
    struct Pending {
        float key;
        std::uint32_t child;
    };
    std::array<Pending, max_height * Node::width> stack;  // NOLINT(*-member-init): hot and large
    std::size_t count = 0;
    Keys keys{};
    float last_key = probe.narrow(limit);
    std::uint32_t child = root_ | Branch::node_flag;
    while (true) {
        if (child < Branch::node_flag) {
            visit(child);
            last_key = probe.narrow(limit);
        } else if (const Node& node = nodes_[child ^ Branch::node_flag];
                   unsigned lanes =
                       probe.test(node, keys) & (~mask == 0 ? ~0U : lanes_on(node, mask))) {
            // Go on with the nearest lane, and stack the others with the nearer on top.
            const std::size_t bottom = count;
            Pending nearest{keys[std::countr_zero(lanes)], node.children[std::countr_zero(lanes)]};
            while ((lanes &= lanes - 1) != 0) {
                Pending other{keys[std::countr_zero(lanes)],
                              node.children[std::countr_zero(lanes)]};
                std::size_t i = count++;
                if constexpr (Probe::ordered) {
                    if (other.key < nearest.key) {
                        std::swap(other, nearest);
                    }
                    for (; i > bottom && stack[i - 1].key < other.key; --i) {
                        stack[i] = stack[i - 1];
                    }
                }
                stack[i] = other;
                prefetch(other.child);
            }
            child = nearest.child;
            continue;
        }
        do {
            if (count == 0) {
                return;
            }
        } while (stack[--count].key > last_key);
        child = stack[count].child;
    }
}

}  // namespace collide::detail
