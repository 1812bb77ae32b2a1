// What is foreseen for the rest of a step, in time order.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "step/facing.hpp"
#include "step/scene.hpp"

namespace collide::detail::stepping {

enum class Cause : std::uint8_t {
    hit,
    arrival,  ///< A body slides on to a surface that is flush with its own.
    exit,
    review,  ///< A mover's box or course runs out.
};

struct Forecast {
    Cause cause;
    Relation relation = Relation::solid;
    std::uint32_t a;
    std::uint32_t b;
    Parts parts{};
    double time;
    double leeway = 0;  ///< Rounding cannot tell it from a moment this much earlier.
    double depth = 0;
    Xy normal{};
    Xy point{};
    std::uint64_t serial = 0;

    [[nodiscard]] bool holds(const Scene& scene) const {
        return scene.unchanged_since(a, serial) && scene.unchanged_since(b, serial);
    }
};

class Agenda {
public:
    [[nodiscard]] std::size_t size() const { return heap_.size(); }

    void add(const Forecast& forecast, const Scene& scene) {
        if (vacant_.empty()) {
            vacant_.push_back(static_cast<std::uint32_t>(forecasts_.size()));
            forecasts_.push_back(forecast);
        }
        const std::uint32_t index = vacant_.back();
        vacant_.pop_back();
        forecasts_[index] = forecast;
        forecasts_[index].serial = scene.serial();
        heap_.push_back({forecast.time, forecast.time - forecast.leeway, added_++, index,
                         forecast.a, forecast.b});
        std::push_heap(heap_.begin(), heap_.end(), later);
    }

    /// The earliest forecast that still holds, unless it is surely later than `limit`.
    const Forecast* peek(const Scene& scene, double limit = infinity) {
        for (; !heap_.empty() && heap_.front().earliest <= limit; pop(scene)) {
            if (forecasts_[heap_.front().index].holds(scene)) {
                return &forecasts_[heap_.front().index];
            }
        }
        return nullptr;
    }

    void pop(const Scene& scene) {
        vacant_.push_back(heap_.front().index);
        std::pop_heap(heap_.begin(), heap_.end(), later);
        heap_.pop_back();
        // The next few are known, and their bodies are anywhere in memory.
        for (const Entry& entry : std::span(heap_).first(std::min<std::size_t>(heap_.size(), 3))) {
            __builtin_prefetch(&forecasts_[entry.index].cause);
            __builtin_prefetch(&forecasts_[entry.index].serial);
            scene.expect(entry.a);
            scene.expect(entry.b);
        }
    }

    void drop_void(const Scene& scene) {
        std::erase_if(heap_, [&](const Entry& entry) {
            const bool is_void = !forecasts_[entry.index].holds(scene);
            if (is_void) {
                vacant_.push_back(entry.index);
            }
            return is_void;
        });
        std::make_heap(heap_.begin(), heap_.end(), later);
    }

    void clear() {
        heap_.clear();
        forecasts_.clear();
        vacant_.clear();
        added_ = 0;
    }

private:
    struct Entry {
        double time;
        double earliest;
        std::uint32_t order;
        std::uint32_t index;
        std::uint32_t a;
        std::uint32_t b;
    };

    static constexpr auto later = [](const Entry& a, const Entry& b) {
        if (a.time == b.time) [[unlikely]] {
            return a.order > b.order;
        }
        return a.time > b.time;
    };

    std::vector<Entry> heap_;
    std::vector<Forecast> forecasts_;
    std::vector<std::uint32_t> vacant_;
    std::uint32_t added_ = 0;
};

}  // namespace collide::detail::stepping
