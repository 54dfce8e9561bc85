"""Tools: their schemas, and the reading of a model's arguments.

Whatever has one reading is accepted. The rest is refused with the right form.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from sightgym.core.options import ToolFormat
from sightgym.core.screen import Screen
from sightgym.errors import Refusal

NUMBER = re.compile(r"[-+]?(\d{1,15}(\.\d*)?|\.\d+)([eE][-+]?\d{1,2})?", re.ASCII)
EXAMPLE_COORDINATES = (100, 150, 300, 250)

Arguments = dict[str, Any]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    coordinates: tuple[str, ...] = ()
    """Parameters that hold x, y, x, y..."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Other names for a list of coordinates, each with the parameter at which the list starts."""
    word: str | None = None
    """A parameter that holds text."""
    choices: tuple[str, ...] = ()
    """The texts allowed, if not any."""

    @property
    def parameters(self) -> tuple[str, ...]:
        return (self.word,) if self.word else self.coordinates

    def schema(self, screen: Screen | None) -> dict[str, Any]:
        properties: dict[str, Any] = {}
        if self.word:
            properties[self.word] = {"type": "string", "enum": list(self.choices)}
        for position, name in enumerate(self.coordinates):
            assert screen
            edge, limit = ("left", "top")[position % 2], screen.extent[position % 2]
            properties[name] = {
                "type": "integer",
                "description": f"From 0 at the {edge} edge to {limit} at the opposite edge.",
            }
        parameters = {"type": "object", "properties": properties, "required": list(properties)}
        return {"name": self.name, "description": self.description, "parameters": parameters}

    def example(self, tool_format: ToolFormat) -> str:
        arguments = dict(zip(self.parameters, self.choices or EXAMPLE_COORDINATES))
        if tool_format == "xml":
            return write_xml(self.name, arguments)
        return f"{self.name} with the arguments {json.dumps(arguments)}"

    def read(self, positional: Sequence[Any], named: Sequence[tuple[str, Any]]) -> Arguments:
        """The call's one meaning. Arguments of other names, such as a `reason`, are ignored."""
        claims: dict[str, list[Any]] = defaultdict(list)
        for name, value in self._claims(positional, named):
            claims[name].append(self._word(value) if self.word else _number(name, value))
        if missing := [name for name in self.parameters if name not in claims]:
            raise Refusal(f"{self.name} needs {', '.join(missing)}.")
        if torn := [name for name, values in claims.items() if len(set(values)) > 1]:
            raise Refusal(f"{torn[0]} was given two different values.")
        return {name: claims[name][0] for name in self.parameters}

    def _claims(
        self, positional: Sequence[Any], named: Sequence[tuple[str, Any]]
    ) -> Iterator[tuple[str, Any]]:
        yield from self._spread(0, _flatten(positional))
        for key, value in named:
            name = key.strip().lower()
            name = self.aliases.get(name, name)
            if name in self.parameters:
                values = [value] if self.word else _flatten([value])
                start = (
                    0 if len(values) == len(self.parameters) > 2 else self.parameters.index(name)
                )
                # A list is whole points, so it starts at an x.
                if len(values) > 1 and (start % 2 or len(values) % 2):
                    raise Refusal(f"{name} must be one number.")
                yield from self._spread(start, values)

    def _spread(self, start: int, values: Sequence[Any]) -> Iterator[tuple[str, Any]]:
        if start + len(values) > len(self.parameters):
            raise Refusal(f"{self.name} was given too many values.")
        return zip(self.parameters[start:], values)

    def _word(self, value: Any) -> str:
        if isinstance(value, str):
            if not self.choices:
                return value
            if choice := match_name(value, self.choices):
                return choice
        allowed = f"one of {', '.join(self.choices)}" if self.choices else "text"
        raise Refusal(f"{self.word} must be {allowed}.")


def match_name(text: str, names: Sequence[str]) -> str | None:
    """The name that the text spells, whatever its letter case, spaces, dashes and underscores."""

    def letters(name: str) -> str:
        return re.sub(r"[\s_-]+", "", name).lower()

    if text in names:
        return text
    return {letters(name): name for name in names}.get(letters(text))


def write_xml(name: str, arguments: Arguments) -> str:
    listed = ", ".join(f"{key}={json.dumps(value)}" for key, value in arguments.items())
    return f"<tool>{name}({listed})</tool>"


def _flatten(values: Sequence[Any], depth: int = 2) -> list[Any]:
    flat = []
    for value in values:
        if isinstance(value, str) and re.fullmatch(r"\s*(\[.*\]|\(.*\))\s*", value, re.DOTALL):
            flat += re.sub(r"[\[\]()]", " ", value).split(",")
        elif isinstance(value, list | tuple) and depth:
            flat += _flatten(value, depth - 1)
        else:
            flat.append(value)
    return flat


def _number(name: str, value: Any) -> int:
    if isinstance(value, str) and NUMBER.fullmatch(value.strip()):
        value = float(value)
    if isinstance(value, Real) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):  # NaN, and what is too large for a float
            if abs(number := round(float(value))) < 10**15:
                return number
    raise Refusal(f"{name} must be a number.")
