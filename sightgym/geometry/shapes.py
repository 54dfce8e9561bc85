"""Shapes as Excalidraw holds them, and their true outlines."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Literal, Self

import numpy as np
import shapely

from sightgym.core.screen import Point
from sightgym.core.tasks import Value

ToolName = Literal["rectangle", "ellipse", "diamond", "arrow", "line", "freedraw"]
ShapeType = ToolName | Literal["path"]
Vector = tuple[float, float]

BOXED = ("rectangle", "ellipse", "diamond")
INK = "#1e1e1e"

_TURN = np.linspace(0, 2 * math.pi, 128, endpoint=False)
UNIT_OUTLINES = {
    "rectangle": np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]),
    "diamond": np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]),
    "ellipse": np.column_stack([np.cos(_TURN), np.sin(_TURN)]),
}


class Shape(Value):
    type: ShapeType
    """A path is a line with corners. It is a type apart, so no scribble can pass for a line."""
    points: tuple[Point, ...]
    """A boxed shape's top left and bottom right corners, or a stroke's points in order."""
    colour: str = INK
    filled: bool = False
    dashed: bool = False
    fill: str | None = None
    """A colour for the inside, other than the stroke's."""
    stroke: float | None = None
    """The stroke's width, if not the usual one."""
    curved: bool = False
    """Whether a path is drawn as a smooth curve through its points."""

    @classmethod
    def dragged(cls, tool: ShapeType, start: Vector, end: Vector) -> Self:
        (x1, y1), (x2, y2) = whole(start), whole(end)
        if tool in BOXED:
            (x1, x2), (y1, y2) = sorted((x1, x2)), sorted((y1, y2))
        return cls(type=tool, points=((x1, y1), (x2, y2)))

    @classmethod
    def around(cls, tool: ShapeType, centre: Vector, width: float, height: float) -> Self:
        x, y = whole((centre[0] - width / 2, centre[1] - height / 2))
        return cls.dragged(tool, (x, y), (x + round(width), y + round(height)))

    @classmethod
    def path(cls, points: Iterable[Vector]) -> Self:
        """Straight lines from each point to the next."""
        corners = tuple(map(whole, points))
        return cls(type="path" if len(corners) > 2 else "line", points=corners)

    def mapped(self, move: Callable[[Point], Vector]) -> "Shape":
        """The shape that the moved points draw, in the model's ink."""
        if len(self.points) > 2:
            return Shape.path(map(move, self.points))
        return Shape.dragged(self.type, move(self.start), move(self.end))

    def moved(self, centre: Vector) -> "Shape":
        dx, dy = (round(to - at) for to, at in zip(centre, self.centre))
        return self.mapped(lambda point: (point[0] + dx, point[1] + dy))

    @property
    def start(self) -> Point:
        return self.points[0]

    @property
    def end(self) -> Point:
        return self.points[-1]

    @property
    def vector(self) -> Point:
        return self.end[0] - self.start[0], self.end[1] - self.start[1]

    @property
    def length(self) -> float:
        return math.hypot(*self.vector)

    @property
    def heading(self) -> float:
        """Degrees clockwise from pointing right."""
        return heading(self.start, self.end)

    def offset(self, point: Vector) -> float:
        """How far the point is from this line, extended. The sign tells the side."""
        (x, y), (dx, dy) = self.start, self.vector
        return ((point[1] - y) * dx - (point[0] - x) * dy) / self.length

    def foot(self, point: Vector) -> Vector:
        """The nearest point on this line, extended."""
        return towards(point, self.heading - 90, self.offset(point))

    def reflect(self, point: Vector) -> Vector:
        return towards(point, self.heading - 90, 2 * self.offset(point))

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        xs, ys = zip(*self.points)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def sides(self) -> Point:
        left, top, right, bottom = self.bounds
        return right - left, bottom - top

    @property
    def centre(self) -> Vector:
        left, top, right, bottom = self.bounds
        return (left + right) / 2, (top + bottom) / 2

    @property
    def narrowest(self) -> float:
        """A boxed shape's shorter side, or a stroke's length."""
        return min(self.sides) if self.type in BOXED else self.length

    @cached_property
    def region(self) -> shapely.Polygon | shapely.LineString:
        """What the shape covers: an area if it is closed, otherwise its stroke."""
        if self.type in BOXED:
            radii = np.divide(self.sides, 2)
            return shapely.Polygon(UNIT_OUTLINES[self.type] * radii + self.centre)
        closed = len(self.points) > 3 and self.start == self.end
        return shapely.Polygon(self.points) if closed else shapely.LineString(self.points)

    @cached_property
    def outline(self) -> shapely.LineString:
        return self.region.exterior if isinstance(self.region, shapely.Polygon) else self.region


def whole(point: Vector) -> Point:
    return round(point[0]), round(point[1])


def heading(start: Vector, end: Vector) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def towards(start: Vector, degrees: float, distance: float) -> Vector:
    angle = math.radians(degrees)
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)


def angle_between(first: float, second: float, period: float = 360) -> float:
    """With a period of 180, a heading and its reverse are the same."""
    difference = (first - second) % period
    return min(difference, period - difference)
