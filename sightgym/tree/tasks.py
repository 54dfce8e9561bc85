"""A tree task, and tasks from a dataset's rows."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from sightgym.core.tasks import Task
from sightgym.core.tools import Tool
from sightgym.errors import UsageError
from sightgym.tree.format import lines_of

COLUMNS = ("prompt", "verification_info")
MOST_REFERENCE_LINES = 2000


class TreeTask(Task):
    reference: str


class Answer(Tool):
    """Give the tree."""

    tree: str


def load_tasks(name: str, split: str, most: int | None) -> Sequence[TreeTask]:
    from sightgym.tree.dataset import load_rows  # slow to import, and generated trees do without

    rows = load_rows(name, split)
    rows = rows.rename_columns(
        {each: tidy for each in rows.column_names if (tidy := each.strip().lower()) in COLUMNS}
    )
    if missing := [column for column in COLUMNS if column not in rows.column_names]:
        found = ", ".join(map(repr, rows.column_names))
        raise UsageError(f"{name} has no column {missing[0]!r}. Its columns are {found}.")
    columns = rows.select_columns(list(COLUMNS))[:most]
    pairs = zip(*(columns[each] for each in COLUMNS))
    tasks = [
        _task(prompt, verification, f"{name}, row {number}")
        for number, (prompt, verification) in enumerate(pairs, 1)
        if prompt or verification  # spreadsheets leave empty rows behind
    ]
    if not tasks:
        raise UsageError(f"{name} has no rows.")
    return tasks


def _task(prompt: Any, verification: Any, place: str) -> TreeTask:
    try:
        fields = json.loads(verification) if isinstance(verification, str) else verification
        reference = fields["ground_truth"]
    except (ValueError, TypeError, KeyError):
        reference = None
    if not isinstance(reference, str) or not reference.strip():
        raise UsageError(f'{place}: verification_info must be JSON with a "ground_truth" text.')
    if not isinstance(prompt, str) or not prompt.strip():
        raise UsageError(f"{place}: prompt must be a text.")
    if len(lines := lines_of(reference)) > MOST_REFERENCE_LINES:
        raise UsageError(f"{place}: ground_truth has more than {MOST_REFERENCE_LINES:,} lines.")
    prompt, reference = prompt.replace("\r\n", "\n"), "\n".join(lines)
    digest = hashlib.sha256(json.dumps([prompt, reference]).encode()).hexdigest()
    return TreeTask(
        id=f"dataset/{digest[:16]}",
        family="dataset",
        difficulty="unrated",
        prompt=prompt,
        budget=1,
        reference=reference,
    )
