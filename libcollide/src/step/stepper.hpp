// Runs one step: takes what is foreseen in time order, and tells the handler.
#pragma once

#include <collide/event.hpp>
#include <cstdint>
#include <vector>

#include "step/island.hpp"
#include "step/lookout.hpp"
#include "step/stage.hpp"

namespace collide::detail::stepping {

class Stepper {
public:
    Stepper(Stage& stage, const EventHandler& on_begin)
        : stage_(stage),
          scene_(stage.scene),
          touches_(stage.touches),
          on_begin_(on_begin),
          lookout_(stage),
          island_(stage) {}

    /// Takes the scene from time 0 to its `dt`.
    void run();

private:
    void take_moment();
    void heed_pinch();
    void watch_for_cusp(std::uint32_t slot);
    void count_jostles(const Forecast& hit);
    bool bounce_alone(const Forecast& hit);
    void bind(const Forecast& hit);
    void enter(const Forecast& hit);
    void leave(const Forecast& exit);
    void take_disturbances();
    [[nodiscard]] bool survives(Touch& touch) const;
    void replan();
    void announce();

    Stage& stage_;
    Scene& scene_;
    Touches& touches_;
    const EventHandler& on_begin_;
    Lookout lookout_;
    Island island_;
    std::vector<Forecast> moment_;      // all that happens now
    std::vector<std::uint32_t> seeds_;  // bodies whose course must be planned again
    std::size_t changes_left_ = 0;
};

}  // namespace collide::detail::stepping
