"""A scene as a person sees it: shapes with their labels, in order from back to front."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

from pydantic import SerializerFunctionWrapHandler, model_serializer

from sightgym.core.screen import Spot
from sightgym.core.tasks import Value

BLACK, CLEAR = "#1e1e1e", "transparent"
EXCALIFONT, NUNITO, COMIC_SHANNS = 5, 6, 8
LETTER_WIDTH, LINE_HEIGHT = 0.56, 1.35  # in font sizes: a little more than any of those needs


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Iterable[Spot]) -> Self:
        xs, ys = zip(*points)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @classmethod
    def centred(cls, centre: Spot, width: float, height: float) -> Self:
        return cls(round(centre[0] - width / 2), round(centre[1] - height / 2), width, height)

    def at(self, across: float, down: float) -> Spot:
        """A point by its shares of the width and height."""
        return self.x + across * self.width, self.y + down * self.height

    @property
    def centre(self) -> Spot:
        return self.at(0.5, 0.5)

    @property
    def corners(self) -> list[Spot]:
        return [self.at(0, 0), self.at(1, 0), self.at(1, 1), self.at(0, 1)]

    def grown(self, margin: float) -> "Box":
        x, y, width, height = self
        return Box(x - margin, y - margin, width + 2 * margin, height + 2 * margin)

    def holds(self, other: "Box") -> bool:
        return all(
            self[axis] <= other[axis] and other.at(1, 1)[axis] <= self.at(1, 1)[axis]
            for axis in (0, 1)
        )

    def overlaps(self, other: "Box") -> bool:
        return all(
            self[axis] < other.at(1, 1)[axis] and other[axis] < self.at(1, 1)[axis]
            for axis in (0, 1)
        )


class Shape(Value):
    """The defaults are Excalidraw's own, or stand for a property that the shape does not have."""

    id: str
    kind: str = "rectangle"
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    angle: float = 0
    """In degrees, clockwise."""
    text: str = ""
    """A shape's label, a text's words or a frame's name."""
    stroke: str = BLACK
    stroke_width: float = 2
    stroke_style: str = "solid"
    sloppiness: float = 1
    rounded: bool = False
    fill: str = CLEAR
    fill_style: str = "solid"
    opacity: float = 100
    font: int = EXCALIFONT
    font_size: float = 16
    text_alignment: str = "center middle"
    text_colour: str = ""
    """Empty where it is the stroke's."""
    points: tuple[Spot, ...] = ()
    """Of a line or arrow, on the canvas."""
    start: str = ""
    """The shape that an arrow's tail is attached to."""
    end: str = ""
    arrowheads: str = ""
    groups: tuple[str, ...] = ()
    frame: str = ""
    locked: bool = False
    link: str = ""

    @model_serializer(mode="wrap")
    def _without_defaults(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: each for name, each in dump(self).items() if each != _DEFAULTS[name]}

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def placed(self, box: Box) -> Self:
        return self.but(**box._asdict())

    @property
    def box(self) -> Box:
        """Before it is turned."""
        return Box(self.x, self.y, self.width, self.height)

    @property
    def bounds(self) -> Box:
        corners = (turned(corner, self.box.centre, self.angle) for corner in self.box.corners)
        return Box.around(corners) if self.angle else self.box

    def edge_towards(self, goal: Spot, gap: float = 0) -> Spot:
        """Where a ray from its centre leaves it, `gap` further on."""
        x, y = self.box.centre
        dx, dy = goal[0] - x, goal[1] - y
        across, down = abs(dx) / (self.width / 2), abs(dy) / (self.height / 2)
        reach = {"ellipse": math.hypot(across, down), "diamond": across + down}
        share = 1 / reach.get(self.kind, max(across, down)) + gap / math.hypot(dx, dy)
        return round(x + dx * share), round(y + dy * share)

    def has_room_for(self, text: str, font_size: float) -> bool:
        """Whether Excalidraw could wrap this label without breaking a word or growing the shape."""
        share = {"ellipse": math.sqrt(0.5), "diamond": 0.5}.get(self.kind, 1)
        width, height = self.width * share - 10, self.height * share - 10
        lines = [text] if text_width(text, font_size) <= width else text.split()
        fits_across = all(text_width(line, font_size) <= width for line in lines)
        return fits_across and len(lines) * font_size * LINE_HEIGHT <= height


_DEFAULTS = {name: field.default for name, field in Shape.model_fields.items()}

Scene = Mapping[str, Shape]
"""By id, from back to front."""


def text_width(text: str, font_size: float) -> float:
    return round(len(text) * font_size * LETTER_WIDTH)


def turned(point: Spot, centre: Spot, degrees: float) -> Spot:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    dx, dy = point[0] - centre[0], point[1] - centre[1]
    return centre[0] + dx * cos - dy * sin, centre[1] + dx * sin + dy * cos


def group_name(members: Iterable[str]) -> str:
    """A group is known by its members, whatever id Excalidraw gave it."""
    return "+".join(sorted(members))
