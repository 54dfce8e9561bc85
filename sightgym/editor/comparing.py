"""How a shape differs from the one that was wanted, and which shape stands for which."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from sightgym.core.screen import Spot
from sightgym.editor.colours import hue_of
from sightgym.editor.shapes import Scene, Shape, group_name
from sightgym.editor.tasks import DEGREES, PIXELS, Want

PROPERTIES = frozenset(Shape.model_fields) - {"id"}
PLACE = {"x", "y", "width", "height"}
LETTERING = {"font", "font_size", "text_alignment", "text_colour"}
MEMBERSHIPS = {"frame", "groups"}


def differences(found: Shape, given: Shape | None, want: Want) -> set[str]:
    """The properties in which a shape is not as given, with the wanted changes made."""
    wanted = (given or Shape(id=want.id)).but(**want.has)
    judged = PROPERTIES - _excused(found, given, want) if given else want.has
    return {name for name in judged if not _agree(name, found, wanted)}


def _excused(found: Shape, given: Shape, want: Want) -> set[str]:
    """What follows from other properties, or what Excalidraw changes along with the edit."""
    excused = {"arrow": PLACE, "line": PLACE, "text": {"width", "height"}}.get(given.kind, set())
    if want.moves:
        excused = excused | {"x", "y", "frame"}
    if want.has.keys() & {"text", "font_size"} and found.height > given.height:
        excused = excused | {"height"}
    if "stroke" in want.has and found.text_colour == given.stroke:
        excused = excused | {"text_colour"}
    return excused if given.text else excused | LETTERING


def _agree(name: str, found: Shape, wanted: Shape) -> bool:
    ours: Any = getattr(found, name)
    theirs: Any = getattr(wanted, name)
    if name == "y" and wanted.kind == "text":  # a new font size keeps the middle in place
        ours, theirs = found.box.centre[1], wanted.box.centre[1]
    if name in PLACE:
        return bool(abs(ours - theirs) <= PIXELS)
    if name == "angle":
        turn = 360 if wanted.text else 180
        return bool(abs((ours - theirs + turn / 2) % turn - turn / 2) <= DEGREES)
    if name == "points":  # an attached arrow goes where its shapes take it, but gains no bend
        return len(ours) == len(theirs) if wanted.kind == "arrow" else _same_outline(ours, theirs)
    if name in ("fill", "stroke"):
        return theirs in (ours, hue_of(ours))
    return bool(ours == theirs)


def _same_outline(one: Sequence[Spot], other: Sequence[Spot]) -> bool:
    """Whichever corner each starts from: a triangle may be turned rather than flipped."""
    return all(
        any(math.dist(corner, rival) <= PIXELS * math.sqrt(2) for rival in theirs)
        for ours, theirs in ((one, other), (other, one))
        for corner in ours
    )


def identified(after: Scene, before: Scene, wants: Mapping[str, Want]) -> Scene:
    """The final scene, with each shape under the id of the given or wanted one that it stands for.

    Excalidraw's ids only break ties: a shape that was drawn again is as good as the first.
    """
    names: dict[str, str] = {}
    for arrows in (False, True):  # an arrow is known by its ends, so those are named first
        found = [
            _renamed(each, names) for each in after.values() if (each.kind == "arrow") == arrows
        ]
        names |= _pairs(found, before, wants, set(names.values()))
    names = {id: names.get(id, f"extra {id}") for id in after}
    members = defaultdict(list)
    for shape in after.values():
        for group in shape.groups:
            members[group].append(names[shape.id])
    scene = {}
    for id, shape in after.items():
        groups = {group_name(members[group]) for group in shape.groups if len(members[group]) > 1}
        scene[names[id]] = _renamed(shape, names).but(id=names[id], groups=tuple(sorted(groups)))
    return scene


def _renamed(shape: Shape, names: Mapping[str, str]) -> Shape:
    links = {name: getattr(shape, name) for name in ("start", "end", "frame")}
    return shape.but(**{name: names.get(id, f"extra {id}") for name, id in links.items() if id})


def _pairs(
    found: Sequence[Shape], before: Scene, wants: Mapping[str, Want], taken: set[str]
) -> dict[str, str]:
    """The most alike are paired first."""
    names = {each.id: each.id for each in found if each == before.get(each.id)}
    names = {id: id for id in names if id not in wants and id not in taken}
    taken = taken | names.keys()
    roles = [id for id in {**before, **wants} if id not in taken]
    ranked = []
    for shape, role in product((each for each in found if each.id not in names), roles):
        given, want = before.get(role), wants.get(role) or Want(id=role)
        if shape.kind == (given.kind if given else want.has["kind"]):
            faults = len(differences(shape, given, want) - MEMBERSHIPS)
            if not (want.gone and faults and shape.id != role):
                ranked.append((faults, given is None, shape.id != role, shape.id, role))
    for *_, id, role in sorted(ranked):
        if id not in names and role not in taken:
            names[id] = role
            taken.add(role)
    return names
