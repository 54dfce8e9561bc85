"""The reference solver's episodes as a Hugging Face dataset, in the layout of TRL's vision SFT."""

import asyncio
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import datasets
from datasets.arrow_writer import ParquetWriter

from sightgym.chat.conversation import solved_turns
from sightgym.chat.messages import Message, picture_urls
from sightgym.chat.writing import openai_tools
from sightgym.core.environment import AnyPlayable
from sightgym.core.png import decode_picture
from sightgym.errors import UsageError
from sightgym.outputs import RECORD, replacing

FILE = "train.parquet"
AT_ONCE = 32


def _features() -> datasets.Features:
    # Typed columns would pad every message and call with the others' keys.
    if not hasattr(datasets, "Json"):
        raise UsageError("Exporting needs datasets 4.7 or later, and so verifiers 0.3.1 or later.")
    return datasets.Features(
        messages=datasets.List(datasets.Json()),
        tools=datasets.List(datasets.Json()),
        images=datasets.List(datasets.Image()),
        new_from=datasets.Value("int32"),
        task_id=datasets.Value("string"),
        episode=datasets.Value("string"),
    )


async def export(
    environment: AnyPlayable,
    output: Path,
    overwrite: bool = False,
    on_task: Callable[[], object] = lambda: None,
) -> tuple[int, int]:
    """Returns how many episodes and rows it wrote. A game that the solver loses is left out."""
    if not environment.source.has_splits or environment.split != "train":
        raise UsageError(
            "Exports never come from test tasks. Use generated tasks and the train split."
        )
    visible = (path for path in output.glob("*") if not path.name.startswith(RECORD))
    if not overwrite and any(visible):
        raise UsageError(f"{output} is not empty. Choose another --output, or pass --overwrite.")
    features = _features()
    episodes = rows = 0
    with (
        replacing(output, [FILE]) as draft,
        ParquetWriter(features=features, path=str(draft / FILE), writer_batch_size=100) as writer,
    ):
        indices = range(len(environment.tasks))
        for start in indices[::AT_ONCE]:
            batch = indices[start : start + AT_ONCE]
            for episode_rows in await asyncio.gather(*(_rows(environment, at) for at in batch)):
                for row in episode_rows:
                    writer.write(features.encode_example(row))
                episodes += bool(episode_rows)
                rows += len(episode_rows)
                on_task()
        writer.finalize()
    return episodes, rows


async def _rows(environment: AnyPlayable, index: int) -> list[dict[str, Any]]:
    """One row for each stretch of the episode in which history only grew."""
    episode = await environment.start(index)
    stretches: dict[int, list[Message]] = {}
    async for conversation, reply in solved_turns(episode):
        stretches[conversation.prunings] = [*conversation.request, reply]
    if not episode.score().success:
        return []
    starts = [0, *map(len, stretches.values())]
    return [
        {
            "messages": [_for_trl(message) for message in messages],
            "tools": openai_tools(episode.environment),
            "images": [
                {"bytes": decode_picture(url), "path": None}
                for message in messages
                for url in picture_urls(message)
            ],
            "new_from": start,
            "task_id": episode.task.id,
            "episode": episode.to_json(),
        }
        for start, messages in zip(starts, stretches.values())
    ]


def _for_trl(message: Message) -> Message:
    """Content is a list of parts, pictures are placeholders, and arguments are objects."""
    content = message["content"]
    parts = [{"type": "text", "text": content}] if isinstance(content, str) else content
    converted = {
        **message,
        "content": [{"type": "image"} if "image_url" in part else part for part in parts],
    }
    if calls := message.get("tool_calls"):
        converted["tool_calls"] = [
            {
                **call,
                "function": {
                    **call["function"],
                    "arguments": json.loads(call["function"]["arguments"]),
                },
            }
            for call in calls
        ]
    return converted
