"""Turns a family's draft into a task."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from sightgym.core.options import Options, Split
from sightgym.core.screen import Screen
from sightgym.core.tasks import generate, label_at
from sightgym.geometry.families import figures, lines, marking
from sightgym.geometry.rubric import Goal, Group
from sightgym.geometry.scene import Draft, Scene, Unsound
from sightgym.geometry.shapes import Shape
from sightgym.geometry.solver import all_calls
from sightgym.geometry.tasks import GeometryTask, brief

SPARE_CALLS = 4

FAMILIES: Mapping[str, Callable[[Scene], Draft]] = {
    family.__name__: family
    for family in (
        marking.enclose,
        marking.box_by_size,
        marking.connect,
        marking.count,
        figures.inscribe,
        figures.copy,
        figures.mirror,
        figures.pattern,
        lines.close_triangle,
        lines.midpoints,
        lines.perpendicular,
        lines.parallel,
        lines.bisect,
    )
}


@dataclass(frozen=True)
class Puzzle:
    task: GeometryTask
    draft: Draft


def puzzle_at(
    options: Options, split: Split, index: int, screen: Screen, max_turns: int | None
) -> Puzzle:
    label = label_at(options, split, index)

    def draw(rng: Random) -> tuple[Draft, Sequence[Shape]] | None:
        scene = Scene(rng, screen, label["difficulty"])
        try:
            return FAMILIES[label["family"]](scene), scene.given
        except Unsound:
            return None

    draft, given = generate(label, split, draw, lambda drawn: [each.points for each in drawn[1]])
    solution = tuple(draft.answer(*draft.picked))
    groups = (
        [Group(type=solution[0].type, count=len(solution))]
        if draft.alike
        else [Group(type=shape.type) for shape in solution]
    )
    budget = max_turns or len(all_calls(solution, screen)) + SPARE_CALLS
    task = GeometryTask(
        **label,
        prompt=brief(draft.prompt, screen, budget),
        budget=budget,
        given=tuple(given),
        goal=Goal(groups=tuple(groups), checks=tuple(draft.checks)),
        solution=solution,
    )
    return Puzzle(task, draft)
