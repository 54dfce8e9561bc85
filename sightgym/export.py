"""The reference solver's episodes as a Hugging Face dataset, with a row for each reply."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any

import datasets
from datasets.arrow_writer import ParquetWriter

from sightgym.chat.conversation import solved_turns
from sightgym.chat.writing import openai_tools
from sightgym.core.environment import AnyPlayable
from sightgym.errors import UsageError
from sightgym.outputs import RECORD, replacing
from sightgym.rows import for_trl, has_pictures, pictures_in, refuse_test_tasks

FILE = "train.parquet"
AT_ONCE = 32


def _features(visual: bool) -> datasets.Features:
    # Typed columns would pad every message and call with the others' keys.
    if not hasattr(datasets, "Json"):
        raise UsageError("Exporting needs datasets 4.7 or later, and so verifiers 0.3.1 or later.")
    return datasets.Features(
        prompt=datasets.List(datasets.Json()),
        completion=datasets.List(datasets.Json()),
        tools=datasets.List(datasets.Json()),
        **({"images": datasets.List(datasets.Image())} if visual else {}),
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
    refuse_test_tasks(environment)
    visible = (path for path in output.glob("*") if not path.name.startswith(RECORD))
    if not overwrite and any(visible):
        raise UsageError(f"{output} is not empty. Choose another --output, or pass --overwrite.")
    features = _features(has_pictures(environment))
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
    episode, visual = await environment.start(index), has_pictures(environment)
    turns = [([*each.request], reply) async for each, reply in solved_turns(episode)]
    if not episode.score().success:
        return []
    shared = {
        "tools": openai_tools(episode.environment),
        "task_id": episode.task.id,
        "episode": episode.to_json(),
    }
    return [
        {
            "prompt": [for_trl(message, visual) for message in request],
            "completion": [for_trl(reply, visual)],
            **({"images": pictures_in(request)} if visual else {}),
            **shared,
        }
        for request, reply in turns
    ]
