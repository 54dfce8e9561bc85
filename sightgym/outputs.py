"""Puts a command's files in its folder, replacing only files that sightgym wrote there.

A hidden list in the folder holds each such file's name and hash. A file that is not listed, or
that was edited since, is the user's.
"""

import hashlib
import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sightgym.errors import UsageError

RECORD = ".sightgym-files"

Entry = tuple[str, str]
"""A file's path within the folder, and its hash."""


@contextmanager
def replacing(folder: Path, names: Collection[str]) -> Iterator[Path]:
    """Yields an empty folder in which to write `names`, of which a subfolder ends in a slash.

    When the block ends they take the place of their earlier versions. If it fails, nothing changes.
    """
    _refuse_clashes(folder, names, _ours(folder))  # before the work, which may be long
    existed = folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with TemporaryDirectory(prefix=f"{RECORD}-unfinished-", dir=folder) as draft:
            yield Path(draft)
            _move_in(Path(draft), folder, names)
    finally:
        if not existed:
            with suppress(OSError):
                folder.rmdir()


def _move_in(draft: Path, folder: Path, names: Collection[str]) -> None:
    ours, new = _ours(folder), _entries(draft, draft.rglob("*"))
    _refuse_clashes(folder, [*names, *new], ours)
    subfolders = tuple(name for name in names if name.endswith("/"))
    stale = {name for name in ours if name.startswith(subfolders)} - new.keys()
    kept = {name: digest for name, digest in ours.items() if name not in stale} | new
    # Both lists are written first, so that a full disk stops this before anything has moved.
    # The one for the meantime lets a later command recognise whatever an interruption leaves.
    meantime, final = draft / f"{RECORD}-meantime", draft / RECORD
    meantime.write_text(json.dumps([*ours.items(), *new.items()]))
    final.write_text(json.dumps(list(kept.items())))
    for subfolder in subfolders:
        (folder / subfolder).mkdir(exist_ok=True)
    meantime.replace(folder / RECORD)
    for name in sorted(new, key=lambda name: "/" not in name):  # a page after what it loads
        (draft / name).replace(folder / name)
    for name in stale:
        (folder / name).unlink()
    final.replace(folder / RECORD)


def _refuse_clashes(folder: Path, names: Iterable[str], ours: Collection[str]) -> None:
    for name in names:
        path = folder / name
        usable = path.is_dir() if name.endswith("/") else name in ours
        if path.is_symlink() or (path.exists() and not usable):
            raise UsageError(
                f"{path} was not written by sightgym, or has been changed since. "
                "Move it, or choose another --output."
            )


def _ours(folder: Path) -> dict[str, str]:
    """The files that sightgym wrote and that are as it left them, with their hashes."""
    record = folder / RECORD
    if not record.exists():
        return _entries(folder, _written_without_a_list(folder))
    try:
        listed: set[Entry] = {(name, digest) for name, digest in json.loads(record.read_bytes())}
    except (ValueError, TypeError):
        raise UsageError(f"{record} is damaged. Choose another --output.") from None
    # Only what lies in the folder is looked at, whatever paths the list holds.
    names = {name for name, _ in listed}
    subfolders = {name.partition("/")[0] for name in names}
    paths = [*folder.iterdir()]
    paths += [each for path in paths if path.name in subfolders for each in path.glob("*")]
    present = _entries(folder, (path for path in paths if _name(folder, path) in names))
    return dict(present.items() & listed)


def _entries(folder: Path, paths: Iterable[Path]) -> dict[str, str]:
    files = (path for path in paths if path.is_file() and not path.is_symlink())
    return {_name(folder, path): _hash(path) for path in files}


def _name(folder: Path, path: Path) -> str:
    return path.relative_to(folder).as_posix()


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _written_without_a_list(folder: Path) -> Iterator[Path]:
    """Release 0.1 kept no list, so its files are known by their contents."""
    index, dataset = folder / "index.html", folder / "train.parquet"
    if index.is_file() and b'<meta name="generator" content="sightgym">' in index.read_bytes():
        yield index
        for path in filter(Path.is_file, folder.glob("pictures/*.png")):
            if path.stem == _hash(path)[:24]:
                yield path
        for path in filter(Path.is_file, folder.glob("rollouts/*.js")):
            if path.read_bytes().startswith(f"showRollout({path.stem}, ".encode()):
                yield path
        # The demo's server is the only one whose prompts cost no tokens.
        free = re.compile(rb'"(input|prompt)_tokens": 0[.,]')
        for run in ("geometry", "geometry-generated", "aim-labs", "2048", "ascii-tree"):
            path = folder / f"{run}.jsonl"
            rows = path.read_bytes().splitlines() if path.is_file() else []
            if rows and all(map(free.search, rows)):
                yield path
    if dataset.is_file():
        from pyarrow import ArrowInvalid, parquet

        with suppress(ArrowInvalid):
            columns = ["messages", "tools", "images", "new_from", "task_id", "episode"]
            if parquet.read_schema(dataset).names == columns:
                yield dataset
