#include "shapes/checks.hpp"

#include <array>
#include <charconv>
#include <stdexcept>

namespace collide::detail {

std::string number_text(double value) {
    if (std::isnan(value)) {
        return "NaN";
    }
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

void refuse(std::string_view field, std::string_view requirement, double value) {
    throw std::invalid_argument(std::string(field) + " must be " + std::string(requirement) +
                                ", but is " + number_text(value));
}

}  // namespace collide::detail
