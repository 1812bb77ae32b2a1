"""The repr, pickling and copying of the classes in _core, which takes these as its methods."""

from __future__ import annotations

import copy
import reprlib
from collections.abc import Callable
from types import MemberDescriptorType
from typing import TYPE_CHECKING, Any, NoReturn

import collide

if TYPE_CHECKING:
    from ._core import Body, Collision, Entity, World

Call = tuple[str, tuple[Any, ...]]


def _recipe(entity: Entity) -> tuple[Call, ...]:
    """The constructor and then the methods that make this entity, with their arguments."""
    shape = {
        "point": (),
        "circle": (entity.radius,),
        "rect": (entity.size,),
        "segment": (entity.end,),
        "capsule": (entity.end, entity.radius),
        "polygon": (tuple(entity.points), entity.angle),
    }[entity.kind]
    calls: list[Call] = [(entity.kind, (entity.position, *shape))]
    if entity.radius and entity.kind in ("rect", "polygon"):
        calls.append(("rounded", (entity.radius,)))
    if any(entity.velocity):
        calls.append(("moving", (entity.velocity,)))
    if any(entity.acceleration):
        calls.append(("accelerating", (entity.acceleration,)))
    if entity.has_pivot:
        calls.append(("spinning", (entity.spin, entity.pivot)))
    elif entity.spin:
        calls.append(("spinning", (entity.spin,)))
    return tuple(calls)


def _follow(*recipe: Call) -> Any:
    made: Any = collide
    for name, arguments in recipe:
        made = getattr(made, name)(*arguments)
    return made


def entity_repr(self: Entity) -> str:
    return ".".join(f"{name}({', '.join(map(repr, values))})" for name, values in _recipe(self))


def entity_reduce(self: Entity) -> tuple[Any, ...]:
    return _follow, _recipe(self)


def entity_eq(self: Entity, other: object) -> bool:
    if not isinstance(other, collide.Entity):
        return NotImplemented
    return self.position == other.position and _recipe(self) == _recipe(other)


def entity_hash(self: Entity) -> int:
    return hash((self.position, self.end, self.bounds, self.velocity, self.acceleration, self.spin))


def collision_repr(self: Collision) -> str:
    names = [n for n in ("time", "normal", "point", "depth", "index", "body") if hasattr(self, n)]
    return f"{type(self).__name__}({', '.join(f'{n}={getattr(self, n)!r}' for n in names)})"


def collision_reduce(self: Collision) -> tuple[Any, ...]:
    names = "time depth normal point velocity_a velocity_b spin_velocity axis index body".split()
    return _collision, tuple(getattr(self, name, None) for name in names)


def _collision(*attributes: Any) -> Collision:
    """A pickle cannot name a function of pybind11's."""
    return collide._core._collision(*attributes)


def refuse_pickling(self: object) -> NoReturn:
    """Left to itself, pybind11 aborts the process under pickle's protocols 0 and 1."""
    raise TypeError(f"a {type(self).__name__} cannot be pickled, but copy.deepcopy takes it")


@reprlib.recursive_repr("<Body>")
def body_repr(self: Body) -> str:
    state = "removed"
    if self.world is not None:
        state = f"{self.type} {self.entity.kind} at {self.position}"
    data = "" if self.data is None else f", data={reprlib.repr(self.data)}"
    return f"<Body: {state}{data}>"


def body_deepcopy(self: Body, memo: dict[int, Any]) -> Body:
    world = self.world
    return self if world is None else copy.deepcopy(world, memo)[self]


def world_repr(self: World) -> str:
    bodies = "1 body" if len(self) == 1 else f"{len(self)} bodies"
    return f"<{type(self).__name__}: {bodies}, gravity={self.gravity}>"


def world_svg(self: World) -> str:
    """What a notebook shows."""
    return self.to_svg()


def world_copy(self: World) -> World:
    """A world that goes on exactly as this one would. The bodies' data is shared."""
    twin = _bare_copy(self)
    _copy_attributes(self, twin, lambda value: value)
    return twin


def world_deepcopy(self: World, memo: dict[int, Any]) -> World:
    twin = memo[id(self)] = _bare_copy(self)
    for body in collide.World.bodies(twin):
        body.data = copy.deepcopy(body.data, memo)
    _copy_attributes(self, twin, lambda value: copy.deepcopy(value, memo))
    return twin


def _bare_copy(world: World) -> World:
    twin = collide.World.__new__(type(world))
    collide.World.__init__(twin)
    collide.World.restore(twin, world)
    return twin


def _copy_attributes(world: World, twin: World, copied: Callable[[Any], Any]) -> None:
    """Those of a subclass, in its dictionary or its slots."""
    if hasattr(world, "__dict__"):
        vars(twin).update(copied(vars(world)))
    for cls in type(world).__mro__[: type(world).__mro__.index(collide.World)]:
        for name, slot in vars(cls).items():
            if isinstance(slot, MemberDescriptorType) and hasattr(world, name):
                slot.__set__(twin, copied(slot.__get__(world)))
