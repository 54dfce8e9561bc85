"""What the model can do on the canvas."""

from typing import ClassVar

from pydantic import Field

from sightgym.core.parameters import Position, X, Y
from sightgym.core.tools import Tool
from sightgym.geometry.shapes import ToolName

MOST_POINTS = 500


class SelectTool(Tool):
    """Choose what to draw: rectangle, ellipse, diamond, arrow, line or freedraw. A square is a
    rectangle and a circle an ellipse. The tool stays selected."""

    ALIASES: ClassVar = {"tool": "name", "tool_name": "name"}

    name: ToolName


class DrawShape(Tool):
    """Drag from (x1, y1) to (x2, y2) with the selected tool. These are opposite corners of a
    shape's bounding box, the ends of a line, or an arrow's tail and tip."""

    x1: X
    y1: Y
    x2: X
    y2: Y


class DrawPath(Tool):
    """Draw one path: straight lines from each point to the next. It needs no selected tool."""

    ALIASES: ClassVar = {"path": "points", "coordinates": "points"}

    points: list[Position] = Field(min_length=2, max_length=MOST_POINTS)


class Undo(Tool):
    """Remove the last shape that you drew."""


class Submit(Tool):
    """Finish, and have the canvas scored."""
