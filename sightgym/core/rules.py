"""The part of an environment that an episode needs: tools, a step, a picture and a rubric."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import JsonValue

from sightgym.core.actions import Action, Replies
from sightgym.core.diagnosis import Diagnosis
from sightgym.core.options import Options, VisualOptions
from sightgym.core.reply_format import ReplyFormat
from sightgym.core.review import Aim, Review
from sightgym.core.screen import Screen
from sightgym.core.tasks import Task
from sightgym.core.tools import Tool
from sightgym.errors import UsageError

OptionsT = TypeVar("OptionsT", bound=Options)
TaskT = TypeVar("TaskT", bound=Task)
StateT = TypeVar("StateT")


@dataclass(frozen=True)
class Step(Generic[StateT]):
    state: StateT
    message: str
    new_picture: bool = False
    ends: str | None = None
    """Why the episode ends here, if it does."""
    observed: JsonValue = None
    """What a page reported. It is saved with the action, and a replay must reach it again."""


@dataclass(frozen=True)
class Verdict:
    success: bool
    closeness: float
    """From 0 to 1: the dense reward."""
    metrics: Mapping[str, float] = field(default_factory=dict)
    why: str = ""
    """What fell short. It goes in the results and never to the model."""


class Rules(ABC, Generic[OptionsT, TaskT, StateT]):
    """States are immutable. Everything is a function of the options, the task and the actions."""

    id: ClassVar[str]
    version: ClassVar[int]
    task_type: type[TaskT]
    options: OptionsT
    tools: Sequence[type[Tool]]
    screen: Screen | None = None

    @cached_property
    def reply_format(self) -> ReplyFormat:
        options = self.options
        return ReplyFormat(options.tool_format if isinstance(options, VisualOptions) else "xml")

    @cached_property
    def tool_named(self) -> Mapping[str, type[Tool]]:
        return {tool.NAME: tool for tool in self.tools}

    @cached_property
    def weights(self) -> Mapping[str, float]:
        """The reward is the sum of these metrics, times their weights."""
        return {"dense_reward": 1.0} if self.options.reward == "dense" else self.standard_weights()

    @cached_property
    def diagnosis(self) -> Diagnosis:
        return Diagnosis(self.screen, self.reply_format)

    @property
    def has_solver(self) -> bool:
        return type(self).solve is not Rules.solve

    @property
    def has_pictures(self) -> bool:
        return type(self).picture is not Rules.picture

    @abstractmethod
    async def begin(self, task: TaskT) -> StateT: ...

    @abstractmethod
    async def step(self, task: TaskT, state: StateT, call: Any) -> Step[StateT]:
        """Carries out an instance of one of the tools, or raises Refusal."""

    @abstractmethod
    def judge(self, task: TaskT, state: StateT, actions: Sequence[Action]) -> Verdict: ...

    def standard_weights(self) -> Mapping[str, float]:
        return {"success": 1.0}

    def solve(self, task: TaskT, state: StateT) -> Sequence[Tool]:
        """The reference solver's next reply."""
        raise UsageError(f"{self.id} has no reference solver.")

    def worded(self, call: Tool) -> Sequence[Tool]:
        """A solver's or a scripted player's call, in the tools that the model is offered."""
        return [call]

    def instructions(self) -> str | None:
        return None

    def addendum(self) -> str | None:
        """What an argument adds to the instructions, or to the user's own `system_prompt`."""
        return None

    def prompt(self, task: TaskT, state: StateT) -> str:
        """For a prompt that is known only once the episode has begun."""
        return task.prompt

    async def picture(self, task: TaskT, state: StateT) -> bytes | None:
        return None

    def caption(self, task: TaskT, turns_spent: int) -> str:
        """The words just before a picture."""
        return ""

    def after_refusal(self, state: StateT, message: str) -> Step[StateT]:
        return Step(state, message)

    async def conclude(self, task: TaskT, state: StateT, actions: Sequence[Action]) -> None:
        """Side effects of an episode's last turn, such as saving pictures. Never replayed."""
        return

    def review(self, task: TaskT, replies: Replies) -> Review:
        """What the report shows beside the model's own actions. It uses no browser."""
        return Review()

    def aims(self, task: TaskT, replies: Replies) -> Sequence[Aim]:
        """The model's points whose targets are known, which show a wrong `coordinates`."""
        return ()


AnyRules = Rules[Any, Any, Any]
