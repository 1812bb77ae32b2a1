#include "step/grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <tuple>
#include <utility>

namespace collide::detail::stepping {
namespace {

constexpr double most_cells_across = 4;
constexpr std::size_t full_bucket = 24;
constexpr int finest_number = -24;
constexpr std::size_t many_levels = 64;

struct Cell {
    std::int64_t x;
    std::int64_t y;
};

// Rounds towards zero, which only makes the cells beside the axes twice as wide.
Cell cell_of(Xy cells) {
    const Xy bounded = lower(upper(cells, {-0x1p60, -0x1p60}), {0x1p60, 0x1p60});
    return {static_cast<std::int64_t>(bounded.x), static_cast<std::int64_t>(bounded.y)};
}

double side_of(const Box& box) { return largest(box.high - box.low); }

double quantile(std::vector<double>& values, std::size_t quarters) {
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(values.size() * quarters / 4);
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

}  // namespace

// Two boxes meet if no lane of one's (low, high) exceeds that of the other's (high, low). Rounding
// keeps order, so it can only make more of them meet.
inline Floats Grid::packed(Xy first, Xy second) const {
    const Xy up = first - origin_;
    const Xy down = origin_ - second;
    return {static_cast<float>(up.x), static_cast<float>(up.y), static_cast<float>(down.x),
            static_cast<float>(down.y)};
}

[[gnu::always_inline]] inline Grid::Cells::Cells(Xy low, Xy high) {
    const Cell first = cell_of(low);
    const Cell last = cell_of(high);
    left = first.x;
    right = last.x;
    bottom = first.y;
    top = last.y;
}

[[gnu::always_inline]] inline Grid::Cells Grid::cells_holding(const Box& box, double scale) {
    const Xy low = box.low * scale;
    return {low, upper(low, box.high * scale - Xy{1, 1})};
}

// Rows follow each other, so the cells of a compact scene share no bucket.
std::size_t Grid::bucket_of(std::int64_t x, std::int64_t y, std::uint32_t level) const {
    const auto row = static_cast<std::uint64_t>(y + std::int64_t{level} * 0x9E37'79B9);
    return (static_cast<std::uint64_t>(x) + row * row_length_) & (buckets_.size() - 1);
}

template <class Visit>
void Grid::for_each_bucket(const Cells& cells, std::uint32_t level, const Visit& visit) const {
    for (std::int64_t y = cells.bottom; y <= cells.top; ++y) {
        for (std::int64_t x = cells.left; x <= cells.right; ++x) {
            visit(bucket_of(x, y, level));
        }
    }
}

inline bool Grid::is_full(const Box& box, std::uint32_t level) const {
    const Cell cell = cell_of(box.low * levels_[level].scale);
    return buckets_[bucket_of(cell.x, cell.y, level)].count >= full_bucket;
}

std::uint32_t Grid::level_for(const Box& box, Kinds kinds) {
    double size = cell_size_;
    int number = 0;
    for (; side_of(box) > most_cells_across * size; size *= 4) {
        ++number;
    }
    for (; is_full(box, level_of(number, all_kinds)); size /= 4) {
        if (side_of(box) >= size / 2 || number == finest_number) {
            return level_of(number, kinds);
        }
        --number;
    }
    return level_of(number, all_kinds);
}

std::uint32_t Grid::level_of(int number, Kinds kinds) {
    for (std::uint32_t level = 0; level < levels_.size(); ++level) {
        if (levels_[level].number == number && levels_[level].kinds == kinds) {
            return level;
        }
    }
    if (kinds != all_kinds && levels_.size() >= many_levels) {
        return level_of(number, all_kinds);
    }
    levels_.push_back({number, kinds, std::ldexp(1 / cell_size_, -2 * number), {}});
    return static_cast<std::uint32_t>(levels_.size() - 1);
}

void Grid::expect_near(Xy point) const {
    const Cell cell = cell_of(point * levels_[0].scale);
    for (const std::int64_t y : {cell.y - 1, cell.y, cell.y + 1}) {
        __builtin_prefetch(&buckets_[bucket_of(cell.x - 1, y, 0)]);
        __builtin_prefetch(&buckets_[bucket_of(cell.x + 1, y, 0)]);
    }
    asm volatile("");  // or GCC finds that the function does nothing, and drops its calls
}

void Grid::file(std::uint32_t id, const Cells& cells, std::uint32_t level) {
    for_each_bucket(cells, level, [&](std::size_t index) {
        Bucket& bucket = buckets_[index];
        (bucket.count < Bucket::width ? bucket.ids[bucket.count]
                                      : overflows_[index].emplace_back()) = id;
        ++bucket.count;
    });
}

void Grid::unfile(std::uint32_t id, const Cells& cells, std::uint32_t level) {
    for_each_bucket(cells, level, [&](std::size_t index) {
        Bucket& bucket = buckets_[index];
        auto* const found = std::find(bucket.ids.data(), bucket.ids.data() + Bucket::width, id);
        if (--bucket.count < Bucket::width) {
            *found = bucket.ids[bucket.count];
            return;
        }
        std::vector<std::uint32_t>& more = overflows_[index];
        *(found != bucket.ids.data() + Bucket::width ? found
                                                     : &*std::find(more.begin(), more.end(), id)) =
            more.back();
        more.pop_back();
    });
}

void Grid::insert(std::uint32_t id, std::uint32_t level) {
    places_[id].level = level;
    places_[id].rank = static_cast<std::uint32_t>(levels_[level].ids.size());
    levels_[level].ids.push_back(id);
    file(id, cells_holding(boxes_[id], levels_[level].scale), level);
}

void Grid::remove(std::uint32_t id) {
    if (places_[id].level == absent) {
        return;
    }
    Level& level = levels_[places_[id].level];
    unfile(id, cells_holding(boxes_[id], level.scale), places_[id].level);
    places_[level.ids.back()].rank = places_[id].rank;
    level.ids[places_[id].rank] = level.ids.back();
    level.ids.pop_back();
    places_[id].level = absent;
    --count_;
}

void Grid::put(std::uint32_t id, const Box& box, Kinds kinds) {
    if (id >= boxes_.size()) {
        boxes_.resize(id + 1);
        outlines_.resize(id + 1);
        places_.resize(id + 1);
    }
    // Most stay on the usual level, and many in the same cells.
    const bool usual = side_of(box) <= most_cells_across * cell_size_ && !is_full(box, 0);
    const std::uint32_t level = usual ? 0 : level_for(box, kinds);
    places_[id].kinds = kinds;
    if (level == places_[id].level) {
        const double scale = levels_[level].scale;
        const Cells before = cells_holding(std::exchange(boxes_[id], box), scale);
        if (const Cells after = cells_holding(box, scale); after != before) {
            unfile(id, before, level);
            file(id, after, level);
        }
    } else {
        remove(id);
        boxes_[id] = box;
        insert(id, level);
        ++count_;
    }
    outlines_[id] = packed(boxes_[id].low, boxes_[id].high);
    if (count_ > 2 * count_when_built_ || ++puts_since_built_ > 64 * boxes_.size()) {
        rebuild();
    }
}

// A cell is about as wide as the usual box, or as the usual space between boxes if that is more.
void Grid::rebuild() {
    std::vector<std::uint32_t> ids;
    std::vector<double> sides;
    std::vector<double> xs;
    std::vector<double> ys;
    for (std::uint32_t id = 0; id < places_.size(); ++id) {
        if (places_[id].level != absent) {
            ids.push_back(id);
            sides.push_back(side_of(boxes_[id]));
            xs.push_back(boxes_[id].low.x);
            ys.push_back(boxes_[id].low.y);
        }
    }
    const double area =
        4 * (quantile(xs, 3) - quantile(xs, 1)) * (quantile(ys, 3) - quantile(ys, 1));
    const double spacing = std::sqrt(area / static_cast<double>(count_));
    const double size = 1.25 * std::max(quantile(sides, 2), spacing);
    cell_size_ = size > 1e-100 ? size : cell_size_;

    levels_.clear();
    level_of(0, all_kinds);
    buckets_.assign(std::bit_ceil(count_), {});
    overflows_.assign(buckets_.size(), {});
    row_length_ = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(buckets_.size()))) | 1;
    origin_ = {quantile(xs, 2), quantile(ys, 2)};
    for (const std::uint32_t id : ids) {
        outlines_[id] = packed(boxes_[id].low, boxes_[id].high);
        insert(id, level_for(boxes_[id], places_[id].kinds));
    }
    count_when_built_ = count_;
    puts_since_built_ = 0;
}

std::vector<std::uint32_t> Grid::renumber() {
    std::vector<std::tuple<std::int64_t, double, std::uint32_t>> keys;
    keys.reserve(boxes_.size());
    for (std::uint32_t id = 0; id < boxes_.size(); ++id) {
        keys.emplace_back(cell_of(boxes_[id].low / cell_size_ / 4).y, boxes_[id].low.x, id);
    }
    std::sort(keys.begin(), keys.end());
    const std::vector<Box> boxes = boxes_;
    const std::vector<Place> places = places_;
    std::vector<std::uint32_t> old_ids;
    for (const auto& [strip, x, id] : keys) {
        boxes_[old_ids.size()] = boxes[id];
        places_[old_ids.size()] = places[id];
        old_ids.push_back(id);
    }
    rebuild();
    return old_ids;
}

// Gathers first and sifts after, with no branch that depends on a box.
std::span<std::uint32_t> Grid::find(const Box& box, Kinds wanted,
                                    std::vector<std::uint32_t>& room) const {
    std::size_t count = 0;
    const auto make_room = [&](std::size_t more) {
        if (count + more > room.size()) [[unlikely]] {
            room.resize(2 * (count + more));
        }
    };
    const auto take = [&](const std::vector<std::uint32_t>& ids) {
        make_room(ids.size());
        std::copy(ids.begin(), ids.end(), room.data() + count);
        count += ids.size();
    };
    for (std::uint32_t rank = 0; rank < levels_.size(); ++rank) {
        const Level& level = levels_[rank];
        if (level.ids.empty() || (level.kinds & wanted) == 0) {
            continue;
        }
        const Xy low = box.low * level.scale - Xy{1, 1};
        const Xy high = box.high * level.scale;
        if ((high.x - low.x + 1) * (high.y - low.y + 1) < static_cast<double>(level.ids.size())) {
            const Cells cells(low, high);
            const auto most =
                static_cast<std::size_t>(
                    (cells.right - cells.left + 1) * (cells.top - cells.bottom + 1) + 1) *
                    Bucket::width +
                1;
            make_room(most);
            for_each_bucket(cells, rank, [&](std::size_t index) {
                const Bucket& bucket = buckets_[index];
                std::memcpy(room.data() + count, bucket.ids.data(), sizeof bucket.ids);
                count += bucket.count;
                if (bucket.count > Bucket::width) [[unlikely]] {
                    count -= overflows_[index].size();
                    take(overflows_[index]);
                    make_room(most);
                }
            });
        } else {
            take(level.ids);
        }
    }
    const Floats limits = packed(box.high, box.low);
    std::size_t kept = 0;
    for (const std::uint32_t id : std::span(room).first(count)) {
        room[kept] = id;
        kept += static_cast<std::size_t>(bits_of(outlines_[id] > limits) == 0);
    }
    return std::span(room).first(kept);
}

}  // namespace collide::detail::stepping
