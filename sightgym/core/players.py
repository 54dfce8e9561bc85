"""Scripted players, which an audit sets against the reference solver."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal

from sightgym.core.actions import Call
from sightgym.core.parameters import Parameter
from sightgym.core.screen import Screen
from sightgym.core.tools import Tool

Plan = Sequence[Tool | Call]
"""Calls made one after another, whatever happens."""


@dataclass(frozen=True)
class Player:
    name: str
    kind: Literal["solver", "blind", "lazy"]
    """A blind player never sees the picture. A lazy one sees it, and takes a shortcut."""
    plans: Callable[[int], Iterable[Plan]]
    """For a task's index: equally likely plans, or none if the player does not apply."""


@dataclass(frozen=True)
class Bounds:
    """The most that a blind player may get from generated tasks, at each difficulty."""

    success: float = 0.05
    success_in_a_family: float = 0.1
    dense_reward: float = 0.15
    lazy_success: Mapping[str, float] = field(default_factory=dict)
    """By difficulty: the most that a lazy player may get in any family."""


def random_call(tools: Sequence[type[Tool]], screen: Screen | None, rng: Random) -> Call:
    """A call of any of the tools, with its points anywhere on the screen."""

    def one(parameter: Parameter) -> Any:
        if parameter.choices:
            return rng.choice(parameter.choices)
        x, y = (rng.randrange(side) for side in (screen.extent if screen else (1, 1)))
        return {"x": x, "y": y, "point": [x, y]}.get(parameter.kind)

    def value(parameter: Parameter) -> Any:
        if one(parameter) is None:
            return parameter.example()
        return [one(parameter) for _ in range(3)] if parameter.many else one(parameter)

    tool = rng.choice(tools)
    shown = tool.example(screen)
    return Call.of(
        tool.NAME, **{each.name: value(each) for each in tool.parameters() if each.name in shown}
    )
