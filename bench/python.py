"""Times the Python module. Usage: python.py [FILTER [SEED [wide]]]

scripts/bench sets BENCH_U_NS and BENCH_BATCH_NS: the times of one U and of one pair in a C++ batch.
"""

import itertools
import math
import os
import pickle
import re
import sys
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from operator import attrgetter, eq
from typing import Any

import numpy as np
from numpy.typing import NDArray

import collide
from collide import Batch, Entity, Material, World, circle, rect

FILTER = sys.argv[1] if len(sys.argv) > 1 else ""
SEED = int(sys.argv[2]) if len(sys.argv) > 2 else 1
UNITS = {"U": float(os.environ["BENCH_U_NS"]), "C++ batches": float(os.environ["BENCH_BATCH_NS"])}
PAIRS = 16_384

# The count of operations, and the work that does them and returns a checksum.
Job = tuple[int, Callable[[], float]]


def row(
    name: str, prepare: Callable[[], Job], target: float | None = None, unit: str = "U"
) -> None:
    if not re.search(FILTER, name):
        return
    count, work = prepare()
    checksum = work()
    best = math.inf
    deadline = time.thread_time() + (0.5 if target else 0.02)
    for rounds in itertools.count():
        if rounds >= 3 and time.thread_time() > deadline:
            break
        start = time.thread_time_ns()
        work()
        best = min(best, (time.thread_time_ns() - start) / count)
    print(
        name, best, best / UNITS[unit], unit, target or "", f"{checksum:.9g}", sep="\t", flush=True
    )


