"""What is dropped is freed. COLLIDE_CALLS=10000000 makes the last test a soak."""

import ctypes
import gc
import os
import sys
import weakref

import numpy as np
import pytest

import collide
from collide import Batch, World, circle, rect

SHOT = circle((0, 0), 1, velocity=(8, 0))
WALL = rect((5, -10), (1, 20))
CALLS = int(os.environ.get("COLLIDE_CALLS", 5000))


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


def bounce(world, ball, handler):
    ball.entity = SHOT
    try:
        world.step(1, handler)
    finally:
        world.step(0)  # Takes the events of a step that failed.


WALLS = Batch(x=np.array([5, 7]), y=-1, h=2)
GOOD = {
    "shapes": lambda w, b: collide.polygon((0, 0), [0, 0, 2, 0, 0, 1]).inset(0.1).bounds,
    "pair": lambda w, b: (
        collide.dynamic_collision(SHOT, WALL).normal,
        collide.separation(SHOT, WALL),
    ),
    "batch": lambda w, b: (
        collide.sweep_pairs(SHOT, WALLS),
        collide.sweep_all(SHOT, WALLS),
        collide.sweep_all(SHOT, [WALL]),
    ),
    "churn": lambda w, b: w.remove(w.add(WALL, data=Sprite(), type="kinematic")),
    "queries": lambda w, b: (w.cast(SHOT).body, w.cast_all(SHOT), w.nearest(SHOT), w.positions()),
    "move": lambda w, b: w.check(b, (8, 0), lambda other: "slide"),
    "step": lambda w, b: bounce(w, b, id),
    "copy": lambda w, b: w.restore(w.copy()),
    "draw": lambda w, b: (w.to_svg(label=id), w.strokes()),
}
FAILING = {
    "bad value": lambda w, b: circle((0, 0), -1),
    "bad type": lambda w, b: collide.distance(SHOT, None),
    "bad row": lambda w, b: collide.sweep_pairs(WALLS, Batch(radius=[1, -1])),
    "bad option": lambda w, b: w.add(WALL, data=Sprite(), mass=-1),
    "bad response": lambda w, b: w.move(b, (8, 0), float),
    "bad handler": lambda w, b: bounce(w, b, float),
}


@pytest.mark.skipif("COLLIDE_SANITIZED" in os.environ, reason="the sanitizer has its own heap")
@pytest.mark.parametrize("kind", [*GOOD, *FAILING])
def test_memory_stays_flat(kind):
    world = World()
    ball = world.add(SHOT, type="dynamic")
    world.add(WALL)
    call = {**GOOD, **FAILING}[kind]

    def memory_after(calls):
        failures = 0
        for _ in range(calls):
            try:
                call(world, ball)
            except (TypeError, ValueError):
                failures += 1
        assert failures == (calls if kind in FAILING else 0)
        return memory_in_use()

    before = memory_after(1000)
    assert memory_after(CALLS) - before < 20_000  # A leak is at least 16 bytes a call.
