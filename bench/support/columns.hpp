// Points, circles and rects laid out for the batch calls.
#pragma once

#include <collide/batch.hpp>
#include <vector>

namespace bench {

class Columns {
public:
    void add(const collide::Entity& entity) {
        x_.push_back(entity.position().x());
        y_.push_back(entity.position().y());
        w_.push_back(entity.size().x());
        h_.push_back(entity.size().y());
        radius_.push_back(entity.radius());
        xv_.push_back(entity.velocity().x());
        yv_.push_back(entity.velocity().y());
    }

    [[nodiscard]] collide::Batch moving_circles() const {
        return {.x = x_, .y = y_, .radius = radius_, .xv = xv_, .yv = yv_};
    }

    [[nodiscard]] collide::Batch still_rects() const {
        return {.x = x_, .y = y_, .w = w_, .h = h_};
    }

private:
    std::vector<double> x_, y_, w_, h_, radius_, xv_, yv_;
};

}  // namespace bench
