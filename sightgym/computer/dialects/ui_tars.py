"""UI-TARS's form: a thought, then an action, both as text."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from sightgym.computer import actions
from sightgym.computer.dialects.dialect import Dialect, Standard
from sightgym.computer.dialects.mouse import Direction, click_named, course_of, scroll_towards
from sightgym.core.parameters import Position
from sightgym.core.screen import Point
from sightgym.core.tools import Tool

SCROLL_PIXELS = 300
WAIT_SECONDS = 5


class Click(Tool):
    """Click."""

    point: Position


class LeftDouble(Click):
    """Click twice."""


class RightSingle(Click):
    """Click the right button."""


class Drag(Tool):
    """Drag with the left button."""

    start_point: Position
    end_point: Position


class Hotkey(Tool):
    """Press keys together, named in lower case with spaces between."""

    key: Annotated[str, Field(examples=["ctrl c"])]


class Type(Tool):
    r"""Type text. \n is the Enter key."""

    content: str


class Scroll(Tool):
    """Show more of what lies in that direction."""

    point: Position
    direction: Direction


class Wait(Tool):
    """Let five seconds pass."""


class Finished(Tool):
    """End the task. If it asks a question, give the answer alone."""

    content: Annotated[str, Field(examples=[""])] = ""


CLICKS = {Click: "left_click", LeftDouble: "double_click", RightSingle: "right_click"}


def meaning(call: Tool, cursor: Point) -> Standard:
    match call:
        case Click(point=point):
            return click_named(CLICKS[type(call)], point)
        case Drag(start_point=(x1, y1), end_point=(x2, y2)):
            return actions.Drag(x1=x1, y1=y1, x2=x2, y2=y2)
        case Hotkey(key=keys):
            return actions.Press(keys=keys)
        case Type(content=text):
            return actions.Type(text=text)
        case Scroll(point=point, direction=direction):
            return scroll_towards(direction, SCROLL_PIXELS, point)
        case Finished(content=text):
            return actions.Done(answer=text)
    return actions.Wait(seconds=WAIT_SECONDS)


def wording(action: Standard) -> list[Tool]:
    """It cannot hold keys, hover, or choose how far to scroll and how long to wait."""
    match action:
        case actions.Click(x=x, y=y):
            kind = RightSingle if action.button == "right" else LeftDouble
            return [(Click if (action.button, action.count) == ("left", 1) else kind)(point=(x, y))]
        case actions.Drag():
            return [Drag(start_point=action.pixels[0], end_point=action.pixels[1])]
        case actions.Press(keys=keys):
            return [Hotkey(key=keys.replace("+", " ") if all(keys.split("+")) else keys)]
        case actions.Type(text=text):
            return [Type(content=text)]
        case actions.Scroll(x=x, y=y):
            return [Scroll(point=(x, y), direction=course_of(action)[0])]
        case actions.Done(answer=text):
            return [Finished(content=text)]
    return [Wait()]


DIALECT = Dialect(
    [*CLICKS, Drag, Hotkey, Type, Scroll, Wait, Finished],
    meaning,
    wording,
    "Use finished when you have finished.",
    reply_format=lambda form: replace(form, syntax="action"),
)
