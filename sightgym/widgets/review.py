"""Where a rollout should have pointed, from the places that its page reported."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import cast

from sightgym.core.actions import Action, Replies
from sightgym.core.review import Aim, Mark, Review
from sightgym.core.tools import Tool
from sightgym.widgets.solver import Places, point_of
from sightgym.widgets.tasks import WidgetTask


def review(task: WidgetTask, replies: Replies) -> Review:
    marks, places = [], _first_places(replies)
    for reply in replies:
        marks.append(_marks(task, places))
        places = next((report["places"] for report in _reports(reply)[::-1]), places)
    return Review(marks)


def aims(task: WidgetTask, replies: Replies, tools: Mapping[str, type[Tool]]) -> list[Aim]:
    """Only a first click, where there is one target and it is in sight, says what was meant."""
    rings, first = _marks(task, _first_places(replies)), next(chain(*replies), None)
    if len(task.wants) > 1 or len(rings) != 1 or not first or not first.tool:
        return []
    (target_x, target_y), radius = rings[0].points[0], rings[0].radius
    spots = tools[first.tool].spots(first.arguments)[:1]
    return [Aim(x, y, target_x, target_y, radius) for x, y in spots]


def _reports(actions: Iterable[Action]) -> list[dict[str, Places]]:
    return [cast(dict[str, Places], each.observed) for each in actions if each.observed]


def _first_places(replies: Replies) -> Places:
    """The start is not saved, so each report repeats where things were then."""
    return next((report["first_places"] for report in _reports(chain(*replies))), {})


def _marks(task: WidgetTask, places: Places) -> list[Mark]:
    in_sight = {id: place for id, place in places.items() if "dy" not in place}
    marks = []
    for want in task.wants if task.possible else ():
        for spot in (*want.path[-1:], want.drop):
            if spot and spot.id in in_sight:
                radius = 8 if want.drop else min(in_sight[spot.id]["box"][2:]) / 2 + 3
                marks.append(Mark("target", "ring", [point_of(spot, places)], radius))
    return marks
