"""The reference solver. It knows the elements, and asks the page only where they are."""

from collections.abc import Mapping
from typing import Any

from sightgym.computer.actions import Click, Done, Drag, Press, Scroll, Type
from sightgym.core.screen import Point
from sightgym.core.tools import Tool
from sightgym.widgets.rubric import IMPOSSIBLE, credit
from sightgym.widgets.tasks import ANSWER, Spot, Want, WidgetTask

Places = Mapping[str, Any]
"""By id, for each element within reach: its `box`, or the box to scroll and by what `dy`; what
`typing` would do, if it has the focus; and `spent` if it is disabled or already open."""


def next_call(task: WidgetTask, report: Mapping[str, Any]) -> Tool:
    places = report["places"]
    for want in task.wants:
        if want.key == ANSWER:
            return Done(answer=str(want.value) if task.possible else IMPOSSIBLE)
        if credit(want, report["changes"].get(want.key)) < 1:
            spot = _furthest(want, places)
            if spot is None or places[spot.id].get("spent"):
                return Press(keys="escape") if task.possible else Done(answer=IMPOSSIBLE)
            return _use(want, spot, places)
    return Done(answer="" if task.possible else IMPOSSIBLE)


def point_of(spot: Spot, places: Places) -> Point:
    left, top, width, height = places[spot.id]["box"]
    x = left + spot.inset + spot.across * (width - 2 * spot.inset)
    return round(x), round(top + spot.down * height)


def _furthest(want: Want, places: Places) -> Spot | None:
    return next((spot for spot in reversed(want.path) if spot.id in places), None)


def _use(want: Want, spot: Spot, places: Places) -> Tool:
    x, y = point_of(spot, places)
    if dy := places[spot.id].get("dy"):
        return Scroll(x=x, y=y, dy=dy)
    if want.drop:
        x2, y2 = point_of(want.drop, places)
        return Drag(x1=x, y1=y, x2=x2, y2=y2)
    if typing := places[spot.id].get("typing"):
        return Type(text=str(want.value)) if typing == "replaces" else Press(keys="ctrl+a")
    return Click(x=x, y=y, button=spot.button)
