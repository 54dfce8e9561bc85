"""What a row's saved episode and its environment add to the report. No browser is used."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from sightgym.core.actions import Action
from sightgym.core.review import Review
from sightgym.errors import UsageError
from sightgym.registry import environment_type, read_saved
from sightgym.report.results import DAMAGE
from sightgym.report.runs import Group


@dataclass(frozen=True)
class Played:
    replies: Sequence[Sequence[Action]] = ()
    review: Review = field(default_factory=Review)
    prompt: str = ""
    problem: str = ""
    """Why the row is shown from its own words alone."""


def defaults_of(environment_id: str) -> dict[str, Any]:
    with suppress(UsageError):
        options = environment_type(environment_id).options_type.model_construct()
        return dict(options.model_dump(mode="json"))
    return {}


def review_episode(text: Any, group: Group) -> Played:
    try:
        replies = [
            [Action.model_validate(action) for action in reply]
            for reply in json.loads(text)["replies"]
        ]
    except DAMAGE:
        return Played(problem="The saved episode is cut off or damaged.")
    try:
        environment_type(group.settings.environment)
    except UsageError:
        return Played(replies, problem=f"{group.settings.environment} is not installed.")
    try:
        environment, saved = read_saved(text)
        task = saved.checked_task(environment)
        review = environment.review(task, replies)
    except DAMAGE as error:
        return Played(replies, problem=str(error))
    group.screen = environment.screen
    group.diagnosis = group.diagnosis or environment.diagnosis
    group.diagnosis.add(replies, environment.aims(task, replies))
    group.aims = group.diagnosis.aims
    return Played(replies, review, task.prompt)
