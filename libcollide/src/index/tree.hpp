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
    /// `visit` may lower the limit. The nearer items tend to come first. If it has a
    /// `prefetch(id)`, that is told of some items ahead of time.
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

    /// Starts loading a node's boxes and children, or what `visit` will read of an item.
    template <class Visit>
    void prefetch(std::uint32_t child, const Visit& visit) const {
        if (child >= Branch::node_flag) {
            const Node& node = nodes_[child ^ Branch::node_flag];
            __builtin_prefetch(&node.sides[low_x]);
            __builtin_prefetch(&node.sides[high_x]);
            __builtin_prefetch(&node.children);
        } else if constexpr (requires { visit.prefetch(child); }) {
            visit.prefetch(child);
        }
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
    /// A node, and the lanes of it that are still to be entered.
    struct Fork {
        Keys keys;
        const Node* node;
        unsigned lanes;
    };
    std::array<Fork, max_height + 1> forks;  // NOLINT(*-member-init): hot and large
    Fork* fork = forks.data();
    float last_key = probe.narrow(limit);
    std::uint32_t child = root_ | Branch::node_flag;
    while (true) {
        const Node* node = nullptr;
        unsigned lanes = 0;
        if (child < Branch::node_flag) {
            visit(child);
            last_key = probe.narrow(limit);
        } else {
            node = &nodes_[child ^ Branch::node_flag];
            __builtin_prefetch(&node->children);
            lanes = probe.test(*node, fork->keys) & (~mask == 0 ? ~0U : lanes_on(*node, mask));
        }
        while (lanes == 0) {
            if (fork == forks.data() || (!Probe::ordered && last_key < 0)) {
                return;
            }
            --fork;
            node = fork->node;
            lanes = fork->lanes & (Probe::ordered ? lanes_up_to(fork->keys, last_key) : ~0U);
        }
        if ((lanes & (lanes - 1)) == 0) {
            child = node->children[std::countr_zero(lanes)];
            continue;
        }
        const int lane = std::countr_zero(Probe::ordered ? least_lanes(fork->keys, lanes) : lanes);
        child = node->children[lane];
        fork->node = node;
        fork->lanes = lanes ^ (1U << lane);
        prefetch(node->children[std::countr_zero(fork->lanes)], visit);
        ++fork;
    }
}

}  // namespace collide::detail
