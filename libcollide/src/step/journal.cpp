#include "step/journal.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

namespace collide::detail::stepping {

std::vector<Event> Journal::hand_over() {
    last_count_ = events_.size();
    held_ = 0;
    limit_ = most_held;
    return std::exchange(events_, {});
}

void Journal::hold_back() {
    for (Event& event : std::span(events_).subspan(held_)) {
        event.time = 0;
    }
    if (held_ > limit_) {
        limit_ = std::max(most_held, 2 * drop_finished_touches());
    }
    held_ = events_.size();
}

// Of the held events, leaves only what changes who touches whom, and one crush for each touch.
// Returns how many that is.
std::size_t Journal::drop_finished_touches() {
    std::map<std::pair<Body, Body>, std::vector<std::size_t>> unfinished;
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < held_; ++i) {
        const Event& event = events_[i];
        const std::pair<Body, Body> pair = std::minmax(event.a, event.b);
        std::vector<std::size_t>& touch = unfinished[pair];
        if (touch.empty() || events_[touch.back()].type != event.type) {
            touch.push_back(i);
        }
        if (event.type == EventType::end) {
            if (events_[touch.front()].type != EventType::begin) {
                kept.insert(kept.end(), touch.begin(), touch.end());
            }
            unfinished.erase(pair);
        }
    }
    for (const auto& [pair, touch] : unfinished) {
        kept.insert(kept.end(), touch.begin(), touch.end());
    }
    std::ranges::sort(kept);
    for (std::size_t i = 0; i < kept.size(); ++i) {
        events_[i] = events_[kept[i]];
    }
    events_.erase(events_.begin() + std::ssize(kept),
                  events_.begin() + static_cast<std::ptrdiff_t>(held_));
    return kept.size();
}

}  // namespace collide::detail::stepping