def operation(
    name: str, cases: Callable[[], Sequence[Any]], call: Callable[[Any], object], size: int = 1
) -> None:
    """A row for `call` on each case in turn, divided by the `size` of what one call handles."""

    def prepare() -> Job:
        ready = cases()
        if len(ready) == 1:  # Reading the clock takes as long as a small call.
            ready = [ready[0]] * max(1, 2000 // size)
        return len(ready) * size, lambda: sum([call(case) is not None for case in ready])

    row(name, prepare)


@cache
def circle_rect_rows() -> NDArray[np.float64]:
    """The circle-rect set with 50% hits, as the columns of two batches."""
    random, tries = np.random.default_rng(SEED), 12 * PAIRS
    centre, half = random.uniform(-50, 50, (2, tries)), random.uniform(0.25, 2, (2, tries))
    offset, radius = random.uniform(-6, 6, (2, tries)), random.uniform(0.1, 1, tries)
    velocity = random.uniform(0, 8, tries) * np.exp(2j * np.pi * random.random(tries))
    rows = np.vstack(
        [centre + offset, radius, velocity.real, velocity.imag, centre - half, 2 * half]
    )
    clear = np.hypot(*np.maximum(np.abs(offset) - half, 0)) - radius >= 0.02
    hit = collide.sweep_pairs(*batches_of(rows)).hit
    chosen = [random.choice(np.flatnonzero(clear & side), PAIRS // 2) for side in (hit, ~hit)]
    return np.ascontiguousarray(rows[:, random.permutation(np.concatenate(chosen))])


def batches_of(rows: NDArray[Any]) -> tuple[Batch, Batch]:
    return Batch(x=rows[0], y=rows[1], radius=rows[2], xv=rows[3], yv=rows[4]), Batch(*rows[5:])


@cache
def circle_rect_pairs() -> list[tuple[Entity, Entity]]:
    rows = circle_rect_rows().T.tolist()
    return [(circle(r[:2], r[2], velocity=r[3:5]), rect(r[5:7], r[7:])) for r in rows]


def single_calls() -> Job:
    pairs, sweep = circle_rect_pairs(), collide.dynamic_collision

    def work() -> float:
        total = 0.0
        for a, b in pairs:
            if hit := sweep(a, b):
                total += hit.time + hit.normal[0] + hit.point[0]
        return total

    return len(pairs), work


def one_batch() -> Job:
    a, b = batches_of(circle_rect_rows())

    def work() -> float:
        hits = collide.sweep_pairs(a, b)
        return float(min(hits.time[0], 1) + hits.normal[0, 0] + hits.point[0, 0])

    return PAIRS, work


def ring(corners: int, dent: float = 1) -> list[tuple[float, float]]:
    turns = [(2 * math.pi * i / corners, dent if i % 2 else 1) for i in range(corners)]
    return [(reach * math.cos(angle), reach * math.sin(angle)) for angle, reach in turns]


HEXAGON, STAR = ring(6), ring(10, 0.5)
SHAPES: dict[str, Callable[[Sequence[float]], Entity]] = {
    "point": collide.point,
    "circle": lambda at: circle(at, 1),
    "rect": lambda at: rect(at, (2, 1)),
    "segment": lambda at: collide.segment(at, (at[0] + 2, at[1] + 1)),
    "capsule": lambda at: collide.capsule(at, (at[0] + 2, at[1] + 1), 0.5),
    "box": lambda at: collide.box(at, (2, 1), 0.5),
    "hexagon": lambda at: collide.polygon(at, HEXAGON),
    "star": lambda at: collide.polygon(at, STAR),
}


def places(reach: float = 4, count: int = 200) -> list[list[float]]:
    return list(np.random.default_rng(SEED).uniform(-reach, reach, (count, 2)).tolist())


def shapes_of(kind: str) -> list[Entity]:
    """Scattered about the origin and heading for it."""
    return [SHAPES[kind](at).moving((-at[0], -at[1])) for at in places()]


def shape_rows() -> None:
    for kind, make in SHAPES.items():
        operation(f"make: {kind}", places, make)
    methods: dict[str, Callable[[Entity], object]] = {
        "at": lambda e: e.at((1, 2)),
        "moving": lambda e: e.moving((1, 2)),
        "accelerating": lambda e: e.accelerating((1, 2)),
        "spinning": lambda e: e.spinning(1),
        "turned": lambda e: e.turned(1),
        "rounded": lambda e: e.rounded(1),
        "inset": lambda e: e.inset(0.1),
        "advanced": lambda e: e.advanced(1),
        "repr": repr,
        "hash": hash,
        "equal to another": partial(eq, collide.point((0, 0))),
        "pickle": pickle.dumps,
        **{name: attrgetter(name) for name in ("position", "vertices", "bounds")},
    }
    for (name, method), kind in itertools.product(methods.items(), SHAPES):
        operation(f"{name}: {kind}", partial(shapes_of, kind), method)
    for name in ("dynamic_collision", "intersection", "touching", "distance", "separation"):
        ask = getattr(collide, name)
        for kind in SHAPES:
            target = SHAPES[kind]((0, 0))
            operation(
                f"{name} with a circle: {kind}",
                partial(shapes_of, "circle"),
                lambda e: ask(e, target),
            )


def collision_rows() -> None:
    def hits() -> list[collide.Collision]:
        return [
            hit for pair in circle_rect_pairs()[:400] if (hit := collide.dynamic_collision(*pair))
        ]

    steel = Material()
    operation("bounce_vector: circle-rect", hits, lambda hit: hit.bounce_vector())
    operation("bounce: circle-rect", hits, lambda hit: hit.bounce(steel, steel))
    operation("inverted: circle-rect", hits, lambda hit: hit.inverted())


def batch_rows(size: int) -> None:
    def rows() -> NDArray[np.float64]:
        return np.ascontiguousarray(circle_rect_rows()[:, np.arange(size) % PAIRS])

    layouts: dict[str, Callable[[], NDArray[Any]]] = {
        "doubles": rows,
        "float32": lambda: rows().astype(np.float32),
        "strided": lambda: np.asfortranarray(rows()),
    }
    for name, layout in layouts.items():
        operation(
            f"sweep_pairs, {name}, a pair: {size:,} rows",
            lambda: [batches_of(layout())],
            lambda both: collide.sweep_pairs(*both),
            size,
        )
    mover = circle((0, 0), 1, velocity=(30, 20))
    for name in ("sweep_all", "sweep_first"):
        sweep = partial(getattr(collide, name), mover)
        operation(
            f"{name} on a Batch, a row: {size:,} rows", lambda: [batches_of(rows())[1]], sweep, size
        )
        operation(
            f"{name} on a list, a row: {size:,} rows",
            lambda: [[circle_rect_pairs()[i % PAIRS][1] for i in range(size)]],
            sweep,
            size,
        )


def world_rows(size: int) -> None:
    reach = math.sqrt(size / 0.2) / 2

    @cache
    def tiles() -> World:
        world = World()
        for x, y in places(reach, size):
            world.add(rect((round(x), round(y)), (1, 1)))
        return world

    def balls() -> list[World]:
        world = World()
        side = math.ceil(math.sqrt(size))
        for i, velocity in enumerate(places(2, size)):
            world.add(circle((i % side / 2, i // side / 2), 0.1, velocity=velocity), type="dynamic")
        return [world]

    def probes() -> list[Entity]:
        return [circle(at, 0.4, velocity=(3, 1)) for at in places(reach * 0.99)]

    def some_bodies() -> list[collide.Body]:
        return tiles().bodies()[:200]

    where = f": {size:,} bodies"
    for name in ("cast", "cast_all", "overlapping", "nearest"):
        query = getattr(World, name)
        operation(f"{name}{where}", probes, lambda probe: query(tiles(), probe))
    operation(f"add and remove{where}", probes, lambda probe: tiles().remove(tiles().add(probe)))
    operation(f"check{where}", some_bodies, lambda body: tiles().check(body, (2, 1)))
    operation(
        f"check by a function{where}",
        some_bodies,
        lambda body: tiles().check(body, (2, 1), lambda _: "slide"),
    )
    operation(f"move{where}", some_bodies, lambda body: tiles().move(body, (0.02, 0.01)))
    operation(f"read a position{where}", some_bodies, attrgetter("position"))
    operation(
        f"set a position{where}",
        some_bodies,
        lambda body: setattr(body, "position", body.position),
    )
    operation(f"set an option{where}", some_bodies, lambda body: setattr(body, "layer", 1))
    for name in ("bodies", "positions", "velocities", "copy", "to_svg", "strokes"):
        operation(f"{name}, a body{where}", lambda: [tiles()], getattr(World, name), size)
    operation(f"step, a ball{where}", balls, lambda world: world.step(1 / 60), size)
    operation(
        f"step with a handler, a ball{where}",
        balls,
        lambda world: world.step(1 / 60, id),
        size,
    )


if len(sys.argv) > 3:
    shape_rows()
    print()  # An empty line starts another table.
    for corners in (100, 10_000):
        operation(
            f"make a polygon, a vertex: {corners:,} vertices",
            lambda: [ring(corners)],
            partial(collide.polygon, (0, 0)),
            corners,
        )
    print()
    collision_rows()
    print()
    for rows_in_batch in (16, 1_000, 1_000_000):
        batch_rows(rows_in_batch)
    print()
    for bodies in (100, 100_000):
        world_rows(bodies)
else:
    row("Python: circle-rect, one call", single_calls, 10)
    row("Python: circle-rect, a pair in a NumPy batch", one_batch, 1.3, "C++ batches")
