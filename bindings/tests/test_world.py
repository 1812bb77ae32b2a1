import copy
import math
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest

from collide import ALL_LAYERS, World, circle, point, rect

SHOT = circle((0, 0), 1, velocity=(8, 0))


def wall(x):
    return rect((x, -10), (1, 20))


def test_a_body_shows_and_changes_its_options():
    world = World()
    body = world.add(SHOT)
    defaults = dict(
        type="static",
        data=None,
        layer=1,
        mask=ALL_LAYERS,
        sensor=False,
        one_way=None,
        mass=1,
        elasticity=1,
        friction=0,
    )
    changed = dict(
        type="dynamic",
        data=[1],
        layer=2,
        mask=6,
        sensor=True,
        one_way=(0, 1),
        mass=3,
        elasticity=0.5,
        friction=0.25,
    )
    assert {name: getattr(body, name) for name in defaults} == defaults
    for name, value in changed.items():
        setattr(body, name, value)
    for each in [body, world.add(SHOT, **changed)]:
        assert {name: getattr(each, name) for name in changed} == changed
    world.set_options(body, **defaults)
    assert {name: getattr(body, name) for name in defaults} == defaults


def test_a_body_is_moved_by_assignment():
    world = World()
    first, second = world.add(SHOT, type="kinematic"), world.add(wall(5))
    first.position, first.velocity, second.entity = (1, 2), (3, 4), point((5, 6))
    assert first.entity == circle((1, 2), 1, velocity=(3, 4))
    assert world.positions().tolist() == [[1, 2], [5, 6]]
    assert world.velocities().tolist() == [[3, 4], [0, 0]]
    assert World().positions().shape == (0, 2)
    assert repr(first) == "<Body: kinematic circle at (1.0, 2.0)>"
    assert repr(world) == "<World: 2 bodies, gravity=(0.0, 0.0)>"


@pytest.mark.parametrize(
    "options, error, message",
    [
        (dict(type="solid"), ValueError, "'static', 'kinematic', 'dynamic', but is 'solid'"),
        (dict(mass=-1), ValueError, "mass"),
        (dict(layer=2**32), ValueError, "layer"),
        (dict(mask=1.5), TypeError, "mask"),
        (dict(colour=1), TypeError, "no option 'colour'"),
    ],
)
def test_a_bad_option_changes_nothing(options, error, message):
    world = World()
    body = world.add(SHOT)
    with pytest.raises(error, match=message):
        world.add(SHOT, **options)
    with pytest.raises(error, match=message):
        world.set_options(body, data=1, friction=1, **options)
    assert (list(world), body.data, body.friction) == ([body], None, 0)


def test_a_removed_or_foreign_body_is_refused():
    world, other = World(), World()
    removed, foreign = world.add(SHOT, data="kept"), other.add(SHOT)
    world.remove(removed)
    successor = world.add(SHOT)
    for body in [removed, foreign]:
        assert body not in world and body != successor
        for use in [world.remove, world.__getitem__, lambda body: world.move(body, (1, 0))]:
            with pytest.raises(ValueError):
                use(body)
    with pytest.raises(ValueError, match="removed"):
        removed.position
    assert (removed.data, removed.world, successor.world) == ("kept", None, world)


def test_queries_give_the_very_bodies_that_were_added():
    world = World()
    far, near = world.add(wall(7), layer=2), world.add(wall(5))
    hit = world.cast(SHOT)
    assert hit.body is near and (hit.time, hit.bounce_vector()) == (0.5, (-8, 0))
    assert world.cast(SHOT, 0.25) is None
    assert world.cast(SHOT, mask=~1).body is world.cast(SHOT, ignore=near).body is far
    assert [(hit.time, hit.body) for hit in world.cast_all(SHOT)] == [(0.5, near), (0.75, far)]
    assert world.overlapping(circle((6, 0), 2)) == world.bodies() == [far, near]
    assert world.nearest(SHOT) == (4, (-1, 0), (1, 0), (5, 0), near)
    assert world.nearest(SHOT, mask=4) is None


@pytest.mark.parametrize(
    "response, end, hits",
    [
        ("slide", (4, 2), 1),
        ("bounce", (0, 2), 1),
        ("touch", (4, 1), 1),
        ("cross", (8, 2), 1),
        ("ignore", (8, 2), 0),
    ],
)
def test_each_response_by_name_and_by_function(response, end, hits):
    world = World()
    world.add(wall(5), data=response)
    player = world.add(circle((0, 0), 1))
    assert world.check(player, (8, 2), lambda other: other.data).position == end
    assert player.position == (0, 0)
    moved = world.move(player, (8, 2), response=response)
    assert (moved.position, player.position, len(moved.hits)) == (end, end, hits)


def test_a_step_gives_events_in_time_order():
    world = World()
    ball, target = world.add(SHOT, type="dynamic"), world.add(wall(5))
    begin, end = world.step(1)
    assert (begin.type, begin.time, begin.point, end.type) == ("begin", 0.5, (5, 0), "end")
    assert (begin.a, begin.b, begin.normal) == (ball, target, (-1, 0))
    assert (ball.position, ball.velocity) == ((0, 0), (-8, 0))
    with pytest.raises(ValueError, match="dt"):
        world.step(math.nan)


