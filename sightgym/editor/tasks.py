"""A task: the scene at the start, and what each of its edits is to make of it."""

from typing import Any, Literal

from pydantic import Field

from sightgym.core.actions import Arguments
from sightgym.core.tasks import Task, Value
from sightgym.editor.shapes import Shape

SCREEN = (1120, 672)
PIXELS, DEGREES = 4, 3
"""How far a position or size, and an angle, may be off."""


class Want(Value):
    """What is to become of one shape. If it is in the scene, the rest of it stays as it is."""

    id: str
    """An id that the scene lacks stands for a new shape."""
    has: dict[str, Any] = Field(default={})
    """Fields of `Shape`. A colour may be the name of a hue."""
    gone: bool = False
    inside: str = ""
    moves: bool = False
    """Whether it may lie anywhere `inside`, so long as it is clear of the other shapes."""
    in_front_of: tuple[str, ...] = ()
    behind: tuple[str, ...] = ()


class Goal(Value):
    """One edit, or one question."""

    sentence: str
    wants: tuple[Want, ...] = ()
    answer: str = ""


class EditorTask(Task):
    theme: Literal["light", "dark"]
    shapes: tuple[Shape, ...]
    goals: tuple[Goal, ...]
    solution: tuple[tuple[str, Arguments], ...]
    """Each call's tool and arguments, in pixels."""
    searchable: bool = True
    """Search brings any label to the middle of the screen, where it can be clicked unseen."""
