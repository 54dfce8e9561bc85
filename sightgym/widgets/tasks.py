"""A task is a page, and what must have changed on it by the end."""

from typing import Literal

from sightgym.core.tasks import Task, Value

# Keys of a page's changes, beside those of its controls.
PRESSED = "pressed"
SELECTION = "selection"
ORDER = "order"
ANSWER = "answer"
VIEW = "view-"
"""Starts the key of what only changes the view, such as a table's order. It is never judged."""

Setting = str | float | bool


class Spot(Value):
    """A point of an element, as shares of its width and height."""

    id: str
    across: float = 0.5
    down: float = 0.5
    inset: float = 0
    """Pixels at each end of its width that do not count."""
    button: Literal["left", "right"] = "left"


class Want(Value):
    """One thing that the request asks for, and the solver's way to it."""

    key: str
    value: Setting
    tolerance: float = 0
    path: tuple[Spot, ...] = ()
    """Clicking each brings the next within reach, and the last does it or takes the text."""
    drop: Spot | None = None
    """Where the last is dragged to."""


class WidgetTask(Task):
    html: str
    wants: tuple[Want, ...]
    possible: bool
    """If not, `wants` holds only what may be done before that is found out."""

    @property
    def watched(self) -> list[str]:
        """The elements whose places the solver needs."""
        spots = (spot for want in self.wants for spot in (*want.path, want.drop) if spot)
        return list(dict.fromkeys(spot.id for spot in spots))


def clicks(*ids: str) -> tuple[Spot, ...]:
    return tuple(Spot(id=each) for each in ids)


def pressing(*ids: str) -> Want:
    """The last of these buttons, reached by way of the others."""
    return Want(key=PRESSED, value=ids[-1], path=clicks(*ids))
