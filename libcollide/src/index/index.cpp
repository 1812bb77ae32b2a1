#include "index/index.hpp"

namespace collide::detail {

Index::Index(const Index& other) : ids_(other.ids_), positions_(other.positions_) {
    // Otherwise another thread may be building it.
    if (other.current_.load(std::memory_order_acquire)) {
        tree_ = other.tree_;
        changes_left_ = other.changes_left_;
        current_ = true;
    }
}

void Index::erase(std::uint32_t id) {
    positions_[ids_.back()] = positions_[id];
    ids_[positions_[id]] = ids_.back();
    ids_.pop_back();
    // Erasing wears nothing, unless it leaves a tree that is mostly empty.
    if (2 * ids_.size() + 16 < changes_left_) {
        invalidate();
    }
    if (current_.load(std::memory_order_relaxed)) {
        tree_.erase(id);
    }
}

}  // namespace collide::detail
