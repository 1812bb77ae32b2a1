import copy
import itertools
import math
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import collide
from collide import box, capsule, circle, point, polygon, rect, segment

SHAPES = [
    point((0.1, 2)),
    circle((1, 2), 3, velocity=(4, 5), acceleration=(0, -9.8)),
    rect((1, 2), (-3, 4)).rounded(0.5),
    rect((1, 2), (3, 4)).turned(0.3),
    segment((0, 0), (1, 1), spin=2),
    capsule((0, 0), (1, 1), 0.25, spin=2, pivot=(7, 8)),
    box((1, 1), (4, 2), angle=1, corner_radius=1),
    polygon((5, 5), [(0, 0), (4, 0), (1, 1), (0, 4)], angle=0.1),
]


@pytest.mark.parametrize(
    "vector",
    [
        (1, 2),
        [1.0, 2.0],
        range(1, 3),
        (Fraction(1), Decimal(2)),
        np.array([1, 2], np.int8),
        np.array([2, 0, 1], np.float32)[::-2],
    ],
)
def test_any_two_numbers_are_a_vector(vector):
    assert point(vector).position == (1, 2)


def test_motion_by_keyword_is_motion_by_method():
    by_method = circle((1, 2), 3).moving((4, 5)).accelerating((6, 7)).spinning(8, (9, 10))
    by_keyword = circle(
        centre=(1, 2), radius=3, velocity=(4, 5), acceleration=(6, 7), spin=8, pivot=(9, 10)
    )
    assert by_keyword == by_method
    assert (by_keyword.velocity, by_keyword.acceleration) == ((4, 5), (6, 7))
    assert (by_keyword.spin, by_keyword.pivot, by_keyword.has_pivot) == (8, (9, 10), True)


def test_changed_copies():
    tile = rect((0, 0), (4, 2))
    assert tile.at((1, 1)).bounds == ((1, 1), (5, 3))
    assert tile.inset(0.5).bounds == ((0.5, 0.5), (3.5, 1.5))
    assert tile.inset(1, 0).size == (2, 2)
    assert tile.inset(3) is None
    assert tile.moving((2, 0)).accelerating((0, 2)).advanced(2).position == (4, 4)
    assert tile.turned(1).kind == "polygon"
    assert segment((0, 0), (1, 0)).rounded(1).kind == "capsule"
    assert sorted(tile.vertices) == [(0, 0), (0, 2), (4, 0), (4, 2)]
    with pytest.raises(AttributeError):
        tile.position = (1, 1)


def test_a_polygon_takes_pairs_flat_lists_arrays_and_generators():
    pairs = [(0, 0), (2, 0), (0, 1)]
    for points in [[0, 0, 2, 0, 0, 1], np.array(pairs), np.ravel(pairs), iter(pairs)]:
        assert polygon((5, 5), points) == polygon((5, 5), pairs)


def test_an_iterable_is_a_vector_only_if_it_gives_two_numbers_in_order():
    class Vector:
        def __iter__(self):
            return iter((1, 2))

    for vector in [Vector(), map(float, "12"), {"x": 1, "y": 2}.values()]:
        assert point(vector).position == (1, 2)
    assert polygon((0, 0), [Vector(), (0, 0), (3, 0)]).bounds == ((0, 0), (3, 2))
    for wrong in [iter([1]), itertools.count()]:
        with pytest.raises(ValueError, match="two numbers"):
            point(wrong)
    for unordered in [{1, 2}, {1: 0, 2: 0}]:
        with pytest.raises(TypeError, match="two numbers"):
            point(unordered)


def test_the_largest_polygon_may_repeat_its_first_point():
    turns = np.linspace(0, 2 * math.pi, collide.MAX_VERTICES, endpoint=False)
    ring = np.column_stack([np.cos(turns), np.sin(turns)])
    assert len(polygon((0, 0), [*ring, ring[0]]).points) == collide.MAX_VERTICES


@pytest.mark.parametrize("shape", SHAPES, ids=repr)
def test_repr_pickle_and_copy_give_the_same_shape(shape):
    for twin in [
        eval(repr(shape), vars(collide)),
        pickle.loads(pickle.dumps(shape)),
        copy.deepcopy(shape),
    ]:
        assert twin == shape and hash(twin) == hash(shape)
        assert (twin.advanced(1).vertices, twin.radius) == (
            shape.advanced(1).vertices,
            shape.radius,
        )
    assert SHAPES.count(shape) == 1


@pytest.mark.parametrize(
    "make, error, message",
    [
        (lambda: circle((0, 0), -1), ValueError, "radius .* -1"),
        (lambda: point((math.nan, 0)), ValueError, "x .* NaN"),
        (lambda: point((0, 0), velocity=(0, 1e31)), ValueError, "yv"),
        (lambda: point((0, 0), spin=math.nan), ValueError, "spin"),
        (lambda: point((10**400, 0)), ValueError, "too large"),
        (lambda: point((1, 2, 3)), ValueError, r"two numbers, but is \(1, 2, 3\)"),
        (lambda: point("12"), TypeError, "two numbers"),
        (lambda: point((1, "2")), TypeError, "y must be a real number, but is '2'"),
        (lambda: point((1j, 2)), TypeError, "real number"),
        (lambda: polygon((0, 0), [0, 0, 1]), ValueError, "even"),
        (lambda: polygon((0, 0), [0, 0, 2, 2, 2, 0, 0, 2]), ValueError, "crosses"),
        (lambda: polygon((0, 0), itertools.count()), ValueError, "at most 10000"),
    ],
)
def test_bad_input_names_its_cause(make, error, message):
    with pytest.raises(error, match=message):
        make()
