// Refusing bad input.
#pragma once

#include <cmath>
#include <collide/entity.hpp>
#include <string>
#include <string_view>

namespace collide::detail {

/// The shortest text that reads back as `value`.
std::string number_text(double value);

/// Throws std::invalid_argument: "`field` must be `requirement`, but is `value`".
[[noreturn]] void refuse(std::string_view field, std::string_view requirement, double value);

inline double checked(const char* field, double value) {
    if (!(std::abs(value) <= max_magnitude)) [[unlikely]] {
        refuse(field, "a finite number of magnitude at most 1e30", value);
    }
    return value;
}

inline Xy checked(const char* x_field, const char* y_field, const Vec2& value) {
    return {checked(x_field, value.x()), checked(y_field, value.y())};
}

inline double checked_non_negative(const char* field, double value) {
    if (!(value >= 0 && value <= max_magnitude)) [[unlikely]] {
        refuse(field, "from 0 to 1e30", value);
    }
    return value;
}

inline void check_interval(double interval) {
    if (!(interval >= 0)) [[unlikely]] {
        refuse("interval", "zero or more", interval);
    }
}

}  // namespace collide::detail
