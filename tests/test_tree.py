import csv
import json
import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from random import Random

import datasets
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ascii_tree
import sightgym
from sightgym.tree.format import read_paths, walk, write_tree
from sightgym.tree.generator import STYLE
from sightgym.tree.names import random_tree
from sightgym.tree.rubric import judge_tree
from tests.helpers import TREE, converse, make, says

LINES = STYLE.splitlines()
ROWS = [
    {"prompt": "Décris\nle premier.", "verification_info": json.dumps({"ground_truth": STYLE})},
    {"prompt": "The second.", "verification_info": json.dumps({"ground_truth": "lonely"})},
]
trees = st.builds(random_tree, st.integers().map(Random), st.integers(0, 25), st.integers(1, 8))


def reward(answer, reference=STYLE):
    metrics = judge_tree(answer, reference).metrics
    return (
        0.3 * metrics["ascii_tree_similarity_reward"]
        + 0.7 * metrics["ascii_tree_continuous_reward"]
    )


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("\r\n".join(line + "  " for line in LINES) + "\n\n", 1),
        ("\n".join(LINES[:3]), 0.3 * 6 / 9 + 0.7 * 3 / 6),
        ("\n".join([*LINES, " `--more"]), 0.3 * 12 / 13 + 0.7 * 6 / 7),
        ("\n".join([*LINES[:3], "src"]), (0.3 * 6 / 10 + 0.7 * 3 / 6) / 2),
        ("app\ndocs", (0.3 * 2 / 8 + 0.7 * 1 / 6) / 4),
        (STYLE + "\n +--junk" * 155, 0),
        (None, 0),
    ],
)
def test_the_published_formula(answer, expected):
    assert reward(answer) == pytest.approx(expected)


@given(trees)
def test_the_reference_scores_1_and_junk_after_it_does_not_pay(made):
    _, top = made
    tree = write_tree("root", top)
    assert reward(tree, tree) == 1
    assert reward(tree + "\n +--junk" * 100, tree) < 0.35
    assert read_paths(tree.splitlines()) == {path or ("", "root") for path, _ in walk(top)}


def test_dense_reward_puts_one_typo_above_a_missing_tail():
    lines = write_tree("app", {f"folder{n}": {"inner": {}} for n in range(10)}).splitlines()
    tree, typo = "\n".join(lines), "\n".join([*lines[:10], lines[10] + "x", *lines[11:]])
    short = "\n".join(lines[:13])
    assert reward(typo, tree) < reward(short, tree)
    assert 1 > judge_tree(typo, tree).closeness > judge_tree(short, tree).closeness > 0
    assert judge_tree(short + "\n +--more" * 20, tree).closeness < judge_tree(short, tree).closeness


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("<ascii_formatted>a</ascii_formatted> or <ascii_formatted>\nb\n</ascii_formatted>", "b"),
        (
            "<ascii_formatted>a</ascii_formatted><think><ascii_formatted>b</ascii_formatted></think>",
            "a",
        ),
        ("I use <ascii_formatted> tags: <ascii_formatted>a</ascii_formatted>", "a"),
        ("<think><ascii_formatted>a</ascii_formatted>", None),
        ("<ascii_formatted>a", None),
    ],
)
async def test_the_classic_parser_finds_the_answer_that_is_scored(reply, answer):
    import verifiers as vf

    parser = ascii_tree.load_environment(dataset_name="generated").parser
    assert isinstance(parser, vf.XMLParser) and parser.get_fields() == ["ascii_formatted"]
    conversation = await converse(make("tree"))
    assert [message["role"] for message in conversation.request] == ["user"]
    await conversation.answer(says(reply))
    scored = conversation.episode.state
    assert (
        parser.parse_answer([says(reply)])
        == parser.parse_answer(reply)
        == answer
        == (scored and scored.strip())
    )


def follow(description):
    """Builds the tree from the prompt's words alone."""
    rules, *lines = description.splitlines()
    top = {}

    def at(path):
        folder = top
        for name in path:
            folder = folder.setdefault(name, {})
        return folder

    def quoted(line):
        return [each.split("/") for each in re.findall(r"'([^' ]+)'", line)]

    if "alphabetically" in rules:
        paths = [re.split(r"/| > |\\", line) for line in lines]
        for path in sorted(paths, key=lambda path: [name.lower().lstrip("._") for name in path]):
            at(path)
    elif "listed" in rules:
        for line in sorted(lines, key=lambda line: len(quoted(line)[0])):
            names = re.sub(r".*'( contains| you will find| holds|:) ", "", line)[:-1]
            for name in re.split(", | and ", names):
                at([*quoted(line)[0], name])
    else:
        for line in lines:
            (*home, name), *other = quoted(line)
            parent = at(home)
            if line.startswith("Move"):
                at(other[0])[name] = parent.pop(name)
            elif line.startswith("Delete"):
                del parent[name]
            elif line.startswith("Rename"):
                renamed = {
                    other[0][0] if key == name else key: inner for key, inner in parent.items()
                }
                parent.clear()
                parent.update(renamed)
            else:
                parent[name] = {}
    ((root, folder),) = top.items()
    return write_tree(root, folder)


