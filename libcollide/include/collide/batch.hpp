// Many sweeps in one call, on the widest SIMD that the CPU has. Each result has the same bits as
// `dynamic_collision` gives for that pair.
//
// Every function here throws std::invalid_argument for what `dynamic_collision` or a shape's
// constructor would refuse, naming the row, and for columns of different lengths.
#pragma once

#include <collide/collision.hpp>
#include <collide/entity.hpp>
#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace collide {

/// One field of many shapes: a view of the caller's array, or one number for every row.
class Column {
public:
    Column(double value = 0) : value_(value) {}

    template <std::convertible_to<std::span<const double>> Array>
    Column(const Array& values) : values_(values) {}

    /// The array, or nothing if one number serves every row.
    [[nodiscard]] const std::optional<std::span<const double>>& values() const { return values_; }

    [[nodiscard]] double operator[](std::size_t row) const {
        return values_ ? (*values_)[row] : value_;
    }

private:
    std::optional<std::span<const double>> values_;
    double value_ = 0;
};

/// Points, circles and rects in straight motion, a row each. A row is
/// `rect({x, y}, {w, h}).rounded(radius).moving({xv, yv})`, so circles leave out `w` and `h`,
/// rects leave out `radius`, and points leave out all three.
struct Batch {
    Column x{};
    Column y{};
    Column w{};
    Column h{};
    Column radius{};
    Column xv{};
    Column yv{};
};

/// A result for each row. A miss has an infinite time and zeros elsewhere.
class BatchHits {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<const double> time() const { return column(0); }
    [[nodiscard]] std::span<const double> normal_x() const { return column(1); }
    [[nodiscard]] std::span<const double> normal_y() const { return column(2); }
    [[nodiscard]] std::span<const double> point_x() const { return column(3); }
    [[nodiscard]] std::span<const double> point_y() const { return column(4); }
    [[nodiscard]] std::span<const double> depth() const { return column(5); }

private:
    friend BatchHits sweep_pairs(const Batch& a, const Batch& b, double interval);
    explicit BatchHits(std::size_t size);

    [[nodiscard]] std::span<const double> column(std::size_t index) const {
        return {values_.get() + index * stride_, size_};
    }

    std::size_t size_;
    std::size_t stride_;
    std::unique_ptr<double[]> values_;  // NOLINT(*-avoid-c-arrays): a vector would zero it first
};

/// A hit on one of many targets.
struct IndexedCollision : Collision {
    std::size_t index = 0;
};

/// Sweeps each row of `a` against the same row of `b`. With no array on either side there is one
/// row.
[[nodiscard]] BatchHits sweep_pairs(const Batch& a, const Batch& b, double interval = 1);

/// Every hit of `mover` on `targets`, earliest first, with ties in the order given.
[[nodiscard]] std::vector<IndexedCollision> sweep_all(const Entity& mover, const Batch& targets,
                                                      double interval = 1);
[[nodiscard]] std::vector<IndexedCollision> sweep_all(const Entity& mover,
                                                      std::span<const Entity> targets,
                                                      double interval = 1);
[[nodiscard]] std::vector<IndexedCollision> sweep_all(const Entity& mover,
                                                      std::span<const Entity* const> targets,
                                                      double interval = 1);

/// The first of the hits that `sweep_all` gives.
[[nodiscard]] std::optional<IndexedCollision> sweep_first(const Entity& mover, const Batch& targets,
                                                          double interval = 1);
[[nodiscard]] std::optional<IndexedCollision> sweep_first(const Entity& mover,
                                                          std::span<const Entity> targets,
                                                          double interval = 1);
[[nodiscard]] std::optional<IndexedCollision> sweep_first(const Entity& mover,
                                                          std::span<const Entity* const> targets,
                                                          double interval = 1);

}  // namespace collide
