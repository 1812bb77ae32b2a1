// Building the tree from the top down, and changing it an item at a time.
#include "index/tree.hpp"

#include <algorithm>

namespace collide::detail {
namespace {

/// A box as a point in four dimensions: twice its centre, and its size. Splitting on size as well
/// keeps a few large boxes from swelling the nodes of the small ones around them.
struct Spot {
    std::array<float, 4> at;
    std::uint32_t index;
};

Spot spot_of(const Branch& branch, std::size_t index) {
    const Sides& s = branch.sides;
    return {
        {s[high_x] + s[low_x], s[high_y] + s[low_y], s[high_x] - s[low_x], s[high_y] - s[low_y]},
        static_cast<std::uint32_t>(index)};
}

struct Spread {
    std::size_t axis;
    float low;
    float high;
};

Spread widest_spread(std::span<const Spot> spots) {
    Floats low(float_infinity);
    Floats high(-float_infinity);
    for (const Spot& spot : spots) {
        low = min(low, Floats::load_unaligned(spot.at.data()));
        high = max(high, Floats::load_unaligned(spot.at.data()));
    }
    std::array<float, 4> lows{};
    std::array<float, 4> highs{};
    low.store_unaligned(lows.data());
    high.store_unaligned(highs.data());
    std::size_t axis = 0;
    for (std::size_t other = 1; other < lows.size(); ++other) {
        axis = highs[other] - lows[other] > highs[axis] - lows[axis] ? other : axis;
    }
    return {axis, lows[axis], highs[axis]};
}

// Each of these reorders the spots into two groups and returns the size of the first.

std::size_t split_evenly(std::span<Spot> spots) {
    const std::size_t axis = widest_spread(spots).axis;
    const std::size_t half = spots.size() / 2;
    std::nth_element(spots.begin(), spots.begin() + static_cast<std::ptrdiff_t>(half), spots.end(),
                     [axis](const Spot& a, const Spot& b) { return a.at[axis] < b.at[axis]; });
    return half;
}

std::size_t split_midway(std::span<Spot> spots) {
    const Spread spread = widest_spread(spots);
    const float middle = spread.low / 2 + spread.high / 2;
    // Unlike std::partition, this has no branch to mispredict.
    std::size_t below = 0;
    for (Spot& spot : spots) {
        const bool is_below = spot.at[spread.axis] < middle;
        std::swap(spot, spots[below]);
        below += static_cast<std::size_t>(is_below);
    }
    return below == 0 || below == spots.size() ? spots.size() / 2 : below;
}

}  // namespace

class Tree::Builder {
public:
    Builder(Tree& tree, std::span<const Branch> items) : tree_(tree), items_(items) {}

    Branch subtree(std::span<Spot> spots, std::size_t depth) {
        const std::uint32_t node = tree_.new_node();
        tree_.height_ = std::max(tree_.height_, depth);
        Branch whole{.child = node | Branch::node_flag};
        Place place = node * Node::width;
        const auto add = [&](const Branch& branch) {
            tree_.put(place++, branch);
            whole.include(branch);
        };
        if (spots.size() <= Node::width) {
            for (const Spot& spot : spots) {
                add(items_[spot.index]);
            }
            return whole;
        }
        for (const std::span<Spot> group : groups_of(spots, depth)) {
            if (!group.empty()) {
                add(group.size() == 1 ? items_[group[0].index] : subtree(group, depth + 1));
            }
        }
        return whole;
    }

private:
    /// Even splits take over here, however the items are spread, and need 11 more levels at most.
    static constexpr std::size_t deep = 20;

    static Node::Row<std::span<Spot>> groups_of(std::span<Spot> spots, std::size_t depth) {
        Node::Row<std::span<Spot>> groups{spots};
        for (std::size_t count = 1; count < Node::width; ++count) {
            std::span<Spot>& largest = *std::max_element(
                groups.begin(), groups.end(), [](auto a, auto b) { return a.size() < b.size(); });
            if (largest.size() <= Node::width) {
                break;
            }
            const std::size_t cut = depth < deep ? split_midway(largest) : split_evenly(largest);
            groups[count] = largest.subspan(cut);
            largest = largest.first(cut);
        }
        return groups;
    }

