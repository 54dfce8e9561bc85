"""A dataset of episodes at their start. Each row is made when the trainer asks for it."""

import io
from collections.abc import Sequence
from typing import Any

import datasets
import numpy as np
from PIL import Image

from sightgym.chat.conversation import Conversation
from sightgym.chat.messages import Message
from sightgym.core.blocking import wait_for_all
from sightgym.core.environment import AnyPlayable
from sightgym.core.options import BaseOptions
from sightgym.rows import for_trl, has_pictures, pictures_in, refuse_test_tasks


def starts(environment: AnyPlayable) -> datasets.Dataset:
    refuse_test_tasks(environment)
    indices = datasets.Dataset.from_dict({"index": np.arange(len(environment.tasks))})
    return indices.with_transform(Columns(type(environment), environment.options))


def opened_pictures(messages: Sequence[Message]) -> list[Image.Image]:
    return [Image.open(io.BytesIO(png)).convert("RGB") for png in pictures_in(messages)]


class Columns:
    def __init__(self, kind: type[AnyPlayable], options: BaseOptions) -> None:
        self._environment = kind(options)

    def __call__(self, batch: dict[str, list[int]]) -> dict[str, list[Any]]:
        distinct = list(set(batch["index"]))  # a task comes once for each rollout of its group
        rows = dict(zip(distinct, wait_for_all(_row(self._environment, at) for at in distinct)))
        return {name: [rows[at][name] for at in batch["index"]] for name in rows[distinct[0]]}

    def __reduce__(self) -> tuple[Any, ...]:
        """For a loader's workers. An environment holds closures, so it is made again."""
        return Columns, (type(self._environment), self._environment.options)


async def _row(environment: AnyPlayable, index: int) -> dict[str, Any]:
    episode = await environment.start(index)
    conversation: Conversation[Message] = Conversation(episode, dict)
    await conversation.open()
    visual = has_pictures(environment)
    return {
        "prompt": [for_trl(message, visual) for message in conversation.request],
        **({"images": opened_pictures(conversation.request)} if visual else {}),
        "task_id": episode.task.id,
        "episode": episode.to_json(),
        "environment": str(environment.members.index(episode.environment)),
    }
