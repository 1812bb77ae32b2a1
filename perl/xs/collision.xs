MODULE = Collision::2D    PACKAGE = Collision::2D::Collision

SV*
new(package, ...)
  CODE:
    Arguments arguments(aTHX_ ax, items, 1);
    HV* stash = invocant_stash(aTHX_ arguments.at(0, "the invocant"));
    arguments.warn_if_odd(aTHX);
    const auto ent1 = unwrap<Shape>(aTHX_ arguments.get(aTHX_ "ent1"));
    const auto ent2 = unwrap<Shape>(aTHX_ arguments.get(aTHX_ "ent2"));
    const double time = number(aTHX_ arguments.get(aTHX_ "time"), 0);
    const Field axis = arguments.get(aTHX_ "axis");
    RETVAL = new_object(aTHX_ stash, described_hit(aTHX_ ent1, ent2, time, axis));
  OUTPUT:
    RETVAL

double
time(SV* self)
  ALIAS:
    depth = 1
  CODE:
    const collide::Collision& collision = invocant<HitData>(aTHX_ self)->collision;
    RETVAL = printable(ix == 0 ? collision.time : collision.depth);
  OUTPUT:
    RETVAL

SV*
ent1(SV* self)
  ALIAS:
    ent2 = 1
    body = 2
  CODE:
    const auto hit = invocant<HitData>(aTHX_ self);
    RETVAL = new_reference(aTHX_ std::array{hit->ent1, hit->ent2, hit->body}[ix]);
  OUTPUT:
    RETVAL

SV*
normal(SV* self)
  ALIAS:
    point = 1
    velocity1 = 2
    velocity2 = 3
  CODE:
    const collide::Collision& hit = invocant<HitData>(aTHX_ self)->collision;
    const std::array vectors{&hit.normal, &hit.point, &hit.velocity_a, &hit.velocity_b};
    RETVAL = new_vector(aTHX_ *vectors[ix]);
  OUTPUT:
    RETVAL

SV*
axis(SV* self)
  ALIAS:
    vaxis = 1
    maxis = 2
  CODE:
    const auto hit = invocant<HitData>(aTHX_ self);
    if (hit->axis_type == AxisType::none) {
        RETVAL = newSV(0);
    } else if (hit->axis_type == AxisType::letter && ix == 0) {
        RETVAL = new_text(aTHX_ hit->collision.axis == collide::Axis::x ? "x" : "y");
    } else {
        RETVAL = new_vector(aTHX_ hit->axis);
    }
  OUTPUT:
    RETVAL

int
axis_type(SV* self)
  CODE:
    RETVAL = static_cast<int>(invocant<HitData>(aTHX_ self)->axis_type);
  OUTPUT:
    RETVAL

SV*
invert(SV* self)
  CODE:
    RETVAL = new_hit(aTHX_ invocant<HitData>(aTHX_ self)->inverted());
  OUTPUT:
    RETVAL

SV*
bounce_vector(self, ...)
  CODE:
    Arguments arguments(aTHX_ ax, items, 1);
    const collide::Collision& hit = invocant<HitData>(aTHX_ ST(0))->collision;
    arguments.warn_if_odd(aTHX);
    const double elasticity = number(aTHX_ arguments.get(aTHX_ "elasticity"), 1);
    const bool relative = flag(aTHX_ arguments.get(aTHX_ "relative"));
    const Vec2 velocity = guarded(aTHX_ [&] { return hit.bounce_vector(elasticity); });
    RETVAL = new_vector(aTHX_ relative ? Vec2(velocity - hit.velocity_b) : velocity);
  OUTPUT:
    RETVAL

void
bounce(self, SV* material1 = nullptr, SV* material2 = nullptr)
  PPCODE:
    const Arguments arguments(aTHX_ ax, items, items);
    const collide::Collision& hit = invocant<HitData>(aTHX_ ST(0))->collision;
    const auto first = read_material(aTHX_ {material1 ? ST(1) : nullptr, "ent1's material"});
    const auto second = read_material(aTHX_ {material2 ? ST(2) : nullptr, "ent2's material"});
    const collide::Rebound rebound = guarded(aTHX_ [&] { return hit.bounce(first, second); });
    mXPUSHs(new_vector(aTHX_ rebound.a));
    mXPUSHs(new_vector(aTHX_ rebound.b));
