"""What an environment adds to the report of one rollout. Positions are pixels of the picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Mark:
    role: Literal["target", "action", "undone"]
    form: Literal["line", "arrow", "ring"]
    points: Sequence[Sequence[float]]
    radius: float = 0


class Aim(NamedTuple):
    """A point as the model gave it, in its own coordinates, and the pixel that it was after."""

    x: float
    y: float
    target_x: float
    target_y: float
    radius: float


@dataclass(frozen=True)
class Review:
    marks: Sequence[Sequence[Mark]] = ()
    """For each reply."""
    diff: Sequence[str] = ()
