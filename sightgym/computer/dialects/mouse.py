"""What the dialects share of the mouse: clicks by name, and scrolling by direction."""

from collections.abc import Sequence
from typing import Literal

from sightgym.computer.actions import Click, Scroll
from sightgym.core.screen import Point

Direction = Literal["up", "down", "left", "right"]

CLICKS: dict[str, tuple[Literal["left", "right", "middle"], int]] = {
    "left_click": ("left", 1),
    "right_click": ("right", 1),
    "middle_click": ("middle", 1),
    "double_click": ("left", 2),
    "triple_click": ("left", 3),
}
STEPS: dict[Direction, Point] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def click_named(name: str, at: Point, keys: Sequence[str] = ()) -> Click:
    button, count = CLICKS[name]
    return Click(x=at[0], y=at[1], button=button, count=count, keys=list(keys))


def name_of(click: Click) -> str:
    kind = click.button, click.count if click.button == "left" else 1
    return next(name for name, each in CLICKS.items() if each == kind)


def scroll_towards(direction: Direction, distance: int, at: Point) -> Scroll:
    dx, dy = (step * distance for step in STEPS[direction])
    return Scroll(x=at[0], y=at[1], dx=dx, dy=dy)


def course_of(scroll: Scroll) -> tuple[Direction, int]:
    """Its main direction, and how far it goes that way."""
    distances = {way: dx * scroll.dx + dy * scroll.dy for way, (dx, dy) in STEPS.items()}
    return max(distances.items(), key=lambda course: course[1])
