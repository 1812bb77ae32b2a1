// A tree that looks after itself.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "index/pages.hpp"
#include "index/tree.hpp"

namespace collide::detail {

/// Takes insertions and moves one by one until they add up to a share of its size. It then lets the
/// tree go out of date, and the next search builds a new one. So bulk loading is quick, and wear
/// never lasts.
class Index {
public:
    Index() = default;
    Index(const Index& other);
    Index& operator=(const Index& other) = delete;
    Index(Index&& other) = delete;
    Index& operator=(Index&& other) = delete;
    ~Index() = default;

    [[nodiscard]] std::span<const std::uint32_t> ids() const { return ids_; }

    // `envelope_of(id)` gives an item's envelope as it is now.

    template <class Source>
    void insert(std::uint32_t id, const Source& envelope_of) {
        positions_.at(id) = static_cast<std::uint32_t>(ids_.size());
        ids_.push_back(id);
        if (takes_change()) {
            tree_.insert(id, envelope_of(id));
        }
    }

    template <class Source>
    void update(std::uint32_t id, const Source& envelope_of) {
        if (!current_.load(std::memory_order_relaxed)) {
            return;
        }
        const Envelope envelope = envelope_of(id);
        if (!tree_.update_in_place(id, envelope) && takes_change()) {
            tree_.erase(id);
            tree_.insert(id, envelope);
        }
    }

    void erase(std::uint32_t id);

    /// Says that any envelope may have changed.
    void invalidate() { current_.store(false, std::memory_order_relaxed); }

    /// The index must not be empty. Safe from several threads at once.
    template <class Source>
    const Tree& tree(const Source& envelope_of) const {
        if (!current_.load(std::memory_order_acquire)) [[unlikely]] {
            const std::scoped_lock lock(building_);
            if (!current_.load(std::memory_order_relaxed)) {
                tree_.build(ids_, envelope_of);
                changes_left_ = ids_.size() / 2 + 16;
                current_.store(true, std::memory_order_release);
            }
        }
        return tree_;
    }

private:
    /// Counts a change, and says whether the tree is to follow it.
    bool takes_change() {
        if (changes_left_ == 0 || tree_.height() + 1 >= Tree::max_height) {
            invalidate();
        } else {
            --changes_left_;
        }
        return current_.load(std::memory_order_relaxed);
    }

    std::vector<std::uint32_t> ids_;
    Pages<std::uint32_t> positions_;  ///< Of each id in `ids_`.
    mutable Tree tree_;
    mutable std::size_t changes_left_ = 0;
    mutable std::atomic<bool> current_ = false;
    mutable std::mutex building_;
};

}  // namespace collide::detail
