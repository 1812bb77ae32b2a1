// What is foreseen for the rest of a step, in time order.
#pragma once

#include <cstdint>
#include <vector>

#include "step/parts.hpp"
#include "step/scene.hpp"

namespace collide::detail::stepping {

enum class Cause : std::uint8_t {
    hit,
    arrival,  ///< A body slides on to a surface that is flush with its own.
    exit,
    review,  ///< A mover's box or course runs out.
    pinch,   ///< A point or segment, `a`, is about to land where `b` may meet another body.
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
    double lead = 0;  ///< How long before its hit a pinch is looked into.
    Xy normal{};
    Xy point{};
    std::uint64_t serial = 0;

    [[nodiscard]] bool holds(const Scene& scene) const {
        return scene.unchanged_since(a, serial) && scene.unchanged_since(b, serial);
    }
};

/// Forecasts wait unsorted in slices of the step. Only those of the present slice are in a heap.
class Agenda {
public:
    void start(double dt);

    /// Empties it, and slices it for a step as busy as the one that has ended.
    void clear();

    [[nodiscard]] std::size_t size() const { return entries_.size() - vacant_.size(); }
    void add(const Forecast& forecast, const Scene& scene);

    /// The earliest forecast that still holds, unless it is surely later than `limit`.
    const Forecast* peek(const Scene& scene, double limit = infinity);
    void pop();
    void drop_void(const Scene& scene);

private:
    /// What is needed to sort a forecast and to fetch its bodies, kept apart since it is small.
    struct Entry {
        double time;
        std::uint32_t order;
        std::uint32_t next;  // in its slice
        std::uint32_t a;
        std::uint32_t b;
    };

    struct Due {
        double time;
        std::uint32_t order;
        std::uint32_t index;

        /// The earliest is the greatest, for the top of the heap.
        bool operator<(const Due& other) const {
            return time != other.time ? time > other.time : order > other.order;
        }
    };

    void file(std::uint32_t index);
    bool open_next_slice(const Scene& scene);

    std::vector<Forecast> forecasts_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> vacant_;
    std::vector<Due> heap_;
    std::vector<std::uint32_t> slices_{none};  // the first entry of each
    std::size_t opened_ = 0;                   // how many slices have gone to the heap
    double slices_a_unit_ = 0;
    std::uint32_t added_ = 0;
};

}  // namespace collide::detail::stepping
