"""Where a rollout should have pointed, from the places that its page reported."""

from collections.abc import Mapping
from typing import cast

from sightgym.core.actions import Action, Replies
from sightgym.core.review import Aim, Mark, Review
from sightgym.core.tools import Tool
from sightgym.widgets.solver import Places, point_of
from sightgym.widgets.tasks import WidgetTask


def review(task: WidgetTask, replies: Replies) -> Review:
    """A reply's marks are from the page as its last action left it."""
    return Review([_marks(task, _places(reply[-1])) if reply else [] for reply in replies])


def aims(task: WidgetTask, replies: Replies, tools: Mapping[str, type[Tool]]) -> list[Aim]:
    """Only a first click, at a target that was in sight, says what the model was after."""
    (want, *others), first = task.wants, next((each for reply in replies for each in reply), None)
    if others or want.drop or len(want.path) != 1 or not first or not first.tool:
        return []
    rings = _marks(task, _places(first))
    spots = tools[first.tool].spots(first.arguments)
    return [
        Aim(x, y, ring.points[0][0], ring.points[0][1], ring.radius)
        for (x, y), ring in zip(spots, rings)
    ]


def _places(action: Action) -> Places:
    return cast(dict[str, Places], action.observed or {}).get("places", {})


def _marks(task: WidgetTask, places: Places) -> list[Mark]:
    in_sight = {id: place for id, place in places.items() if "dy" not in place}
    marks = []
    for want in task.wants if task.possible else ():
        for spot in (*want.path[-1:], want.drop):
            if spot and spot.id in in_sight:
                radius = 8 if want.drop else min(in_sight[spot.id]["box"][2:]) / 2 + 3
                marks.append(Mark("target", "ring", [point_of(spot, places)], radius))
    return marks