@pytest.mark.parametrize(
    ("difficulty", "least", "most"), [("easy", 4, 10), ("medium", 10, 23), ("hard", 26, 51)]
)
def test_a_generated_prompt_determines_its_tree(difficulty, least, most):
    for task in make("tree", difficulty=difficulty, num_examples=300).tasks:
        assert follow(task.prompt.split("\n\n")[1]) == task.reference
        assert least <= len(task.reference.splitlines()) <= most


def write_csv(path, encoding, delimiter=","):
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, ROWS[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows([*ROWS, {}])


def jsonl(separator="\n"):
    return "".join(json.dumps(row, ensure_ascii=False) + separator for row in ROWS)


WRITERS = {
    "plain.jsonl": lambda path: path.write_text(jsonl()),
    "windows [1].jsonl": lambda path: path.write_text(
        jsonl("\n\n"), encoding="utf-8-sig", newline="\r\n"
    ),
    "array.json": lambda path: path.write_text(json.dumps(ROWS, indent=2)),
    "excel.csv": lambda path: write_csv(path, "utf-8-sig"),
    "european.csv": lambda path: write_csv(path, "utf-8", ";"),
    "notes.jsonl": lambda path: path.write_text(
        "# Mine\n" + jsonl().replace('"prompt"', '"Prompt "')
    ),
    "rows.parquet": lambda path: datasets.Dataset.from_list(ROWS).to_parquet(path),
    "saved": lambda path: datasets.Dataset.from_list(ROWS).save_to_disk(path),
    "folder": lambda path: (path.mkdir(), (path / "train.jsonl").write_text(jsonl())),
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_local_dataset_as_people_save_it(tmp_path, name):
    WRITERS[name](tmp_path / name)
    tasks = sightgym.make(TREE, dataset_name=str(tmp_path / name)).tasks
    assert [(task.prompt, task.reference) for task in tasks] == [
        (ROWS[0]["prompt"], STYLE),
        ("The second.", "lonely"),
    ]


async def test_a_local_dataset_runs_in_both_apis(evaluate, tmp_path):
    (tmp_path / "rows.jsonl").write_text(jsonl())
    answer = says(f"<ascii_formatted>{STYLE}</ascii_formatted>")
    rollouts = await evaluate(
        TREE, {"dataset_name": str(tmp_path / "rows.jsonl")}, lambda _: answer
    )
    assert [each.reward for each in rollouts] == pytest.approx([1, 0])


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (None, "no file or folder .*rows.jsonl"),
        ('{"question": "?", "verification_info": "{}"}', "no column 'prompt'.*'question'"),
        ('{"prompt": "?", "verification_info": "{}"}', "row 1: verification_info .*ground_truth"),
        ('{"prompt": "?", ', "Cannot load .*rows.jsonl.*line 1"),
    ],
)
def test_a_bad_dataset_is_named_with_its_fault(tmp_path, text, named):
    if text:
        (tmp_path / "rows.jsonl").write_text(text)
    with pytest.raises(sightgym.UsageError, match=named):
        sightgym.make(TREE, dataset_name=str(tmp_path / "rows.jsonl"))


def test_without_the_hub_the_error_names_generated():
    with pytest.raises(
        sightgym.UsageError, match=r'kalomaze/ascii-tree-mix-it1.*dataset_name="generated"'
    ):
        ascii_tree.load_environment()


def test_a_hub_that_never_answers_is_asked_once():
    program = (
        "import sightgym.tree.dataset as d; d.HUB_SECONDS = 0.2; d.load_rows('some/trees', 'train')"
    )
    with socket.create_server(("127.0.0.1", 0)) as hub:
        variables = {
            "HF_HUB_OFFLINE": "0",
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.getsockname()[1]}",
        }
        result = subprocess.run(
            [sys.executable, "-c", program],
            env=os.environ | variables,
            capture_output=True,
            text=True,
            timeout=60,
        )
        hub.setblocking(False)
        requests = []
        with suppress(BlockingIOError):
            while True:
                with hub.accept()[0] as connection:
                    requests.append(connection.recv(100))
    assert sum(b"some/trees" in request for request in requests) == 1
    assert 'dataset_name="generated"' in result.stderr
