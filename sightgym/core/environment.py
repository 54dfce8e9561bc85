"""What an environment defines: tasks, tools, a step, a picture, a rubric and a solver."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from pydantic import ValidationError

from sightgym.core.options import Options, Split, ToolFormat, VisualOptions, explain
from sightgym.core.replies import Call, Fault
from sightgym.core.screen import Screen
from sightgym.core.tasks import LazyList, Task, Value
from sightgym.core.tools import Arguments, Tool

if TYPE_CHECKING:
    from sightgym.core.episode import Episode

OptionsT = TypeVar("OptionsT", bound=Options)
TaskT = TypeVar("TaskT", bound=Task)
StateT = TypeVar("StateT")


class Action(Value):
    """One spent turn."""

    tool: str | None
    arguments: Arguments
    """As they were read, in the model's coordinates."""
    message: str
    """What the model is told."""
    fault: Fault | None = None

    @property
    def refused(self) -> bool:
        return self.fault is not None


@dataclass(frozen=True)
class Step(Generic[StateT]):
    state: StateT
    message: str
    new_picture: bool = False
    ends: str | None = None
    """Why the episode ends here, if it does."""


@dataclass(frozen=True)
class Verdict:
    success: bool
    closeness: float
    """From 0 to 1: the dense reward."""
    metrics: Mapping[str, float]
    why: str = ""
    """What fell short. It goes in the results and never to the model."""


class Environment(ABC, Generic[OptionsT, TaskT, StateT]):
    """States are immutable. Everything is a function of the options, the task and the actions."""

    id: ClassVar[str]
    version: ClassVar[int]
    """Rises whenever prompts, tasks or rewards change."""
    options_type: type[OptionsT]
    task_type: type[TaskT]
    generated: ClassVar[Mapping[str, Any]] = {}
    """The arguments that choose generated tasks."""

    many_calls_per_reply: ClassVar[bool] = False
    """Whether each of a reply's calls is a turn. Otherwise only the first counts."""
    silence_ends: ClassVar[bool] = False
    """Whether a reply with no call ends the episode. Otherwise it is a refused turn."""
    answer_tag: ClassVar[str | None] = None
    """If set, the model is shown no tools: its last block in this tag is a call of the only one."""

    tools: Sequence[Tool]
    screen: Screen | None = None

    def __init__(self, options: OptionsT) -> None:
        self.options = options

    @classmethod
    def from_arguments(cls, arguments: Mapping[str, Any]) -> Self:
        try:
            return cls(cls.options_type.model_validate(arguments))
        except ValidationError as error:
            raise explain(error, cls.options_type, cls.id) from None

    @cached_property
    def tasks(self) -> Sequence[TaskT]:
        """The chosen split's tasks. Each is built when it is asked for."""
        return LazyList(self.count_tasks(), lambda index: self.task_at(index, self.split))

    async def start(self, task: TaskT | int = 0) -> "Episode":
        """A new episode of a task, or of the task with this index."""
        from sightgym.core.episode import Episode

        chosen = task if isinstance(task, Task) else self.tasks[task]
        return Episode(self, chosen, await self.begin(chosen))

    @property
    def split(self) -> Split:
        return self.options.split or "test"

    @property
    def has_splits(self) -> bool:
        return "split" not in self.options.idle()

    @property
    def is_generated(self) -> bool:
        return all(getattr(self.options, name) == value for name, value in self.generated.items())

    @property
    def tool_format(self) -> ToolFormat:
        return self.options.tool_format if isinstance(self.options, VisualOptions) else "xml"

    @cached_property
    def weights(self) -> Mapping[str, float]:
        """The reward is the sum of these metrics, times their weights."""
        return {"dense_reward": 1.0} if self.options.reward == "dense" else self.standard_weights()

    @abstractmethod
    def count_tasks(self) -> int: ...

    @abstractmethod
    def task_at(self, index: int, split: Split) -> TaskT: ...

    @abstractmethod
    async def begin(self, task: TaskT) -> StateT: ...

    @abstractmethod
    async def step(
        self, task: TaskT, state: StateT, tool: str, arguments: Arguments
    ) -> Step[StateT]:
        """Carries out a call, or raises Refusal."""

    @abstractmethod
    def judge(self, task: TaskT, state: StateT, actions: Sequence[Action]) -> Verdict: ...

    @abstractmethod
    def standard_weights(self) -> Mapping[str, float]: ...

    @abstractmethod
    def solve(self, task: TaskT, state: StateT) -> list[Call]:
        """The reference solver's next reply."""

    def instructions(self) -> str | None:
        return None

    async def picture(self, task: TaskT, state: StateT) -> bytes | None:
        return None

    def caption(self, task: TaskT, turns_spent: int) -> str:
        """The words just before a picture."""
        return ""

    def after_refusal(self, state: StateT, message: str) -> Step[StateT]:
        return Step(state, message)

    async def conclude(self, task: TaskT, actions: Sequence[Action]) -> None:
        """Side effects of an episode's last turn, such as saving pictures. Never replayed."""
        return


AnyEnvironment = Environment[Any, Any, Any]
