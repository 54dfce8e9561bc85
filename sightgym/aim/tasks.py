"""A game is a list of discs, each of which gets one click."""

import math
from itertools import islice
from random import Random

from sightgym.core.labels import Label
from sightgym.core.options import EXPERT
from sightgym.core.screen import Point, Screen
from sightgym.core.tasks import Task
from sightgym.core.tools import PointTool

SCREEN = (1024, 768)
RADII = {"easy": 100, "medium": 60, "hard": 35, EXPERT: 7}
AMONG_LOOK_ALIKES = (
    "Each picture has many small shapes. Only one is a whole red disc, with no hole or notch."
)


class AimTask(Task):
    radius: int
    targets: tuple[Point, ...]


class Click(PointTool):
    """Click at (x, y)."""


def generated_game(label: Label, screen: Screen, turns: int) -> AimTask:
    # A disc covers the same share of any screen, so a blind click is no luckier on a small one.
    scale = math.sqrt(math.prod(screen.size) / math.prod(SCREEN))
    radius = max(RADII[EXPERT], round(RADII[label.difficulty] * scale))

    def place(rng: Random) -> Point:
        x, y = (rng.randint(radius, side - radius - 1) for side in screen.size)
        return x, y

    # The split holds for each disc, so no test picture is ever seen in training.
    targets = tuple(islice(label.draws(place), turns))
    prompt = AMONG_LOOK_ALIKES if label.difficulty == EXPERT else ""
    return AimTask(**label.fields, prompt=prompt, budget=turns, radius=radius, targets=targets)
