MODULE = Collision::2D    PACKAGE = Collision::2D::Entity::Circle

SV*
new(package, ...)
  ALIAS:
    Collision::2D::Entity::Point::new = 1
    Collision::2D::Entity::Rect::new = 2
    Collision::2D::Entity::Segment::new = 3
    Collision::2D::Entity::Capsule::new = 4
    Collision::2D::Entity::Polygon::new = 5
  CODE:
    Arguments arguments(aTHX_ ax, items, 1);
    HV* stash = invocant_stash(aTHX_ arguments.at(0, "the invocant"));
    arguments.warn_if_odd(aTHX);
    RETVAL = read_entity(aTHX_ arguments, static_cast<Kind>(ix), stash);
  OUTPUT:
    RETVAL

MODULE = Collision::2D    PACKAGE = Collision::2D::Entity

# `ix` is the Measure.

double
x(SV* self)
  ALIAS:
    y = 1
    xv = 2
    yv = 3
    Collision::2D::Entity::Rect::w = 4
    Collision::2D::Entity::Rect::h = 5
    Collision::2D::Entity::Segment::x2 = 6
    Collision::2D::Entity::Segment::y2 = 7
    Collision::2D::Entity::Circle::radius = 8
    Collision::2D::Entity::Polygon::angle = 9
    spin = 10
  CODE:
    RETVAL = measure(invocant<Shape>(aTHX_ self)->entity, static_cast<Measure>(ix));
  OUTPUT:
    RETVAL

double
relative_x(SV* self)
  ALIAS:
    relative_y = 1
    relative_xv = 2
    relative_yv = 3
  CODE:
    RETVAL = printable(invocant<Shape>(aTHX_ self)->relative[ix]);
  OUTPUT:
    RETVAL

void
normalize(self, other)
  CODE:
    const Arguments arguments(aTHX_ ax, items, items);
    const auto self = unwrap<Shape>(aTHX_ arguments.at(0, "the invocant"));
    const auto other = unwrap<Shape>(aTHX_ arguments.at(1, "the argument"));
    const Vec2 position = self->entity.position() - other->entity.position();
    const Vec2 velocity = self->entity.velocity() - other->entity.velocity();
    self->relative = {position.x(), position.y(), velocity.x(), velocity.y()};

SV*
typename(SV* self, ...)
  CODE:
    RETVAL = new_text(aTHX_ type_names[static_cast<int>(invocant<Shape>(aTHX_ self)->type())]);
  OUTPUT:
    RETVAL

void
_true(...)
  PPCODE:
    XPUSHs(&PL_sv_yes);

SV*
acceleration(SV* self)
  ALIAS:
    pivot = 1
  CODE:
    const Entity& entity = invocant<Shape>(aTHX_ self)->entity;
    RETVAL = new_vector(aTHX_ ix == 0 ? entity.acceleration() : entity.pivot());
  OUTPUT:
    RETVAL

int
has_pivot(SV* self)
  CODE:
    RETVAL = invocant<Shape>(aTHX_ self)->entity.has_pivot();
  OUTPUT:
    RETVAL

void
vertices(SV* self)
  CODE:
    const Entity& entity = invocant<Shape>(aTHX_ self)->entity;
    guarded(aTHX_ [&] { return_vectors(aTHX_ ax, entity.vertices()); });
    return;

void
bounds(SV* self)
  PPCODE:
    const auto [low, high] = invocant<Shape>(aTHX_ self)->entity.bounds();
    for (const double side : {low.x(), low.y(), high.x(), high.y()}) {
        mXPUSHn(printable(side));
    }

int
intersect(self, ...)
  ALIAS:
    intersect_circle = 1
    intersect_point = 2
    intersect_rect = 3
    Collision::2D::Entity::Rect::contains_point = 4
  CODE:
    PERL_UNUSED_VAR(ix);
    const Arguments arguments(aTHX_ ax, items, items);
    const auto self = unwrap<Shape>(aTHX_ arguments.at(0, "the invocant"));
    static constexpr std::array<std::string_view, 1> ignored{"interval"};
    const I32 count = items - (items >= 3 && index_among(ST(items - 2), ignored) ? 3 : 1);
    const Targets others(aTHX_ std::span(&ST(1), count), "each argument");
    RETVAL = guarded(aTHX_ [&] { return meets(*self, others, false); });
  OUTPUT:
    RETVAL

SV*
with(self, ...)
  CODE:
    Arguments arguments(aTHX_ ax, items, 1);
    const auto self = single_shape(aTHX_ arguments.at(0, "the invocant"));
    const Changes changes(aTHX_ arguments);
    arguments.refuse_others(aTHX);
    RETVAL = new_variant(aTHX_ self, [&] { return changes.applied_to(self->entity); });
  OUTPUT:
    RETVAL

SV*
advanced(self, amount)
  ALIAS:
    turned = 1
  CODE:
    const Arguments arguments(aTHX_ ax, items, items);
    const auto self = single_shape(aTHX_ arguments.at(0, "the invocant"));
    const double amount = number(aTHX_ arguments.at(1, ix == 0 ? "time" : "angle"));
    RETVAL = new_variant(aTHX_ self, [&] {
        return ix == 0 ? self->entity.advanced(amount) : self->entity.turned(amount);
    });
  OUTPUT:
    RETVAL

void
inset(self, dx, SV* dy = nullptr)
  CODE:
    const Arguments arguments(aTHX_ ax, items, items);
    const auto self = single_shape(aTHX_ arguments.at(0, "the invocant"));
    const double across = number(aTHX_ arguments.at(1, "dx"));
    const double down = dy != nullptr ? number(aTHX_ arguments.at(2, "dy"), across) : across;
    guarded(aTHX_ [&] {
        const auto left = self->entity.inset(across, down);
        return_optional(aTHX_ ax, left ? new_variant(aTHX_ self, [&] { return *left; }) : nullptr);
    });
    return;

MODULE = Collision::2D    PACKAGE = Collision::2D::Entity::Polygon

SV*
points(SV* self)
  CODE:
    const Entity& entity = invocant<Shape>(aTHX_ self)->entity;
    RETVAL = guarded(aTHX_ [&] { return new_vectors(aTHX_ entity.points()); });
  OUTPUT:
    RETVAL
