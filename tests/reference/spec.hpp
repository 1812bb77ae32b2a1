// A shape as its user writes it down, from which the library and the reference each build theirs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "real.hpp"

namespace collide {
class Entity;
}

namespace reference {

enum class Form : std::uint8_t { point, circle, rect, segment, capsule, box, polygon };

struct Spec {
    Form form = Form::point;
    Xy position{};
    Xy extent{};  ///< The size of a rect or box, or the second end of a segment or capsule.
    double radius = 0;
    double angle = 0;
    std::vector<Xy> points{};
    Xy velocity{};
    Xy acceleration{};
    double spin = 0;
    std::optional<Xy> pivot{};

    [[nodiscard]] bool has_ends() const { return form == Form::segment || form == Form::capsule; }
    void shift(Xy offset);

    /// Multiplies every length, speed and acceleration.
    void scale(double factor);

    /// Whether it is made of whole numbers, and neither turned nor turning.
    [[nodiscard]] bool whole() const;
};

/// The arguments of one sweep.
struct Case {
    Spec a;
    Spec b;
    double interval = 1;
};

collide::Entity build(const Spec& spec);
Spec describe(const collide::Entity& entity);

/// C++ that gives the same bits when pasted into a test.
std::string source(double number);
std::string source(Xy vector);
std::string source(const Spec& spec);
std::string source(const Case& sweep);

}  // namespace reference
