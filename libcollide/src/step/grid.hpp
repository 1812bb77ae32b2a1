// The broad phase of moving bodies: boxes that are replaced far more often than a tree could bear.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "index/node.hpp"
#include "shapes/planar.hpp"

namespace collide::detail::stepping {

inline bool meet(const Box& a, const Box& b) {
    const Xy gaps = upper(a.low - b.high, b.low - a.high);
    return std::max(gaps.x, gaps.y) <= 0;
}

/// Hashed grids whose cells grow fourfold from level to level. A box goes to the level that suits
/// most boxes, a coarser one if it is large, or a finer one if it is small and the place is full.
/// Most are filed only under the cell of their low corner, so a search reaches one cell lower.
class Grid {
public:
    /// Adds a box or replaces it. Ids should be small and dense.
    void put(std::uint32_t id, const Box& box);
    void remove(std::uint32_t id);

    [[gnu::always_inline]] void expect(std::uint32_t id) const {
        __builtin_prefetch(&boxes_[id]);
        __builtin_prefetch(&places_[id]);
        __builtin_prefetch(&outlines_[id]);
    }

    /// Gives the boxes new ids, so that neighbours are close in memory. Returns the old id of each.
    std::vector<std::uint32_t> renumber();
    [[nodiscard]] double cell_size() const { return cell_size_; }

    /// At least the ids whose boxes meet `box`, some perhaps more than once, written at the start
    /// of `room`.
    std::span<std::uint32_t> find(const Box& box, std::vector<std::uint32_t>& room) const;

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

    struct alignas(32) Bucket {
        static constexpr std::uint32_t width = 7;
        std::array<std::uint32_t, width> ids{};
        std::uint32_t count = 0;  // with those in its overflow
    };

    /// The columns and rows of some cells, both ends included.
    struct Cells {
        std::int64_t left;
        std::int64_t right;
        std::int64_t bottom;
        std::int64_t top;

        friend bool operator==(const Cells&, const Cells&) = default;
    };

    [[nodiscard]] static Cells cells_holding(const Box& box, double scale);
    [[nodiscard]] bool is_full(const Box& box, double scale, int level) const;
    [[nodiscard]] int level_for(const Box& box) const;
    [[nodiscard]] std::size_t bucket_of(std::int64_t x, std::int64_t y, int level) const;
    template <class Visit>
    void for_each_bucket(const Cells& cells, int level, const Visit& visit) const;
    void file(std::uint32_t id, const Cells& cells, int level);
    void unfile(std::uint32_t id, const Cells& cells, int level);
    Level& level_numbered(int number);
    [[nodiscard]] Floats packed(Xy first, Xy second) const;
    void insert(std::uint32_t id);
    void rebuild();

    std::vector<Box> boxes_;
    std::vector<Floats> outlines_;  // each box packed: low, then high
    std::vector<Place> places_;
    std::vector<Level> levels_;
    std::vector<Bucket> buckets_{1};
    std::vector<std::vector<std::uint32_t>> overflows_{1};  // by bucket
    Xy origin_{0, 0};
    std::uint64_t row_length_ = 1;
    double cell_size_ = 1;
    double scale_ = 1;  // of level 0
    std::size_t count_ = 0;
    std::size_t count_when_built_ = 0;
    std::size_t puts_since_built_ = 0;
};

}  // namespace collide::detail::stepping
