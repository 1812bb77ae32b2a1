// Making and filling a grid.
#pragma once

#include "targets.hpp"

namespace binding {

/// A grid along one axis.
struct GridSide {
    double extent;
    double count;
};

template <class Source>
GridSide read_side(pTHX_ Source& source, const char* extent_key, const char* count_key,
                   double cell_size) {
    const auto non_negative = [&](Field field) {
        const double value = number(aTHX_ field);
        if (value < 0) {
            refuse(aTHX_{sv_2mortal(newSVnv(value)), field.name}, "zero or more");
        }
        return value;
    };
    if (const Field field = source.get(aTHX_ extent_key); !field.blank()) {
        const double extent = non_negative(field);
        return {extent, std::ceil(extent / cell_size)};
    }
    const Field own = source.get(aTHX_ count_key);
    const Field field = own.blank() ? source.get(aTHX_ "cells") : own;
    if (field.blank()) {
        croak("a grid needs %s, %s or cells", extent_key, count_key);
    }
    const double count = non_negative(field);
    return {count * cell_size, std::ceil(count)};
}

template <class Source>
SV* read_grid(pTHX_ Source& source, HV* stash) {
    const double x = number(aTHX_ source.get(aTHX_ "x"));
    const double y = number(aTHX_ source.get(aTHX_ "y"));
    const double cell_size = number(aTHX_ source.get(aTHX_ "cell_size"));
    if (cell_size <= 0) {
        refuse(aTHX_{sv_2mortal(newSVnv(cell_size)), "cell_size"}, "above zero");
    }
    const GridSide across = read_side(aTHX_ source, "w", "cells_x", cell_size);
    const GridSide down = read_side(aTHX_ source, "h", "cells_y", cell_size);
    return guarded(aTHX_[&] {
        Shape shape(collide::rect({x, y}, {across.extent, down.extent}));
        shape.grid = std::make_unique<Grid>(Grid{cell_size, across.count, down.count});
        return new_object(aTHX_ stash, std::move(shape));
    });
}

inline Object<Shape> grid_invocant(pTHX_ SV* self) {
    const auto shape = invocant<Shape>(aTHX_ self);
    if (!shape->grid) {
        refuse(aTHX_{self, "the invocant"}, "a grid");
    }
    return shape;
}

inline void add_children(Grid& grid, const Targets& children) {
    if (children.has_grid()) {
        throw std::invalid_argument("a grid cannot hold a grid");
    }
    for (std::size_t i = 0; i < children.size(); ++i) {
        grid.index.add(children[i]->entity, {.data = grid.children.size()});
        grid.children.push_back(SvREFCNT_inc(children[i].scalar));
    }
}

}  // namespace binding
