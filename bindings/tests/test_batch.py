import gc
import math
import sys
import threading
import tracemalloc

import numpy as np
import pytest

from collide import (
    Batch,
    circle,
    dynamic_collision,
    rect,
    segment,
    sweep_all,
    sweep_first,
    sweep_pairs,
)

BALL = circle((0, 0), 1, velocity=(8, 0))


def random_rows(seed, whole):
    random = np.random.default_rng(seed)
    rows = random.uniform([-6, -6, -3, -3, 0, -8, -8], [6, 6, 3, 3, 2, 8, 8], (1003, 7))
    return rows.round() if whole else rows


def entities(rows):
    return [rect(row[:2], row[2:4], velocity=row[5:]).rounded(row[4]) for row in rows]


def fields(hit):
    return (hit.time, *hit.normal, *hit.point, hit.depth) if hit else (math.inf, 0, 0, 0, 0, 0)


@pytest.mark.parametrize("whole", [False, True])
def test_each_row_equals_the_single_call(whole):
    a, b = random_rows(1, whole), random_rows(2, whole)
    singles = list(map(dynamic_collision, entities(a), entities(b)))
    hits = sweep_pairs(Batch(*a.T), Batch(*b.T))
    assert np.array_equal(np.column_stack(hits), [fields(hit) for hit in singles])
    assert hits.hit.tolist() == [hit is not None for hit in singles]
    assert 100 < hits.hit.sum() < 900


@pytest.mark.parametrize("mover", [BALL, segment((0, 0), (1, 1), spin=3)])
def test_one_against_many_is_in_time_order(mover):
    rows = random_rows(3, whole=True)
    singles = enumerate(dynamic_collision(mover, target) for target in entities(rows))
    expected = sorted(((i, *fields(hit)) for i, hit in singles if hit), key=lambda row: row[1])
    assert np.array_equal(np.column_stack(sweep_all(mover, Batch(*rows.T))), expected)
    assert [(hit.index, *fields(hit)) for hit in sweep_all(mover, iter(entities(rows)))] == expected
    for targets in [Batch(*rows.T), entities(rows)]:
        assert sweep_first(mover, targets).index == expected[0][0]


def unaligned(values):
    return np.frombuffer(b"\0" + np.array(values, float).tobytes(), offset=1)


@pytest.mark.parametrize(
    "x",
    [
        *(np.array([5, 7, 20], dtype) for dtype in ["i1", "u8", "f2", "f4", ">f8", "g", "O"]),
        np.array([20.0, 7, 5])[::-1],
        np.array([[5.0, 0], [7, 0], [20, 0]])[:, 0],
        unaligned([5, 7, 20]),
        [5, 7, 20],
    ],
)
def test_any_real_dtype_and_stride(x):
    walls = Batch(x=x, y=np.float32(-1), h=[2])
    assert sweep_pairs(BALL, walls).time.tolist() == [0.5, 0.75, math.inf]


def test_one_shape_serves_every_row_on_either_side():
    walls = Batch.rects([(5, -1), (7, -1)], size=(1, 2))
    assert sweep_pairs(BALL, walls).normal.tolist() == [[-1, 0], [-1, 0]]
    assert sweep_pairs(walls, BALL).normal.tolist() == [[1, 0], [1, 0]]
    assert sweep_pairs(Batch.circles((0, 0), [1, 3], (8, 0)), walls).time.tolist() == [0.5, 0.5]
    assert sweep_pairs(Batch.points((0, 0), [(10, 0), (28, 0)]), walls).time.tolist() == [0.5, 0.25]


def test_no_rows_and_no_hits():
    assert sweep_pairs(BALL, Batch.points([])).normal.shape == (0, 2)
    assert sweep_all(BALL, Batch(x=[-5, -6])).point.shape == (0, 2)
    assert sweep_all(BALL, []) == []
    assert sweep_first(BALL, Batch(x=[])) is None


def test_contiguous_doubles_are_not_copied():
    def peak_of(x):
        tracemalloc.start()
        sweep_first(BALL, Batch(x=x, y=9))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert peak_of(np.zeros(100_000)) < 10_000
    assert peak_of(np.zeros(100_000, np.float32)) >= 800_000


def test_a_batch_sees_changes_and_a_result_outlives_its_record():
    x = np.array([5, 7])
    walls = Batch(x=x, y=-1, h=2)
    before = sweep_pairs(BALL, walls).time
    x -= 2
    gc.collect()
    assert sweep_pairs(BALL, walls).time.tolist() == [0.25, 0.5]
    assert before.tolist() == [0.5, 0.75]


@pytest.mark.parametrize("sweep", [sweep_pairs, sweep_all, sweep_first])
def test_other_threads_run_during_a_sweep(sweep):
    targets = Batch(x=np.zeros(100_000), y=9)
    go, ran = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: (go.wait(), ran.set()))
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # So that only a release of the GIL lets it run.
    try:
        other.start()
        go.set()
        assert any((sweep(BALL, targets), ran.is_set())[1] for _ in range(2000))
    finally:
        sys.setswitchinterval(usual)
        other.join()


@pytest.mark.parametrize(
    "make, error, message",
    [
        (lambda: Batch(x=[1, 2], y=[1, 2, 3]), ValueError, "y has 3 rows"),
        (lambda: Batch(x=[1, math.nan]), ValueError, "row 1: x"),
        (lambda: Batch(radius=[1, 1, 1, 1, 1, -1, 1, 1]), ValueError, "row 5: radius"),
        (lambda: Batch(x=np.zeros((2, 2))), ValueError, "one dimension"),
        (lambda: Batch(x=[1j, 2]), TypeError, "real numbers"),
        (lambda: Batch(x=["1", "2"]), TypeError, "real numbers"),
        (lambda: Batch.points(np.zeros((2, 3))), ValueError, r"\(N, 2\)"),
        (lambda: segment((0, 0), (1, 1)), ValueError, "sweep_all takes any mover"),
        (lambda: BALL.accelerating((0, 1)), ValueError, "straight motion"),
        (lambda: None, TypeError, "Batch or an Entity"),
    ],
)
def test_bad_input_names_its_cause(make, error, message):
    with pytest.raises(error, match=message):
        sweep_pairs(BALL, make())


def test_a_batch_takes_an_iterator_of_pairs_but_not_as_a_column():
    assert sweep_all(BALL, Batch.rects(zip([7, 5], [-1, -1]), (1, 2))).index.tolist() == [1, 0]
    with pytest.raises(TypeError, match="^x must be a real number"):
        sweep_all(BALL, Batch(x=iter([7, 5])))
