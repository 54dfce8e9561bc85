"""An environment: rules, and the tasks that they are played on."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import ValidationError

from sightgym.core.episode import Episode
from sightgym.core.labels import Label, Labels
from sightgym.core.options import GENERATED_EXAMPLES, BaseOptions, Split, explain
from sightgym.core.players import Bounds, Player
from sightgym.core.rules import OptionsT, Rules, StateT, TaskT
from sightgym.core.tasks import Task, TaskSource

BaseOptionsT = TypeVar("BaseOptionsT", bound=BaseOptions)


class Playable(ABC, Generic[BaseOptionsT, TaskT]):
    """What has an id and starts episodes: an environment, or a mix of them."""

    id: ClassVar[str]
    aliases: ClassVar[Sequence[str]] = ()
    families: ClassVar[Sequence[str]] = ()
    """The kinds of generated task."""
    options_type: type[BaseOptionsT]

    def __init__(self, options: BaseOptionsT) -> None:
        self.options = options.resolved()

    @classmethod
    def from_arguments(cls, arguments: Mapping[str, Any]) -> Self:
        """Enough to open a saved episode: it reads no task and touches no file."""
        try:
            return cls(cls.options_type.model_validate(arguments))
        except ValidationError as error:
            raise explain(error, cls.options_type, cls.id) from None

    @classmethod
    def load(cls, arguments: Mapping[str, Any]) -> Self:
        """Ready to play. Whatever is wrong with the arguments fails here, not in a rollout."""
        loaded = cls.from_arguments(arguments)
        len(loaded.tasks)
        loaded.prepare()
        return loaded

    @classmethod
    def known_families(cls) -> Sequence[str]:
        """Replace this where more can be installed."""
        return cls.families

    @classmethod
    def demos(cls) -> Mapping[str, Mapping[str, Any]]:
        """The runs of `sightgym demo`: each one's name and arguments."""
        return {cls.id: {**cls.options_type.GENERATED, "num_examples": 3}}

    @property
    def split(self) -> Split:
        return self.options.split or "test"

    @cached_property
    def tasks(self) -> Sequence[TaskT]:
        """The chosen split's tasks. Each is built when it is asked for."""
        return self.source.tasks(self.split)

    @property
    @abstractmethod
    def source(self) -> TaskSource[TaskT]: ...

    @property
    @abstractmethod
    def members(self) -> Sequence["AnyEnvironment"]:
        """The environments that its episodes belong to."""

    def prepare(self) -> None:
        """Runs once at load, to make a folder or to warn of a poor setting."""
        return

    @abstractmethod
    async def start(self, task: TaskT | int = 0) -> Episode:
        """A new episode of a task, or of the task with this index."""


class Environment(Rules[OptionsT, TaskT, StateT], Playable[OptionsT, TaskT]):
    version: ClassVar[int] = 1
    """Rises whenever prompts, tasks or rewards change."""
    expert_families: ClassVar[Collection[str]] = ()
    bounds: ClassVar[Bounds] = Bounds()

    @abstractmethod
    def generate(self, label: Label) -> TaskT: ...

    @cached_property
    def labels(self) -> Labels:
        return Labels(self.options, self.known_families() or [self.id], self.expert_families)

    @cached_property
    def source(self) -> TaskSource[TaskT]:
        """Replace this where there are other tasks than generated ones."""
        return self.generated_source()

    def generated_source(self, count: int = GENERATED_EXAMPLES) -> TaskSource[TaskT]:
        labels = self.labels
        return TaskSource(
            self.options.num_examples or count,
            lambda index, split: self.generate(labels.at(index, split)),
        )

    @property
    def members(self) -> Sequence["AnyEnvironment"]:
        return [self]

    async def start(self, task: TaskT | int = 0) -> Episode:
        return await Episode.begin(self, task if isinstance(task, Task) else self.tasks[task])

    def players(self) -> Sequence[Player]:
        """Scripted players for the audit, beside those that it has for every environment."""
        return ()

    def secrets(self, task: TaskT) -> Mapping[str, Hashable] | None:
        """The parts of the answer that only the picture may tell. None: the solver's first call."""
        return None


AnyEnvironment = Environment[Any, Any, Any]
AnyPlayable = Playable[Any, Any]
