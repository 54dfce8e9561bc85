"""Writes shapes as the calls that draw them."""

from collections.abc import Sequence

from sightgym.core.tools import Tool
from sightgym.geometry.shapes import Shape, ShapeType
from sightgym.geometry.tools import DrawPath, DrawShape, SelectTool, Submit


def next_calls(remaining: Sequence[Shape], selected: ShapeType | None) -> list[Tool]:
    """One shape per reply, so that each stroke is seen; then submit."""
    if not remaining:
        return [Submit()]
    shape = remaining[0]
    if shape.type == "path":
        return [DrawPath(points=list(shape.points))]
    (x1, y1), (x2, y2) = shape.start, shape.end
    select = [SelectTool(name=shape.type)] if shape.type != selected else []
    return [*select, DrawShape(x1=x1, y1=y1, x2=x2, y2=y2)]


def all_calls(shapes: Sequence[Shape]) -> list[Tool]:
    selected = [None, *(shape.type for shape in shapes)]
    return [call for at, tool in enumerate(selected) for call in next_calls(shapes[at:], tool)]
