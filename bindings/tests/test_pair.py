import math

import pytest

from collide import (
    Material,
    circle,
    distance,
    dynamic_collision,
    intersection,
    point,
    rect,
    segment,
    separation,
    touching,
)

BALL = circle((0, 0), 1, velocity=(8, 2))
WALL = rect((5, -10), (0.01, 20))


def test_a_hit_and_all_that_it_carries():
    hit = dynamic_collision(BALL, WALL)
    assert (hit.time, hit.normal, hit.point, hit.depth, hit.axis) == (0.5, (-1, 0), (5, 1), 0, "x")
    assert (hit.velocity_a, hit.velocity_b, hit.spin_velocity) == ((8, 2), (0, 0), (0, 0))
    assert hit.bounce_vector() == (-8, 2)
    assert hit.bounce_vector(elasticity=0.5) == (-4, 2)
    assert hit.inverted().normal == (1, 0)
    assert repr(hit).startswith("Collision(time=0.5, normal=(-1.0, ")


def test_a_miss_is_none():
    assert dynamic_collision(BALL, WALL, interval=0.25) is None
    assert dynamic_collision(BALL.moving((-1, 0)), WALL, math.inf) is None


def test_equal_masses_exchange_velocities():
    hit = dynamic_collision(circle((0, 0), 1, velocity=(4, 0)), circle((4, 0), 1))
    assert hit.bounce(Material(), Material()) == ((0, 0), (4, 0))
    assert hit.bounce(Material(elasticity=0.5), Material(mass=math.inf)).a == (-2, 0)
    with pytest.raises(ValueError, match="mass"):
        hit.bounce(Material(mass=0), Material())


def test_gravity_and_spin_reach_the_core():
    falling = circle((0, 5), 1, acceleration=(0, -2))
    assert dynamic_collision(falling, rect((-1, -1), (2, 1)), 3).time == pytest.approx(2, 1e-12)
    flipper = segment((0, 0), (4, 0), spin=math.pi, pivot=(0, 0))
    assert dynamic_collision(flipper, circle((0, 2), 1)).time == pytest.approx(1 / 3, 1e-9)


@pytest.mark.parametrize("x, gap", [(3, 1), (2, 0), (1.5, -0.5)])
def test_overlap_touch_and_distance(x, gap):
    a, b = circle((x, 0), 1), circle((0, 0), 1)
    assert (intersection(a, b), touching(a, b), distance(a, b)) == (gap < 0, gap <= 0, gap)
    assert separation(a, b)._asdict() == {
        "distance": gap,
        "normal": (1, 0),
        "point_a": (x - 1, 0),
        "point_b": (1, 0),
    }


@pytest.mark.parametrize("interval", [-1, math.nan])
def test_a_bad_interval_is_a_value_error(interval):
    with pytest.raises(ValueError, match="interval"):
        dynamic_collision(point((0, 0)), WALL, interval)
