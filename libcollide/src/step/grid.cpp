#include "step/grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace collide::detail::stepping {
namespace {

constexpr double most_cells_across = 3;
constexpr std::size_t full_bucket = 24;
constexpr int finest_level = -24;

// Rounds towards zero, which only makes the cells beside the axes twice as wide.
std::int64_t cell_of(double coordinate, double scale) {
    return static_cast<std::int64_t>(std::min(std::max(coordinate * scale, -0x1p60), 0x1p60));
}

double side_of(const Box& box) { return largest(box.high - box.low); }

double quantile(std::vector<double>& values, std::size_t quarters) {
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(values.size() * quarters / 4);
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

}  // namespace

double Grid::scale_of(int level) const { return std::ldexp(1 / cell_size_, -2 * level); }

// Neighbours in a row are neighbours in memory.
std::size_t Grid::bucket_of(std::int64_t x, std::int64_t y, int level) const {
    const auto row = static_cast<std::uint64_t>(y + std::int64_t{level} * 0x1'0000'0001);
    return (static_cast<std::uint64_t>(x) + (row * 0x9E37'79B9'7F4A'7C15 >> 32)) &
           (buckets_.size() - 1);
}

template <class Visit>
void Grid::for_each_bucket(const Box& box, const Level& level, const Visit& visit) const {
    const std::int64_t left = cell_of(box.low.x, level.scale);
    const std::int64_t right = cell_of(box.high.x, level.scale);
    const std::int64_t last_row = cell_of(box.high.y, level.scale);
    for (std::int64_t y = cell_of(box.low.y, level.scale); y <= last_row; ++y) {
        for (std::int64_t x = left; x <= right; ++x) {
            visit(bucket_of(x, y, level.number));
        }
    }
}

int Grid::level_for(const Box& box) const {
    double across = side_of(box) / cell_size_;
    int level = 0;
    for (; across > most_cells_across; across /= 4) {
        ++level;
    }
    for (; across < 0.375 && level > finest_level; across *= 4, --level) {
        const double scale = scale_of(level);
        const std::size_t bucket =
            bucket_of(cell_of(box.low.x, scale), cell_of(box.low.y, scale), level);
        if (buckets_[bucket].size() < full_bucket) {
            break;
        }
    }
    return level;
}

Grid::Level& Grid::level_numbered(int number) {
    const auto found = std::find_if(levels_.begin(), levels_.end(),
                                    [number](const Level& level) { return level.number == number; });
    return found != levels_.end() ? *found : levels_.emplace_back(Level{number, scale_of(number), {}});
}

void Grid::insert(std::uint32_t id) {
    Level& level = level_numbered(level_for(boxes_[id]));
    places_[id] = {level.number, static_cast<std::uint32_t>(level.ids.size())};
    level.ids.push_back(id);
    for_each_bucket(boxes_[id], level, [&](std::size_t bucket) { buckets_[bucket].push_back(id); });
}

void Grid::remove(std::uint32_t id) {
    if (id >= places_.size() || places_[id].level == absent) {
        return;
    }
    Level& level = level_numbered(places_[id].level);
    for_each_bucket(boxes_[id], level, [&](std::size_t bucket) {
        std::vector<std::uint32_t>& ids = buckets_[bucket];
        *std::find(ids.begin(), ids.end(), id) = ids.back();
        ids.pop_back();
    });
    places_[level.ids.back()].rank = places_[id].rank;
    level.ids[places_[id].rank] = level.ids.back();
    level.ids.pop_back();
    places_[id].level = absent;
    --count_;
}

void Grid::put(std::uint32_t id, const Box& box) {
    remove(id);
    if (id >= boxes_.size()) {
        boxes_.resize(id + 1);
        places_.resize(id + 1);
    }
    boxes_[id] = box;
    insert(id);
    ++count_;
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
    const double area = 4 * (quantile(xs, 3) - quantile(xs, 1)) * (quantile(ys, 3) - quantile(ys, 1));
    const double spacing = std::sqrt(area / static_cast<double>(count_));
    const double size = 1.5 * std::max(quantile(sides, 2), spacing);
    cell_size_ = size > 1e-100 ? size : cell_size_;

    levels_.clear();
    buckets_.resize(std::bit_ceil(count_));
    for (std::vector<std::uint32_t>& bucket : buckets_) {
        bucket.clear();
    }
    for (const std::uint32_t id : ids) {
        insert(id);
    }
    count_when_built_ = count_;
    puts_since_built_ = 0;
}

void Grid::find(const Box& box, std::vector<std::uint32_t>& found) const {
    found.clear();
    const auto sift = [&](const std::vector<std::uint32_t>& ids) {
        for (const std::uint32_t id : ids) {
            if (meet(box, boxes_[id])) {
                found.push_back(id);
            }
        }
    };
    for (const Level& level : levels_) {
        const Xy cells = (box.high - box.low) * level.scale + Xy{1, 1};
        if (2 * cells.x * cells.y < static_cast<double>(level.ids.size())) {
            for_each_bucket(box, level, [&](std::size_t bucket) { sift(buckets_[bucket]); });
        } else {
            sift(level.ids);
        }
    }
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
}

}  // namespace collide::detail::stepping
