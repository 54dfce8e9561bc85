"""Claude's form: a function for each action. A reply with no call ends the task."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field, create_model

from sightgym.computer import actions
from sightgym.computer.dialects import mouse
from sightgym.computer.dialects.dialect import Dialect, Standard
from sightgym.core.parameters import Position
from sightgym.core.screen import Point
from sightgym.core.tools import Tool

NOTCH = 100  # pixels

Held = Annotated[str, Field(description='Keys to hold meanwhile, such as "shift".')]


class AnyClick(Tool):
    coordinate: Annotated[Position | None, Field(examples=[[100, 150]])] = None
    text: Held = ""


CLICKS = {
    name: create_model(
        name.title().replace("_", ""),
        __base__=AnyClick,
        __doc__=f"A {name.replace('_', ' ')} at coordinate, or else where the pointer is.",
    )
    for name in mouse.CLICKS
}


class LeftClickDrag(Tool):
    """Drag with the left button from start_coordinate to coordinate."""

    start_coordinate: Position
    coordinate: Position
    text: Held = ""


class MouseMove(Tool):
    """Move the pointer without clicking."""

    coordinate: Position


class Scroll(Tool):
    """Turn the wheel over coordinate, by scroll_amount notches of 100 pixels."""

    coordinate: Position
    scroll_direction: mouse.Direction
    scroll_amount: Annotated[int, Field(ge=1, le=1000)]


class Key(Tool):
    """Press a key or a combination, such as "Return" or "ctrl+a"."""

    text: Annotated[str, Field(examples=["ctrl+a"])]


class Wait(Tool):
    """Let duration seconds pass."""

    duration: float


class Screenshot(Tool):
    """See the screen again."""


def meaning(call: Tool, cursor: Point) -> Standard:
    match call:
        case AnyClick(coordinate=at, text=held):
            return mouse.click_named(call.NAME, at or cursor, held.split())
        case LeftClickDrag(start_coordinate=(x1, y1), coordinate=(x2, y2), text=held):
            return actions.Drag(x1=x1, y1=y1, x2=x2, y2=y2, keys=held.split())
        case MouseMove(coordinate=(x, y)):
            return actions.Move(x=x, y=y)
        case Scroll(coordinate=at):
            return mouse.scroll_towards(call.scroll_direction, NOTCH * call.scroll_amount, at)
        case Key(text=keys):
            return actions.Press(keys=keys)
        case Wait(duration=seconds):
            return actions.Wait(seconds=seconds)
        case actions.Type() | actions.Done():
            return call
    return actions.Wait(seconds=0)


def wording(action: Standard) -> list[Tool]:
    match action:
        case actions.Click(x=x, y=y, keys=keys):
            return [CLICKS[mouse.name_of(action)](coordinate=(x, y), text="+".join(keys))]
        case actions.Drag(keys=keys):
            start, end = action.pixels
            return [LeftClickDrag(start_coordinate=start, coordinate=end, text="+".join(keys))]
        case actions.Move(x=x, y=y):
            return [MouseMove(coordinate=(x, y))]
        case actions.Scroll(x=x, y=y):
            way, distance = mouse.course_of(action)
            notches = max(1, round(distance / NOTCH))
            return [Scroll(coordinate=(x, y), scroll_direction=way, scroll_amount=notches)]
        case actions.Press(keys=keys):
            return [Key(text=keys)]
        case actions.Wait(seconds=seconds):
            return [Wait(duration=seconds)]
    return [action]


DIALECT = Dialect(
    [
        *CLICKS.values(),
        *(LeftClickDrag, MouseMove, Scroll, actions.Type, Key, Wait, Screenshot, actions.Done),
    ],
    meaning,
    wording,
    "Call done when you have finished. A reply with no call does that too, and is your answer.",
    reply_format=lambda form: replace(form, prose=actions.Done.NAME),
)
