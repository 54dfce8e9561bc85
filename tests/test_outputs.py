"""No command removes or replaces a file that it did not write, or a good output with a bad one."""

import errno
import hashlib
import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import datasets
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sightgym import UsageError
from sightgym.cli.demo import demo
from sightgym.export import export
from sightgym.outputs import RECORD, replacing
from sightgym.report.build import write_report
from tests.helpers import TREE, make
from tests.reports import STORED, stored_rows, write_rows

RESULTS = STORED / "results.jsonl"
MINE = dict.fromkeys(
    ["notes.txt", "pictures/figure.png", f"pictures/{'0' * 24}.png", "rollouts/99.js"], b"mine"
)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def test_a_second_report_keeps_the_users_files_and_its_own_input(tmp_path):
    folder = tmp_path / "rep"
    write_report([RESULTS], folder)
    put(folder, MINE)
    inside = write_rows(folder / "rollouts/run2/results.jsonl", stored_rows()[:1])
    write_report([inside], tmp_path / "fresh")
    expected = contents(tmp_path / "fresh") | MINE
    expected["rollouts/run2/results.jsonl"] = inside.read_bytes()
    write_report([inside.parent], folder)
    assert contents(folder) | {RECORD: b""} == expected | {RECORD: b""}


def test_a_wrong_input_leaves_a_good_report_and_makes_no_folder(tmp_path):
    write_report([RESULTS], tmp_path / "rep")
    before = contents(tmp_path)
    for folder in ("rep", "new"):
        with pytest.raises(UsageError, match="holds no results"):
            write_report([RESULTS, Path(__file__)], tmp_path / folder)
    assert contents(tmp_path) == before and not (tmp_path / "new").exists()


@pytest.mark.parametrize("earlier", [False, True])
@pytest.mark.parametrize("failing", ["index.html", RECORD])
def test_a_full_disk_changes_nothing_and_the_retry_works(tmp_path, monkeypatch, earlier, failing):
    if earlier:
        write_report([STORED / "traces.jsonl"], tmp_path)
    before, write_text = contents(tmp_path), Path.write_text

    def full(path, text, **more):
        write_text(path, "" if path.name == failing else text, **more)
        if path.name == failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Path, "write_text", full)
        write_report([RESULTS], tmp_path)
    assert contents(tmp_path) == before
    assert "rectangle" in write_report([RESULTS], tmp_path).read_text()


def test_an_interruption_while_files_move_can_be_retried(tmp_path, monkeypatch):
    write_report([STORED / "traces.jsonl"], tmp_path)
    results, replace = write_rows(tmp_path / "b.jsonl", stored_rows()[::-1]), Path.replace

    def interrupted(path, target):
        if path.name == "index.html":
            raise KeyboardInterrupt
        replace(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", interrupted)
        write_report([results], tmp_path)
    assert write_report([RESULTS], tmp_path).exists()


@pytest.mark.parametrize("name", ["index.html", "rollouts/0.js"])
def test_a_file_that_the_user_edited_is_theirs(tmp_path, name):
    write_report([RESULTS], tmp_path)
    put(tmp_path, {name: (tmp_path / name).read_bytes() + b"my note"})
    before = contents(tmp_path)
    with pytest.raises(UsageError, match=f"{name} was not written by sightgym, or has been"):
        write_report([RESULTS], tmp_path)
    assert contents(tmp_path) == before


def test_a_list_cannot_reach_outside_its_folder(tmp_path):
    listed = [["pictures/../../notes.txt", hashlib.sha256(b"mine").hexdigest()]]
    put(tmp_path, MINE | {f"rep/{RECORD}": json.dumps(listed).encode(), "rep/pictures/a": b""})
    write_report([RESULTS], tmp_path / "rep")
    assert MINE.items() <= contents(tmp_path).items()


def test_the_demo_keeps_a_users_results_and_view_keeps_the_demos(tmp_path):
    put(tmp_path, {"ascii-tree.jsonl": b"mine"})
    with pytest.raises(UsageError, match=r"ascii-tree\.jsonl was not written by sightgym"):
        demo([TREE], tmp_path)
    assert contents(tmp_path) == {"ascii-tree.jsonl": b"mine"}
    demo([TREE], tmp_path / "d")
    write_report([tmp_path / "d/ascii-tree.jsonl"], tmp_path / "d")
    assert (tmp_path / "d/ascii-tree.jsonl").exists()
    demo([TREE], tmp_path / "d")


def test_a_demo_folder_of_the_first_release_is_replaced_around_the_users_files(tmp_path):
    old = {
        "index.html": b'<!doctype html>\n<meta name="generator" content="sightgym">',
        f"pictures/{hashlib.sha256(b'old').hexdigest()[:24]}.png": b"old",
        "rollouts/70.js": b'showRollout(70, JSON.parse("{}"));',
        "ascii-tree.jsonl": RESULTS.read_bytes(),
    }
    of_a_model = RESULTS.read_bytes().replace(b'"input_tokens": 0.0', b'"input_tokens": 900.0')
    mine = MINE | {"aim-labs.jsonl": of_a_model}
    put(tmp_path, old | mine)
    with pytest.raises(UsageError, match=r"aim-labs\.jsonl was not written"):
        demo(["aim-labs"], tmp_path)
    write_report([RESULTS], tmp_path)
    demo([TREE], tmp_path)
    now = contents(tmp_path).items()
    assert mine.items() <= now and not old.items() & now


async def test_overwrite_replaces_an_export_of_the_first_release_and_no_other_dataset(tmp_path):
    environment = make("tree", split="train", num_examples=1)
    old, other = shutil.copytree(STORED / "export", tmp_path / "old"), tmp_path / "other"
    put(old, MINE)
    await export(environment, old, overwrite=True)
    assert MINE.items() <= contents(old).items()
    assert contents(old)["train.parquet"] != contents(STORED / "export")["train.parquet"]
    datasets.Dataset.from_dict({"messages": ["mine"]}).to_parquet(other / "train.parquet")
    before = contents(other)
    with pytest.raises(UsageError, match=r"train\.parquet was not written"):
        await export(environment, other, overwrite=True)
    assert contents(other) == before


FILES = st.sets(st.sampled_from(["top", "in/a", "in/b", "in/c"]))


@given(st.lists(st.tuples(FILES, FILES), max_size=4))
def test_whatever_the_order_of_writes_the_users_files_stay(rounds):
    with TemporaryDirectory() as temporary:
        folder, mine = Path(temporary), {}
        for number, (by_user, by_us) in enumerate(rounds):
            mine |= dict.fromkeys(by_user, f"user {number}".encode())
            put(folder, mine)
            before, new = contents(folder), dict.fromkeys({"top", *by_us}, str(number).encode())
            try:
                with replacing(folder, ["top", "in/"]) as draft:
                    put(draft, new)
            except UsageError:
                assert mine.keys() & new.keys() and contents(folder) == before
            else:
                assert contents(folder) | {RECORD: b""} == new | mine | {RECORD: b""}
                assert not mine.keys() & new.keys()
