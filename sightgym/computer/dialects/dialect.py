"""A dialect is a set of tools, and a table from them to the standard actions and back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from sightgym.computer.actions import ACTIONS, Done, Input
from sightgym.core.reply_format import ReplyFormat
from sightgym.core.screen import Coordinates, Point
from sightgym.core.tools import Tool
from sightgym.errors import Refusal

Standard = Input | Done


@dataclass(frozen=True)
class Dialect:
    tools: Sequence[type[Tool]]
    meaning: Callable[[Any, Point], Standard]
    """Of a call, given where the pointer is."""
    wording: Callable[[Standard], Sequence[Tool]]
    """The nearest calls to an action, for solvers and so for exports."""
    instructions: str
    coordinates: Coordinates = "pixels"
    reply_format: Callable[[ReplyFormat], ReplyFormat] = replace

    def understand(self, call: Tool, cursor: Point) -> Standard:
        try:
            return self.meaning(call, cursor)
        except ValidationError as error:  # past a limit of the standard action
            raise Refusal.of(error) from None


STANDARD = Dialect(
    ACTIONS, lambda call, _: call, lambda action: [action], "Call done when you have finished."
)
