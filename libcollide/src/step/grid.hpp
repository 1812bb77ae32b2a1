// The broad phase of moving bodies: boxes that are replaced far more often than a tree could bear.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "shapes/planar.hpp"

namespace collide::detail::stepping {

inline bool meet(const Box& a, const Box& b) {
    const Xy gaps = upper(a.low - b.high, b.low - a.high);
    return std::max(gaps.x, gaps.y) <= 0;
}

/// Hashed grids whose cells grow fourfold from level to level. A box goes to the level that suits
/// most boxes, a coarser one if it is large, or a finer one if it is small and the place is full.
class Grid {
public:
    /// Adds a box or replaces it. Ids should be small and dense.
    void put(std::uint32_t id, const Box& box);
    void remove(std::uint32_t id);

    [[nodiscard]] const Box& box(std::uint32_t id) const { return boxes_[id]; }
    [[nodiscard]] double cell_size() const { return cell_size_; }

    /// Sets `found` to the ids whose boxes meet `box`. Each is there once.
    void find(const Box& box, std::vector<std::uint32_t>& found) const;

private:
    static constexpr int absent = 1'000'000;

    struct Level {
        int number;
        double scale;  // cells a unit
        std::vector<std::uint32_t> ids;
    };

    struct Place {
        int level = absent;
        std::uint32_t rank = 0;  // in its level's ids
    };

    [[nodiscard]] double scale_of(int level) const;
    [[nodiscard]] int level_for(const Box& box) const;
    [[nodiscard]] std::size_t bucket_of(std::int64_t x, std::int64_t y, int level) const;
    template <class Visit>
    void for_each_bucket(const Box& box, const Level& level, const Visit& visit) const;
    Level& level_numbered(int number);
    void insert(std::uint32_t id);
    void rebuild();

    std::vector<Box> boxes_;
    std::vector<Place> places_;
    std::vector<Level> levels_;
    std::vector<std::vector<std::uint32_t>> buckets_{1};
    double cell_size_ = 1;
    std::size_t count_ = 0;
    std::size_t count_when_built_ = 0;
    std::size_t puts_since_built_ = 0;
};

}  // namespace collide::detail::stepping
