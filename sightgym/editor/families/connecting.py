"""Edits to arrows."""

from collections.abc import Iterable, Sequence
from itertools import islice, permutations

import shapely

from sightgym.editor.draft import Draft, arrow_between
from sightgym.editor.edits import Edit, Stage, changed
from sightgym.editor.elements import ONE_HEAD
from sightgym.editor.families.arranging import removal
from sightgym.editor.interface import Route, click, drag, grip, press, tool
from sightgym.editor.naming import Named, landmark
from sightgym.editor.shapes import Shape
from sightgym.editor.tasks import Want

CLEARANCE = 14
LONGEST_ARROW = 480


def connect(draft: Draft) -> Edit:
    return join_any(draft, permutations(_nodes(draft), 2))


def join_any(draft: Draft, pairs: Iterable[Sequence[Shape]]) -> Edit:
    joinable = (pair for pair in draft.shuffled(pairs) if _can_join(draft, *pair))
    start, end = draft.one(islice(joinable, 1))
    arrow = draft.plan(arrow_between(draft.new_id(), start, end))
    has = {"kind": "arrow", "start": start.id, "end": end.id, "arrowheads": ONE_HEAD}
    tail, head = arrow.points
    return Edit(
        f"Draw an arrow from {landmark(draft, start)} to {landmark(draft, end)}, attached to both.",
        [Want(id=arrow.id, has=has)],
        route=[tool("arrow"), drag(tail, head)],
        second_route=_drawn(start, end),
        near_miss=[tool("arrow"), drag(tail, head, "ctrl")],  # which keeps it from attaching
        stage=Stage.FIRST,
    )


def reroute(draft: Draft) -> Edit:
    named = plain_arrow(draft)
    arrow, moves_head = named.shape, draft.rng.random() < 0.7
    kept = draft.shapes[arrow.start if moves_head else arrow.end]
    new = draft.one(each for each in _nodes(draft) if each != kept and _can_join(draft, kept, each))
    start, end = (kept, new) if moves_head else (new, kept)
    moved = draft.plan(arrow_between(draft.new_id(), start, end))
    old_tip, new_tip = (each.points[moves_head] for each in (arrow, moved))
    routes = [
        [click(arrow), drag(old_tip, new_tip)],
        [click(arrow), *press("delete"), *_drawn(start, end)],
    ]
    # The end that is not dragged stays where it was, so the arrow may come to lie over a shape.
    dragged = shapely.LineString([arrow.points[not moves_head], new_tip])
    others = [each for each in (*draft.all_items(), *draft.arrows()) if each != arrow]
    if dragged.distance(shapely.MultiPoint([grip(each) for each in others])) < CLEARANCE:
        routes.reverse()
    change = "points to" if moves_head else "starts from"
    return Edit(
        f"Re-route {named} so that it {change} {landmark(draft, new)} instead, attached to it.",
        changed(named, start=start.id, end=end.id),
        route=routes[0],
        second_route=routes[1],
        near_miss=_drawn(start, end),
        stage=Stage.FIRST,
    )


def disconnect(draft: Draft) -> Edit:
    return removal(draft, plain_arrow(draft))


def plain_arrow(draft: Draft) -> Named:
    """Claims an arrow that has no label."""
    arrow = draft.one(
        each
        for each in draft.arrows()
        if draft.is_free(each) and not each.text and not draft.targets & {each.start, each.end}
    )
    draft.claim(arrow)
    start, end = draft.shapes[arrow.start], draft.shapes[arrow.end]
    draft.landmarks |= {start.id, end.id}
    return Named(f'the arrow from "{start.text}" to "{end.text}"', [arrow])


def _drawn(start: Shape, end: Shape) -> Route:
    tail, head = start.edge_towards(end.box.centre, -4), end.edge_towards(start.box.centre, -4)
    return [*press("a"), drag(tail, head)]


def _nodes(draft: Draft) -> list[Shape]:
    drawn = [each for each in draft.planned.values() if each.kind != "arrow"]
    return [each for each in (*draft.all_items(), *drawn) if each.id not in draft.targets]


def _can_join(draft: Draft, one: Shape, other: Shape) -> bool:
    """Whether a straight arrow would be new, cross no shape, and leave each arrow clickable."""
    everything = [*draft.all_items(), *draft.arrows(), *draft.planned.values()]
    if any({each.start, each.end} == {one.id, other.id} for each in everything):
        return False
    line = shapely.LineString(arrow_between("", one, other).points)
    obstacles = [
        shapely.Point(each.box.centre)
        if each.kind == "arrow"
        else shapely.Polygon(each.box.corners)
        for each in everything
        if each.id not in (one.id, other.id)
    ]
    return bool(line.length < LONGEST_ARROW and min(shapely.distance(line, obstacles)) > CLEARANCE)
