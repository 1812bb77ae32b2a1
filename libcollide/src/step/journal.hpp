// The events that the caller has not been given yet.
#pragma once

#include <collide/event.hpp>
#include <cstddef>
#include <vector>

namespace collide::detail::stepping {

class Journal {
public:
    const Event& add(const Event& event) { return events_.emplace_back(event); }

    /// Makes room for about as many events as the last step gave.
    void start_step() { events_.reserve(last_count_ + last_count_ / 8); }

    /// Ends a step that succeeded.
    std::vector<Event> hand_over();

    /// Ends a step that failed. Its events are to come with the next, at time 0.
    void hold_back();

private:
    /// Up to this many events of earlier failed steps are kept in full.
    static constexpr std::size_t most_held = 10'000;

    std::size_t drop_finished_touches();

    std::vector<Event> events_;
    std::size_t held_ = 0;  // how many of them are from failed steps
    std::size_t limit_ = most_held;
    std::size_t last_count_ = 0;
};

}  // namespace collide::detail::stepping
