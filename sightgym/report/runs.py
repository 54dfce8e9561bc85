"""A run is one results file. Its rollouts fall into groups by the settings that each row states."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from sightgym.core.environment import AnyEnvironment
from sightgym.core.options import DIFFICULTIES, EXPERT, FOR_GENERATED_TASKS, PointerOptions
from sightgym.report.statistics import Estimate, estimate, task_means
from sightgym.report.wording import as_json

UNKNOWN = "unknown"
TASK_CHOICES = {"num_examples", *FOR_GENERATED_TASKS}
"""The options that choose which tasks are played, and change none of them."""


class RolloutInfo(BaseModel):
    """The `info` of a saved result. A rollout that failed before it began says little."""

    environment: str = UNKNOWN
    version: int | None = None
    options: dict[str, Any] = {}
    suite: str | None = None
    task_id: str = UNKNOWN
    family: str = UNKNOWN
    difficulty: str = UNKNOWN
    ended: str | None = None
    why: str = ""
    last_picture: str | None = None


@dataclass(frozen=True)
class Settings:
    environment: str
    version: int | None
    options: dict[str, Any]
    model: str
    suite: str | None

    @classmethod
    def of(cls, info: RolloutInfo, model: str) -> "Settings":
        # A suite fixes its tasks, so its parts of one environment belong together.
        options = _without_task_choices(info.options) if info.suite else info.options
        return cls(info.environment, info.version, options, model, info.suite)

    @property
    def rules(self) -> str:
        """Equal for settings that differ only in their choice of tasks."""
        return json.dumps(
            [self.version, _without_task_choices(self.options), self.suite], sort_keys=True
        )


def _without_task_choices(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name not in TASK_CHOICES}


@dataclass(frozen=True)
class Row:
    """A rollout's line in the list. All else is in its own script."""

    number: int
    group: int
    environment: str
    task: str
    family: str
    difficulty: str
    outcome: Literal["success", "failure", "error"]
    reward: float | None
    replies: int
    why: str


TaskKey = tuple[str, str]


def rewards(rows: Sequence[Row]) -> dict[TaskKey, float]:
    return task_means(((r.environment, r.task), r.reward) for r in rows if r.reward is not None)


def successes(rows: Sequence[Row]) -> dict[TaskKey, float]:
    scored = (row for row in rows if row.reward is not None)
    return task_means(((row.environment, row.task), row.outcome == "success") for row in scored)


@dataclass(frozen=True)
class Summary:
    environments: int
    tasks: int
    rollouts: int
    errors: int
    reward: Estimate | None
    success: Estimate | None

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Summary":
        errors, by_task = sum(row.outcome == "error" for row in rows), rewards(rows)
        reward, success = estimate(by_task.values()), estimate(successes(rows).values())
        environments = {environment for environment, _ in by_task}
        return cls(len(environments), len(by_task), len(rows), errors, reward, success)


@dataclass
class Group:
    """The rollouts of one run that have the same settings."""

    number: int
    run: str
    settings: Settings
    rows: list[Row] = field(default_factory=list)
    environment: AnyEnvironment | None = None
    """None unless it is installed, and one of the episodes could be read."""

    @property
    def notices(self) -> list[str]:
        return list(self.environment.diagnosis.findings().values()) if self.environment else []

    @property
    def changed_options(self) -> dict[str, Any]:
        """Those that are not at their defaults."""
        declared = implied = dict[str, Any]()
        if self.environment:
            options = self.environment.options
            declared = type(options).model_construct().model_dump(mode="json")
            implied = to_jsonable_python(options.implied())
            if isinstance(options, PointerOptions):  # a dialect brings its own default
                unset = options.model_copy(update={"coordinates": declared["coordinates"]})
                implied["coordinates"] = unset.resolved().coordinates
        return {
            name: value
            for name, value in self.settings.options.items()
            if value not in (declared.get(name), implied.get(name, declared.get(name)))
        }

    @property
    def label(self) -> str:
        if self.settings.environment == UNKNOWN:
            return "these failed before they began, and name no environment"
        options = (f"{name}={as_json(value)}" for name, value in self.changed_options.items())
        return ", ".join([f"version {self.settings.version}", *options])

    def summary(self) -> Summary:
        return Summary.of(self.rows)

    def by_difficulty(self) -> dict[str, Summary]:
        return _by_difficulty(self.rows)

    def by_family(self) -> dict[str, tuple[Summary, dict[str, Summary]]]:
        """Each family as a whole, and at each difficulty."""
        families = sorted(_split(self.rows, "family").items())
        return {name: (Summary.of(rows), _by_difficulty(rows)) for name, rows in families}

    def offsets(self, limit: float) -> list[list[float]]:
        """From each target to the model's point, in radii."""
        if not (self.environment and self.environment.screen):
            return []
        to_pixels = self.environment.screen.to_pixels
        offsets = [
            np.subtract(to_pixels(aim.x, aim.y), (aim.target_x, aim.target_y)) / aim.radius
            for aim in self.environment.diagnosis.aims
        ]
        return list(np.clip(offsets, -limit, limit).round(2).tolist())


def _split(rows: Sequence[Row], by: str) -> dict[str, list[Row]]:
    parts = defaultdict(list)
    for row in rows:
        parts[getattr(row, by)].append(row)
    return parts


def _by_difficulty(rows: Sequence[Row]) -> dict[str, Summary]:
    parts = _split(rows, "difficulty")
    in_order = dict.fromkeys([*DIFFICULTIES, EXPERT, *sorted(parts)])
    return {name: Summary.of(parts[name]) for name in in_order if name in parts}


@dataclass
class Run:
    name: str
    groups: list[Group] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    @property
    def known_groups(self) -> list[Group]:
        return [group for group in self.groups if group.settings.environment != UNKNOWN]

    @property
    def environments(self) -> set[str]:
        return {group.settings.environment for group in self.known_groups}

    def headline(self) -> Summary | None:
        """One figure for a mix, unless it would blend two models, or two ways to play one thing."""
        settings = [group.settings for group in self.known_groups]
        ways = {(each.environment, each.rules) for each in settings}
        if 1 < len(self.environments) == len(ways) and len({each.model for each in settings}) == 1:
            return Summary.of([row for group in self.groups for row in group.rows])
        return None
