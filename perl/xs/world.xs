MODULE = Collision::2D    PACKAGE = Collision::2D::World

# Reading an argument can run Perl code that removes a body, so bodies are looked up last.

SV*
new(package, ...)
  CODE:
    Arguments arguments(aTHX_ ax, items, 1);
    HV* stash = invocant_stash(aTHX_ arguments.at(0, "the invocant"));
    const Field field = arguments.get(aTHX_ "gravity");
    const Vec2 gravity = field.defined() ? vector(aTHX_ field) : Vec2(0, 0);
    arguments.refuse_others(aTHX);
    RETVAL = newRV_inc(new_world(aTHX_ stash, gravity).scalar);
  OUTPUT:
    RETVAL

SV*
copy(SV* self)
  CODE:
    SV* reference = fetched(aTHX_ self);
    const auto original = invocant<WorldData>(aTHX_ reference);
    const auto copy = new_world(aTHX_ invocant_stash(aTHX_ {reference, "the invocant"}), {0, 0});
    guarded(aTHX_ [&] { copy->assign(aTHX_ *original); });
    RETVAL = newRV_inc(copy.scalar);
  OUTPUT:
    RETVAL

void
restore(self, snapshot)
  CODE:
    const Arguments arguments(aTHX_ ax, items, items);
    const auto self = invocant<WorldData>(aTHX_ ST(0));
    const auto snapshot = unwrap<WorldData>(aTHX_ arguments.at(1, "the snapshot"));
    guarded(aTHX_ [&] { self->assign(aTHX_ *snapshot); });

SV*
gravity(SV* self)
  CODE:
    RETVAL = new_vector(aTHX_ invocant<WorldData>(aTHX_ self)->world.gravity());
  OUTPUT:
    RETVAL

void
set_gravity(self, gravity)
  CODE:
    const Arguments arguments(aTHX_ ax, items, items);
    const auto self = invocant<WorldData>(aTHX_ ST(0));
    const Vec2 gravity = vector(aTHX_ arguments.at(1, "gravity"));
    guarded(aTHX_ [&] {
        self->require_changeable();
        self->world.set_gravity(gravity);
    });

SV*
add(self, entity, ...)
  CODE:
    Arguments arguments(aTHX_ ax, items, 2);
    const auto self = invocant<WorldData>(aTHX_ ST(0));
    const auto shape = single_shape(aTHX_ arguments.at(1, "the shape"));
    const OptionChanges options(aTHX_ arguments);
    arguments.refuse_others(aTHX);
    RETVAL = newRV_inc(guarded(aTHX_ [&] {
        return self->add(aTHX_ shape->entity, options.applied_to({}), options.data());
    }));
  OUTPUT:
    RETVAL

void
remove(self, ...)
  CODE:
    const Arguments arguments(aTHX_ ax, items, items);
    const auto self = invocant<WorldData>(aTHX_ ST(0));
    const auto bodies = scratch<Object<BodyData>>(aTHX_ items - 1);
    for (I32 i = 1; i < items; ++i) {
        const auto given = unwrap<BodyData>(aTHX_ arguments.at(i, "each argument"));
        bodies[i - 1] = body_in(aTHX_ *self, given);
    }
    guarded(aTHX_ [&] {
        for (const auto& body : bodies) {
            if (self->counterpart(body) != nullptr) {  // it may be listed twice
                self->remove(aTHX_ body);
            }
        }
    });

int
contains(self, body)
  CODE:
    const Arguments arguments(aTHX_ ax, items, items);
    const auto self = invocant<WorldData>(aTHX_ ST(0));
    RETVAL = self->counterpart(unwrap<BodyData>(aTHX_ arguments.at(1, "the argument"))) != nullptr;
  OUTPUT:
    RETVAL

SV*
body(self, body)
  CODE:
    const Arguments arguments(aTHX_ ax, items, items);
    const auto self = invocant<WorldData>(aTHX_ ST(0));
    const auto body = unwrap<BodyData>(aTHX_ arguments.at(1, "the argument"));
    RETVAL = newRV_inc(body_in(aTHX_ *self, body).scalar);
  OUTPUT:
    RETVAL

void
bodies(SV* self)
  CODE:
    const auto owner = invocant<WorldData>(aTHX_ self);
    if (GIMME_V != G_ARRAY) {
        XSRETURN_UV(owner->world.size());
    }
    guarded(aTHX_ [&] { return_bodies(aTHX_ ax, *owner, owner->world.bodies()); });
    return;

