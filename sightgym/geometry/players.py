"""Players that never look, and lazy ones that look but ignore all or part of the prompt."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import product
from random import Random
from typing import get_args

import numpy as np

from sightgym.core.labels import Labels
from sightgym.core.options import Split
from sightgym.core.players import Bounds, Plan, Player
from sightgym.core.screen import Point, Screen
from sightgym.core.tasks import TaskSource
from sightgym.geometry.draft import Draft, Item
from sightgym.geometry.generator import puzzle_for
from sightgym.geometry.rubric import judge_drawing
from sightgym.geometry.scene import DESIGN_SIDE
from sightgym.geometry.shapes import Shape, ToolName
from sightgym.geometry.solver import all_calls
from sightgym.geometry.tasks import GeometryTask
from sightgym.geometry.tools import Submit

BOUNDS = Bounds(
    success=0.02,
    success_in_a_family=0.05,
    lazy_success={"easy": 0.5, "medium": 0.4, "hard": 0.3, "expert": 0.2},
)
TRAINING_TASKS = 1000
TASKS_WITH_EVERY_METHOD = 250
SHAKE = 3  # px on each axis
MOST_PICKS = 4  # a lazy player with more ways to choose plays a sample of them

Picks = Iterable[Sequence[Item]]


def players(
    source: TaskSource[GeometryTask], split: Split, labels: Labels | None, screen: Screen
) -> list[Player]:
    """Standard tasks have no labels."""
    width, height = screen.size
    task_at = lru_cache(256)(source.tasks(split).__getitem__)

    @lru_cache(256)
    def draft_at(index: int) -> Draft:
        assert labels
        return puzzle_for(labels.at(index, split), screen).draft

    def at_random(index: int) -> list[Plan]:
        rng = Random(index)
        shapes = [
            Shape.dragged(
                shape.type, *((rng.uniform(0, width), rng.uniform(0, height)) for _ in "ab")
            )
            for shape in task_at(index).solution
        ]
        return [all_calls(shapes)]

    def lazy(name: str, choose: Callable[[Draft], Picks]) -> Player:
        def plans(index: int) -> list[Plan]:
            draft = draft_at(index)
            picks = list(choose(draft)) if draft.picked else []
            picks = Random(index).sample(picks, min(len(picks), MOST_PICKS))
            return [all_calls(draft.answer(*pick)) for pick in picks]

        return Player(name, "lazy", plans)

    def only(name: str) -> Player:
        return lazy(f"{name} only", partial(_heeding, heeds=lambda pick, trait: trait == name))

    def tempted(method: str) -> Player:
        def plans(index: int) -> list[Plan]:
            drawing = draft_at(index).tempting.get(method)
            return [] if drawing is None else [all_calls(drawing)]

        return Player(method, "lazy", plans)

    def shaky(index: int) -> list[Plan]:
        rng, most = Random(index), SHAKE * min(screen.size) // DESIGN_SIDE

        def shake(point: Point) -> Point:
            x, y = (at + rng.choice((-most, most, rng.randint(-most, most))) for at in point)
            return x, y

        return [all_calls([shape.mapped(shake) for shape in task_at(index).solution])]

    def enclose_all(index: int) -> list[Plan]:
        task = task_at(index)
        corners = np.array([point for shape in task.given for point in shape.points])
        start, end = np.maximum(corners.min(0) - 4, 0), np.minimum(corners.max(0) + 4, screen.size)
        return [all_calls([Shape.dragged(task.solution[0].type, tuple(start), tuple(end))])]

    whole_canvas = ((5, 5), (width - 5, height - 5))
    everything = all_calls([Shape.dragged(tool, *whole_canvas) for tool in get_args(ToolName)])
    fixed = _best_fixed_answers(source)
    blind = [
        Player("quit", "blind", lambda _: [[Submit()]]),
        Player("random drags", "blind", at_random),
        Player("draw everything", "blind", lambda _: [everything]),
        Player(
            "best fixed answer",
            "blind",
            lambda index: [all_calls(fixed.get(task_at(index).family, ()))],
        ),
    ]
    if labels is None:
        return [
            *blind,
            Player("text alone", "blind", lambda index: [all_calls(task_at(index).solution)]),
        ]
    drafts = map(draft_at, range(min(source.count, TASKS_WITH_EVERY_METHOD)))
    methods = dict.fromkeys(method for draft in drafts for method in draft.tempting)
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
        *map(tempted, methods),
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


def _best_fixed_answers(source: TaskSource[GeometryTask]) -> dict[str, Sequence[Shape]]:
    """For each family, the training solution that does best on the other training tasks."""
    by_family: dict[str, list[GeometryTask]] = defaultdict(list)
    for index in range(min(TRAINING_TASKS, source.count)):
        task = source.build(index, "train")
        by_family[task.family].append(task)

    def worth(answer: Sequence[Shape], tasks: Sequence[GeometryTask]) -> float:
        return sum(judge_drawing(task.goal, answer).closeness for task in tasks)

    return {
        family: max((task.solution for task in tasks[:40]), key=partial(worth, tasks=tasks))
        for family, tasks in by_family.items()
    }
