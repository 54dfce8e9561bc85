"""A run's summary, and the comparison of two runs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from sightgym.core.options import DIFFICULTIES
from sightgym.core.review import Aim
from sightgym.core.screen import Screen
from sightgym.report.statistics import Estimate, bootstrap, task_means, wilson


@dataclass(frozen=True)
class Row:
    number: int
    run: str
    task: str
    family: str
    difficulty: str
    outcome: str
    """success, failure or error."""
    reward: float | None
    turns: int
    why: str


@dataclass(frozen=True)
class Group:
    name: str
    rollouts: int
    errors: int
    reward: Estimate | None
    success: Estimate | None


@dataclass
class Run:
    name: str
    environment: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    """The options and the environment's version."""
    changed_options: dict[str, Any] = field(default_factory=dict)
    screen: Screen | None = None
    rows: list[Row] = field(default_factory=list)
    aims: list[Aim] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def groups(self) -> list[Group]:
        """All rollouts, then by difficulty, then by family and difficulty."""
        split: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for row in self.rows:
            split["", row.difficulty].append(row)
            split[row.family, row.difficulty].append(row)
        order = {name: at for at, name in enumerate(DIFFICULTIES)}
        keys = sorted(split, key=lambda key: (key[0], order.get(key[1], len(order))))
        parts = [(", ".join(filter(None, key)), split[key]) for key in keys]
        # A part that is the whole run would only repeat the first line.
        parts = [(name, rows) for name, rows in parts if len(rows) < len(self.rows) or "," in name]
        return [_group(name, rows) for name, rows in [("all", self.rows), *parts]]

    def offsets(self, limit: float) -> list[list[float]]:
        """From each target to the model's point, in radii."""
        assert self.screen
        to_pixels = self.screen.to_pixels
        offsets = [
            np.subtract(to_pixels(aim.x, aim.y), (aim.target_x, aim.target_y)) / aim.radius
            for aim in self.aims
        ]
        return list(np.clip(offsets, -limit, limit).round(2).tolist())


def _rewards(rows: Sequence[Row]) -> dict[str, float]:
    return task_means((row.task, row.reward) for row in rows if row.reward is not None)


def _successes(rows: Sequence[Row]) -> dict[str, float]:
    return task_means(
        (row.task, row.outcome == "success") for row in rows if row.reward is not None
    )


def _group(name: str, rows: Sequence[Row]) -> Group:
    errors = sum(row.outcome == "error" for row in rows)
    reward, success = list(_rewards(rows).values()), list(_successes(rows).values())
    # Resampling rewards that are all 0, or all 1, would claim certainty.
    estimate = wilson if set(reward) <= {0, 1} else bootstrap
    return Group(name, len(rows), errors, estimate(reward), wilson(success))


@dataclass(frozen=True)
class Comparison:
    first: Run
    second: Run
    shared_tasks: int
    reward: Estimate | None
    success: Estimate | None
    changed_tasks: list[tuple[str, float, float]]
    differences: list[tuple[str, Any, Any]]


def compare(first: Run, second: Run) -> Comparison:
    before, after = _rewards(first.rows), _rewards(second.rows)
    solved_before, solved_after = _successes(first.rows), _successes(second.rows)
    shared = sorted(before.keys() & after.keys())
    changed = [(task, before[task], after[task]) for task in shared if before[task] != after[task]]
    names = sorted(first.settings.keys() | second.settings.keys())
    settings = [(name, first.settings.get(name), second.settings.get(name)) for name in names]
    return Comparison(
        first,
        second,
        len(shared),
        bootstrap([after[task] - before[task] for task in shared]),
        bootstrap([solved_after[task] - solved_before[task] for task in shared]),
        sorted(changed, key=lambda change: -abs(change[2] - change[1])),
        [(name, one, other) for name, one, other in settings if one != other],
    )
