"""A tree task, and tasks from a dataset on the hub or on disk."""

import glob
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sightgym.core.tasks import Task
from sightgym.errors import UsageError
from sightgym.tree.format import lines_of

COLUMNS = ("prompt", "verification_info")
MOST_REFERENCE_LINES = 2000
READERS = {
    ".json": "json",
    ".jsonl": "json",
    ".ndjson": "json",
    ".csv": "csv",
    ".parquet": "parquet",
}


class TreeTask(Task):
    reference: str


def load_tasks(name: str, split: str, most: int | None) -> Sequence[TreeTask]:
    rows = _load_rows(name, split)
    if missing := [column for column in COLUMNS if column not in rows.column_names]:
        found = ", ".join(map(repr, rows.column_names))
        raise UsageError(f"{name} has no column {missing[0]!r}. Its columns are {found}.")
    columns = rows.select_columns(list(COLUMNS))[:most]
    tasks = [
        _task(prompt, verification, f"{name}, row {number}")
        for number, (prompt, verification) in enumerate(
            zip(*(columns[each] for each in COLUMNS)), 1
        )
        if prompt or verification  # spreadsheets leave empty rows behind
    ]
    if not tasks:
        raise UsageError(f"{name} has no rows.")
    return tasks


def _load_rows(name: str, split: str) -> Any:
    import datasets  # slow to import, and generated trees do without it

    path = Path(name).expanduser()
    reader = READERS.get(path.suffix.lower())
    if not path.exists() and (reader or name.startswith((".", "/", "~"))):
        raise UsageError(f"dataset_name: there is no file or folder {name}.")
    if path.is_file() and not reader:
        raise UsageError(f"dataset_name: {name} must end in one of {', '.join(READERS)}.")
    try:
        if path.is_file():
            return datasets.load_dataset(
                reader, data_files={"train": glob.escape(str(path))}, split=split
            )
        if (path / "state.json").exists() or (path / "dataset_dict.json").exists():
            saved = datasets.load_from_disk(str(path))
            return saved[split] if isinstance(saved, datasets.DatasetDict) else saved
        return datasets.load_dataset(str(path) if path.exists() else name, split=split)
    except Exception as error:
        cause = " ".join(repr(error.__cause__ or error).split())[:400]
        advice = (
            ""
            if path.exists()
            else ' For trees that need no download, use dataset_name="generated".'
        )
        raise UsageError(f"Cannot load split {split!r} of {name}: {cause}.{advice}") from error


def _task(prompt: Any, verification: Any, place: str) -> TreeTask:
    try:
        reference = (json.loads(verification) if isinstance(verification, str) else verification)[
            "ground_truth"
        ]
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
