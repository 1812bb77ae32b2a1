MODULE = Collision::2D    PACKAGE = Collision::2D::Body

# `ix` is the Measure.

double
x(SV* self)
  ALIAS:
    y = 1
    xv = 2
    yv = 3
  CODE:
    const auto body = invocant<BodyData>(aTHX_ self);
    const collide::World& world = world_of(aTHX_ body)->world;
    RETVAL = guarded(aTHX_ [&] {
        return measure(world.entity(body->handle), static_cast<Measure>(ix));
    });
  OUTPUT:
    RETVAL

SV*
entity(SV* self)
  CODE:
    const auto body = invocant<BodyData>(aTHX_ self);
    const collide::World& world = world_of(aTHX_ body)->world;
    RETVAL = new_entity(aTHX_ [&] { return world.entity(body->handle); });
  OUTPUT:
    RETVAL

SV*
data(SV* self)
  CODE:
    SV* data = invocant<BodyData>(aTHX_ self)->data;
    RETVAL = data != nullptr ? newSVsv(data) : newSV(0);
  OUTPUT:
    RETVAL

SV*
world(SV* self)
  CODE:
    RETVAL = newRV_inc(world_of(aTHX_ invocant<BodyData>(aTHX_ self)).scalar);
  OUTPUT:
    RETVAL

double
layer(SV* self)
  ALIAS:
    mask = 1
    sensor = 2
    mass = 3
    elasticity = 4
    friction = 5
  CODE:
    const auto options = options_of(aTHX_ invocant<BodyData>(aTHX_ self));
    const std::array<double, 6> values{double(options.layer), double(options.mask),
        double(options.sensor), options.mass, options.elasticity, options.friction};
    RETVAL = printable(values[ix]);
  OUTPUT:
    RETVAL

SV*
type(SV* self)
  CODE:
    const auto options = options_of(aTHX_ invocant<BodyData>(aTHX_ self));
    RETVAL = new_text(aTHX_ body_type_names[static_cast<int>(options.type)]);
  OUTPUT:
    RETVAL

SV*
one_way(SV* self)
  CODE:
    const auto options = options_of(aTHX_ invocant<BodyData>(aTHX_ self));
    RETVAL = options.one_way ? new_vector(aTHX_ *options.one_way) : newSV(0);
  OUTPUT:
    RETVAL

SV*
set(self, ...)
  CODE:
    Arguments arguments(aTHX_ ax, items, 1);
    const auto body = invocant<BodyData>(aTHX_ ST(0));
    const Field shape = arguments.get(aTHX_ "entity");
    const Entity* replacement = shape.given() ? &single_shape(aTHX_ shape)->entity : nullptr;
    const Changes changes(aTHX_ arguments);
    const OptionChanges options(aTHX_ arguments);
    arguments.refuse_others(aTHX);
    const auto owner = world_of(aTHX_ body);
    if (replacement != nullptr || changes.any() || options.any()) {
        guarded(aTHX_ [&] { change_body(*owner, body->handle, replacement, changes, options); });
    }
    if (options.data() != nullptr) {
        body->set_data(aTHX_ newSVsv(options.data()));
    }
    RETVAL = newRV_inc(body.scalar);
  OUTPUT:
    RETVAL
