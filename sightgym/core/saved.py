"""The saved form of an episode."""

import json
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import ValidationError

from sightgym.core.actions import Action
from sightgym.core.options import explain
from sightgym.core.rules import AnyRules
from sightgym.core.tasks import Task, Value
from sightgym.errors import Refusal, UsageError

FORMAT: Literal[2] = 2
DAMAGED = "The saved episode is damaged"
UPGRADE = "Upgrade to open it."


@dataclass(frozen=True)
class Score:
    reward: float
    success: bool
    metrics: dict[str, float]
    why: str
    """What fell short, if anything."""


class SavedEpisode(Value):
    format: Literal[1, 2]
    environment: str
    version: int
    options: dict[str, Any]
    """Format 1 left out those at their defaults, which tests therefore pin."""
    task: dict[str, Any]
    replies: tuple[tuple[Action, ...], ...]
    ended: str | None
    score: Score | None = None
    """Format 1 had none."""

    @classmethod
    def read(cls, text: str | bytes) -> Self:
        try:
            data = json.loads(text)
        except (ValueError, TypeError, RecursionError) as error:
            raise UsageError(f"Not a saved episode, or one that is cut off: {error}") from None
        match data:
            case {"format": int(number)} if number > FORMAT:
                raise UsageError(
                    f"The episode is in format {number}, of a newer release. {UPGRADE}"
                )
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise explain(error, cls, "Not a saved episode") from None

    def checked_task(self, rules: AnyRules) -> Task:
        """Its task, once all that can be checked without playing has been."""
        if not 1 <= self.version <= rules.version:
            raise UsageError(
                f"The episode is of {rules.id} version {self.version}, and this is version "
                f"{rules.version}. {UPGRADE}"
            )
        try:
            task: Task = rules.task_type.model_validate(self.task)
        except ValidationError as error:
            raise explain(error, rules.task_type, f"{DAMAGED}: its task") from None
        actions = [action for reply in self.replies for action in reply]
        if len(actions) > task.budget:
            raise UsageError(
                f"{DAMAGED}: it has {len(actions)} turns on a budget of {task.budget}."
            )
        for number, action in enumerate(actions, 1):
            if not action.refused:
                try:
                    rules.tool_named[action.tool or ""].called_with(action.arguments, rules.screen)
                except (KeyError, TypeError, Refusal):
                    raise UsageError(f"{DAMAGED}: turn {number} is not a valid call.") from None
        return task
