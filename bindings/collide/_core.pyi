from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, Literal, TypeAlias, TypeVar, final, overload

import numpy as np
from numpy.typing import NDArray

from ._batch import Batch
from ._records import (
    BatchHits,
    Bounds,
    Event,
    IndexedHits,
    Material,
    Moved,
    Nearest,
    Pair,
    Rebound,
    Separation,
    Stroke,
)

_Vector: TypeAlias = Iterable[float] | NDArray[Any]
_BodyType: TypeAlias = Literal["static", "kinematic", "dynamic"]
_Response: TypeAlias = Literal["slide", "bounce", "touch", "cross", "ignore"]
_World = TypeVar("_World", bound=World)
_Read = TypeVar("_Read")
_Assigned = TypeVar("_Assigned")

class _VectorAttribute(Generic[_Read, _Assigned]):
    def __get__(self, instance: object, owner: type | None = ...) -> _Read: ...
    def __set__(self, instance: object, value: _Assigned) -> None: ...

__version__: str
ALL_LAYERS: int
MAX_MAGNITUDE: float
MAX_SWEEP_ANGLE: float
MAX_VERTICES: int

@final
class Entity:
    @property
    def kind(self) -> Literal["point", "circle", "rect", "segment", "capsule", "polygon"]: ...
    @property
    def position(self) -> Pair: ...
    @property
    def size(self) -> Pair: ...
    @property
    def end(self) -> Pair: ...
    @property
    def radius(self) -> float: ...
    @property
    def angle(self) -> float: ...
    @property
    def velocity(self) -> Pair: ...
    @property
    def acceleration(self) -> Pair: ...
    @property
    def spin(self) -> float: ...
    @property
    def pivot(self) -> Pair: ...
    @property
    def has_pivot(self) -> bool: ...
    @property
    def points(self) -> list[Pair]: ...
    @property
    def vertices(self) -> list[Pair]: ...
    @property
    def bounds(self) -> Bounds: ...
    def at(self, position: _Vector) -> Entity: ...
    def moving(self, velocity: _Vector) -> Entity: ...
    def accelerating(self, acceleration: _Vector) -> Entity: ...
    def spinning(self, rate: float, pivot: _Vector | None = ...) -> Entity: ...
    def turned(self, angle: float) -> Entity: ...
    def rounded(self, radius: float) -> Entity: ...
    def inset(self, dx: float, dy: float | None = ...) -> Entity | None: ...
    def advanced(self, time: float) -> Entity: ...

def point(
    position: _Vector,
    *,
    velocity: _Vector | None = ...,
    acceleration: _Vector | None = ...,
    spin: float = ...,
    pivot: _Vector | None = ...,
) -> Entity: ...
def circle(
    centre: _Vector,
    radius: float,
    *,
    velocity: _Vector | None = ...,
    acceleration: _Vector | None = ...,
    spin: float = ...,
    pivot: _Vector | None = ...,
) -> Entity: ...
def rect(
    corner: _Vector,
    size: _Vector,
    *,
    velocity: _Vector | None = ...,
    acceleration: _Vector | None = ...,
    spin: float = ...,
    pivot: _Vector | None = ...,
) -> Entity: ...
def segment(
    start: _Vector,
    end: _Vector,
    *,
    velocity: _Vector | None = ...,
    acceleration: _Vector | None = ...,
    spin: float = ...,
    pivot: _Vector | None = ...,
) -> Entity: ...
def capsule(
    start: _Vector,
    end: _Vector,
    radius: float,
    *,
    velocity: _Vector | None = ...,
    acceleration: _Vector | None = ...,
    spin: float = ...,
    pivot: _Vector | None = ...,
) -> Entity: ...
def box(
    centre: _Vector,
    size: _Vector,
    angle: float = ...,
    corner_radius: float = ...,
    *,
    velocity: _Vector | None = ...,
    acceleration: _Vector | None = ...,
    spin: float = ...,
    pivot: _Vector | None = ...,
) -> Entity: ...
def polygon(
    position: _Vector,
    points: Iterable[_Vector] | Iterable[float],
    angle: float = ...,
    *,
    velocity: _Vector | None = ...,
    acceleration: _Vector | None = ...,
    spin: float = ...,
    pivot: _Vector | None = ...,
) -> Entity: ...