    Tree& tree_;
    std::span<const Branch> items_;
};

void Tree::centre_on(std::vector<Xy>& samples) {
    for (const auto axis : {&Xy::x, &Xy::y}) {
        std::sort(samples.begin(), samples.end(), [axis](Xy a, Xy b) { return a.*axis < b.*axis; });
        origin_.*axis = std::clamp(samples[samples.size() / 2].*axis, -1e30, 1e30);
    }
}

void Tree::build(std::span<const Branch> items) {
    std::vector<Spot> spots;
    spots.reserve(items.size());
    for (const Branch& item : items) {
        spots.push_back(spot_of(item, spots.size()));
    }
    nodes_.clear();
    parents_.clear();
    free_nodes_.clear();
    nodes_.reserve(items.size() / 4);
    height_ = 0;
    const Branch whole = Builder(*this, items).subtree(spots, 1);
    root_ = whole.child ^ Branch::node_flag;
    has_motion_ = whole.speed > 0 || whole.gain > 0;
}

std::uint32_t Tree::new_node() {
    if (!free_nodes_.empty()) {
        const std::uint32_t node = free_nodes_.back();
        free_nodes_.pop_back();
        return node;
    }
    if (nodes_.size() == nodes_.capacity()) {
        nodes_.reserve(nodes_.size() + nodes_.size() / 8 + 1);
    }
    parents_.push_back(Branch::none);
    nodes_.emplace_back();
    return static_cast<std::uint32_t>(nodes_.size() - 1);
}

void Tree::put(Place place, const Branch& branch) {
    nodes_[place / Node::width].set(place % Node::width, branch);
    if (Branch::is_node(branch.child)) {
        parents_[branch.child ^ Branch::node_flag] = place;
    } else if (branch.child != Branch::none) {
        places_.at(branch.child) = place;
    }
}

Branch Tree::summary(std::uint32_t node) const {
    Branch whole{.child = node | Branch::node_flag};
    for (std::uint32_t lane = 0; lane < Node::width; ++lane) {
        whole.include(nodes_[node].branch(lane));
    }
    return whole;
}

void Tree::refit(std::uint32_t node) {
    for (; node != root_; node = parents_[node] / Node::width) {
        const Branch whole = summary(node);
        if (whole == branch_at(parents_[node])) {
            return;
        }
        put(parents_[node], whole);
    }
}

// Goes down through the lanes that would grow least, until the next is an item or a smaller node.
std::uint32_t Tree::home_for(const Branch& item) const {
    const Sides& box = item.sides;
    for (std::uint32_t index = root_;;) {
        const Node& node = nodes_[index];
        Keys costs{};
        for (std::size_t first = 0; first < Node::width; first += Floats::size) {
            const auto girth = [&](const auto& low, const auto& high) {
                return (high(high_x) - low(low_x)) + (high(high_y) - low(low_y));
            };
            const auto side = [&](Side which) { return node.load(which, first); };
            const Floats before = girth(side, side);
            const Floats after = girth([&](Side s) { return min(side(s), Floats(box[s])); },
                                       [&](Side s) { return max(side(s), Floats(box[s])); });
            // Of two that need not grow, the smaller wins. An empty lane costs infinity.
            (after - before * 0.96875F).store_unaligned(&costs[first]);
        }
        std::uint32_t lane = 0;
        for (std::uint32_t other = 1; other < Node::width; ++other) {
            lane = costs[other] < costs[lane] ? other : lane;
        }
        if (!Branch::is_node(node.children[lane]) || 2 * node.branch(lane).girth() < item.girth()) {
            return index;
        }
        index = node.children[lane] ^ Branch::node_flag;
    }
}

void Tree::attach(std::uint32_t node, const Branch& branch) {
    const auto& children = nodes_[node].children;
    const auto lane = static_cast<std::uint32_t>(
        std::find(children.begin(), children.end(), Branch::none) - children.begin());
    if (lane == Node::width) {
        split(node, branch);
        return;
    }
    put(node * Node::width + lane, branch);
    refit(node);
}

// As in a B-tree, half go to a new sibling, so the tree grows taller only at its root.
void Tree::split(std::uint32_t node, const Branch& extra) {
    std::array<Branch, Node::width + 1> branches;
    std::array<Spot, Node::width + 1> spots{};
    for (std::uint32_t i = 0; i < branches.size(); ++i) {
        branches[i] = i < Node::width ? nodes_[node].branch(i) : extra;
        spots[i] = spot_of(branches[i], i);
    }
    const auto half = static_cast<std::uint32_t>(split_evenly(spots));
    const std::uint32_t sibling = new_node();
    nodes_[node] = {};
    for (std::uint32_t i = 0; i < spots.size(); ++i) {
        put(i < half ? node * Node::width + i : sibling * Node::width + i - half,
            branches[spots[i].index]);
    }
    if (node == root_) {
        root_ = new_node();
        parents_[node] = root_ * Node::width;
        ++height_;
    }
    put(parents_[node], summary(node));
    attach(parents_[node] / Node::width, summary(sibling));
}

void Tree::insert(std::uint32_t id, const Envelope& envelope) {
    const Branch item = branch_of(id, envelope);
    has_motion_ = has_motion_ || item.speed > 0 || item.gain > 0;
    attach(home_for(item), item);
}

void Tree::erase(std::uint32_t id) {
    for (Place place = places_[id];;) {
        const std::uint32_t node = place / Node::width;
        put(place, {});
        const auto& children = nodes_[node].children;
        if (node == root_ ||
            std::count(children.begin(), children.end(), Branch::none) < Node::width) {
            refit(node);
            return;
        }
        free_nodes_.push_back(node);
        place = parents_[node];
    }
}

bool Tree::update_in_place(std::uint32_t id, const Envelope& envelope) {
    const Branch item = branch_of(id, envelope);
    const Place place = places_[id];
    if (const std::uint32_t node = place / Node::width; node != root_) {
        const Branch above = branch_at(parents_[node]);
        Branch both = above;
        both.include(item);
        if (both != above) {
            return false;
        }
    }
    has_motion_ = has_motion_ || item.speed > 0 || item.gain > 0;
    nodes_[place / Node::width].set(place % Node::width, item);
    return true;
}

}  // namespace collide::detail
