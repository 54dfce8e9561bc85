"""sightgym-suite: a mix of environments, each with its own tools and reward."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from sightgym.core.environment import AnyEnvironment, Environment, Playable
from sightgym.core.episode import Episode
from sightgym.core.interleave import interleaved
from sightgym.core.options import GENERATED_EXAMPLES, BaseOptions, Split
from sightgym.core.tasks import Task, TaskSource
from sightgym.errors import UsageError
from sightgym.registry import environment_type

EXAMPLE = '[{"id": "aim-labs", "weight": 2}, {"id": "browser-2048"}]'


class Member(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    id: str
    weight: Annotated[float, Field(ge=1e-9, le=1e9)] = 1
    arguments: dict[str, Any] = {}


class SuiteOptions(BaseOptions):
    mix: Annotated[list[Member], Field(min_length=1, max_length=1000)] | None = Field(
        default=None, description="The environments: each has an id, a weight and arguments."
    )


class MixedTask(Task):
    member: int
    """Its environment's place in the mix."""
    own: Any
    """The task as that environment knows it."""


class Suite(Playable[SuiteOptions, MixedTask]):
    """Several environments as one, in the proportions that `mix` gives."""

    id = "sightgym-suite"
    options_type = SuiteOptions

    @classmethod
    def demos(cls) -> Mapping[str, Mapping[str, Any]]:
        return {}

    @property
    def _count(self) -> int:
        return self.options.num_examples or GENERATED_EXAMPLES

    @cached_property
    def members(self) -> Sequence[AnyEnvironment]:
        if self.options.mix is None:
            raise UsageError(f"{self.id} needs mix, such as {EXAMPLE}.")
        members = [self._load(member) for member in self.options.mix]
        for name in ("seed", "split"):
            if getattr(self.options, name) is not None and not any(
                name not in member.options.without_effect() for member in members
            ):
                raise UsageError(f"{name} would do nothing: it needs generated tasks in the mix.")
        return members

    def _load(self, member: Member) -> AnyEnvironment:
        """The mix's own arguments hold for each member that can use them and does not set them."""
        kind = environment_type(member.id)
        if not issubclass(kind, Environment):
            raise UsageError("mix: a member cannot be a mix. List its members instead.")
        if "split" in member.arguments:
            raise UsageError(f"mix: split is set once, beside mix, and not for {member.id}.")
        unused = kind.from_arguments(member.arguments).options.without_effect()
        shared = self.options.model_dump(exclude={"mix", *unused}, exclude_defaults=True)
        return kind.load({**shared, "num_examples": self._count, **member.arguments})

    @cached_property
    def source(self) -> TaskSource[MixedTask]:
        sources = [member.source for member in self.members]
        weights = [member.weight for member in self.options.mix or ()]

        def build(index: int, split: Split) -> MixedTask:
            at, number = interleaved(weights, index)
            own = sources[at].build(number % sources[at].count, split)  # a short list repeats
            shared = {name: getattr(own, name) for name in Task.model_fields}
            return MixedTask(**shared, member=at, own=own)

        return TaskSource(self._count, build, all(source.has_splits for source in sources))

    async def start(self, task: MixedTask | int = 0) -> Episode:
        chosen = task if isinstance(task, Task) else self.tasks[task]
        return await self.members[chosen.member].start(chosen.own)
