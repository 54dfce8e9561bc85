"""Results and an export that release 0.1 wrote. Never regenerate tests/stored_format_1."""

import json

import datasets
import pytest

import sightgym
from sightgym.report.build import write_report
from sightgym.report.results import read_rollouts
from tests.reports import STORED, stored_rows


async def restored_as_saved(text):
    saved, episode = json.loads(text), await sightgym.restore(text)
    assert (episode.task.id, episode.task.prompt) == (saved["task"]["id"], saved["task"]["prompt"])
    assert [(action.tool, action.arguments) for action in episode.actions] == [
        (action["tool"], action["arguments"]) for reply in saved["replies"] for action in reply
    ]
    return episode


@pytest.mark.parametrize("name", ["results.jsonl", "traces.jsonl"])
async def test_stored_results_keep_their_task_actions_and_reward(name, tmp_path):
    rollouts = list(read_rollouts(STORED / name))
    assert [each.reward for each in rollouts] == [row["reward"] for row in stored_rows()]
    for rollout in rollouts:
        episode = await restored_as_saved(rollout.info["episode"])
        assert episode.score().reward == pytest.approx(rollout.reward)
    page = write_report([STORED / name], tmp_path).read_text()
    assert all(rollout.info["task_id"] in page for rollout in rollouts)
    assert 'class="notice"' not in page


async def test_a_stored_export_keeps_its_task_actions_and_reward():
    (row,) = datasets.load_dataset(str(STORED / "export"), split="train")
    episode = await restored_as_saved(row["episode"])
    assert (episode.task.id, episode.score().reward) == (row["task_id"], 1)
    assert [image.size for image in row["images"]] == [(448, 448)] * 2
