"""Fits what a model wrote to a tool's parameters.

Whatever has one reading is accepted. The rest is refused.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from numbers import Real
from typing import Any

from sightgym.core.actions import Arguments, Call
from sightgym.core.literals import Pairs, Reader, TooMuch, Unreadable
from sightgym.core.parameters import PLAIN, Parameter
from sightgym.core.screen import Screen, Spot
from sightgym.core.tools import Tool
from sightgym.errors import Refusal

NUMBER = re.compile(r"[-+]?(\d{1,15}(\.\d*)?|\.\d+)([eE][-+]?\d{1,2})?", re.ASCII)
AROUND_NUMBERS = re.compile(r"<[^<>]*+>|[\s,()\[\]]")
FIRST_POINT = "coordinates point point_2d position bbox from start start_coordinate start_point"
FIRST_POINT += " start_box"
LAST_POINT = "coordinate to end end_coordinate end_point end_box"

Slot = tuple[str, int]
"""Where one value goes: a parameter, and for a point its first or second number."""
Claim = tuple[Slot, Any]


def read_arguments(tool: type[Tool], call: Call, screen: Screen | None) -> Arguments:
    """The call's one meaning, with its defaults. Other names, such as `reason`, are ignored."""
    claimed: dict[Slot, list[Any]] = defaultdict(list)
    layout = _layout(tool)
    for slot, value in (*layout.by_place(call.positional), *layout.by_name(call.named)):
        claimed[slot].append(value)
    for (name, _), values in claimed.items():
        if any(value != values[0] for value in values):
            raise Refusal(f"{name} was given two different values.")
    for first, second in zip(layout.slots[::2], layout.slots[1::2]):
        if (first in claimed) != (second in claimed):
            raise Refusal(f"{tool.NAME} needs {(second if first in claimed else first)[0]}.")
    arguments: Arguments = {}
    for name, parameter in layout.parameters.items():
        if values := [claimed[name, at][0] for at in (0, 1) if (name, at) in claimed]:
            arguments[name] = values if len(values) > 1 else values[0]
        elif parameter.schema.get("default") is not None:
            arguments[name] = parameter.schema["default"]
    wanted = (each.name for each in tool.parameters() if each.required)
    if missing := [name for name in wanted if name not in arguments]:
        raise Refusal(f"{tool.NAME} needs {', '.join(missing)}.")
    return _on_screen(tool, arguments, screen) if screen else arguments


def _on_screen(tool: type[Tool], arguments: Arguments, screen: Screen) -> Arguments:
    numbers = [number for spot in tool.spots(arguments) for number in spot]
    # Nobody means a part of the corner pixel, so such numbers are fractions of the screen.
    fractions = all(0 <= each <= 1 for each in numbers) and any(each % 1 for each in numbers)
    across, down = screen.extent if fractions and screen.coordinates != "percent" else (1, 1)

    def scaled(x: float, y: float) -> Spot:
        return screen.rounded(x * across), screen.rounded(y * down)

    return tool.moved(arguments, scaled)


