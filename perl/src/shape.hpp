// Entities and grids: their payload, and making them from named values.
#pragma once

#include "objects.hpp"
#include "sources.hpp"

namespace binding {

/// A grid's children. Each is a body whose data is its index. The cells only answer questions
/// about cells.
struct Grid {
    double cell_size = 1;
    double columns = 0;
    double rows = 0;
    collide::World index{};
    std::vector<SV*> children{};
};

struct Shape {
    static constexpr const char* description = "an entity";

    Entity entity;  // for a grid, the rect that its cells cover
    std::unique_ptr<Grid> grid;
    std::array<double, 4> relative{};  // what `normalize` recorded: x, y, xv, yv

    explicit Shape(Entity&& entity) : entity(std::move(entity)) {}
    Shape(Shape&&) = default;
    Shape(const Shape& other)
        : entity(other.entity),
          grid(other.grid ? std::make_unique<Grid>(*other.grid) : nullptr),
          relative(other.relative) {}

    template <class Visit>
    void each_reference(const Visit& visit) {
        if (grid) {
            std::ranges::for_each(grid->children, visit);
        }
    }

    [[nodiscard]] Class type() const {
        return grid ? Class::grid : static_cast<Class>(entity.kind());
    }
};

inline constexpr std::array<std::string_view, 7> type_names{"circle",  "point",   "rect", "segment",
                                                            "capsule", "polygon", "grid"};

enum class Measure : std::uint8_t { x, y, xv, yv, w, h, x2, y2, radius, angle, spin };

inline double measure(const Entity& entity, Measure which) {
    const Vec2 position = entity.position();
    const Vec2 velocity = entity.velocity();
    const Vec2 size = entity.size();
    const Vec2 end = entity.end();
    const std::array values{position.x(),    position.y(),   velocity.x(), velocity.y(),
                            size.x(),        size.y(),       end.x(),      end.y(),
                            entity.radius(), entity.angle(), entity.spin()};
    return printable(values[static_cast<std::size_t>(which)]);
}

/// An entity that is not a grid.
inline Object<Shape> single_shape(pTHX_ Field field) {
    const auto shape = unwrap<Shape>(aTHX_ field);
    if (shape->grid) {
        refuse(aTHX_ field, "an entity other than a grid");
    }
    return shape;
}

/// A new reference to the entity that `make` returns, of class `stash` or else its kind's.
template <class Make>
SV* new_entity(pTHX_ const Make& make, HV* stash = nullptr) {
    Shape shape(guarded(aTHX_ make));
    HV* own = stash != nullptr ? stash : stash_of(aTHX_ shape.type());
    return new_object(aTHX_ own, std::move(shape));
}

/// The same for a changed copy of `original`, which keeps its subclass if it keeps its kind.
template <class Make>
SV* new_variant(pTHX_ Object<Shape> original, const Make& make) {
    Shape shape(guarded(aTHX_ make));
    const bool same = shape.type() == original->type() && SvOBJECT(original.scalar);
    HV* stash = same ? SvSTASH(original.scalar) : stash_of(aTHX_ shape.type());
    return new_object(aTHX_ stash, std::move(shape));
}

template <class Source>
Field radius_field(pTHX_ Source& source) {
    const Field radius = source.get(aTHX_ "radius");
    return radius.blank() ? source.get(aTHX_ "r") : radius;
}

template <class Source>
[[gnu::always_inline]] inline Vec2 two_numbers(pTHX_ Source& source, const char* first,
                                               const char* second, double otherwise) {
    const double x = number(aTHX_ source.get(aTHX_ first), otherwise);
    return {x, number(aTHX_ source.get(aTHX_ second), otherwise)};
}

/// A new reference to an entity of `kind`. Keys that the kind does not use are ignored.
template <class Source>
SV* read_entity(pTHX_ Source& source, Kind kind, HV* stash = nullptr) {
    const bool has_ends = kind == Kind::segment || kind == Kind::capsule;
    const Vec2 at = has_ends ? two_numbers(aTHX_ source, "x1", "y1", 0)
                             : two_numbers(aTHX_ source, "x", "y", 0);
    const Vec2 velocity = two_numbers(aTHX_ source, "xv", "yv", 0);
    const auto moving = [&](const auto& make) {
        return new_entity(aTHX_[&] { return make().moving(velocity); }, stash);
    };
    switch (kind) {
        case Kind::point:
            return moving([&] { return collide::point(at); });
        case Kind::circle: {
            const double radius = number(aTHX_ radius_field(aTHX_ source), 1);
            return moving([&] { return collide::circle(at, radius); });
        }
        case Kind::rect: {
            const Vec2 size = two_numbers(aTHX_ source, "w", "h", 1);
            return moving([&] { return collide::rect(at, size); });
        }
        case Kind::segment: {
            const Vec2 end = two_numbers(aTHX_ source, "x2", "y2", 0);
            return moving([&] { return collide::segment(at, end); });
        }
        case Kind::capsule: {
            const Vec2 end = two_numbers(aTHX_ source, "x2", "y2", 0);
            const double radius = number(aTHX_ radius_field(aTHX_ source), 1);
            return moving([&] { return collide::capsule(at, end, radius); });
        }
        case Kind::polygon:
            break;
    }
    const auto points = coordinates(aTHX_ source.get(aTHX_ "points"));
    const double angle = number(aTHX_ source.get(aTHX_ "angle"), 0);
    const double radius = number(aTHX_ radius_field(aTHX_ source), 0);
    return moving([&] { return collide::polygon(at, points, angle).rounded(radius); });
}

inline SV* read_box(pTHX_ HashSource& source) {
    const Vec2 centre = two_numbers(aTHX_ source, "x", "y", 0);
    const Vec2 size = two_numbers(aTHX_ source, "w", "h", 1);
    const Vec2 velocity = two_numbers(aTHX_ source, "xv", "yv", 0);
    const double angle = number(aTHX_ source.get(aTHX_ "angle"), 0);
    const double radius = number(aTHX_ radius_field(aTHX_ source), 0);
    return new_entity(
        aTHX_[&] { return collide::box(centre, size, angle, radius).moving(velocity); });
}

}  // namespace binding
