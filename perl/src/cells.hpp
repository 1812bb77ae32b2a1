// Which of a grid's cells an entity lies in.
#pragma once

#include "shape.hpp"

namespace binding {

/// The most cells that are listed, and the most rows of a circle's cells that are counted.
inline constexpr double max_cells = 10'000'000;

/// A circle lies in those that it overlaps, and any other kind in those that its bounds reach.
class Cells {
public:
    Cells(const Shape& grid, const Entity& entity)
        : origin_(grid.entity.position()), size_(grid.grid->cell_size), entity_(entity) {
        const collide::Bounds bounds = entity.bounds();
        columns_ = between(bounds.low.x(), bounds.high.x(), origin_.x(), grid.grid->columns);
        rows_ = between(bounds.low.y(), bounds.high.y(), origin_.y(), grid.grid->rows);
    }

    [[nodiscard]] double count() const {
        if (entity_.kind() != Kind::circle || columns_.count() == 0) {
            return columns_.count() * rows_.count();
        }
        refuse_above_limit(rows_.count());
        double total = 0;
        each_row([&](double /*row*/, Run columns) { total += columns.count(); });
        return total;
    }

    /// Column and row, row by row.
    [[nodiscard]] std::vector<Vec2> listed() const {
        const double total = count();
        refuse_above_limit(total);
        std::vector<Vec2> cells;
        if (total > 0) {
            each_row([&](double row, Run columns) {
                for (double i = 0; i < columns.count(); ++i) {
                    cells.emplace_back(columns.first + i, row);
                }
            });
        }
        return cells;
    }

private:
    /// Indices from `first` to `last`. They are doubles because a grid may be of any size.
    struct Run {
        double first = 0;
        double last = -1;

        [[nodiscard]] double count() const { return std::max(0.0, last - first + 1); }
    };

    static void refuse_above_limit(double count) {
        if (!(count <= max_cells)) {
            throw std::invalid_argument("that entity lies in more than 10,000,000 cells");
        }
    }

    [[nodiscard]] double index_of(double coordinate, double origin) const {
        return std::floor((coordinate - origin) / size_);
    }

    [[nodiscard]] Run between(double low, double high, double origin, double count) const {
        return {std::max(0.0, index_of(low, origin)), std::min(count - 1, index_of(high, origin))};
    }

    template <class Visit>
    void each_row(const Visit& visit) const {
        for (double i = 0; i < rows_.count(); ++i) {
            const double row = rows_.first + i;
            visit(row, entity_.kind() == Kind::circle ? under_circle(row) : columns_);
        }
    }

    /// A circle's cells in a row are one run about the column nearest its centre.
    [[nodiscard]] Run under_circle(double row) const {
        const auto overlaps = [&](double column) {
            const Vec2 corner = origin_ + Vec2(column * size_, row * size_);
            return collide::intersection(entity_, collide::rect(corner, {size_, size_}));
        };
        const auto last_inside = [&](double inside, double outside) {
            for (;;) {
                const double middle = std::floor((inside + outside) / 2);
                if (middle == inside || middle == outside) {
                    return inside;
                }
                (overlaps(middle) ? inside : outside) = middle;
            }
        };
        const double nearest = std::clamp(index_of(entity_.position().x(), origin_.x()),
                                          columns_.first, columns_.last);
        if (!overlaps(nearest)) {
            return {};
        }
        return {last_inside(nearest, columns_.first - 1), last_inside(nearest, columns_.last + 1)};
    }

    Vec2 origin_;
    double size_;
    const Entity& entity_;
    Run columns_;
    Run rows_;
};

}  // namespace binding
