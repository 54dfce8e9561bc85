import json

import datasets
import pytest

import sightgym
from sightgym.chat.messages import text_of
from sightgym.export import export
from sightgym.scripted_server import reference_script
from tests.helpers import TASK_SETS, converse, evaluate_script, make, pictures


def load(folder, decode=False):
    rows = datasets.load_dataset(str(folder), split="train")
    return rows.cast_column("images", datasets.List(datasets.Image(decode=decode)))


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
    for index, task in enumerate(environment.tasks):
        conversation = await converse(environment, index)
        for row in (row for row in rows if row["task_id"] == task.id):
            placeholders = [
                part
                for each in row["messages"]
                for part in each["content"]
                if part == {"type": "image"}
            ]
            assert len(placeholders) == len(row["images"]) <= 20
            for message in row["messages"][row["new_from"] :]:
                if message["role"] == "assistant":
                    await conversation.answer(as_sent(message))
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
    for row, request in zip(rows, (requests[1], requests[3], requests[4]), strict=True):
        sent = request["messages"]
        assert [(each["role"], text_of(each)) for each in row["messages"][:-1]] == [
            (each["role"], text_of(each)) for each in sent
        ]
        assert [image["bytes"] for image in row["images"]] == pictures(sent)
        assert row["tools"] == request["tools"]
    assert load(tmp_path / "export", decode=True)[0]["images"][0].size == (1024, 768)


@pytest.mark.parametrize("name", ["geometry", "aim"])
async def test_test_tasks_are_never_exported(name, tmp_path):
    with pytest.raises(sightgym.UsageError, match="never come from test tasks"):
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
