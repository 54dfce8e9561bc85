"""A geometry task, and how a standard one is made."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from sightgym.core.screen import Screen
from sightgym.core.tasks import Task
from sightgym.geometry import checks
from sightgym.geometry.catalogue import (
    CATEGORIES,
    MEETING,
    OVERHANG,
    STANDARD_SCREEN,
    Recipe,
    Want,
    with_article,
)
from sightgym.geometry.rubric import Goal, Group
from sightgym.geometry.shapes import BOXED, Shape, ToolName, Vector

SMALLEST = 20  # px; anything less is a speck
EVEN_SIDED = ("square", "circle")


class GeometryTask(Task):
    goal: Goal
    solution: tuple[Shape, ...]
    given: tuple[Shape, ...] = ()
    """On the canvas from the start, and never counted as the model's own."""


TOOLS: dict[str, ToolName] = {
    "rectangle": "rectangle",
    "square": "rectangle",
    "ellipse": "ellipse",
    "circle": "ellipse",
    "diamond": "diamond",
    "line": "line",
    "arrow": "arrow",
}
STANDARD_TASKS = [(*category, each) for category, tasks in CATEGORIES.items() for each in tasks]


def standard_task(index: int, screen: Screen, tolerance: float, budget: int) -> GeometryTask:
    family, difficulty, recipe = STANDARD_TASKS[index]
    return GeometryTask(
        id=recipe.id,
        family=family,
        difficulty=difficulty,
        prompt=full_prompt(_request(recipe, screen, tolerance), screen, budget),
        budget=budget,
        goal=_goal(recipe, tolerance),
        solution=tuple(
            Shape.dragged(TOOLS[each.kind], _fitted(screen, *drag[:2]), _fitted(screen, *drag[2:]))
            for each in recipe.wants
            for drag in each.drags
        ),
    )


def full_prompt(request: str, screen: Screen, budget: int) -> str:
    return f"{request} Draw nothing else.\n\n{screen.describe()} You have {budget} tool calls."


def _goal(recipe: Recipe, tolerance: float) -> Goal:
    wants = recipe.wants
    even = [at for at, each in enumerate(wants) if each.kind in EVEN_SIDED]
    return Goal(
        groups=tuple(
            Group(type=TOOLS[each.kind], count=len(each.drags), together=each.together)
            for each in wants
        ),
        checks=(
            *(checks.at_least(at, value=SMALLEST, limit=0) for at in range(len(wants))),
            *(checks.even_sided(at, limit=tolerance, fade=0.3) for at in even),
            *recipe.checks,
            *(checks.distinct(*pair, value=MEETING, limit=0) for pair in _stackable(wants)),
        ),
    )


def _request(recipe: Recipe, screen: Screen, tolerance: float) -> str:
    """States every check of the goal."""
    wants, meeting, smallest = recipe.wants, screen.length(MEETING), screen.length(SMALLEST)
    rules = [recipe.prompt.format(meeting=meeting, overhang=screen.length(OVERHANG))]
    for kind in dict.fromkeys(each.kind for each in wants):
        extent = "wide and high" if TOOLS[kind] in BOXED else "long"
        rules.append(f"{with_article(kind).capitalize()} must be at least {smallest} {extent}.")
    if any(each.kind in EVEN_SIDED for each in wants):
        rules.append(
            f"The shorter side of a square or circle must be at least {100 * (1 - tolerance):g}% "
            "of its longer side."
        )
    for kind in dict.fromkeys(wants[at].kind for at, _ in _stackable(wants)):
        rules.append(
            f"Any two {kind}s must differ by at least {meeting} at their left, top, right or "
            "bottom."
            if TOOLS[kind] in BOXED
            else f"No {kind} may stay closer than {meeting} to another along its whole length."
        )
    return " ".join(rules)


def _stackable(wants: Sequence[Want]) -> list[tuple[int, int]]:
    """The pairs of groups whose shapes one tool draws, so that one could lie on top of another."""
    return [
        (one, other)
        for one, other in combinations_with_replacement(range(len(wants)), 2)
        if TOOLS[wants[one].kind] == TOOLS[wants[other].kind]
        and (one != other or len(wants[one].drags) > 1)
    ]


def _fitted(screen: Screen, x: int, y: int) -> Vector:
    """A point of the standard screen, on this one."""
    width, height = STANDARD_SCREEN
    scale = min(screen.width / width, screen.height / height)
    return screen.width / 2 + (x - width / 2) * scale, screen.height / 2 + (y - height / 2) * scale
