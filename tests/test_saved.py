"""Saved episodes open whole, or with one message that says why not."""

import json
from pathlib import Path

import pytest

import sightgym
from sightgym.aim.environment import AimLabs
from sightgym.audit.run import solved
from sightgym.game2048.options import GameOptions
from tests.helpers import make

FORMAT_1 = [
    json.loads(line)
    for line in Path(__file__).with_name("saved_episodes_format_1.jsonl").read_text().splitlines()
]
# Format 1 left these out. If one changes, `SavedEpisode.read` must fill in the value here.
SHARED = {"reward": "standard", "system_prompt": None}
POINTER = {**SHARED, "coordinates": "pixels", "tool_format": "native", "max_images": 20}
DEFAULTS_OF_FORMAT_1 = {
    "geometry": POINTER | {"tasks": "standard", "screen_size": [1920, 1080]},
    "generated geometry": POINTER | {"screen_size": [672, 672]},
    "aim": POINTER | {"screen_size": [1024, 768], "demo": False},
    "2048": {
        **SHARED,
        "tasks": "standard",
        "tool_format": "xml",
        "xml_weight": 0.6,
        "action_weight": 0.4,
        "weights": {"task_completion": 0.8, "format_compliance": 0.1, "tool_execution": 0.1},
    },
    "tree": SHARED,
}


async def saved(name, **more):
    return json.loads((await solved(await make(name, **more).start(0))).to_json())


async def test_episodes_saved_in_format_1_open_whole():
    """Never regenerate that file: it stands for what users have stored."""
    assert len(FORMAT_1) == 18
    for record in FORMAT_1:
        old = record["episode"]
        episode = await sightgym.restore(json.dumps(old))
        again = json.loads(episode.to_json())
        assert episode.score().reward == pytest.approx(record["reward"])
        assert episode.task == episode.environment.task_type.model_validate(old["task"])
        assert (again["format"], again["version"], again["ended"]) == (2, 1, old["ended"])
        for reply, was in zip(again["replies"], old["replies"], strict=True):
            assert [{key: action[key] for key in was[0]} for action in reply] == was
        assert (await sightgym.restore(json.dumps(again))).score() == episode.score()


@pytest.mark.parametrize("name", DEFAULTS_OF_FORMAT_1)
async def test_defaults_are_saved_and_are_those_that_format_1_left_out(name):
    options = json.loads((await make(name).start(0)).to_json())["options"]
    assert options | DEFAULTS_OF_FORMAT_1[name] == options


async def test_a_changed_default_does_not_reinterpret_an_episode(monkeypatch):
    episode = await make("2048").start(0)
    await episode.act("done")
    text = episode.to_json()
    monkeypatch.setattr(GameOptions, "implied", lambda _: {"xml_weight": 0, "weights": None})
    assert (await sightgym.restore(text)).score() == episode.score()


async def test_an_episode_keeps_its_score_under_later_rules(monkeypatch):
    text = json.dumps(await saved("aim", max_turns=2))
    monkeypatch.setattr(AimLabs, "version", AimLabs.version + 1)
    monkeypatch.setattr(AimLabs, "standard_weights", lambda _: {"hit_rate": 0.5})
    assert (await sightgym.restore(text)).score().reward == 1


async def test_a_tree_that_was_answered_in_a_fence_keeps_the_reward_that_it_had():
    record = next(each for each in FORMAT_1 if each["episode"]["environment"] == "ascii-tree")
    tree = f"```\n{record['episode']['task']['reference']}\n```"
    action = {"tool": "answer", "arguments": {"tree": tree}, "message": "Answered.", "fault": None}
    episode = await sightgym.restore(json.dumps(record["episode"] | {"replies": [[action]]}))
    assert 0.3 < episode.score().reward < 0.5


def first_action(**changes):
    return lambda episode: episode["replies"][0][0].update(changes)


@pytest.mark.parametrize(
    ("name", "damage", "named"),
    [
        ("aim", lambda episode: episode.update(format=99), "format 99, of a newer release"),
        ("aim", lambda episode: episode.update(version=99), "version 99.*Upgrade"),
        ("aim", lambda episode: episode.update(environment="os"), "no environment 'os'"),
        ("aim", lambda episode: episode.update(environment="sightgym-suite"), "Not a saved"),
        ("aim", lambda episode: episode.pop("task"), "Not a saved episode: task"),
        ("aim", lambda episode: episode["task"].pop("radius"), "damaged: its task: radius"),
        ("aim", lambda episode: episode["task"].update(targets=[]), "damaged"),
        ("aim", lambda episode: episode["task"].update(budget=4), "20 turns on a budget of 4"),
        ("aim", lambda episode: episode["options"].update(speed=1), "'speed' is unknown"),
        ("aim", lambda episode: episode["score"].update(reward=0.5), "earns 1, not 0.5"),
        ("aim", first_action(arguments={}), "turn 1 is not a valid call"),
        ("aim", first_action(arguments={"x": "left", "y": 1}), "turn 1 is not a valid call"),
        ("aim", first_action(tool="kick"), "turn 1 is not a valid call"),
        ("2048", first_action(tool="done"), "turn 2 comes after its end"),
        ("geometry", lambda episode: episode["replies"][0].pop(0), "damaged.*No tool is selected"),
        (
            "geometry",
            lambda episode: episode["task"]["goal"]["checks"][0].update(predicate="lovely"),
            "damaged.*lovely",
        ),
    ],
)
async def test_a_newer_or_damaged_episode_gets_one_usage_error(name, damage, named):
    episode = await saved(name)
    damage(episode)
    with pytest.raises(sightgym.UsageError, match=named):
        await sightgym.restore(json.dumps(episode))


@pytest.mark.parametrize("text", ["", "null", "[]", '{"format": 2, "environ', b"\xff"])
async def test_text_that_is_no_saved_episode_is_named_as_such(text):
    with pytest.raises(sightgym.UsageError, match="Not a saved episode"):
        await sightgym.restore(text)
