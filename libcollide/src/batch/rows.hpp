// A batch's columns: read as entities, or handed to the lanes.
#pragma once

#include <algorithm>
#include <array>
#include <collide/batch.hpp>
#include <stdexcept>
#include <string>

#include "batch/lanes.hpp"

namespace collide::detail {

/// Rows a pass: few enough that their results are still in the cache when they are looked over.
inline constexpr std::size_t chunk = 128;

inline constexpr std::array columns{&Batch::x,      &Batch::y,  &Batch::w, &Batch::h,
                                    &Batch::radius, &Batch::xv, &Batch::yv};

/// @throws std::invalid_argument if the columns differ in length.
std::size_t row_count(const Batch& a, const Batch& b);

/// Puts the row's number before any refusal from `work`.
template <class Work>
auto naming_row(std::size_t row, const Work& work) {
    try {
        return work();
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument("row " + std::to_string(row) + ": " + error.what());
    }
}

Entity row_entity(const Batch& batch, std::size_t row);

/// A batch as the lanes read it, with each lone number repeated for as long as a pass.
class LaneView {
public:
    // NOLINTNEXTLINE(*-member-init): filled as far as it is read
    LaneView(const Batch& batch, std::size_t rows) : batch_(batch) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            if (const Column& column = batch.*columns[i]; !column.values()) {
                std::fill_n(repeated_[i].begin(), std::min(rows, chunk), column[0]);
            }
        }
    }

    [[nodiscard]] LaneBoxes from(std::size_t row) const {
        const auto at = [&](std::size_t i) {
            const auto& values = (batch_.*columns[i]).values();
            return values ? values->data() + row : repeated_[i].data();
        };
        return {at(0), at(1), at(2), at(3), at(4), at(5), at(6)};
    }

    [[nodiscard]] bool sized() const { return !is_zero(batch_.w) || !is_zero(batch_.h); }
    [[nodiscard]] bool round() const { return !is_zero(batch_.radius); }

private:
    static bool is_zero(const Column& column) { return !column.values() && column[0] == 0; }

    Batch batch_;
    std::array<std::array<double, chunk>, columns.size()> repeated_;
};

/// Sweeps rows `first` to `last - 1` into five columns that lie `stride` apart. Returns whether any
/// is left, with a negative time, for the single call.
bool sweep_rows(const LaneView& a, const LaneView& b, double interval, std::size_t first,
                std::size_t last, double* results, std::size_t stride);

}  // namespace collide::detail
