"""What is dropped is freed.

COLLIDE_CALLS is how many calls of each kind must leave memory flat: 10000000 makes this a soak.
"""

import copy
import ctypes
import gc
import itertools
import os
import sys
import weakref
from functools import partial

import numpy as np
import pytest

import collide
from collide import Batch, World, circle, rect

SHOT = circle((0, 0), 1, velocity=(8, 0))
WALL = rect((5, -10), (1, 20))
CALLS = int(os.environ.get("COLLIDE_CALLS", 20_000))


class Sprite:
    pass


def test_a_body_keeps_its_data_until_it_is_removed():
    world = World()
    sprite = weakref.ref(world.add(WALL, data=Sprite()).data)
    world.step(1)
    assert sprite() is not None
    world.remove(world.bodies()[0])
    assert sprite() is None


def test_a_body_that_touched_is_freed_by_the_step_after_its_removal():
    world = World()
    world.add(SHOT, type="dynamic")
    sprite = weakref.ref(world.add(WALL, data=Sprite()).data)
    world.step(1)
    world.remove(world.bodies()[1])
    world.step(0)
    assert sprite() is None


def test_a_body_may_outlive_its_world():
    body = World().add(WALL, data="kept")
    assert (body.world, body.data) == (None, "kept")
    with pytest.raises(ValueError, match="no longer exists"):
        body.position


@pytest.mark.parametrize(
    "link",
    [
        lambda world: world,
        lambda world: world.bodies()[0],
        lambda world: world.cast(SHOT),
        lambda world: world.nearest(SHOT),
        lambda world: world.step,
    ],
)
def test_data_that_refers_back_is_collected(link):
    world, token = World(), object()
    count = sys.getrefcount(token)
    # A tuple cannot break a cycle, so the body has to.
    world.add(WALL)
    world.bodies()[0].data = (token, link(world))
    del world
    gc.collect()
    assert sys.getrefcount(token) == count


def test_a_finalizer_may_use_the_world_that_drops_it():
    class Debris:
        def __del__(self):
            for _ in range(100):
                world.add(WALL)

    world = World()
    saved = world.copy()
    world.add(WALL, data=Debris())
    world.remove(world.bodies()[0])
    assert len(world) == 100
    world.add(WALL, data=Debris())
    world.restore(saved)
    assert len(world) == 100


def test_a_long_chain_is_freed_without_recursion():
    world, body = World(), Sprite()
    first = weakref.ref(body)
    for _ in range(100_000):
        body = world.add(WALL, data=body)
        world.remove(body)
    del body
    assert first() is None


class Mallinfo(ctypes.Structure):
    _fields_ = [
        ("before", ctypes.c_size_t * 4),
        ("mapped", ctypes.c_size_t),
        ("unused", ctypes.c_size_t * 2),
        ("in_use", ctypes.c_size_t),
        ("after", ctypes.c_size_t * 2),
    ]


def memory_in_use():
    """In bytes, with each of Python's small objects at the least size."""
    gc.collect()
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = Mallinfo
    heap = mallinfo()
    return heap.in_use + heap.mapped + 16 * sys.getallocatedblocks()