void
cast(self, shape, ...)
  ALIAS:
    cast_all = 1
  CODE:
    Arguments arguments(aTHX_ ax, items, 2);
    const auto self = invocant<WorldData>(aTHX_ ST(0));
    const double interval = any_number(aTHX_ arguments.get(aTHX_ "interval"), 1);
    const Probe probe(aTHX_ *self, arguments);
    const auto make = [&](const collide::Hit& hit) {
        return new_world_hit(aTHX_ *self, probe.shape, hit);
    };
    guarded(aTHX_ [&] {
        if (ix == 0) {
            const auto hit = self->world.cast(probe.shape->entity, interval, probe.filter);
            return_optional(aTHX_ ax, hit ? make(*hit) : nullptr);
        } else {
            const auto hits = self->world.cast_all(probe.shape->entity, interval, probe.filter);
            return_list(aTHX_ ax, hits, make);
        }
    });
    return;

void
overlapping(self, shape, ...)
  CODE:
    Arguments arguments(aTHX_ ax, items, 2);
    const auto self = invocant<WorldData>(aTHX_ ST(0));
    const Probe probe(aTHX_ *self, arguments);
    guarded(aTHX_ [&] {
        return_bodies(aTHX_ ax, *self, self->world.overlapping(probe.shape->entity, probe.filter));
    });
    return;

void
nearest(self, shape, ...)
  CODE:
    Arguments arguments(aTHX_ ax, items, 2);
    const auto self = invocant<WorldData>(aTHX_ ST(0));
    const Probe probe(aTHX_ *self, arguments);
    guarded(aTHX_ [&] {
        const auto found = self->world.nearest(probe.shape->entity, probe.filter);
        SV* body = found ? self->object_of(aTHX_ found->body) : nullptr;
        return_optional(aTHX_ ax, found ? new_separation(aTHX_ *found, body) : nullptr);
    });
    return;

SV*
move(self, body, dx, dy, ...)
  ALIAS:
    check = 1
  CODE:
    Arguments arguments(aTHX_ ax, items, 4);
    const auto self = invocant<WorldData>(aTHX_ ST(0));
    const auto given = unwrap<BodyData>(aTHX_ arguments.at(1, "the body"));
    const double dx = number(aTHX_ arguments.at(2, "dx"));
    const double dy = number(aTHX_ arguments.at(3, "dy"));
    const Responder responder(aTHX_ arguments.get(aTHX_ "response"));
    arguments.refuse_others(aTHX);
    const collide::Body body = body_in(aTHX_ *self, given)->handle;
    RETVAL = guarded(aTHX_ [&] { return responder.move(aTHX_ *self, body, {dx, dy}, ix == 1); });
  OUTPUT:
    RETVAL

void
step(self, dt, ...)
  CODE:
    Arguments arguments(aTHX_ ax, items, 2);
    const auto self = invocant<WorldData>(aTHX_ ST(0));
    const double dt = any_number(aTHX_ arguments.at(1, "dt"));
    SV* on_begin = optional_sub(aTHX_ arguments.get(aTHX_ "on_begin"));
    arguments.refuse_others(aTHX);
    guarded(aTHX_ [&] {
        return_list(aTHX_ ax, run_step(aTHX_ *self, dt, on_begin),
                    [&](const collide::Event& event) { return new_event(aTHX_ *self, event); });
    });
    return;

void
strokes(self, ...)
  CODE:
    Arguments arguments(aTHX_ ax, items, 1);
    const auto self = invocant<WorldData>(aTHX_ ST(0));
    const Picture picture(aTHX_ arguments);
    arguments.refuse_others(aTHX);
    guarded(aTHX_ [&] {
        return_list(aTHX_ ax, picture.strokes(*self), [&](const collide::Stroke& stroke) {
            return new_pair(aTHX_ newSVuv(stroke.rgba), new_vectors(aTHX_ stroke.points));
        });
    });
    return;

SV*
to_svg(self, ...)
  CODE:
    Arguments arguments(aTHX_ ax, items, 1);
    const auto self = invocant<WorldData>(aTHX_ ST(0));
    const Picture picture(aTHX_ arguments);
    const bool y_up = flag(aTHX_ arguments.get(aTHX_ "y_up"));
    SV* label = optional_sub(aTHX_ arguments.get(aTHX_ "label"));
    arguments.refuse_others(aTHX);
    SV* svg = guarded(aTHX_ [&] { return picture.svg(aTHX_ *self, y_up, label); });
    RETVAL = new_ascii_xml(aTHX_ sv_2mortal(svg));
  OUTPUT:
    RETVAL
