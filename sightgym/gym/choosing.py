"""The task that `reset` is asked for."""

import re
from collections.abc import Collection, Mapping
from numbers import Integral
from typing import Any

from sightgym.core.environment import AnyEnvironment
from sightgym.core.labels import Label
from sightgym.core.tasks import Task
from sightgym.errors import UsageError

GENERATED_ID = re.compile(r"(.+)/(\w+)/(train|test)/(default|-?\d{1,19})/(\d{1,19})")
MOST_SEARCHED = 1000


def read_options(options: Mapping[str, Any] | None, allowed: Collection[str]) -> dict[str, Any]:
    if unknown := [name for name in options or () if name not in allowed]:
        raise UsageError(f"options: {unknown[0]!r} is unknown; allowed: {', '.join(allowed)}.")
    return dict(options or {})


def chosen_task(environment: AnyEnvironment, named: Any) -> Task:
    """By its index, by its id, or itself."""
    tasks = environment.tasks
    task: Task | None = None
    if isinstance(named, environment.task_type):
        task = named
    elif isinstance(named, Integral) and 0 <= int(named) < len(tasks):
        task = tasks[int(named)]
    elif isinstance(named, str):
        task = _with_id(environment, named)
    if task is None:
        raise UsageError(
            f"task must be an index below {len(tasks):,}, or an id such as {tasks[0].id!r} of "
            f"this split and these families and difficulties, not {named!r:.200}."
        )
    return task


def _with_id(environment: AnyEnvironment, task_id: str) -> Any:
    parts = GENERATED_ID.fullmatch(task_id)
    if not (parts and environment.options.is_generated):
        return next((t for t in environment.tasks[:MOST_SEARCHED] if t.id == task_id), None)
    family, difficulty, split, seed, number = parts.groups()
    played = environment.labels.families[environment.split], environment.labels.difficulties
    if split != environment.split or family not in played[0] or difficulty not in played[1]:
        return None
    seeded = None if seed == "default" else int(seed)
    return environment.generate(Label(family, difficulty, environment.split, seeded, int(number)))
