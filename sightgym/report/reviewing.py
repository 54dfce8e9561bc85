"""What a row's saved episode and its environment add to the report. No browser is used."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import Any

from sightgym.core.actions import Action, Replies
from sightgym.core.tools import Tool
from sightgym.errors import UsageError
from sightgym.registry import environment_type, read_saved
from sightgym.report.drawing import Drawn, draw
from sightgym.report.results import DAMAGE
from sightgym.report.runs import Group


@dataclass(frozen=True)
class ReviewedEpisode:
    replies: Replies = ()
    marks: Sequence[Sequence[Drawn]] = ()
    """For each reply."""
    diff: Sequence[str] = ()
    prompt: str = ""
    tools: Mapping[str, type[Tool]] = field(default_factory=dict)
    problem: str = ""
    """Why the row is shown from its own words alone."""


def review_episode(text: Any, group: Group) -> ReviewedEpisode:
    """Also adds the episode to the group's diagnosis, from which its notices come."""
    try:
        saved_replies = json.loads(text)["replies"]
        replies = [[Action.model_validate(each) for each in reply] for reply in saved_replies]
    except DAMAGE:
        return ReviewedEpisode(problem="The saved episode is cut off or damaged.")
    environment_id = group.settings.environment
    try:
        environment_type(environment_id)
    except UsageError:
        return ReviewedEpisode(replies, problem=f"{environment_id} is not installed.")
    except ImportError as error:
        return ReviewedEpisode(replies, problem=f"{environment_id} cannot be loaded: {error}.")
    try:
        environment, saved = read_saved(text)
        task = saved.checked_task(environment)
        review, aims = environment.review(task, replies), environment.aims(task, replies)
        reviewed = chain(review.marks, repeat(()))
        marks = [draw(environment, reply, own) for reply, own in zip(replies, reviewed)]
    except Exception as error:  # an outside environment's fault costs only its own drawings
        why = str(error) if isinstance(error, UsageError) else f"Its review raised {error!r}."
        return ReviewedEpisode(replies, problem=why)
    group.environment = group.environment or environment
    group.environment.diagnosis.add(replies, aims)
    return ReviewedEpisode(replies, marks, review.diff, task.prompt, environment.tool_named)
