// When two shapes that are in contact come apart.
#pragma once

#include <collide/entity.hpp>
#include <optional>

namespace collide::detail::stepping {

struct Exit {
    double time;      ///< They are clear of each other by then.
    double earliest;  ///< The moment of the last touch, if rounding leaves no doubt of it.
};

/// `blur` is the rounding in their places, where that is more than their tolerance.
[[nodiscard]] std::optional<Exit> find_exit(const Fields& a, const Fields& b, double interval,
                                            double blur);

}  // namespace collide::detail::stepping
