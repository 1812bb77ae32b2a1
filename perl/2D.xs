/* The XSUBs are in xs/, a file for each package. What they share is in src/. */

#include "src/body_options.hpp"
#include "src/cells.hpp"
#include "src/grid.hpp"
#include "src/picture.hpp"
#include "src/queries.hpp"
#include "src/separation.hpp"
#include "src/world_queries.hpp"

using namespace binding;

using AnyPayload = OneOf<Shape, HitData, SeparationData, WorldData, BodyData, MovedData, EventData>;

MODULE = Collision::2D    PACKAGE = Collision::2D

PROTOTYPES: DISABLE

BOOT:
{
    MY_CXT_INIT;
    find_stashes(aTHX_ MY_CXT);
}

void
CLONE(...)
  CODE:
    PERL_UNUSED_VAR(items);
    MY_CXT_CLONE;
    find_stashes(aTHX_ MY_CXT);

INCLUDE: xs/functions.xs

INCLUDE: xs/entity.xs

INCLUDE: xs/grid.xs

INCLUDE: xs/collision.xs

INCLUDE: xs/world.xs

INCLUDE: xs/body.xs

INCLUDE: xs/results.xs

INCLUDE: xs/cloning.xs
