"""Shapes to Excalidraw's elements, and back."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from sightgym.editor.shapes import CLEAR, Box, Scene, Shape, turned

Element = Mapping[str, Any]

STYLE = {
    "stroke": "strokeColor",
    "stroke_width": "strokeWidth",
    "stroke_style": "strokeStyle",
    "sloppiness": "roughness",
    "fill": "backgroundColor",
    "fill_style": "fillStyle",
    "opacity": "opacity",
}
ONE_HEAD = "none arrow"
WHITE_CANVAS = "#ffffff"


def skeleton(shape: Shape) -> Element:
    """For `convertToExcalidrawElements`."""
    shared = {
        "angle": math.radians(shape.angle),
        "opacity": shape.opacity,
        "groupIds": shape.groups,
        "frameId": shape.frame or None,
        "locked": shape.locked,
    }
    element = {"id": shape.id, "type": shape.kind, **shape.box._asdict(), **shared}
    element |= {theirs: getattr(shape, ours) for ours, theirs in STYLE.items()}
    words = {"text": shape.text, "fontSize": shape.font_size, "fontFamily": shape.font}
    if shape.kind == "frame":
        frame = {"id": shape.id, "type": "frame", "name": shape.text, "children": []}
        return frame | shape.box._asdict()
    if shape.kind == "text":
        return element | words
    if shape.rounded:
        element["roundness"] = {"type": 3 if shape.kind == "rectangle" else 2}
    if shape.text:
        element["label"] = {"id": f"{shape.id}-label", **words, **shared}
    if shape.points:
        x, y = shape.points[0]
        element |= {"x": x, "y": y, "points": [(px - x, py - y) for px, py in shape.points]}
    if shape.kind == "arrow":
        element |= {"start": {"id": shape.start}, "end": {"id": shape.end}}
    return element


def reported(at_start: Sequence[Element], report: Mapping[str, Any]) -> list[Element]:
    """The elements of a report, which holds only what differs from the start."""
    known = {each["id"]: each for each in (*at_start, *report["changed"])}
    return [known[id] for id in (known if report["order"] is None else report["order"])]


def read_scene(elements: Sequence[Element]) -> Scene:
    """Whatever leaves no trace, such as the fill style of an empty shape, gets its default."""
    ids = {each["id"] for each in elements}
    labels = {each["containerId"]: each for each in elements if each.get("containerId") in ids}
    shapes = (
        _read(each, each if each["type"] == "text" else labels.get(each["id"]), ids)
        for each in elements
        if each.get("containerId") not in ids
    )
    return {shape.id: shape for shape in shapes if shape.text or shape.kind != "text"}


def _read(element: Element, words: Element | None, ids: set[str]) -> Shape:
    kind = element["type"]
    values = {ours: element[theirs] for ours, theirs in STYLE.items()}
    values |= {name: element[name] for name in Box._fields}
    values |= {
        "stroke": values["stroke"].lower(),
        "fill": values["fill"].lower(),
        "angle": math.degrees(element["angle"]) % 360,
        "rounded": "roundness" in element,
        "text": element.get("name", "").strip(),
        "groups": element["groupIds"],
        "frame": element.get("frameId", ""),
        "locked": element["locked"],
        "link": element.get("link", ""),
    }
    if words and words["originalText"].strip():
        colour = words["strokeColor"].lower()
        values |= {
            "text": " ".join(words["originalText"].split()),
            "font": words["fontFamily"],
            "font_size": words["fontSize"],
            "text_alignment": f"{words['textAlign']} {words['verticalAlign']}",
            "text_colour": "" if colour == values["stroke"] else colour,
        }
    if "points" in element:
        values |= _path(element)
    if kind == "arrow":
        values |= _ends(element, values["points"], ids)
    unseen = {
        "text": "stroke_width stroke_style sloppiness rounded fill fill_style text_alignment",
        "arrow": "rounded fill fill_style frame",
        "ellipse": "rounded",
    }.get(kind, "").split() + ["fill_style"] * (values["fill"] == CLEAR)
    seen = {name: value for name, value in values.items() if name not in unseen}
    return Shape(id=element["id"], kind=kind, **seen)


def _path(element: Element) -> dict[str, Any]:
    points = [(element["x"] + dx, element["y"] + dy) for dx, dy in element["points"]]
    centre, degrees = Box.around(points).centre, math.degrees(element["angle"])
    points = [turned(point, centre, degrees) for point in points]
    return {"points": points, "angle": 0, **Box.around(points)._asdict()}


def _ends(arrow: Element, points: Sequence[Any], ids: set[str]) -> dict[str, Any]:
    ends = [arrow[end] if arrow.get(end) in ids else "" for end in ("start", "end")]
    heads = [arrow.get(f"{end}Arrowhead", "none") for end in ("start", "end")]
    # Drawn backwards with its head at the start, it is the same arrow.
    way = -1 if heads[1] == "none" != heads[0] else 1
    start, end = ends[::way]
    return {
        "start": start,
        "end": end,
        "arrowheads": " ".join(heads[::way]),
        "points": points[::way],
    }
