"""A tool's parameter as a space, and its values as members of that space."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import Space, spaces

from sightgym.core.parameters import Parameter
from sightgym.core.screen import Screen
from sightgym.errors import UsageError
from sightgym.gym.spaces import AnyText, Several

LONGEST_TEXT = 100_000


@dataclass(frozen=True)
class Field:
    parameter: Parameter
    screen: Screen | None

    @property
    def options(self) -> tuple[Any, ...]:
        """The values that its numbers stand for, if it is a choice."""
        return (False, True) if self.parameter.kind == "boolean" else self.parameter.choices

    def space(self) -> Space[Any]:
        limits = self.parameter.schema
        if not self.parameter.many:
            return self._space_of_one()
        fewest, most = limits.get("minItems", 0), limits.get("maxItems", math.inf)
        return Several(self._space_of_one(), fewest, most)

    def value(self, member: Any) -> Any:
        """What the tool is given. A value past a limit is left for the episode to refuse."""

        def one(each: Any) -> Any:
            if self.options:
                return self.options[place(self.parameter.name, each, len(self.options))]
            return each.tolist() if hasattr(each, "tolist") else each

        return [one(each) for each in member] if self.parameter.many else one(member)

    def member(self, value: Any) -> Any:
        """The inverse of `value`."""
        dtype = self._space_of_one().dtype

        def one(each: Any) -> Any:
            if self.options and each not in self.options:
                listed = ", ".join(map(str, self.options))
                raise UsageError(f"{self.parameter.name} must be one of {listed}.")
            if self.options:
                return self.options.index(each)
            return each if self.parameter.kind == "string" else np.array(each, dtype)

        return tuple(map(one, value)) if self.parameter.many else one(value)

    def _space_of_one(self) -> Space[Any]:
        kind, limits = self.parameter.kind, self.parameter.item
        if self.options:
            return spaces.Discrete(len(self.options))
        if kind == "string":
            return AnyText(limits.get("maxLength", LONGEST_TEXT), limits.get("minLength", 0))
        if kind in ("integer", "number"):
            return _numbers(limits, whole=kind == "integer")
        assert self.screen, "An environment whose tools take points needs a screen."
        if self.screen.coordinates == "percent":
            return spaces.Box(0, 100, (2,) if kind == "point" else ())
        # There is a coordinate 1000, but no pixel at the picture's width.
        counts = np.add(self.screen.extent, self.screen.coordinates != "pixels")
        if kind == "point":
            return spaces.MultiDiscrete(counts)
        return spaces.Discrete(counts["xy".index(kind)])


def _numbers(limits: Any, whole: bool) -> Space[Any]:
    def limit(name: str, inwards: int) -> Any:
        if (edge := limits.get(f"exclusive{name.title()}")) is None:
            return limits.get(name, -inwards * math.inf)
        return edge + inwards if whole else math.nextafter(edge, inwards * math.inf)

    low, high = limit("minimum", 1), limit("maximum", -1)
    if whole and math.isfinite(high - low):
        return spaces.Discrete(high - low + 1, start=low)
    return spaces.Box(low, high, (), np.int64 if whole else np.float64)


def place(name: str, member: Any, count: int) -> int:
    """A member of `Discrete(count)`. Python would read -1 as the last choice."""
    if np.ndim(member) or member not in range(count):
        raise UsageError(f"{name} must be a number from 0 to {count - 1}, not {member!r}.")
    return int(member)