def working_calls(world, ball):
    """For each kind, functions that make one such call each."""
    walls = Batch(x=np.array([5, 7]), y=-1, h=2)
    wedge = collide.polygon((0, 0), [0, 0, 2, 0, 0, 1])
    hit, steel, added = world.cast(SHOT), collide.Material(), []
    sketch = World()
    sketch.add(WALL)
    saved = sketch.copy()

    def readers(value):
        names = [name for name in dir(value) if not callable(getattr(value, name))]
        return [partial(getattr, value, name) for name in names if not name.startswith("_")]

    def shoot():
        shot = world.add(collide.point((9, 0), velocity=(-8, 0)), type="dynamic", data=Sprite())
        world.step(0.5, lambda event: shot.world and world.remove(shot))

    questions = "dynamic_collision intersection touching distance separation".split()
    return {
        "constructors": [
            partial(collide.point, (1, 2), velocity=[3, 4]),
            partial(circle, (1, 2), 3, spin=1, pivot=(0, 0)),
            partial(rect, (1, 2), (3, 4)),
            partial(collide.capsule, (1, 2), (3, 4), 1),
            partial(collide.box, (1, 2), (3, 4), 1),
            lambda: collide.polygon(iter((0, 0)), [0, 0, 2, 0, 0, 1]),
            partial(wedge.at, (1, 2)),
            partial(wedge.inset, 0.1),
            partial(Batch, x=1),
            World,
        ],
        "accessors": readers(wedge) + readers(hit) + readers(ball),
        "pair queries": [partial(getattr(collide, name), SHOT, WALL) for name in questions]
        + [hit.bounce_vector, hit.inverted, partial(hit.bounce, steel, steel)],
        "arrays and batches": [partial(collide.sweep_pairs, SHOT, walls)]
        + [
            partial(sweep, SHOT, targets)
            for sweep in (collide.sweep_all, collide.sweep_first)
            for targets in (walls, [WALL])
        ],
        "world changes": [
            lambda: added.append(world.add(WALL, data=Sprite(), type="kinematic")),
            lambda: world.remove(added.pop()),
            lambda: world.set_options(ball, data=Sprite(), one_way=(0, 1)),
            partial(setattr, ball, "position", (0, 1)),
            partial(setattr, ball, "entity", SHOT),
            partial(setattr, ball, "mass", 2),
            partial(setattr, world, "gravity", (0, 1)),
        ],
        "world queries": [
            partial(query, SHOT, ignore=ball)
            for query in (world.cast, world.cast_all, world.overlapping, world.nearest)
        ]
        + [world.bodies, world.positions, partial(world.__getitem__, ball)],
        "moves": [
            partial(travel, ball, (8, 0), response)
            for travel in (world.check, world.move)
            for response in ("bounce", lambda other: "bounce")
        ],
        "steps with handlers": [
            shoot,
            partial(world.step, 0.6, lambda event: setattr(ball, "entity", SHOT)),
        ],
        "pictures": [partial(sketch.to_svg, label=id), partial(sketch.strokes, hits=[hit])],
        "copying": [sketch.copy, partial(sketch.restore, saved), partial(copy.copy, hit)],
    }


def failing_calls(world, ball):
    """The same for each way of failing."""
    gone, orphan = world.add(WALL), World().add(WALL)
    world.remove(gone)

    def refuse(_):
        raise TypeError

    class Unreadable:
        __float__ = __index__ = refuse

    def fail_in_a_step():
        ball.entity = SHOT
        world.step(1, refuse)

    return {
        "a wrong type": [
            partial(collide.distance, None, None),
            partial(setattr, ball, "position", None),
            lambda: world.add(WALL, data=Sprite(), colour=1),
        ],
        "a value that the core refuses": [
            partial(circle, (0, 0), -1),
            partial(collide.sweep_pairs, SHOT, Batch(radius=np.array([1.0, -1.0]))),
            lambda: world.add(WALL, data=Sprite(), mass=-1),
        ],
        "a stale body": [partial(getattr, gone, "mass"), partial(getattr, orphan, "position")],
        "an argument that raises": [
            partial(setattr, ball, "position", (Unreadable(), 0)),
            partial(world.cast, SHOT, mask=Unreadable()),
        ],
        "a callback that raises": [
            fail_in_a_step,
            partial(world.check, ball, (8, 0), refuse),
            partial(world.to_svg, label=refuse),
        ],
    }


def scene():
    world = World()
    ball = world.add(SHOT, type="dynamic")
    world.add(WALL)
    return world, ball


@pytest.mark.skipif("COLLIDE_SANITIZED" in os.environ, reason="the sanitizer has its own heap")
@pytest.mark.parametrize("kind", [*working_calls(*scene()), *failing_calls(*scene())])
def test_memory_stays_flat(kind):
    world, ball = scene()
    failing = failing_calls(world, ball).get(kind)
    variants = itertools.cycle(failing or working_calls(world, ball)[kind])

    def memory_after(calls):
        failures = 0
        for call in itertools.islice(variants, calls):
            try:
                call()
            except (TypeError, ValueError):
                failures += 1
        assert failures == (calls if failing else 0)
        return memory_in_use()

    # A world holds back a limited number of events from failed steps.
    before = memory_after(40_000 if kind == "a callback that raises" else 1000)
    growth = memory_after(CALLS) - before
    print(f"{kind}: {CALLS} calls add {growth} bytes")
    assert growth < 20_000  # A leak is at least 16 bytes a call.