class _Layout:
    """A tool's parameters. Its single points form one row of slots, which a list can fill."""

    def __init__(self, tool: type[Tool]) -> None:
        self.tool = tool
        self.parameters = {each.name: each for each in tool.parameters()}
        self.begins_with_text = any(
            each.kind == "string" and not each.choices for each in tool.parameters()[:1]
        )
        self.slots: list[Slot] = [
            (each.name, at)
            for each in tool.parameters()
            if each.kind not in PLAIN and not each.many
            for at in range(2 if each.kind == "point" else 1)
        ]
        self.starts = {name: at for at, (name, half) in enumerate(self.slots) if not half}
        if self.slots:
            usual = dict.fromkeys(FIRST_POINT.split(), 0) | {"x": 0, "y": 1}
            needed = sum(self.parameters[name].required for name, _ in self.slots)
            usual |= dict.fromkeys(LAST_POINT.split(), (needed or len(self.slots)) - 2)
            self.starts |= {name: at for name, at in usual.items() if name not in self.parameters}

    def by_place(self, positional: Sequence[Any]) -> Iterator[Claim]:
        match positional:
            case [str(text)] if text.startswith("{") and not self.begins_with_text:
                with suppress(Unreadable, TooMuch):  # some models encode their arguments twice
                    yield from self.by_name(Reader().whole(text))
                    return
        values, waiting = deque(positional), deque(self.parameters.values())
        while values:
            if not waiting:
                raise Refusal(f"{self.tool.NAME} was given too many values.")
            parameter = waiting.popleft()
            if parameter.name in self.starts:
                start, numbers = self.starts[parameter.name], _flattened(values.popleft())
                if parameter.kind == "point" and len(numbers) == 1 and values:
                    numbers += _flattened(values.popleft())
                claims = self._spread(start, numbers)
                filled = {name for (name, _), _ in claims}
                waiting = deque(each for each in waiting if each.name not in filled)
                yield from claims
            elif parameter.many and not waiting and len(values) > 1:
                yield (parameter.name, 0), _read(parameter, list(values))
                return
            elif (value := values.popleft()) is not None:
                yield (parameter.name, 0), _read(parameter, value)

    def by_name(self, named: Iterable[tuple[str, Any]]) -> Iterator[Claim]:
        for key, value in named:
            name = key.strip().lower()
            name = self.tool.ALIASES.get(name, name)
            if value is None:
                continue
            if name in self.starts:
                numbers = _flattened(value)
                start = 0 if len(numbers) == len(self.slots) > 2 else self.starts[name]
                # A list is whole points, so it starts at an x.
                if len(numbers) > 1 and (start % 2 or len(numbers) % 2):
                    raise Refusal(f"{name} has the wrong count of numbers.")
                yield from self._spread(start, numbers)
            elif name in self.parameters:
                yield (name, 0), _read(self.parameters[name], value)

    def _spread(self, start: int, numbers: Sequence[Any]) -> list[Claim]:
        if start + len(numbers) > len(self.slots):
            raise Refusal(f"{self.tool.NAME} was given too many values.")
        return [(slot, _number(slot[0], each)) for slot, each in zip(self.slots[start:], numbers)]


_layout = cache(_Layout)


def match_name(text: str, names: Iterable[str]) -> str | None:
    """The name that the text spells, whatever its letter case, spaces, dashes and underscores."""

    def letters(name: str) -> str:
        return re.sub(r"[\s_-]+", "", name).lower()

    names = list(names)
    return text if text in names else {letters(name): name for name in names}.get(letters(text))


def _read(parameter: Parameter, value: Any) -> Any:
    if not parameter.many:
        return _read_one(parameter, value)
    if parameter.kind == "point":
        numbers = [_number(parameter.name, each) for each in _flattened(value)]
        if len(numbers) % 2:
            raise Refusal(f"{parameter.name} must be a list of points, each of two numbers.")
        return [numbers[at : at + 2] for at in range(0, len(numbers), 2)]
    if isinstance(value, str) and value.lstrip().startswith("["):
        with suppress(Unreadable, TooMuch):
            value = Reader().whole(value)
    return [
        _read_one(parameter, each)
        for each in (value if isinstance(value, list | tuple) else [value])
    ]


def _read_one(parameter: Parameter, value: Any) -> Any:
    name, choices = parameter.name, parameter.choices
    if parameter.kind == "boolean":
        if (word := str(value).strip().lower()) in ("true", "false"):
            return word == "true"
        raise Refusal(f"{name} must be true or false.")
    if parameter.kind != "string":
        number = _number(name, value)
        return round(number) if parameter.kind == "integer" else number
    text = str(value) if isinstance(value, str | int | float) else None
    if choices:
        text = (text and match_name(text, choices)) or None
    if text is None:
        raise Refusal(f"{name} must be {'one of ' + ', '.join(choices) if choices else 'text'}.")
    return text.encode(errors="replace").decode()  # half a character cannot be saved


def _flattened(value: Any, depth: int = 3) -> list[Any]:
    """The numbers of a point or of several, however they are wrapped."""
    if isinstance(value, str):
        return AROUND_NUMBERS.sub(" ", value).split() or [value]
    if isinstance(value, Pairs | Mapping):
        pairs = value.items() if isinstance(value, Mapping) else value
        ordered = sorted(
            ((str(key).lower(), each) for key, each in pairs), key=lambda pair: pair[0]
        )
        is_point = [key for key, _ in ordered] == ["x", "y"]
        return [each for _, each in ordered] if is_point else [value]
    if isinstance(value, list | tuple) and depth:
        return [number for each in value for number in _flattened(each, depth - 1)]
    return [value]


def _number(name: str, value: Any) -> float:
    if isinstance(value, str) and NUMBER.fullmatch(value.strip()):
        value = float(value)
    if isinstance(value, Real) and not isinstance(value, bool):
        with suppress(OverflowError):  # too large for a float
            if abs(number := float(value)) < 10**15:  # which NaN is not
                return number
    raise Refusal(f"{name} must be a number.")
