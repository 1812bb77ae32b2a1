MODULE = Collision::2D    PACKAGE = Collision::2D::Object

# The two halves of a deep copy, between which Storable copies what the object refers to.

void
_references(SV* self)
  CODE:
    SV* reference = fetched(aTHX_ self);
    guarded(aTHX_ [&] {
        AnyPayload::visit(reference, [&](auto& payload) {
            return_objects(aTHX_ ax, references_of(payload));
        });
    });
    return;

void
_become(blank, original, ...)
  CODE:
    const Arguments arguments(aTHX_ ax, items, items);
    guarded(aTHX_ [&] {
        AnyPayload::visit(ST(1), [&](auto& payload) {
            fill_with_copy(ST(0), payload, std::span(&ST(2), items - 2));
        });
    });
