"""Many shapes as arrays."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


@dataclass(frozen=True, eq=False, slots=True)
class Batch:
    """Points, circles and rects in straight motion, a row each.

    A row is `rect((x, y), (w, h)).rounded(radius).moving((xv, yv))`. Each field is an array of any
    real dtype and stride, or one number for every row. The arrays are read at each sweep.
    """

    x: ArrayLike = 0.0
    y: ArrayLike = 0.0
    w: ArrayLike = 0.0
    h: ArrayLike = 0.0
    radius: ArrayLike = 0.0
    xv: ArrayLike = 0.0
    yv: ArrayLike = 0.0

    @classmethod
    def points(cls, positions: ArrayLike, velocity: ArrayLike = (0, 0)) -> Batch:
        """From arrays of shape (N, 2), or (2,) for what all rows share."""
        return cls(*_split("positions", positions), 0, 0, 0, *_split("velocity", velocity))

    @classmethod
    def circles(cls, centres: ArrayLike, radius: ArrayLike, velocity: ArrayLike = (0, 0)) -> Batch:
        """From arrays of shape (N, 2), or (2,) for what all rows share, and one or N radii."""
        return cls(*_split("centres", centres), 0, 0, radius, *_split("velocity", velocity))

    @classmethod
    def rects(cls, corners: ArrayLike, size: ArrayLike, velocity: ArrayLike = (0, 0)) -> Batch:
        """From arrays of shape (N, 2), or (2,) for what all rows share."""
        return cls(
            *_split("corners", corners), *_split("size", size), 0, *_split("velocity", velocity)
        )


def _split(name: str, vectors: ArrayLike) -> tuple[ArrayLike, ArrayLike]:
    import numpy  # Slow to load, and a game may never need it.

    array = numpy.asarray(list(vectors) if isinstance(vectors, Iterator) else vectors)
    if array.shape == (0,):
        return array, array
    if array.ndim > 2 or array.shape[-1:] != (2,):
        raise ValueError(f"{name} must have shape (N, 2) or (2,), but has {array.shape}")
    return array[..., 0], array[..., 1]
