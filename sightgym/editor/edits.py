"""An edit, declared once: its sentence, the scene that it wants, and routes right and wrong."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from sightgym.editor.draft import Draft
from sightgym.editor.interface import Route, Steps, press, select, sweep, worked
from sightgym.editor.naming import Named
from sightgym.editor.tasks import Want


class Stage(IntEnum):
    """When the solver makes an edit."""

    FIRST = 0
    """Before any restyling, since what is drawn takes the style last chosen."""
    ANY = 1
    LAST = 2
    """After the rest, since its frame or arrow would be in the way of their clicks."""


@dataclass(frozen=True)
class Edit:
    """Each route starts with nothing selected. One that answers a question ends with `Done`."""

    sentence: str
    wants: Sequence[Want]
    route: Route
    second_route: Route
    near_miss: Route
    select_all: Route = ()
    """The route with everything selected, where it works on a selection."""
    answer: str = ""
    stage: Stage = Stage.ANY


Scenery = Callable[[Draft], None]
Maker = Callable[[Draft], Edit]


@dataclass(frozen=True)
class Family:
    scenes: Sequence[Scenery]
    edits: Callable[[Draft, int], Sequence[Edit]]
    """Makes this many, and may prepare the scene for them."""
    unsettles: Collection[str] = ()
    """What its edits change, so that no target may be named by it: see `Draft.unsettled`."""
    prompt: str = ""
    """Stands in for the edits' own sentences."""


def each(make: Maker, scenes: Sequence[Scenery], unsettles: str = "") -> Family:
    """The family whose edits are all of one kind."""
    return Family(scenes, lambda draft, n: [make(draft) for _ in range(n)], unsettles.split())


def changed(named: Named, **has: Any) -> list[Want]:
    return [Want(id=shape.id, has=has) for shape in named.shapes]


def on_selection(
    draft: Draft,
    named: Named,
    sentence: str,
    wants: Sequence[Want],
    *,
    by: Steps,
    or_by: Steps,
    not_by: Steps,
) -> Edit:
    """An edit that is made by selecting the named shapes and then taking some steps.

    `by` are the solver's steps, `or_by` others that are as right, and `not_by` a near miss.
    """
    clicks = select(named.shapes)
    quickest = [sweep(named.shapes)] if named.side_by_side else clicks
    route, second_route, near_miss = (
        [*selecting, *worked(steps, named.shapes)]
        for selecting, steps in ((quickest, by), (clicks, or_by), (clicks, not_by))
    )
    everything = [shape for shape in draft.shapes.values() if not shape.locked]
    select_all = [*press("ctrl+a"), *worked(by, everything)]
    return Edit(sentence, wants, route, second_route, near_miss, select_all)
