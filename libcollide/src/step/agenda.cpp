#include "step/agenda.hpp"

#include <algorithm>

namespace collide::detail::stepping {

void Agenda::start(double dt) {
    slices_a_unit_ = static_cast<double>(slices_.size() - 1) / std::max(dt, 1e-100);
}

void Agenda::clear() {
    constexpr std::uint32_t entries_a_slice = 6;
    slices_.assign(1 + added_ / entries_a_slice, none);
    forecasts_.clear();
    entries_.clear();
    vacant_.clear();
    heap_.clear();
    opened_ = added_ = 0;
}

inline void Agenda::file(std::uint32_t index) {
    Entry& entry = entries_[index];
    const auto slice =
        std::min(static_cast<std::size_t>(entry.time * slices_a_unit_), slices_.size() - 1);
    if (slice < opened_) {
        heap_.push_back({entry.time, entry.order, index});
        std::push_heap(heap_.begin(), heap_.end());
    } else {
        entry.next = std::exchange(slices_[slice], index);
    }
}

void Agenda::add(const Forecast& forecast, const Scene& scene) {
    auto index = static_cast<std::uint32_t>(entries_.size());
    if (vacant_.empty()) {
        forecasts_.push_back(forecast);
        entries_.emplace_back();
    } else {
        index = vacant_.back();
        vacant_.pop_back();
        forecasts_[index] = forecast;
    }
    entries_[index] = {forecast.time, added_++, none, forecast.a, forecast.b};
    forecasts_[index].serial = scene.serial();
    file(index);
}

bool Agenda::open_next_slice(const Scene& scene) {
    while (heap_.empty() && opened_ < slices_.size()) {
        for (std::uint32_t index = slices_[opened_++]; index != none;
             index = entries_[index].next) {
            if (forecasts_[index].holds(scene)) {
                scene.expect_near(forecasts_[index].point);
                file(index);
            } else {
                vacant_.push_back(index);
            }
        }
        // The slice after is known, and its bodies are anywhere in memory.
        for (std::uint32_t index = opened_ < slices_.size() ? slices_[opened_] : none;
             index != none; index = entries_[index].next) {
            __builtin_prefetch(&forecasts_[index].cause);
            __builtin_prefetch(&forecasts_[index].serial);
            scene.expect(entries_[index].a);
            scene.expect(entries_[index].b);
        }
    }
    return !heap_.empty();
}

const Forecast* Agenda::peek(const Scene& scene, double limit) {
    for (; !heap_.empty() || open_next_slice(scene); pop()) {
        const Forecast& first = forecasts_[heap_.front().index];
        if (first.time - first.leeway > limit) {
            break;
        }
        if (first.holds(scene)) {
            return &first;
        }
    }
    return nullptr;
}

void Agenda::pop() {
    vacant_.push_back(heap_.front().index);
    std::pop_heap(heap_.begin(), heap_.end());
    heap_.pop_back();
}

void Agenda::drop_void(const Scene& scene) {
    std::vector<std::uint32_t> waiting;
    for (const Due& due : std::exchange(heap_, {})) {
        waiting.push_back(due.index);
    }
    for (std::uint32_t& first : std::span(slices_).subspan(opened_)) {
        for (; first != none; first = entries_[first].next) {
            waiting.push_back(first);
        }
    }
    for (const std::uint32_t index : waiting) {
        if (forecasts_[index].holds(scene)) {
            file(index);
        } else {
            vacant_.push_back(index);
        }
    }
}

}  // namespace collide::detail::stepping
