"""The picture's size, and the coordinates in which the model speaks of it."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from sightgym.errors import Refusal

Coordinates = Literal["pixels", "normalized"]
Point = tuple[int, int]

NORMALIZED_EXTENT = 1000


def clearly_more(hits_otherwise: float, hits: float) -> bool:
    """Whether another reading of a model's points does better than luck would explain."""
    luck = 3 * math.sqrt(hits_otherwise + hits)  # three standard deviations of the difference
    return hits_otherwise - hits > max(hits, luck)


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
        return self.size if self.coordinates == "pixels" else (NORMALIZED_EXTENT, NORMALIZED_EXTENT)

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x <= self.extent[0] and 0 <= y <= self.extent[1]

    def to_pixels(self, x: float, y: float) -> Point:
        right, bottom = self.extent
        return round(x * self.width / right), round(y * self.height / bottom)

    def from_pixels(self, x: float, y: float) -> Point:
        right, bottom = self.extent
        return round(x * right / self.width), round(y * bottom / self.height)

    def locate(self, x: int, y: int) -> Point:
        """The pixel that the model means. A point off the screen is refused, never clamped."""
        if not self.holds(x, y):
            right, bottom = self.extent
            raise Refusal(
                f"({x}, {y}) is outside the picture: x runs from 0 to {right}, "
                f"y from 0 to {bottom}."
            )
        return self.to_pixels(x, y)

    def length(self, pixels: float) -> str:
        """A distance in the model's own terms."""
        if self.coordinates == "pixels":
            return f"{pixels:g} pixels"
        across, down = (round(pixels * NORMALIZED_EXTENT / side, 1) for side in self.size)
        if self.width == self.height:
            return f"{across:g} units"
        return f"{across:g} x-units (the same length as {down:g} y-units)"

    def describe(self) -> str:
        corners = "(0, 0) is its top left corner and ({}, {}) its bottom right".format(*self.extent)
        if self.coordinates == "pixels":
            return f"Coordinates are pixels of the picture: {corners}."
        text = f"Coordinates run from 0 to 1000 on each axis of the picture: {corners}."
        if self.width != self.height:
            ratio = Fraction(self.width, self.height)
            text += (
                f" Its aspect ratio is {ratio.numerator}:{ratio.denominator}, so one x-unit is as "
                f"long as {float(ratio):.3g} y-units. Shapes and angles are judged as they look."
            )
        return text

    @property
    def diagonal(self) -> float:
        return math.hypot(*self.size)