class Collision:
    @property
    def time(self) -> float: ...
    @property
    def normal(self) -> Pair: ...
    @property
    def point(self) -> Pair: ...
    @property
    def depth(self) -> float: ...
    @property
    def axis(self) -> Literal["x", "y", "oblique"]: ...
    @property
    def velocity_a(self) -> Pair: ...
    @property
    def velocity_b(self) -> Pair: ...
    @property
    def spin_velocity(self) -> Pair: ...
    def bounce_vector(self, elasticity: float = ...) -> Pair: ...
    def bounce(self, a: Material, b: Material) -> Rebound: ...
    def inverted(self) -> Collision: ...

@final
class IndexedCollision(Collision):
    @property
    def index(self) -> int: ...

@final
class Hit(Collision):
    @property
    def body(self) -> Body: ...

def _collision(*attributes: Any) -> Collision: ...
def dynamic_collision(a: Entity, b: Entity, interval: float = ...) -> Collision | None: ...
def intersection(a: Entity, b: Entity) -> bool: ...
def touching(a: Entity, b: Entity) -> bool: ...
def distance(a: Entity, b: Entity) -> float: ...
def separation(a: Entity, b: Entity) -> Separation: ...
def sweep_pairs(a: Batch | Entity, b: Batch | Entity, interval: float = ...) -> BatchHits: ...
@overload
def sweep_all(mover: Entity, targets: Batch, interval: float = ...) -> IndexedHits: ...
@overload
def sweep_all(
    mover: Entity, targets: Iterable[Entity], interval: float = ...
) -> list[IndexedCollision]: ...
def sweep_first(
    mover: Entity, targets: Batch | Iterable[Entity], interval: float = ...
) -> IndexedCollision | None: ...
@final
class Body:
    entity: Entity
    position: _VectorAttribute[Pair, _Vector]
    velocity: _VectorAttribute[Pair, _Vector]
    data: Any
    type: _BodyType
    layer: int
    mask: int
    sensor: bool
    one_way: _VectorAttribute[Pair | None, _Vector | None]
    mass: float
    elasticity: float
    friction: float
    @property
    def world(self) -> World | None: ...

class World:
    gravity: _VectorAttribute[Pair, _Vector]
    def __init__(self, gravity: _Vector = ...) -> None: ...
    def add(
        self,
        entity: Entity,
        *,
        type: _BodyType = ...,
        data: Any = ...,
        layer: int = ...,
        mask: int = ...,
        sensor: bool = ...,
        one_way: _Vector | None = ...,
        mass: float = ...,
        elasticity: float = ...,
        friction: float = ...,
    ) -> Body: ...
    def remove(self, body: Body) -> None: ...
    def set_options(
        self,
        body: Body,
        *,
        type: _BodyType = ...,
        data: Any = ...,
        layer: int = ...,
        mask: int = ...,
        sensor: bool = ...,
        one_way: _Vector | None = ...,
        mass: float = ...,
        elasticity: float = ...,
        friction: float = ...,
    ) -> None: ...
    def bodies(self) -> list[Body]: ...
    def positions(self) -> NDArray[np.float64]: ...
    def velocities(self) -> NDArray[np.float64]: ...
    def cast(
        self, mover: Entity, interval: float = ..., *, mask: int = ..., ignore: Body | None = ...
    ) -> Hit | None: ...
    def cast_all(
        self, mover: Entity, interval: float = ..., *, mask: int = ..., ignore: Body | None = ...
    ) -> list[Hit]: ...
    def overlapping(
        self, shape: Entity, *, mask: int = ..., ignore: Body | None = ...
    ) -> list[Body]: ...
    def nearest(
        self, shape: Entity, *, mask: int = ..., ignore: Body | None = ...
    ) -> Nearest | None: ...
    def move(
        self,
        body: Body,
        displacement: _Vector,
        response: _Response | Callable[[Body], _Response] = ...,
    ) -> Moved: ...
    def check(
        self,
        body: Body,
        displacement: _Vector,
        response: _Response | Callable[[Body], _Response] = ...,
    ) -> Moved: ...
    def step(self, dt: float, on_begin: Callable[[Event], object] | None = ...) -> list[Event]: ...
    def copy(self: _World) -> _World: ...
    def restore(self, saved: World) -> None: ...
    def to_svg(
        self,
        *,
        velocities: bool = ...,
        contacts: bool = ...,
        normals: bool = ...,
        hits: Iterable[Collision] = ...,
        y_up: bool = ...,
        label: Callable[[Body], object] | None = ...,
    ) -> str: ...
    def strokes(
        self,
        *,
        velocities: bool = ...,
        contacts: bool = ...,
        normals: bool = ...,
        hits: Iterable[Collision] = ...,
    ) -> list[Stroke]: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Body]: ...
    def __contains__(self, body: object) -> bool: ...
    def __getitem__(self, body: Body) -> Body: ...
