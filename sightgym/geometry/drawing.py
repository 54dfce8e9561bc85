"""A canvas with its selected tool. It refuses the strokes that Excalidraw would drop."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from sightgym.core.screen import Point, Screen
from sightgym.errors import Refusal
from sightgym.geometry.canvas import Canvas
from sightgym.geometry.shapes import BOXED, Shape, ToolName

SHORTEST_DRAG = 10  # px; Excalidraw takes a shorter line for a click


@dataclass(frozen=True)
class Drawing:
    canvas: Canvas
    tool: ToolName | None = None

    async def drag(self, screen: Screen, start: Point, end: Point) -> "Drawing":
        if self.tool is None:
            raise Refusal("No tool is selected. Call select_tool first.")
        if Shape.dragged(self.tool, start, end).narrowest < SHORTEST_DRAG:
            measure = "width and height" if self.tool in BOXED else "length"
            raise Refusal(
                f"Too small: its {measure} must be at least {screen.length(SHORTEST_DRAG)}."
            )
        return replace(self, canvas=await self.canvas.drag(self.tool, start, end))

    async def trace(self, screen: Screen, points: Sequence[Point]) -> "Drawing":
        corners = [point for point, _ in groupby(points)]
        if len(corners) < 2 or (path := Shape.path(corners)).outline.length < SHORTEST_DRAG:
            raise Refusal(f"Too small: its length must be at least {screen.length(SHORTEST_DRAG)}.")
        return replace(self, canvas=await self.canvas.trace(path))
