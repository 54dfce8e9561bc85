"""The standard actions: one set for every page environment."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from sightgym.core.parameters import X, Y
from sightgym.core.tools import PointTool, Tool

LONGEST_TEXT = 2000
LONGEST_WAIT = 60

Held = Annotated[list[str], Field(max_length=4, description='Keys to hold, such as ["shift"].')]
Distance = Annotated[int, Field(ge=-100_000, le=100_000)]


class Click(PointTool):
    """Click at (x, y). A count of 2 is a double click."""

    button: Literal["left", "right", "middle"] = "left"
    count: Annotated[int, Field(ge=1, le=3)] = 1
    keys: Held = Field(default=[])


class Drag(Tool):
    """Press the left button at (x1, y1), move to (x2, y2) and release it."""

    x1: X
    y1: Y
    x2: X
    y2: Y
    keys: Held = Field(default=[])


class Move(PointTool):
    """Move the pointer to (x, y) without clicking."""


class Scroll(PointTool):
    """Turn the wheel over (x, y), by pixels. Positive dx is right, and positive dy is down."""

    dx: Distance = 0
    dy: Annotated[Distance, Field(examples=[200])] = 0


class Type(Tool):
    """Type text into whatever has the focus. A newline is the Enter key."""

    text: Annotated[str, Field(min_length=1, max_length=LONGEST_TEXT)]


class Press(Tool):
    """Press a key or a combination, such as "enter" or "ctrl+a"."""

    ALIASES: ClassVar[Mapping[str, str]] = {"key": "keys"}

    keys: Annotated[str, Field(max_length=200, examples=["ctrl+a"])]


class Wait(Tool):
    """Let time pass."""

    seconds: Annotated[float, Field(ge=0, le=LONGEST_WAIT, examples=[1])]


class Done(Tool):
    """End the task. If it asks a question, give the answer."""

    answer: Annotated[str, Field(max_length=LONGEST_TEXT)] = ""


Input = Click | Drag | Move | Scroll | Type | Press | Wait
"""An action that reaches the page."""

ACTIONS = (Click, Drag, Move, Scroll, Type, Press, Wait, Done)
