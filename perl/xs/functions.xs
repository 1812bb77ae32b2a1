MODULE = Collision::2D    PACKAGE = Collision::2D

# In these two, `ix` is the Kind.

SV*
hash2circle(SV* hash, ...)
  ALIAS:
    hash2point = 1
    hash2rect = 2
    hash2segment = 3
    hash2capsule = 4
    hash2polygon = 5
  CODE:
    HashSource source(aTHX_ sole_argument(aTHX_ cv, hash, items));
    RETVAL = read_entity(aTHX_ source, static_cast<Kind>(ix));
  OUTPUT:
    RETVAL

SV*
obj2circle(SV* object, ...)
  ALIAS:
    obj2point = 1
    obj2rect = 2
  CODE:
    ObjectSource source(aTHX_ sole_argument(aTHX_ cv, object, items));
    RETVAL = read_entity(aTHX_ source, static_cast<Kind>(ix));
  OUTPUT:
    RETVAL

SV*
hash2box(SV* hash, ...)
  CODE:
    HashSource source(aTHX_ sole_argument(aTHX_ cv, hash, items));
    RETVAL = read_box(aTHX_ source);
  OUTPUT:
    RETVAL

SV*
hash2grid(SV* hash, ...)
  CODE:
    HashSource source(aTHX_ sole_argument(aTHX_ cv, hash, items));
    RETVAL = read_grid(aTHX_ source, stash_of(aTHX_ Class::grid));
  OUTPUT:
    RETVAL

SV*
normalize_vec(SV* v, ...)
  CODE:
    RETVAL = new_vector(aTHX_ unit_vector(aTHX_ {fetched(aTHX_ v), "the vector"}));
  OUTPUT:
    RETVAL

void
dynamic_collision(p, q, ...)
  ALIAS:
    Collision::2D::Entity::collide = 1
    Collision::2D::Entity::_collide_circle = 2
    Collision::2D::Entity::_collide_point = 3
    Collision::2D::Entity::_collide_rect = 4
  CODE:
    Arguments arguments(aTHX_ ax, items, 2);
    arguments.warn_if_odd(aTHX);
    const double interval = any_number(aTHX_ arguments.get(aTHX_ "interval"), 1);
    const Sweep sweep(interval, ix != 0 || flag(aTHX_ arguments.get(aTHX_ "keep_order")));
    const Operands operands = read_operands(aTHX_ arguments);
    if (interval < 0) {
        XSRETURN_EMPTY;
    }
    guarded(aTHX_ [&] {
        const auto& [p, targets, q] = operands;
        if (targets && GIMME_V == G_ARRAY) {
            return_list(aTHX_ ax, sweep.all(p, *targets),
                        [&](const HitData& hit) { return new_hit(aTHX_ hit); });
        } else {
            const auto hit = targets ? sweep.first(p, *targets) : sweep.first(p, q);
            return_optional(aTHX_ ax, hit ? new_hit(aTHX_ *hit) : nullptr);
        }
    });
    return;

int
intersection(p, q, ...)
  ALIAS:
    touching = 1
  CODE:
    const Arguments arguments(aTHX_ ax, items, items);
    const Operands operands = read_operands(aTHX_ arguments);
    RETVAL = guarded(aTHX_ [&] {
        const auto& [p, targets, q] = operands;
        return targets ? meets(*p, *targets, ix == 1) : meets(*p, *q, ix == 1);
    });
  OUTPUT:
    RETVAL

double
distance(p, q)
  CODE:
    const Arguments arguments(aTHX_ ax, items, items);
    const Operands operands = read_operands(aTHX_ arguments);
    RETVAL = printable(guarded(aTHX_ [&] {
        const auto& [p, targets, q] = operands;
        return targets ? least_distance(*p, *targets) : least_distance(*p, *q);
    }));
  OUTPUT:
    RETVAL

SV*
separation(p, q)
  CODE:
    const Arguments arguments(aTHX_ ax, items, items);
    const auto p = single_shape(aTHX_ arguments.at(0, "the first argument"));
    const auto q = single_shape(aTHX_ arguments.at(1, "the second argument"));
    RETVAL = guarded(aTHX_ [&] {
        return new_separation(aTHX_ collide::separation(p->entity, q->entity));
    });
  OUTPUT:
    RETVAL
