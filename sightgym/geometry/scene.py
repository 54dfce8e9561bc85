"""What a generated family works with: chance, difficulty, placement and figures."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from random import Random
from typing import TypeVar

import numpy as np
import shapely

from sightgym.core.options import LEVELS
from sightgym.core.screen import Screen
from sightgym.geometry.draft import Item, UnusableScene, require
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


@dataclass
class Scene:
    rng: Random
    screen: Screen
    difficulty: str
    steady: Random = field(default_factory=lambda: Random(0))
    """Gives the same values each time that a task's scene is redone, unlike `rng`. What is drawn
    from it keeps its odds, even if some choices make an unusable scene more often than others."""
    given: list[Shape] = field(default_factory=list)
    _taken: list[Box] = field(default_factory=list)
    _hulls: list[shapely.Geometry] = field(default_factory=list)

    def by_level(self, easy: T, medium: T, hard: T, expert: T | None = None) -> T:
        """The value for this scene's difficulty."""
        values = (easy, medium, hard, hard if expert is None else expert)
        return values[LEVELS.index(self.difficulty)]

    def px(self, length: float) -> int:
        """A length that is written for a screen of `DESIGN_SIDE`, in this screen's pixels."""
        return round(length * min(self.screen.size) / DESIGN_SIDE)

    def between(self, least: float, most: float) -> int:
        """A random length, scaled like `px`."""
        return self.px(self.rng.uniform(least, most))

    @property
    def tolerance(self) -> int:
        return self.px(self.by_level(14, 11, 8, 7))

    @property
    def within(self) -> str:
        """The tolerance, in a prompt's words."""
        return f"within {self.screen.length(self.tolerance)}"

    def say(self, *wordings: str) -> str:
        """One of the wordings, at random."""
        return self.rng.choice(wordings)

    def colours(self, count: int) -> list[str]:
        return self.rng.sample(list(COLOURS), count)

    def grid(self, kinds: Sequence[T]) -> list[tuple[str, T]]:
        """Every pairing of some colours and kinds: no one attribute, nor rarity, marks a target."""
        colours = self.colours(self.by_level(3, 4, 4))
        pairs = list(product(colours, self.rng.sample(kinds, self.by_level(3, 3, 4))))
        return self.rng.sample(pairs, len(pairs))

    def spots(self, width: float, height: float, edge: float = 16) -> Iterator[Vector]:
        """Random centres that keep a box of this size on the screen, until the tries run out."""
        across, down = width / 2 + self.px(edge), height / 2 + self.px(edge)
        require(2 * across <= self.screen.width and 2 * down <= self.screen.height)
        for _ in range(PLACEMENT_TRIES):
            yield (
                self.rng.uniform(across, self.screen.width - across),
                self.rng.uniform(down, self.screen.height - down),
            )
        raise UnusableScene

    def holds(self, *shapes: Shape, edge: float = 4) -> bool:
        """Whether these shapes are on the screen, and this far from its edges."""
        return all(
            self.px(edge) <= at <= side - self.px(edge)
            for shape in shapes
            for point in shape.points
            for at, side in zip(point, self.screen.size)
        )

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
        """Takes a free box of this size, at random, and gives its centre."""
        return next(
            (x, y)
            for x, y in self.spots(width, height, edge)
            if self.claim((x - width / 2, y - height / 2, x + width / 2, y + height / 2), gap=gap)
        )

    def fit(self, points: Sequence[Vector], gap: float) -> list[Vector]:
        """The points, moved together to where their hull is clear of the others placed this way."""
        corners = np.array(points)
        low, high = corners.min(axis=0), corners.max(axis=0)
        moves = (corners + spot - (low + high) / 2 for spot in self.spots(*(high - low)))
        for moved in moves:
            hull = shapely.LineString(moved).convex_hull
            if not shapely.dwithin(hull, self._hulls, self.px(gap)).any():
                break
        self._hulls.append(hull)
        return [(x, y) for x, y in moved.tolist()]

    def add(self, shape: Shape, colour: str, kind: str, filled: bool = False) -> Item:
        paint = GREY if colour == "grey" else COLOURS[colour]
        self.given.append(shape.model_copy(update={"colour": paint, "filled": filled}))
        return Item({"colour": colour, "kind": kind}, self.given[-1])

    def add_guide(self, shape: Shape) -> Shape:
        self.given.append(shape.model_copy(update={"colour": GREY, "dashed": True}))
        return self.given[-1]

    def scatter(
        self, colour: str, kind: str, size: int, gap: float, edge: float = 16, filled: bool = True
    ) -> Item:
        """Adds a figure in a free place."""
        centre = self.place(size, size, gap, edge)
        return self.add(self.figure(kind, centre, size), colour, kind, filled)

    def dot(self, centre: Vector, colour: str, radius: float = 5) -> Item:
        shape = self.figure("circle", whole(centre), 2 * self.px(radius))
        return self.add(shape, colour, "dot", filled=True)

    def dots(self, beside: Sequence[Item]) -> list[Item]:
        """A dot in the colour of each item, well away from everything else."""
        occupied = shapely.GeometryCollection([shape.region for shape in self.given])
        dots: list[Item] = []
        for item in beside:
            centre = next(
                whole(spot)
                for spot in self.spots(0, 0, edge=70)
                if occupied.distance(shapely.Point(spot)) > self.px(40)
                and all(math.dist(spot, dot.shape.centre) > self.px(70) for dot in dots)
            )
            dots.append(self.dot(centre, item.traits["colour"]))
        return dots

    def frame(self, width: int, height: int, gap: float = 20, edge: float = 16) -> Shape:
        centre = self.place(width, height, gap, edge)
        return self.add_guide(Shape.around("rectangle", centre, width, height))

    def mirror(self, through: Vector, degrees: float) -> Shape:
        """A dashed line from one edge of the screen to another."""
        endless = shapely.LineString(
            [towards(through, degrees, way * self.screen.diagonal) for way in (-1, 1)]
        )
        edge = self.px(4)
        ends = shapely.clip_by_rect(endless, edge, edge, *np.subtract(self.screen.size, edge))
        return self.add_guide(Shape.path(shapely.get_coordinates(ends)))

    def figure(self, kind: str, centre: Vector, size: int) -> Shape:
        """A figure whose longer side is `size`."""
        if kind == "square":
            return Shape.around("rectangle", centre, size, size)
        if kind == "circle":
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
        return Shape.path([*corners, corners[0]])
