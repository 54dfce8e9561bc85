"""A geometry task, and how a standard one is made."""

from itertools import combinations_with_replacement

from sightgym.core.screen import Screen
from sightgym.core.tasks import Task
from sightgym.geometry import checks
from sightgym.geometry.catalogue import CATEGORIES, MEETING, OVERHANG, SHEET, one_of
from sightgym.geometry.rubric import Goal, Group
from sightgym.geometry.shapes import BOXED, Shape, ToolName

SMALLEST = 20  # px; anything less is a speck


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
    family, difficulty, standard = STANDARD_TASKS[index]
    wants = standard.wants
    even = [at for at, each in enumerate(wants) if each.kind in ("square", "circle")]
    groups = range(len(wants))
    rivals = [
        (one, other)
        for one, other in combinations_with_replacement(groups, 2)
        if TOOLS[wants[one].kind] == TOOLS[wants[other].kind]
        and (one != other or len(wants[one].drags) > 1)
    ]
    goal = Goal(
        groups=tuple(
            Group(type=TOOLS[each.kind], count=len(each.drags), together=each.together)
            for each in wants
        ),
        checks=(
            *(checks.at_least(at, value=SMALLEST, limit=0) for at in groups),
            *(checks.even_sided(at, limit=tolerance, fade=0.3) for at in even),
            *standard.checks,
            *(checks.distinct(*pair, value=MEETING, limit=0) for pair in rivals),
        ),
    )
    meeting, smallest = screen.length(MEETING), screen.length(SMALLEST)
    rules = [standard.prompt.format(meeting=meeting, overhang=screen.length(OVERHANG))]
    for kind in dict.fromkeys(each.kind for each in wants):
        extent = "wide and high" if TOOLS[kind] in BOXED else "long"
        rules.append(f"{one_of(kind).capitalize()} must be at least {smallest} {extent}.")
    if even:
        rules.append(
            f"The shorter side of a square or circle must be at least {100 * (1 - tolerance):g}% "
            "of its longer side."
        )
    for kind in dict.fromkeys(wants[at].kind for at, _ in rivals):
        rules.append(
            f"Any two {kind}s must differ by at least {meeting} at their left, top, right or "
            "bottom."
            if TOOLS[kind] in BOXED
            else f"No {kind} may stay closer than {meeting} to another along its whole length."
        )

    scale = min(screen.width / SHEET[0], screen.height / SHEET[1])

    def fitted(x: int, y: int) -> tuple[float, float]:
        return (
            screen.width / 2 + (x - SHEET[0] / 2) * scale,
            screen.height / 2 + (y - SHEET[1] / 2) * scale,
        )

    return GeometryTask(
        id=standard.id,
        family=family,
        difficulty=difficulty,
        prompt=brief(" ".join(rules), screen, budget),
        budget=budget,
        goal=goal,
        solution=tuple(
            Shape.dragged(TOOLS[each.kind], fitted(*drag[:2]), fitted(*drag[2:]))
            for each in wants
            for drag in each.drags
        ),
    )


def brief(request: str, screen: Screen, budget: int) -> str:
    return f"{request} Draw nothing else.\n\n{screen.describe()} You have {budget} tool calls."
