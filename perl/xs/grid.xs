MODULE = Collision::2D    PACKAGE = Collision::2D::Entity::Grid

SV*
new(package, ...)
  CODE:
    Arguments arguments(aTHX_ ax, items, 1);
    HV* stash = invocant_stash(aTHX_ arguments.at(0, "the invocant"));
    arguments.warn_if_odd(aTHX);
    RETVAL = read_grid(aTHX_ arguments, stash);
  OUTPUT:
    RETVAL

double
cell_size(SV* self)
  ALIAS:
    cells_x = 1
    cells_y = 2
  CODE:
    const Grid& grid = *grid_invocant(aTHX_ self)->grid;
    RETVAL = printable(std::array{grid.cell_size, grid.columns, grid.rows}[ix]);
  OUTPUT:
    RETVAL

void
add(self, ...)
  ALIAS:
    add_circle = 1
    add_point = 2
    add_rect = 3
  CODE:
    PERL_UNUSED_VAR(ix);
    const Arguments arguments(aTHX_ ax, items, items);
    Grid& grid = *grid_invocant(aTHX_ ST(0))->grid;
    const Targets children(aTHX_ std::span(&ST(1), items - 1), "each argument");
    guarded(aTHX_ [&] { add_children(grid, children); });

void
children(SV* self)
  CODE:
    return_objects(aTHX_ ax, grid_invocant(aTHX_ self)->grid->children);
    return;

void
cells_intersect_rect(self, entity)
  ALIAS:
    cells_intersect_circle = 1
  CODE:
    PERL_UNUSED_VAR(ix);
    const Arguments arguments(aTHX_ ax, items, items);
    const auto self = grid_invocant(aTHX_ ST(0));
    const Cells cells(*self, single_shape(aTHX_ arguments.at(1, "the argument"))->entity);
    guarded(aTHX_ [&] {
        if (GIMME_V == G_ARRAY) {
            return_vectors(aTHX_ ax, cells.listed());
        } else {
            return_optional(aTHX_ ax, newSVnv(cells.count()));
        }
    });
    return;
