// Strokes and labels as an SVG document.
#include <bit>
#include <charconv>
#include <collide/svg.hpp>
#include <string_view>

#include "draw/strokes.hpp"
#include "shapes/checks.hpp"
#include "shapes/geometry.hpp"

namespace collide {

using namespace detail;

namespace {

constexpr double picture_size = 800;
constexpr double margin = 20;

/// The length of the character that `text` starts with, or 0 if it is not UTF-8 that XML allows.
std::size_t character_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0) {
        return lead >= ' ' || lead == '\t' || lead == '\n' || lead == '\r' ? 1 : 0;
    }
    if (length == 1 || length > std::min<std::size_t>(4, text.size())) {
        return 0;
    }
    std::uint32_t code = lead & (0x7FU >> length);
    for (const char next : text.substr(1, length - 1)) {
        if ((next & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | static_cast<std::uint32_t>(next & 0x3F);
    }
    constexpr std::array<std::uint32_t, 3> least{0x80, 0x800, 0x10000};
    const bool allowed = code < 0xD800 || (code >= 0xE000 && code <= 0xFFFD) ||
                         (code >= 0x10000 && code <= 0x10FFFF);
    return allowed && code >= least[length - 2] ? length : 0;
}

std::string escaped(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = character_length(text);
        constexpr std::string_view special = "<>&\"'";
        constexpr std::array<std::string_view, 5> names{"&lt;", "&gt;", "&amp;", "&quot;",
                                                        "&apos;"};
        if (const std::size_t which = special.find(text[0]); which != std::string_view::npos) {
            result += names[which];
        } else {
            result += length == 0 ? "\xEF\xBF\xBD" : text.substr(0, length);
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::string pixels(double value) { return number_text(std::round(value * 100) / 100); }

std::string colour(std::uint32_t rgba) {
    std::array<char, 7> digits{};
    std::to_chars(digits.data(), digits.data() + digits.size(), rgba >> 8 | 0x100'0000U, 16);
    digits[0] = '#';
    return {digits.data(), digits.size()};
}

}  // namespace

std::string to_svg(const World& world, const DrawOptions& options) {
    const std::vector<Stroke> lines = strokes(world, options);
    const Box frame = frame_of(lines);
    const double span = largest(frame.high - frame.low);

    // Viewers work in floats, so the file holds pixels and not the world's own coordinates.
    const auto scaled = [span](Xy offset) {
        return span > 0 ? offset / span * picture_size : offset;
    };
    const auto on_page = [&](Xy point) {
        const double down = options.y_up ? frame.high.y - point.y : point.y - frame.low.y;
        return scaled({point.x - frame.low.x, down}) + Xy{margin, margin};
    };
    const Xy size = scaled(frame.high - frame.low) + Xy{margin, margin} * 2;
    std::string svg =
        R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" + pixels(size.x) + R"(" height=")" +
        pixels(size.y) + R"(" viewBox="0 0 )" + pixels(size.x) + ' ' + pixels(size.y) + "\">\n" +
        R"(<rect width="100%" height="100%" fill="white"/>)" + '\n' +
        R"(<g fill="none" stroke-width="1.5" stroke-linejoin="round" stroke-linecap="round">)" +
        '\n';
    for (const Stroke& line : lines) {
        svg += "<polyline stroke=\"" + colour(line.rgba) + "\" points=\"";
        for (const Vec2& point : line.points) {
            const Xy at = on_page(xy(point));
            svg += pixels(at.x) + ',' + pixels(at.y) + ' ';
        }
        svg.back() = '"';
        svg += "/>\n";
    }
    svg += "</g>\n";

    // All places are read first, as the caller's function may change the world.
    std::vector<std::pair<Body, Xy>> places;
    for (const Body body : options.label ? world.bodies() : std::vector<Body>()) {
        const Box box = bounds_of(world.entity(body).fields());
        places.emplace_back(body, on_page((box.low + box.high) / 2));
    }
    for (const auto& [body, at] : places) {
        if (const std::string label = options.label(body); !label.empty()) {
            svg += "<text x=\"" + pixels(at.x) + "\" y=\"" + pixels(at.y + 4) +
                   R"(" font-family="sans-serif" font-size="12" text-anchor="middle">)" +
                   escaped(label) + "</text>\n";
        }
    }
    return svg + "</svg>\n";
}

}  // namespace collide
