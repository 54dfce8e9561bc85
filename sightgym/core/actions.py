"""A call as the model made it, and the turn that it spent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import JsonValue

from sightgym.core.tasks import Value

Arguments = dict[str, Any]

Fault = Literal["no_call", "cut_off", "syntax", "refused"]
"""How far a bad call got. None was found; none was found before the token limit; it could not be
read; or it was turned down."""


@dataclass(frozen=True)
class Call:
    name: str = ""
    named: Sequence[tuple[str, Any]] = ()
    positional: Sequence[Any] = ()
    fault: Fault | None = None
    problem: str = ""
    recovered: bool = False
    """Whether it was read from a form that the model was not asked for."""

    @classmethod
    def of(cls, tool: str, /, **arguments: Any) -> Self:
        return cls(tool, tuple(arguments.items()))


class Action(Value):
    """One spent turn."""

    tool: str | None
    arguments: Arguments
    """As they were read, in the model's coordinates."""
    message: str
    """What the model is told."""
    fault: Fault | None = None
    recovered: bool = False
    observed: JsonValue = None

    @property
    def refused(self) -> bool:
        return self.fault is not None

    @property
    def had_call(self) -> bool:
        return self.fault not in ("no_call", "cut_off")


Replies = Sequence[Sequence[Action]]
"""The actions of each reply."""
