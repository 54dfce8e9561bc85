"""Writes shapes as the calls that draw them."""

from collections.abc import Sequence

from sightgym.core.replies import Call
from sightgym.core.screen import Screen
from sightgym.geometry.shapes import Shape, ToolName


def next_calls(remaining: Sequence[Shape], selected: ToolName | None, screen: Screen) -> list[Call]:
    """One shape per reply, so that each stroke is seen; then submit."""
    if not remaining:
        return [Call.of("submit")]
    shape = remaining[0]
    (x1, y1), (x2, y2) = screen.from_pixels(*shape.start), screen.from_pixels(*shape.end)
    select = [Call.of("select_tool", name=shape.type)] if shape.type != selected else []
    return [*select, Call.of("draw_shape", x1=x1, y1=y1, x2=x2, y2=y2)]


def all_calls(shapes: Sequence[Shape], screen: Screen) -> list[Call]:
    selected = [None, *(shape.type for shape in shapes)]
    return [
        call for at, tool in enumerate(selected) for call in next_calls(shapes[at:], tool, screen)
    ]
