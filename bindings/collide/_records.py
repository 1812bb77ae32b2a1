"""Results and settings that are plain data."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._core import Body, Hit

Pair = tuple[float, float]


class Bounds(NamedTuple):
    """An upright box."""

    low: Pair
    high: Pair


class Material(NamedTuple):
    """How a shape takes a hit. The mass may be infinite; the elasticity is from 0 to 1."""

    mass: float = 1.0
    elasticity: float = 1.0
    friction: float = 0.0


class Rebound(NamedTuple):
    """The velocities of both shapes after a bounce."""

    a: Pair
    b: Pair


class Separation(NamedTuple):
    """How two shapes lie. Moving a by `-distance * normal` makes them touch."""

    distance: float
    normal: Pair
    point_a: Pair
    point_b: Pair


class Nearest(NamedTuple):
    """A separation whose b is a body."""

    distance: float
    normal: Pair
    point_a: Pair
    point_b: Pair
    body: Body


class Moved(NamedTuple):
    """Where a move ends and what it met. A hit's time is the fraction of the move done."""

    position: Pair
    hits: list[Hit]


class Event(NamedTuple):
    """Something that happened `time` into a step. The normal points from b towards a.

    In a crush, a is the body that is squeezed. Either body of an end may have been removed.
    """

    type: Literal["begin", "end", "crush"]
    time: float
    a: Body
    b: Body
    normal: Pair
    point: Pair


class Stroke(NamedTuple):
    """A line through `points`, in world coordinates, with its colour as 0xRRGGBBAA."""

    points: list[Pair]
    rgba: int


class BatchHits(NamedTuple):
    """A result for each row. A miss has an infinite time and zeros elsewhere."""

    time: NDArray[np.float64]
    normal: NDArray[np.float64]
    point: NDArray[np.float64]
    depth: NDArray[np.float64]

    @property
    def hit(self) -> NDArray[np.bool_]:
        """Which rows hit."""
        return self.time < float("inf")


class IndexedHits(NamedTuple):
    """A row for each hit, earliest first. `index` is the row of the target."""

    index: NDArray[np.intp]  # type: ignore[assignment]  # hides tuple.index
    time: NDArray[np.float64]
    normal: NDArray[np.float64]
    point: NDArray[np.float64]
    depth: NDArray[np.float64]
