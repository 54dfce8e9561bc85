"""Turns a family's draft into a task."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from sightgym.core.labels import Label
from sightgym.core.screen import Screen
from sightgym.geometry.draft import Draft, UnusableScene
from sightgym.geometry.registry import families
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape
from sightgym.geometry.tasks import GeometryTask, full_prompt

SPARE_CALLS = 4


@dataclass(frozen=True)
class Puzzle:
    task: GeometryTask
    draft: Draft


def puzzle_for(label: Label, screen: Screen, max_turns: int | None = None) -> Puzzle:
    def draw(rng: Random) -> tuple[Draft, Sequence[Shape]] | None:
        scene = Scene(rng, screen, label.difficulty, Random(f"steady {label.id}"))
        try:
            return families()[label.family].draft(scene), scene.given
        except UnusableScene:
            return None

    draft, given = label.draw(draw, lambda drawn: [each.points for each in drawn[1]])
    budget = max_turns or draft.most_calls + SPARE_CALLS
    task = GeometryTask(
        **label.fields,
        prompt=full_prompt(draft.prompt, screen, budget),
        budget=budget,
        given=tuple(given),
        goal=draft.goal,
        solution=draft.solution,
    )
    return Puzzle(task, draft)