def test_gravity():
    world = World(gravity=(0, -1))
    world.gravity = (0, -2)
    ball = world.add(point((0, 0)), type="dynamic")
    world.step(3)
    assert (world.gravity, ball.position) == ((0, -2), (0, -9))


def test_a_bullet_removed_by_its_handler_kills_once():
    world = World()
    world.add(SHOT, type="dynamic", data="bullet")
    for x in [5, 7]:
        world.add(wall(x), sensor=True, data=x)
    events = world.step(1, on_begin=lambda event: (world.remove(event.a), world.remove(event.b)))
    assert [body.data for body in world] == [7]
    assert [(e.type, {e.a.data, e.b.data}) for e in events] == [
        ("begin", {"bullet", 5}),
        ("end", {"bullet", 5}),
    ]


def test_an_end_names_a_body_removed_since_the_last_step_in_a_copy_too():
    world = World()
    world.add(SHOT, type="dynamic", data="ball")
    world.add(circle((0, 0), 100), sensor=True, data="zone")
    world.step(1)
    world.remove(world.bodies()[1])
    world.add(point((500, 0)), data="successor")
    for each in [world.copy(), world]:
        assert [(e.type, {e.a.data, e.b.data}) for e in each.step(1)] == [("end", {"ball", "zone"})]


def test_a_copy_goes_on_alike_and_a_restored_world_keeps_its_bodies():
    world = World(gravity=(0, -1))
    ball, target = world.add(SHOT, type="dynamic", data="then"), world.add(wall(5))
    saved = copy.copy(world)
    world.step(0.9)
    first_time = ball.entity
    assert saved[ball] == ball and saved[ball].entity == SHOT

    ball.data = "now"
    world.remove(target)
    world.restore(saved)
    assert (ball.entity, ball.data, world[ball] is ball, target in world) == (
        SHOT,
        "then",
        True,
        True,
    )
    world.step(0.9)
    assert ball.entity == first_time


def test_a_deep_copy_of_a_game_is_tied_to_its_own_world():
    class Game(World):
        def __init__(self, lives):
            super().__init__()
            self.player = self.add(SHOT, data={"lives": lives})
            self.player.data["body"] = self.player

    game = Game(3)
    twin = copy.deepcopy(game)
    twin.player.data["lives"] = 2
    assert type(twin) is Game and twin.player.world is twin
    assert twin.player.data["body"] is twin.player
    assert game.player.data["lives"] == 3


def test_pictures():
    world = World()
    world.add(wall(5), data="<é & ]]>")
    world.add(SHOT.at((0, 5)), type="dynamic")
    labelled = ElementTree.fromstring(world.to_svg(label=lambda body: body.data, y_up=True))
    assert [text.text for text in labelled.findall(".//{*}text")] == ["<é & ]]>"]
    assert ElementTree.fromstring(world._repr_svg_()).tag.endswith("svg")
    plain = world.strokes()
    assert (5, -10) in plain[0].points
    assert len(world.strokes(velocities=True)) > len(plain)
    assert len(world.strokes(hits=world.cast_all(SHOT))) > len(plain)


def test_the_bricks_example_breaks_every_brick(capsys, monkeypatch):
    monkeypatch.setattr("sys.argv", ["bricks.py"])
    runpy.run_path(str(Path(__file__).parents[2] / "examples/python/bricks.py"))
    lines = capsys.readouterr().out.splitlines()
    assert sorted(lines[:-1]) == [f"broke brick {i}" for i in range(5)]
    assert lines[-1].startswith(f"0 bricks left, and the ball still does {math.hypot(70, 110):.6f}")


def test_a_body_that_was_rolled_back_is_not_mistaken_for_its_successor():
    world = World()
    saved = world.copy()
    stale = world.add(SHOT, data="stale")
    diverged = world.copy()
    world.restore(saved)
    successor = world.add(wall(5), data="successor")
    assert stale != successor and stale not in world and stale.world is None
    for use in [
        lambda: stale.position,
        lambda: setattr(stale, "mass", 2),
        lambda: world.remove(stale),
        lambda: world.move(stale, (1, 0)),
        lambda: world.cast(SHOT, ignore=stale),
        lambda: world[stale],
    ]:
        with pytest.raises(ValueError, match="rolled back"):
            use()
    world.restore(diverged)
    assert (stale.entity, successor.world, successor.data) == (SHOT, None, "successor")


def test_a_deep_copy_takes_slots_and_hits_along():
    class Game(World):
        __slots__ = ("last_hit", "unset")

    game = Game()
    game.add(wall(5))
    game.last_hit = game.cast(SHOT)
    assert game.copy().last_hit is game.last_hit
    twin = copy.deepcopy(game)
    assert twin.last_hit.time == 0.5 and twin.last_hit.body is twin.bodies()[0]
