#include "spec.hpp"

#include <array>
#include <charconv>
#include <collide/entity.hpp>

namespace reference {

using collide::Entity;
using collide::detail::vec;
using collide::detail::xy;

void Spec::shift(Xy offset) {
    position = position + offset;
    if (has_ends()) {
        extent = extent + offset;
    }
    if (pivot) {
        pivot = *pivot + offset;
    }
}

void Spec::scale(double factor) {
    for (Xy* field : {&position, &extent, &velocity, &acceleration}) {
        *field = *field * factor;
    }
    for (Xy& corner : points) {
        corner = corner * factor;
    }
    if (pivot) {
        pivot = *pivot * factor;
    }
    radius *= factor;
}

bool Spec::whole() const {
    const auto is_whole = [](Xy v) {
        return v == Xy{std::round(v.x), std::round(v.y)} && largest(exact(v)) < 0x1p22;
    };
    const std::array fields{position, extent, velocity, acceleration, Xy{radius, 0}};
    return angle == 0 && spin == 0 && std::ranges::all_of(fields, is_whole) &&
           std::ranges::all_of(points, is_whole);
}

namespace {

Entity build_still(const Spec& spec) {
    const collide::Vec2 position = vec(spec.position);
    const auto grown = [&](const Entity& sharp) {
        return spec.radius > 0 ? sharp.rounded(spec.radius) : sharp;
    };
    switch (spec.form) {
        case Form::point:
            return collide::point(position);
        case Form::circle:
            return collide::circle(position, spec.radius);
        case Form::rect:
            return grown(collide::rect(position, vec(spec.extent)));
        case Form::segment:
            return collide::segment(position, vec(spec.extent));
        case Form::capsule:
            return collide::capsule(position, vec(spec.extent), spec.radius);
        case Form::box:
            return collide::box(position, vec(spec.extent), spec.angle, spec.radius);
        case Form::polygon:
            break;
    }
    std::vector<collide::Vec2> corners(spec.points.size());
    std::ranges::transform(spec.points, corners.begin(), vec);
    return grown(collide::polygon(position, corners, spec.angle));
}

std::string source_still(const Spec& spec) {
    const std::string position = "(" + source(spec.position);
    const std::string extent = ", " + source(spec.extent);
    const std::string radius = ", " + source(spec.radius);
    const std::string angle = ", " + source(spec.angle);
    const std::string grown = spec.radius > 0 ? ").rounded(" + source(spec.radius) + ")" : ")";
    switch (spec.form) {
        case Form::point:
            return "point" + position + ")";
        case Form::circle:
            return "circle" + position + radius + ")";
        case Form::rect:
            return "rect" + position + extent + grown;
        case Form::segment:
            return "segment" + position + extent + ")";
        case Form::capsule:
            return "capsule" + position + extent + radius + ")";
        case Form::box:
            return "box" + position + extent + angle + radius + ")";
        case Form::polygon:
            break;
    }
    std::string corners;
    for (const Xy corner : spec.points) {
        corners += (corners.empty() ? "" : ", ") + source(corner);
    }
    return "polygon" + position + ", {" + corners + "}" + angle + grown;
}

}  // namespace

Entity build(const Spec& spec) {
    const Entity entity =
        build_still(spec).moving(vec(spec.velocity)).accelerating(vec(spec.acceleration));
    return spec.pivot ? entity.spinning(spec.spin, vec(*spec.pivot)) : entity.spinning(spec.spin);
}

Spec describe(const Entity& entity) {
    static constexpr std::array form_of_kind{Form::circle,  Form::point,   Form::rect,
                                             Form::segment, Form::capsule, Form::polygon};
    Spec spec{.form = form_of_kind.at(static_cast<std::size_t>(entity.kind())),
              .position = xy(entity.position()),
              .radius = entity.radius(),
              .angle = entity.angle(),
              .velocity = xy(entity.velocity()),
              .acceleration = xy(entity.acceleration()),
              .spin = entity.spin()};
    spec.extent = xy(spec.has_ends() ? entity.end() : entity.size());
    for (const collide::Vec2& corner : entity.points()) {
        spec.points.push_back(xy(corner));
    }
    if (entity.has_pivot()) {
        spec.pivot = xy(entity.pivot());
    }
    return spec;
}

std::string source(double number) {
    if (std::isinf(number)) {
        return number > 0 ? "INFINITY" : "-INFINITY";
    }
    if (number == 0 && std::signbit(number)) {
        return "-0.0";
    }
    // The shortest decimal that reads back as the same double. A long one must not be an integer.
    std::array<char, 32> text{};
    const auto format =
        std::abs(number) < 1e9 ? std::chars_format::general : std::chars_format::scientific;
    return {text.data(), std::to_chars(text.begin(), text.end(), number, format).ptr};
}

std::string source(Xy vector) { return "{" + source(vector.x) + ", " + source(vector.y) + "}"; }

std::string source(const Spec& spec) {
    std::string text = source_still(spec);
    if (spec.velocity != Xy{}) {
        text += ".moving(" + source(spec.velocity) + ")";
    }
    if (spec.acceleration != Xy{}) {
        text += ".accelerating(" + source(spec.acceleration) + ")";
    }
    if (spec.spin != 0) {
        text += ".spinning(" + source(spec.spin);
        text += spec.pivot ? ", " + source(*spec.pivot) + ")" : ")";
    }
    return text;
}

std::string source(const Case& sweep) {
    return "dynamic_collision(" + source(sweep.a) + ", " + source(sweep.b) + ", " +
           source(sweep.interval) + ")";
}

}  // namespace reference
