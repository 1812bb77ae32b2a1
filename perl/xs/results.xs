MODULE = Collision::2D    PACKAGE = Collision::2D::Moved

double
x(SV* self)
  ALIAS:
    y = 1
  CODE:
    RETVAL = printable(invocant<MovedData>(aTHX_ self)->position[ix]);
  OUTPUT:
    RETVAL

void
hits(SV* self)
  CODE:
    return_objects(aTHX_ ax, invocant<MovedData>(aTHX_ self)->hits);
    return;

MODULE = Collision::2D    PACKAGE = Collision::2D::Event

SV*
type(SV* self)
  CODE:
    const collide::Event& event = invocant<EventData>(aTHX_ self)->event;
    RETVAL = new_text(aTHX_ event_type_names[static_cast<int>(event.type)]);
  OUTPUT:
    RETVAL

double
time(SV* self)
  CODE:
    RETVAL = printable(invocant<EventData>(aTHX_ self)->event.time);
  OUTPUT:
    RETVAL

SV*
normal(SV* self)
  ALIAS:
    point = 1
  CODE:
    const collide::Event& event = invocant<EventData>(aTHX_ self)->event;
    RETVAL = new_vector(aTHX_ ix == 0 ? event.normal : event.point);
  OUTPUT:
    RETVAL

void
bodies(SV* self)
  CODE:
    return_objects(aTHX_ ax, invocant<EventData>(aTHX_ self)->bodies);
    return;

MODULE = Collision::2D    PACKAGE = Collision::2D::Separation

double
distance(SV* self)
  CODE:
    RETVAL = printable(invocant<SeparationData>(aTHX_ self)->separation.distance);
  OUTPUT:
    RETVAL

SV*
normal(SV* self)
  ALIAS:
    point1 = 1
    point2 = 2
  CODE:
    const collide::Separation& lie = invocant<SeparationData>(aTHX_ self)->separation;
    RETVAL = new_vector(aTHX_ *std::array{&lie.normal, &lie.point_a, &lie.point_b}[ix]);
  OUTPUT:
    RETVAL

SV*
body(SV* self)
  CODE:
    RETVAL = new_reference(aTHX_ invocant<SeparationData>(aTHX_ self)->body);
  OUTPUT:
    RETVAL
