"""Nothing that Python code does may crash the interpreter or spoil a world."""

import itertools
import math
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import collide
from collide import Batch, Material, World, circle, point, rect

SHOT = circle((0, 0), 1, velocity=(8, 0))
WALL = rect((5, -10), (1, 20))
SEALED = [collide.Entity, collide.Collision, collide.IndexedCollision, collide.Hit, collide.Body]


class Trouble(Exception):
    pass


def make_trouble(*_):
    raise Trouble


class Number:
    """Runs `action` when it is read."""

    def __init__(self, action):
        self.action = action

    def __index__(self):
        self.action()
        return 1


@pytest.fixture
def world():
    world = World()
    world.add(SHOT, type="dynamic")
    world.add(WALL)
    return world


def test_every_function_survives_every_kind_of_argument(world):
    ball = world.bodies()[0]
    hit = world.cast(SHOT)
    values = [
        None,
        1,
        -1,
        math.nan,
        10**400,
        "\udc80",
        (1, 2),
        [None, None],
        np.zeros((2, 2)),
        Number(make_trouble),
        make_trouble,
        SHOT,
        ball,
        hit,
        world,
        Material(),
        Batch(x=[1, 2]),
        World.__new__(World),
    ]
    members = [getattr(collide, name) for name in collide.__all__ if name.islower()]
    for cls in [*SEALED, World]:
        members += [
            getattr(cls, name)
            for name in vars(cls)
            if name not in ("__new__", "_pybind11_conduit_v1_")
        ]
    functions = [m for m in members if callable(m)]
    functions += [
        getattr(m, how) for m in members if hasattr(m, "__set__") for how in ("__get__", "__set__")
    ]
    assert len(functions) > 100

    def attempt(function, *arguments):
        try:
            function(*arguments)
        except (TypeError, ValueError, AttributeError, IndexError, Trouble):
            pass

    for function in functions:
        for first in values:
            attempt(function, first)
        for first, second in itertools.product(
            [None, SHOT, world.copy(), hit, (1, 2), ball], values
        ):
            attempt(function, first, second)
        for third in values:
            for start in [(SHOT, WALL), (world, SHOT), (world, ball), (world, 1), ((1, 2), (3, 4))]:
                attempt(function, *start, third)
    assert world.add(point((1e9, 0))) is world.nearest(point((1e9, 0))).body


@pytest.mark.parametrize("cls", SEALED)
def test_only_the_library_makes_its_values(cls):
    for make in [
        cls,
        lambda: cls.__new__(cls),
        lambda: object.__new__(cls),
        lambda: type("Sub", (cls,), {})(),
        lambda: setattr(World(), "__class__", cls),
    ]:
        with pytest.raises(TypeError):
            make()


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_collisions_can_be_pickled_but_nothing_that_holds_a_world(world, protocol):
    for hit in [collide.dynamic_collision(SHOT, WALL), collide.sweep_first(SHOT, [WALL])]:
        twin = pickle.loads(pickle.dumps(hit, protocol))
        assert (repr(twin), twin.axis, twin.bounce_vector()) == (repr(hit), "x", (-8, 0))
    for value in [world, world.bodies()[0], world.cast(SHOT)]:
        with pytest.raises(TypeError, match="cannot be pickled"):
            pickle.dumps(value, protocol)


def test_a_world_is_initialised_exactly_once():
    world = World.__new__(World)
    with pytest.raises(TypeError, match="__init__"):
        len(world)
    with pytest.raises(TypeError, match="__init__"):
        world.__init__((Number(world.__init__), 0))
    body = world.add(SHOT)
    world.__init__()
    assert list(world) == [body]


def test_values_that_change_the_arguments_while_they_are_read(world):
    vector = [Number(lambda: vector.clear()), 2]
    assert point(vector).position == (1, 2)
    points = [(0, 0), (2, 0), (0, Number(lambda: points.clear())), (9, 9)]
    assert len(collide.polygon((0, 0), points).points) == 3

    ball, wall = world
    assert world.cast(SHOT, mask=Number(lambda: world.remove(wall)), ignore=ball) is None
    with pytest.raises(ValueError):
        ball.mass = Number(lambda: world.remove(ball))
    assert len(world) == 0


def test_a_handler_that_raises_leaves_the_world_valid(world):
    ball, wall = world
    with pytest.raises(Trouble):
        world.step(1, on_begin=make_trouble)
    assert not collide.intersection(ball.entity, wall.entity)
    world.remove(wall)
    world.step(1)
    assert list(world) == [ball]


def test_a_handler_may_not_step_or_restore(world):
    saved = world.copy()
    for misuse in [lambda _: world.step(1), lambda _: world.restore(saved)]:
        world.restore(saved)
        with pytest.raises(RuntimeError, match="handler"):
            world.step(1, misuse)


def test_a_response_or_label_function_may_look_but_not_change(world):
    ball, wall = world
    assert world.check(ball, (8, 0), lambda other: world.cast(SHOT) and "touch").position == (4, 0)
    for change in [world.remove, lambda _: world.add(SHOT), lambda _: world.step(1)]:
        with pytest.raises(RuntimeError, match="cannot be changed"):
            world.move(ball, (8, 0), change)
        with pytest.raises(RuntimeError, match="cannot be changed"):
            world.to_svg(label=change)
    with pytest.raises(TypeError, match="response .* None"):
        world.move(ball, (8, 0), lambda other: None)
    assert (list(world), ball.position) == ([ball, wall], (0, 0))


def test_endless_recursion_through_a_response_is_an_error(world):
    ball, _ = world

    def again(_):
        return world.check(ball, (8, 0), again)

    with pytest.raises(RuntimeError, match="nested more than 64 deep"):
        again(None)


def test_a_handler_may_drop_the_last_reference_to_its_world(world):
    holder = [world.copy()]
    events = holder[0].step(1, lambda event: holder.clear())
    assert events[0].time == 0.5 and events[0].a.world is None


def test_threads_may_share_a_world(world):
    def churn(y):
        for _ in range(300):
            ball = world.add(SHOT.at((0, y)), type="dynamic", layer=2, mask=1)
            world.check(ball, (8, 0), lambda other: os.sched_yield() or "touch")
            world.step(0.6, on_begin=lambda event: os.sched_yield())
            world.step(0.1)
            world.remove(ball)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(churn, (-6, -3, 3, 6)))  # This raises what any thread raised.
    assert len(world) == 2


SCRIPT = """
import os, threading, time, numpy
from collide import *
world = World()
ball = world.add(circle((0, 0), 1, velocity=(8, 0)), type="dynamic", data=world)
world.add(rect((5, -9), (1, 18)), data=ball)
def forever(work):
    def loop():
        while True:
            work()
    threading.Thread(target=loop, daemon=True).start()
    time.sleep(0.05)
"""


@pytest.mark.parametrize(
    "ending",
    [
        "pid = os.fork(); assert world.step(1)[0].time == 0.5; assert not pid or not os.wait()[1]",
        "class Late:\n def __del__(self, w=world, e=ball.entity): w.add(e)\nball.data = Late()",
        "many = Batch(x=numpy.zeros(9999)); forever(lambda: sweep_pairs(many, many))",
        "forever(lambda: world.check(ball, (8, 0), lambda _: time.sleep(1e-4) or 'touch'))",
        "forever(lambda: world.step(1))",
    ],
    ids=["fork", "finalizer", "daemon in a batch", "daemon in a callback", "daemon in a step"],
)
def test_the_interpreter_exits_cleanly(ending):
    done = subprocess.run([sys.executable, "-c", SCRIPT + ending], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
