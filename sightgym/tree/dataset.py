"""Reads a dataset's columns from the hub or from disk."""

import glob
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import datasets
from huggingface_hub import HfApi
from huggingface_hub.errors import HfHubHTTPError

from sightgym.errors import UsageError

HUB_SECONDS = 5
READERS: dict[str, dict[str, Any]] = {
    ".json": {"path": "json"},
    ".csv": {
        "path": "csv",
        "sep": None,
        "engine": "python",
        "skipinitialspace": True,
        "encoding": "utf-8-sig",
    },
    ".parquet": {"path": "parquet"},
}
SUFFIXES = (".jsonl", *READERS)


def load_rows(name: str, split: str) -> datasets.Dataset:
    path = Path(name).expanduser()
    suffix = path.suffix.lower()
    if not path.exists() and (suffix in SUFFIXES or name.startswith((".", "/", "~"))):
        raise UsageError(f"dataset_name: there is no file or folder {name}.")
    if path.is_file() and suffix not in SUFFIXES:
        raise UsageError(f"dataset_name: {name} must end in one of {', '.join(SUFFIXES)}.")
    try:
        if not path.exists():
            with _cache_only_if_the_hub_is_silent(name):
                return datasets.load_dataset(name, split=split)
        if path.is_file() and suffix == ".jsonl":
            return datasets.DatasetDict(train=datasets.Dataset.from_list(list(_lines(path))))[split]
        if path.is_file():
            return datasets.load_dataset(
                **READERS[suffix], data_files=glob.escape(str(path)), split=split
            )
        if (path / "state.json").exists() or (path / "dataset_dict.json").exists():
            saved = datasets.load_from_disk(str(path))
            return saved[split] if isinstance(saved, datasets.DatasetDict) else saved
        return datasets.load_dataset(str(path), split=split)
    except Exception as error:
        cause = " ".join(repr(error.__cause__ or error).split())[:400]
        advice = (
            ""
            if path.exists()
            else ' For trees that need no download, use dataset_name="generated".'
        )
        raise UsageError(f"Cannot load split {split!r} of {name}: {cause}.{advice}") from error


def _lines(path: Path) -> Iterator[Any]:
    """JSON lines, among which people leave comments."""
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
        if line.strip() and not line.lstrip().startswith(("#", "//")):
            try:
                yield json.loads(line)
            except json.JSONDecodeError as error:
                raise ValueError(f"line {number} is not JSON: {error.msg}") from None


@contextmanager
def _cache_only_if_the_hub_is_silent(name: str) -> Iterator[None]:
    """Left to itself, `datasets` retries for a minute or more before it looks in its cache."""
    was_offline = datasets.config.HF_HUB_OFFLINE
    try:
        HfApi().dataset_info(name, timeout=HUB_SECONDS)
    except HfHubHTTPError:
        pass  # the hub has answered, and loading will report what it said
    except Exception:
        datasets.config.HF_HUB_OFFLINE = True
    try:
        yield
    finally:
        datasets.config.HF_HUB_OFFLINE = was_offline
