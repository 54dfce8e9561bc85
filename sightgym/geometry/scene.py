"""What a generated family works with: placement, figures, and the puzzle that it returns."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from random import Random
from typing import TypeVar

import shapely

from sightgym.core.options import DIFFICULTIES
from sightgym.core.screen import Screen
from sightgym.geometry.predicates import Check
from sightgym.geometry.shapes import Shape, Vector, towards, whole

COLOURS = {
    "red": "#e01e1e",
    "blue": "#1f5fe0",
    "green": "#1f9e38",
    "orange": "#ff9a00",
    "purple": "#a02bc9",
}
GREY = "#868e96"
DESIGN_SIDE = 672  # lengths are written for a screen this large, and scaled to the real one
PLACEMENT_TRIES = 300

T = TypeVar("T")
Box = tuple[float, float, float, float]


class Unsound(Exception):
    """This draft would be crowded or ambiguous, so another is drawn."""


@dataclass(frozen=True)
class Item:
    """Something that a prompt can name."""

    traits: Mapping[str, str]
    shape: Shape

    def __str__(self) -> str:
        return "the " + " ".join(self.traits.values())


@dataclass(frozen=True)
class Draft:
    """A puzzle: the prompt picks items, and `answer` turns any such pick into a drawing."""

    prompt: str
    picked: Sequence[Item]
    among: Sequence[Sequence[Item]]
    """The candidates for each pick."""
    answer: Callable[..., Sequence[Shape]]
    checks: Sequence[Check]
    """They refer to the answer's shapes by position."""
    alike: bool = False
    """Whether the answer's shapes are interchangeable. Checks then refer to them all as 0."""


@dataclass
class Scene:
    rng: Random
    screen: Screen
    difficulty: str
    given: list[Shape] = field(default_factory=list)
    _taken: list[Box] = field(default_factory=list)

    def by_level(self, easy: T, medium: T, hard: T) -> T:
        return (easy, medium, hard)[DIFFICULTIES.index(self.difficulty)]

    def px(self, length: float) -> int:
        return round(length * min(self.screen.size) / DESIGN_SIDE)

    def between(self, least: float, most: float) -> int:
        return self.px(self.rng.uniform(least, most))

    @property
    def tolerance(self) -> int:
        return self.px(self.by_level(14, 11, 8))

    def say(self, *wordings: str) -> str:
        return self.rng.choice(wordings)

    def colours(self, count: int) -> list[str]:
        return self.rng.sample(list(COLOURS), count)

    def grid(self, kinds: Sequence[str]) -> list[tuple[str, str]]:
        """Every pairing of some colours and kinds: no one attribute, nor rarity, marks a target."""
        colours = self.colours(self.by_level(3, 4, 4))
        pairs = list(product(colours, self.rng.sample(kinds, self.by_level(3, 3, 4))))
        return self.rng.sample(pairs, len(pairs))

    def spots(self, width: float, height: float, edge: float = 16) -> Iterator[Vector]:
        """Random centres that keep a box of this size on the screen. Running out is unsound."""
        across, down = width / 2 + self.px(edge), height / 2 + self.px(edge)
        for _ in range(PLACEMENT_TRIES):
            yield (
                self.rng.uniform(across, self.screen.width - across),
                self.rng.uniform(down, self.screen.height - down),
            )
        raise Unsound

    def claim(self, *boxes: Box, gap: float) -> bool:
        """Takes these boxes, if all are on the screen and clear of what is taken."""
        edge, clear = self.px(8), self.px(gap)
        for left, top, right, bottom in boxes:
            if min(left, top, self.screen.width - right, self.screen.height - bottom) < edge:
                return False
            for west, north, east, south in self._taken:
                if max(west - right, left - east, north - bottom, top - south) < clear:
                    return False
        self._taken += boxes
        return True

    def place(self, width: float, height: float, gap: float = 20, edge: float = 16) -> Vector:
        return next(
            (x, y)
            for x, y in self.spots(width, height, edge)
            if self.claim((x - width / 2, y - height / 2, x + width / 2, y + height / 2), gap=gap)
        )

    def add(self, shape: Shape, colour: str, kind: str, filled: bool = False) -> Item:
        self.given.append(shape.model_copy(update={"colour": COLOURS[colour], "filled": filled}))
        return Item({"colour": colour, "kind": kind}, self.given[-1])

    def add_guide(self, shape: Shape) -> Shape:
        self.given.append(shape.model_copy(update={"colour": GREY, "dashed": True}))
        return self.given[-1]

    def scatter(
        self, colour: str, kind: str, size: int, gap: float, edge: float = 16, filled: bool = True
    ) -> Item:
        centre = self.place(size, size, gap, edge)
        return self.add(self.figure(kind, centre, size), colour, kind, filled)

    def dots(self, beside: Sequence[Item], clear_of: Sequence[Shape] = ()) -> list[Item]:
        """A dot in the colour of each item, well away from everything else."""
        occupied = shapely.GeometryCollection([shape.region for shape in (*self.given, *clear_of)])
        dots: list[Item] = []
        for item in beside:
            centre = next(
                whole(spot)
                for spot in self.spots(0, 0, edge=70)
                if occupied.distance(shapely.Point(spot)) > self.px(40)
                and all(math.dist(spot, dot.shape.centre) > self.px(70) for dot in dots)
            )
            dot = self.figure("dot", centre, 2 * self.px(5))
            dots.append(self.add(dot, item.traits["colour"], "dot", filled=True))
        return dots

    def frame(self, width: int, height: int) -> Shape:
        return self.add_guide(Shape.around("rectangle", self.place(width, height), width, height))

    def figure(self, kind: str, centre: Vector, size: int) -> Shape:
        """A figure whose longer side is `size`."""
        if kind == "square":
            return Shape.around("rectangle", centre, size, size)
        if kind in ("circle", "dot"):
            return Shape.around("ellipse", centre, size, size)
        if kind == "diamond":
            return Shape.around("diamond", centre, size, size)
        x, y = centre
        if kind == "arrow":
            degrees = self.rng.uniform(0, 360)
            reach = size / 2 / max(map(abs, towards((0, 0), degrees, 1)))
            return Shape.dragged(
                "arrow", towards(centre, degrees, -reach), towards(centre, degrees, reach)
            )
        rise = size * math.sqrt(3) / 4
        corners = (
            [(x - size / 2, y + rise), (x + size / 2, y + rise), (x, y - rise)]
            if kind == "triangle"
            else [towards(centre, degrees, size / 2) for degrees in range(0, 360, 60)]
        )
        return Shape(type="line", points=tuple(map(whole, [*corners, corners[0]])))
