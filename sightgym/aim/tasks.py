"""A game is a list of discs."""

from itertools import islice
from random import Random

from sightgym.core.options import Options, Split
from sightgym.core.screen import Point, Screen
from sightgym.core.tasks import Task, generate_all, label_at

RADII = {"easy": 100, "medium": 60, "hard": 35}


class AimTask(Task):
    radius: int
    targets: tuple[Point, ...]


def game_at(options: Options, split: Split, index: int, screen: Screen, turns: int) -> AimTask:
    label = label_at(options, split, index)
    radius = RADII[label["difficulty"]]

    def place(rng: Random) -> Point:
        x, y = (rng.randint(radius, side - radius - 1) for side in screen.size)
        return x, y

    # The split holds for each disc, so no test picture is ever seen in training.
    targets = tuple(islice(generate_all(label, split, place, lambda centre: centre), turns))
    return AimTask(**label, prompt="", budget=turns, radius=radius, targets=targets)
