"""A mix of environments, each with its own tools and reward."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from sightgym.core.environment import AnyEnvironment, Environment, Playable
from sightgym.core.episode import Episode
from sightgym.core.interleave import interleaved
from sightgym.core.options import GENERATED_EXAMPLES, Split
from sightgym.core.tasks import Task, TaskSource
from sightgym.errors import UsageError
from sightgym.registry import environment_type
from sightgym.suite.frozen import Frozen
from sightgym.suite.options import FOR_THE_MODEL, Member, SuiteOptions

EXAMPLE = '[{"id": "aim-labs", "weight": 2}, {"id": "browser-2048"}]'
NEEDS = {
    "seed": "generated tasks",
    "split": "generated tasks",
    "tool_format": "an environment with tools",
    "coordinates": "an environment with points",
    "dialect": "an environment with mouse and keyboard",
}


class MixedTask(Task):
    member: int
    """Its environment's place in the mix."""
    own: Any
    """The task as that environment knows it."""


class Suite(Playable[SuiteOptions, MixedTask]):
    """Several environments as one: a frozen benchmark, or a mix of your own."""

    id = "sightgym-suite"
    options_type = SuiteOptions

    @classmethod
    def demos(cls) -> Mapping[str, Mapping[str, Any]]:
        return {}

    @cached_property
    def frozen(self) -> Frozen | None:
        return None if self.options.suite is None else Frozen.named(self.options.suite)

    @cached_property
    def _chosen(self) -> SuiteOptions:
        """With a frozen suite's mix filled in."""
        adapted = self.options.model_dump(include=set(FOR_THE_MODEL))
        return self.frozen.options.model_copy(update=adapted) if self.frozen else self.options

    @cached_property
    def members(self) -> Sequence[AnyEnvironment]:
        chosen = self._chosen
        if chosen.mix is None:
            raise UsageError(f'{self.id} needs mix, such as {EXAMPLE}, or suite="sight-1".')
        members = load_members(chosen)
        for name, needs in NEEDS.items():
            if getattr(chosen, name) is not None and not any(
                name in member.options_type.model_fields.keys() - member.options.without_effect()
                for member in members
            ):
                raise UsageError(f"{name} would do nothing: it needs {needs} in the mix.")
        return members

    def prepare(self) -> None:
        if self.frozen:
            self.frozen.check(load_members(self.frozen.options))

    @cached_property
    def source(self) -> TaskSource[MixedTask]:
        sources = [member.source for member in self.members]
        weights = [member.weight for member in self._chosen.mix or ()]

        def build(index: int, split: Split) -> MixedTask:
            if self.frozen and split == "train":
                raise UsageError(f"{self.frozen.name} has only test tasks. Train on a mix.")
            at, number = interleaved(weights, index)
            own = sources[at].build(number % sources[at].count, split)  # a short list repeats
            shared = {name: getattr(own, name) for name in Task.model_fields}
            return MixedTask(**shared, member=at, own=own)

        has_splits = all(source.has_splits for source in sources)
        return TaskSource(self._chosen.num_examples or GENERATED_EXAMPLES, build, has_splits)

    async def start(self, task: MixedTask | int = 0) -> Episode:
        chosen = task if isinstance(task, Task) else self.tasks[task]
        return await self.members[chosen.member].start(chosen.own)


def load_members(options: SuiteOptions) -> list[AnyEnvironment]:
    def load(member: Member) -> AnyEnvironment:
        kind = environment_type(member.id)
        if not issubclass(kind, Environment):
            raise UsageError("mix: a member cannot be a mix. List its members instead.")
        if "split" in member.arguments:
            raise UsageError(f"mix: split is set once, beside mix, and not for {member.id}.")
        return kind.load({"num_examples": GENERATED_EXAMPLES, **options.arguments_of(member, kind)})

    return [load(member) for member in options.mix or ()]
