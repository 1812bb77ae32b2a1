"""A fast ball breaks a row of bricks. Give a file name to save a picture of the start as SVG."""

import math
import sys
from pathlib import Path

from collide import Event, World, circle, rect, segment

world = World()
corners = [(0, 0), (10, 0), (10, 8), (0, 8)]
for start, end in zip(corners, corners[1:] + corners[:1]):
    world.add(segment(start, end))
bricks = {world.add(rect((2 * i, 1), (2, 0.5)), data=f"brick {i}") for i in range(5)}
ball = world.add(circle((5, 6), 0.2, velocity=(70, -110)), type="dynamic")

if len(sys.argv) > 1:
    Path(sys.argv[1]).write_text(world.to_svg(label=lambda body: body.data), encoding="utf-8")


def break_brick(event: Event) -> None:
    for brick in bricks & {event.a, event.b}:
        print("broke", brick.data)
        bricks.remove(brick)
        world.remove(brick)


for _ in range(600):
    world.step(1 / 60, on_begin=break_brick)

speed = math.hypot(ball.velocity[0], ball.velocity[1])
print(f"{len(bricks)} bricks left, and the ball still does {speed:.6f} units a second")
