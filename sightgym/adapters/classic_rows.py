"""A classic dataset. Its rows only number the tasks, so ten million take little room."""

from uuid import uuid4

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from datasets import Dataset

from sightgym.adapters.common import BUILT_LATER
from sightgym.core.options import Split
from sightgym.core.tasks import Task, TaskSource

BATCH = 100_000


def rows(source: TaskSource[Task], split: Split) -> Dataset:
    def prompts(texts: list[str]) -> pa.Array:
        return pa.array([[{"role": "user", "content": text}] for text in texts])

    placeholders = prompts([BUILT_LATER]).take(np.zeros(min(BATCH, source.count), int))
    batches = []
    for start in range(0, source.count, BATCH):
        stop = min(start + BATCH, source.count)
        indices, tasks = pa.array(np.arange(start, stop)), source.tasks(split)[start:stop]
        columns = {
            "example_id": indices,
            "prompt": placeholders[: len(tasks)]  # every batch shares this memory
            if source.has_splits
            else prompts([task.prompt for task in tasks]),
            # As JSON text, since Arrow would pad it with the keys of other environments' rows.
            "info": pc.binary_join_element_wise(
                '{"index": ', indices.cast(pa.string()), f', "split": "{split}"}}', ""
            ),
        }
        batches.append(pa.record_batch(columns))
    # Without a fingerprint of its own, a dataset hashes all its rows to make one.
    return Dataset(pa.Table.from_batches(batches), fingerprint=uuid4().hex)
