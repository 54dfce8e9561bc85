"""Compares runs task by task."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sightgym.report.runs import Group, Row, Run, TaskKey, rewards, successes
from sightgym.report.statistics import Estimate, estimate


class Change(NamedTuple):
    """A task's mean reward in two runs, and the number of a rollout from each."""

    task: str
    before: float
    after: float
    rollout_before: int
    rollout_after: int

    @property
    def rose(self) -> bool:
        return self.after > self.before


@dataclass(frozen=True)
class Paired:
    """The later run less the earlier, over the tasks that both were scored on."""

    tasks: int
    reward: Estimate | None
    success: Estimate | None
    changes: list[Change]

    @classmethod
    def of(cls, first: Sequence[Row], second: Sequence[Row]) -> "Paired":
        before, after = rewards(first), rewards(second)
        shared = sorted(before.keys() & after.keys())
        solved_before, solved_after = successes(first), successes(second)
        shown_before, shown_after = _first_scored(first), _first_scored(second)
        changes = [
            Change(key[1], before[key], after[key], shown_before[key], shown_after[key])
            for key in shared
            if abs(after[key] - before[key]) > 1e-9
        ]
        return cls(
            len(shared),
            estimate([after[key] - before[key] for key in shared], -1, 1),
            estimate([solved_after[key] - solved_before[key] for key in shared], -1, 1),
            sorted(changes, key=lambda change: -abs(change.after - change.before)),
        )


def _first_scored(rows: Sequence[Row]) -> dict[TaskKey, int]:
    return {(r.environment, r.task): r.number for r in reversed(rows) if r.reward is not None}


@dataclass(frozen=True)
class Pair:
    first: Group
    second: Group

    def paired(self) -> Paired:
        return Paired.of(self.first.rows, self.second.rows)

    def differences(self) -> list[tuple[str, Any, Any]]:
        one, other = (
            {**group.settings.options, "version": group.settings.version}
            for group in (self.first, self.second)
        )
        names = sorted({*self.first.changed_options, *self.second.changed_options, "version"})
        values = ((name, one.get(name), other.get(name)) for name in names)
        return [(name, before, after) for name, before, after in values if before != after]


@dataclass(frozen=True)
class Comparison:
    first: Run
    second: Run
    pairs: list[Pair]

    def headline(self) -> Paired | None:
        if len(self.pairs) > 1 and self.first.headline() and self.second.headline():
            before = [row for group in self.first.groups for row in group.rows]
            return Paired.of(before, [row for group in self.second.groups for row in group.rows])
        return None


def comparisons(runs: Sequence[Run]) -> Iterator[Comparison]:
    """Each group against the first earlier run of its environment."""
    for at, run in enumerate(runs):
        pairs = defaultdict(list)
        for group in run.known_groups:
            environment = group.settings.environment
            base = next((n for n in range(at) if environment in runs[n].environments), None)
            if base is not None:
                same = [g for g in runs[base].groups if g.settings.environment == environment]
                options = (Pair(each, group) for each in same)
                pairs[base].append(min(options, key=lambda pair: len(pair.differences())))
        yield from (Comparison(runs[base], run, each) for base, each in pairs.items())
