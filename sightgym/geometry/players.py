"""Players that never look, and lazy ones that look but ignore all or part of the prompt."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import product
from random import Random
from typing import get_args

import numpy as np

from sightgym.core.players import Bounds, Plan, Player
from sightgym.core.replies import Call
from sightgym.core.screen import Point
from sightgym.geometry.draft import Draft, Item
from sightgym.geometry.environment import Geometry
from sightgym.geometry.generator import puzzle_at
from sightgym.geometry.rubric import judge_drawing
from sightgym.geometry.scene import DESIGN_SIDE
from sightgym.geometry.shapes import Shape, ToolName
from sightgym.geometry.solver import all_calls
from sightgym.geometry.tasks import GeometryTask

BOUNDS = Bounds(success=0.02, success_in_a_family=0.05, lazy_success={"easy": 0.5, "hard": 0.3})
TRAINING_TASKS = 1000
SHAKE = 3  # px on each axis
MOST_PICKS = 16  # a lazy player with more ways to choose plays a sample of them

Picks = Iterable[Sequence[Item]]


def players(environment: Geometry) -> list[Player]:
    screen = environment.screen
    width, height = screen.size
    task_at = lru_cache(256)(environment.tasks.__getitem__)

    @lru_cache(256)
    def draft_at(index: int) -> Draft:
        return puzzle_at(environment.options, environment.split, index, screen, None).draft

    def at_random(index: int) -> list[Plan]:
        rng = Random(index)
        shapes = [
            Shape.dragged(
                shape.type, *((rng.uniform(0, width), rng.uniform(0, height)) for _ in "ab")
            )
            for shape in task_at(index).solution
        ]
        return [all_calls(shapes, screen)]

    def lazy(name: str, choose: Callable[[Draft], Picks]) -> Player:
        def plans(index: int) -> list[Plan]:
            draft = draft_at(index)
            picks = list(choose(draft))
            picks = Random(index).sample(picks, min(len(picks), MOST_PICKS))
            return [all_calls(draft.answer(*pick), screen) for pick in picks]

        return Player(name, "lazy", plans)

    def only(name: str) -> Player:
        return lazy(f"{name} only", partial(_heeding, heeds=lambda pick, trait: trait == name))

    def shaky(index: int) -> list[Plan]:
        rng, most = Random(index), SHAKE * min(screen.size) // DESIGN_SIDE

        def shake(point: Point) -> Point:
            x, y = (at + rng.choice((-most, most, rng.randint(-most, most))) for at in point)
            return x, y

        return [all_calls([shape.mapped(shake) for shape in task_at(index).solution], screen)]

    def enclose_all(index: int) -> list[Plan]:
        task = task_at(index)
        corners = np.array([point for shape in task.given for point in shape.points])
        start, end = np.maximum(corners.min(0) - 4, 0), np.minimum(corners.max(0) + 4, screen.size)
        return [all_calls([Shape.dragged(task.solution[0].type, tuple(start), tuple(end))], screen)]

    whole_canvas = ((5, 5), (width - 5, height - 5))
    everything = all_calls(
        [Shape.dragged(tool, *whole_canvas) for tool in get_args(ToolName)], screen
    )
    fixed = _best_fixed_answers(environment)
    blind = [
        Player("quit", "blind", lambda _: [[Call.of("submit")]]),
        Player("random", "blind", at_random),
        Player("draw everything", "blind", lambda _: [everything]),
        Player(
            "best fixed answer",
            "blind",
            lambda index: [all_calls(fixed[task_at(index).family], screen)],
        ),
    ]
    if not environment.is_generated:
        return [
            *blind,
            Player(
                "text alone", "blind", lambda index: [all_calls(task_at(index).solution, screen)]
            ),
        ]
    return [
        Player("shaky solver", "solver", shaky),
        *blind,
        lazy("any candidate", lambda draft: _heeding(draft, lambda pick, trait: False)),
        *map(only, ("colour", "kind", "size")),
        lazy("first pick only", lambda draft: _heeding(draft, lambda pick, trait: pick == 0)),
        lazy("all but the first pick", lambda draft: _heeding(draft, lambda pick, trait: pick > 0)),
        lazy(
            "the largest", lambda draft: _ranked(draft, lambda item: -math.hypot(*item.shape.sides))
        ),
        lazy("the centroid", _nearest_the_centroid),
        Player("enclose all", "lazy", enclose_all),
    ]


def _heeding(draft: Draft, heeds: Callable[[int, str], bool]) -> Picks:
    """Every choice that fits the heeded part of the prompt. None if that is all of the prompt."""
    fitting = [
        [
            item
            for item in candidates
            if all(
                item.traits[trait] == value
                for trait, value in wanted.traits.items()
                if heeds(at, trait)
            )
        ]
        for at, (wanted, candidates) in enumerate(zip(draft.picked, draft.among))
    ]
    picks = [pick for pick in product(*fitting) if len(set(map(id, pick))) == len(pick)]
    return picks if len(picks) > 1 else []


def _ranked(draft: Draft, rank: Callable[[Item], float]) -> Picks:
    pick: list[Item] = []
    for candidates in draft.among:
        pick.append(min((item for item in candidates if item not in pick), key=rank))
    return [pick]


def _nearest_the_centroid(draft: Draft) -> Picks:
    centroid = np.mean([item.shape.centre for items in draft.among for item in items], axis=0)
    return _ranked(draft, lambda item: math.dist(item.shape.centre, centroid))


def _best_fixed_answers(environment: Geometry) -> dict[str, Sequence[Shape]]:
    """For each family, the training solution that does best on the other training tasks."""
    by_family: dict[str, list[GeometryTask]] = defaultdict(list)
    for index in range(min(TRAINING_TASKS, len(environment.tasks))):
        task = environment.task_at(index, "train")
        by_family[task.family].append(task)

    def worth(answer: Sequence[Shape], tasks: Sequence[GeometryTask]) -> float:
        return sum(judge_drawing(task.goal, answer).closeness for task in tasks)

    return {
        family: max((task.solution for task in tasks[:40]), key=partial(worth, tasks=tasks))
        for family, tasks in by_family.items()
    }
