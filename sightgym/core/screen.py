"""The picture's size, and the coordinates in which the model speaks of it."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from sightgym.errors import Refusal

Coordinates = Literal["pixels", "normalized", "normalized_yx", "percent"]
Point = tuple[int, int]
Spot = tuple[float, float]
"""A point as the model gives it."""

EXTENTS: dict[Coordinates, int] = {"normalized": 1000, "normalized_yx": 1000, "percent": 100}


@dataclass(frozen=True)
class Screen:
    width: int
    height: int
    coordinates: Coordinates = "pixels"

    @property
    def size(self) -> Point:
        return self.width, self.height

    @property
    def extent(self) -> Point:
        """The far edges, in the model's coordinates."""
        units = EXTENTS.get(self.coordinates)
        return (units, units) if units else self.size

    @property
    def order(self) -> int:
        """-1 where the model gives the distance from the top first."""
        return -1 if self.coordinates == "normalized_yx" else 1

    def rounded(self, number: float) -> float:
        """Whole numbers, but for percentages, which would be too coarse."""
        return round(number, 2) if self.coordinates == "percent" else round(number)

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self.extent[0] and 0 <= y <= self.extent[1]

    def to_pixels(self, x: float, y: float) -> Point:
        (x, y), (right, bottom) = (x, y)[:: self.order], self.extent
        return round(x * self.width / right), round(y * self.height / bottom)

    def from_pixels(self, x: float, y: float) -> Spot:
        right, bottom = self.extent
        x, y = (x * right / self.width, y * bottom / self.height)[:: self.order]
        return self.rounded(x), self.rounded(y)

    def locate(self, x: float, y: float) -> Point:
        """The pixel that the model means. A point off the screen is refused, never clamped."""
        if not self.holds(x, y):
            right, bottom = self.extent
            raise Refusal(
                f"({x}, {y}) is outside the picture: x runs from 0 to {right}, "
                f"y from 0 to {bottom}."
            )
        return self.to_pixels(x, y)

    def ninth(self, x: float, y: float) -> Point:
        """The column and row, each from 0 to 2, that a pixel lies in."""
        return min(2, int(3 * x / self.width)), min(2, int(3 * y / self.height))

    def length(self, pixels: float) -> str:
        """A distance in the model's own terms."""
        if self.coordinates == "pixels":
            return f"{pixels:g} pixels"
        digits = 2 if self.coordinates == "percent" else 1
        across, down = (round(pixels * self.extent[0] / side, digits) for side in self.size)
        if self.width == self.height:
            return f"{across:g} units"
        return f"{across:g} units across (the same length as {down:g} units down)"

    def describe(self) -> str:
        corners = "(0, 0) is its top left corner and ({}, {}) its bottom right".format(*self.extent)
        if self.coordinates == "pixels":
            return f"Coordinates are pixels of the picture: {corners}."
        text = f"Coordinates run from 0 to {self.extent[0]} on each axis of the picture: {corners}."
        if self.order < 0:
            text += " A point's first number counts from the top, and its second from the left."
        if self.width != self.height:
            ratio = Fraction(self.width, self.height)
            text += (
                f" Its aspect ratio is {ratio.numerator}:{ratio.denominator}, so one unit across "
                f"is as long as {float(ratio):.3g} units down. Shapes and angles are judged as "
                "they look."
            )
        return text

    @property
    def diagonal(self) -> float:
        return math.hypot(*self.size)
