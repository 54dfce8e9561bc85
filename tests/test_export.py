import json

import datasets
import pytest

import sightgym
from sightgym.chat.messages import text_of
from sightgym.export import export
from sightgym.rows import make_for_training
from sightgym.scripted_server import reference_script
from tests.helpers import TASK_SETS, converse, evaluate_script, make, pictures


def load(folder):
    rows = datasets.load_dataset(str(folder), split="train")
    if "images" in rows.column_names:
        return rows.cast_column("images", datasets.List(datasets.Image(decode=False)))
    return rows


def as_sent(message):
    sent = [
        call
        | {"function": call["function"] | {"arguments": json.dumps(call["function"]["arguments"])}}
        for call in message.get("tool_calls", [])
    ]
    return message | {"tool_calls": sent}


@pytest.mark.parametrize("name", sorted(TASK_SETS.keys() - {"geometry", "miniwob"}))
async def test_an_export_loads_and_its_replies_score_1(name, tmp_path):
    environment = make(name, split="train", num_examples=2)
    episodes, row_count = await export(environment, tmp_path)
    rows = load(tmp_path)
    assert (episodes, row_count) == (2, len(rows))
    assert ("images" in rows.column_names) == (name != "tree")
    for index, task in enumerate(environment.tasks):
        conversation = await converse(environment, index)
        for row in (row for row in rows if row["task_id"] == task.id):
            assert [*map(text_of, row["prompt"])] == [*map(text_of, conversation.request)]
            assert [each["bytes"] for each in row.get("images", [])] == pictures(
                conversation.request
            )
            (reply,) = row["completion"]
            await conversation.answer(as_sent(reply))
        assert "/train/" in task.id and conversation.episode.score().reward == pytest.approx(1)


async def test_rows_are_the_requests_of_a_real_rollout(tmp_path):
    arguments = {"split": "train", "num_examples": 1, "max_turns": 5, "max_images": 2}
    environment, requests = make("aim", **arguments), []
    solver = await reference_script(environment, [0])
    await evaluate_script(
        "aim-labs",
        arguments,
        lambda request: requests.append(request) or solver(request),
        "classic",
        tmp_path,
    )
    await export(environment, tmp_path / "export")
    rows = load(tmp_path / "export")
    for row, request in zip(rows, requests, strict=True):
        sent = request["messages"]
        assert [(each["role"], text_of(each)) for each in row["prompt"]] == [
            (each["role"], text_of(each)) for each in sent
        ]
        assert [image["bytes"] for image in row["images"]] == pictures(sent)
        assert row["tools"] == request["tools"]
        parts = [part for each in row["prompt"] for part in each["content"]]
        assert parts.count({"type": "image"}) == len(row["images"])


@pytest.mark.parametrize(
    ("environment_id", "arguments", "start"),
    [
        ("aim-labs", {"max_turns": 1}, "<tool>click("),
        ("sightgym-suite", {"mix": [{"id": "aim-labs", "arguments": {"max_turns": 1}}]}, "<tool>"),
        ("browser-widgets", {"dialect": "ui-tars", "max_turns": 1}, "Action: "),
        ("ascii-tree", {}, "<ascii_formatted>"),
    ],
)
async def test_unless_asked_a_reply_is_text_that_no_template_drops(
    environment_id, arguments, start, tmp_path
):
    await export(make_for_training(environment_id, arguments | {"num_examples": 1}), tmp_path)
    ((reply,),) = load(tmp_path)["completion"]
    assert text_of(reply).startswith(start) and "tool_calls" not in reply


@pytest.mark.parametrize("name", ["geometry", "aim"])
async def test_test_tasks_are_never_exported(name, tmp_path):
    with pytest.raises(sightgym.UsageError, match="never comes from test tasks"):
        await export(make(name), tmp_path)


async def test_an_environment_with_no_solver_says_so_and_leaves_no_folder(tmp_path):
    with pytest.raises(sightgym.UsageError, match="has no reference solver"):
        await export(make("miniwob", split="train", num_examples=1), tmp_path / "export")
    assert not (tmp_path / "export").exists()


async def test_nothing_is_overwritten_unasked(tmp_path):
    await export(make("tree", split="train", num_examples=1), tmp_path)
    larger = make("tree", split="train", num_examples=3)
    with pytest.raises(sightgym.UsageError, match="--overwrite"):
        await export(larger, tmp_path)
    assert len(load(tmp_path)) == 1
    await export(larger, tmp_path, overwrite=True)
    assert len(load(tmp_path)) == 3
