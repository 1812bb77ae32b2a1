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

/// A set of bits that says what a box is, or what a search is for.
using Kinds = std::uint64_t;
inline constexpr Kinds all_kinds = ~Kinds{0};

/// Hashed grids whose cells grow fourfold from level to level. A box goes to the level that suits
/// most boxes, a coarser one if it is large, or a finer one if it is small and the place is full.
/// Most are filed only under the cell of their low corner, so a search reaches one cell lower.
class Grid {
public:
    /// Adds a box or replaces it. Ids should be small and dense. Where the place is full, boxes of
    /// the same `kinds` get levels of their own, which a search for other kinds skips.
    void put(std::uint32_t id, const Box& box, Kinds kinds);
    void remove(std::uint32_t id);

    [[gnu::always_inline]] void expect(std::uint32_t id) const {
        __builtin_prefetch(&boxes_[id]);
        __builtin_prefetch(&places_[id]);
        __builtin_prefetch(&outlines_[id]);
    }

    /// Starts to fetch the cells that a search near `point` will read.
    void expect_near(Xy point) const;

    /// Gives the boxes new ids, so that neighbours are close in memory. Returns the old id of each.
    std::vector<std::uint32_t> renumber();
    [[nodiscard]] double cell_size() const { return cell_size_; }

    /// At least the ids of the `wanted` kinds whose boxes meet `box`, some perhaps more than once,
    /// written at the start of `room`.
    std::span<std::uint32_t> find(const Box& box, Kinds wanted,
                                  std::vector<std::uint32_t>& room) const;

private:
    static constexpr std::uint32_t absent = 0xFFFF'FFFF;

    struct Level {
        int number;  // 0 for the usual size
        Kinds kinds;
        double scale;  // cells a unit
        std::vector<std::uint32_t> ids;
    };

    struct Place {
        std::uint32_t level = absent;  // in `levels_`
        std::uint32_t rank = 0;        // in its level's ids
        Kinds kinds = all_kinds;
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

        Cells(Xy low, Xy high);  ///< In units of a cell.

        friend bool operator==(const Cells&, const Cells&) = default;
    };

    [[nodiscard]] static Cells cells_holding(const Box& box, double scale);
    [[nodiscard]] bool is_full(const Box& box, std::uint32_t level) const;
    std::uint32_t level_for(const Box& box, Kinds kinds);
    [[nodiscard]] std::size_t bucket_of(std::int64_t x, std::int64_t y, std::uint32_t level) const;
    template <class Visit>
    void for_each_bucket(const Cells& cells, std::uint32_t level, const Visit& visit) const;
    void file(std::uint32_t id, const Cells& cells, std::uint32_t level);
    void unfile(std::uint32_t id, const Cells& cells, std::uint32_t level);
    std::uint32_t level_of(int number, Kinds kinds);
    [[nodiscard]] Floats packed(Xy first, Xy second) const;
    void insert(std::uint32_t id, std::uint32_t level);
    void rebuild();

    std::vector<Box> boxes_;
    std::vector<Floats> outlines_;  // each box packed: low, then high
    std::vector<Place> places_;
    std::vector<Level> levels_{{0, all_kinds, 1, {}}};  // the usual one first
    std::vector<Bucket> buckets_{1};
    std::vector<std::vector<std::uint32_t>> overflows_{1};  // by bucket
    Xy origin_{0, 0};
    std::uint64_t row_length_ = 1;
    double cell_size_ = 1;
    std::size_t count_ = 0;
    std::size_t count_when_built_ = 0;
    std::size_t puts_since_built_ = 0;
};

}  // namespace collide::detail::stepping
