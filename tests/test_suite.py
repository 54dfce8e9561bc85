"""A mix is an environment like any other, and a frozen suite is a mix that cannot change."""

import json
from collections import Counter

import pytest

import sightgym
from sightgym.aim import tasks as aim_tasks
from sightgym.aim.environment import AimLabs
from sightgym.audit.run import solved
from sightgym.export import export
from sightgym.scripted_server import reference_script, scripted_server
from sightgym.suite.frozen import digest
from tests.freezing import PLAYED, play_of
from tests.helpers import AIM, GAME, GEOMETRY, TREE, make, says

SUITE, WIDGETS = "sightgym-suite", "browser-widgets"
MIX = [
    {"id": AIM, "weight": 2, "arguments": {"max_turns": 2}},
    {"id": GEOMETRY, "arguments": {"tasks": "generated", "difficulty": "easy"}},
    {"id": GAME},
    {"id": TREE, "arguments": {"dataset_name": "generated"}},
]


async def test_each_episode_is_its_members_own():
    suite = sightgym.make(SUITE, mix=MIX, num_examples=10, seed=4, reward="dense")
    episodes = [await suite.start(task) for task in suite.tasks]
    played = Counter(episode.environment.id for episode in episodes)
    assert played == {AIM: 4, GEOMETRY: 2, GAME: 2, TREE: 2}
    games = [episode.task for episode in episodes if episode.environment.id == AIM]
    assert games == list(make("aim", max_turns=2, seed=4).tasks[:4])
    for episode in episodes[:5]:
        restored = await sightgym.restore((await solved(episode)).to_json())
        assert (restored.score().reward, restored.environment.weights) == (1, {"dense_reward": 1})
    with pytest.raises(sightgym.UsageError, match=r"pass `episode\.environment`"):
        sightgym.openai_tools(suite)


async def test_each_rollout_has_its_own_tools_and_reward(evaluate):
    arguments = {"mix": MIX, "num_examples": 5}
    solver, offered = await reference_script(sightgym.make(SUITE, **arguments), range(5)), set()

    def script(request):
        offered.add(tuple(tool["function"]["name"] for tool in request.get("tools") or ())[:2])
        return says("<tool>done()</tool>") if "Reach the" in str(request) else solver(request)

    rollouts = await evaluate(SUITE, arguments, script)
    quit_game = await make("2048").start(0)
    await quit_game.act("done")
    assert {each.info["environment"]: each.reward for each in rollouts} == pytest.approx(
        {AIM: 1, GEOMETRY: 1, TREE: 1, GAME: quit_game.score().reward}
    )
    assert offered == {(), ("click",), ("select_tool", "draw_shape")}
    assert {each.info["suite"] for each in rollouts} == {SUITE}


async def test_a_mix_exports_unless_a_member_has_only_test_tasks(tmp_path):
    assert await export(sightgym.make(SUITE, mix=MIX[:2], num_examples=3, split="train"), tmp_path)
    with_standard = sightgym.make(SUITE, mix=[MIX[0], {"id": GEOMETRY}], split="train")
    with pytest.raises(sightgym.UsageError, match="never comes from test tasks"):
        await export(with_standard, tmp_path / "other")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({}, "needs mix"),
        ({"mix": [{"id": "chess"}]}, "no environment 'chess'"),
        ({"mix": [{"id": SUITE}]}, "cannot be a mix"),
        ({"mix": [{"id": AIM, "args": {}}]}, "'mix.0.args' is unknown; allowed: id, weight"),
        ({"mix": [{"id": AIM, "weight": 0}]}, "mix.0.weight"),
        ({"mix": [{"id": AIM, "arguments": {"speed": 1}}]}, "aim-labs: 'speed' is unknown"),
        ({"mix": [{"id": AIM, "arguments": {"split": "test"}}]}, "split is set once"),
        ({"mix": [{"id": GEOMETRY}], "seed": 1}, "seed would do nothing"),
        ({"mix": [{"id": AIM}], "dialect": "qwen"}, "dialect would do nothing"),
        ({"mix": [{"id": GAME}], "coordinates": "percent"}, "coordinates would do nothing"),
        ({"suite": "sight-0"}, "'sight-0' is not one of sight-1"),
        ({"suite": "sight-1", "max_images": 2}, "'max_images' is unknown"),
        ({"suite": "sight-1", "mix": [{"id": AIM}]}, "mix would change the benchmark sight-1"),
        ({"suite": "sight-1", "num_examples": 9}, "num_examples would change .* -n"),
        ({"suite": "sight-1", "seed": 0}, "seed would change"),
        ({"suite": "sight-1", "split": "train"}, "split would change"),
        ({"suite": "sight-1", "reward": "dense"}, "reward would change"),
        ({"suite": "sight-1", "system_prompt": ""}, "system_prompt would change"),
    ],
)
def test_a_bad_mix_fails_at_load(arguments, named):
    with pytest.raises(sightgym.UsageError, match=named):
        sightgym.make(SUITE, **arguments)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"tool_format": "xml"}, ["xml pixels", "xml pixels", "native percent"]),
        ({"coordinates": "normalized"}, ["native normalized"] * 2 + ["native percent"]),
        ({"dialect": "qwen"}, ["native normalized"] * 2 + ["native percent"]),
        (
            {"dialect": "ui-tars", "tool_format": "xml"},
            ["xml pixels", "action pixels", "native percent"],
        ),
    ],
)
def test_what_suits_a_model_reaches_each_member_that_has_not_set_it(arguments, expected):
    own = {"id": AIM, "arguments": {"tool_format": "native", "coordinates": "percent"}}
    *members, _ = sightgym.make(
        SUITE, mix=[{"id": AIM}, {"id": WIDGETS}, own, MIX[3]], **arguments
    ).members
    assert [f"{one.reply_format.syntax} {one.screen.coordinates}" for one in members] == expected


@pytest.fixture(scope="module")
def sight_1():
    return sightgym.make(SUITE, suite="sight-1")


def test_sight_1_has_300_test_tasks_of_every_family_and_difficulty(sight_1):
    from verifiers.scripts.eval import get_env_eval_defaults

    tasks = list(sight_1.tasks)
    assert len({(task.member, task.id) for task in tasks}) == len(tasks) == 300
    assert get_env_eval_defaults(SUITE) == {"num_examples": 300, "rollouts_per_example": 1}
    for at, (part, member) in enumerate(zip(sight_1.frozen.parts, sight_1.members)):
        own = [task.own for task in tasks if task.member == at]
        assert own == list(member.tasks[: part.weight]), "These are not the tasks of its hash."
        assert all("/test/" in task.id for task in own)
        assert {task.family for task in own} == member.labels.families["test"].keys()
        assert {task.difficulty for task in own} == member.labels.difficulties.keys()
    with pytest.raises(sightgym.UsageError, match="only test tasks"):
        sight_1.source.build(0, "train")


async def test_both_apis_offer_all_of_sight_1_and_record_what_was_adapted(sight_1, tmp_path):
    import verifiers as vf
    from verifiers.v1.utils.loaders import load_environment, resolve_env_config

    arguments = {"suite": "sight-1", "coordinates": "percent"}
    v1 = load_environment(resolve_env_config({"taskset": {"id": SUITE, **arguments}}))
    classic = vf.load_environment(SUITE, **arguments)
    rows = classic.get_eval_dataset()
    assert len(list(v1.taskset)) == len(rows) == 300
    row = rows[next(at for at, task in enumerate(sight_1.tasks) if task.family == "discs")]
    with scripted_server(lambda _: says("I pass.")) as url:
        client = vf.ClientConfig(api_base_url=url, api_key_var="LOOPBACK_KEY")
        info = (await classic.run_rollout(row, client, "scripted", {}))["info"]
    assert (info["suite"], info["options"]["coordinates"]) == ("sight-1", "percent")
    (prompt := tmp_path / "prompt.txt").write_text("Try hard.")
    with pytest.raises(ValueError, match="system_prompt would change the benchmark"):
        resolve_env_config({"taskset": {"id": SUITE, "system_prompt": prompt, **arguments}})


async def test_sight_1_looks_and_scores_as_when_it_was_frozen(sight_1):
    """If not, undo the change or freeze a new suite: published scores depend on this one."""
    for member in sight_1.members:
        pinned, found = json.loads(PLAYED.read_text())["sight-1"][member.id], await play_of(member)
        assert found["hash"] == pinned["hash"], member.id
        then, now = (list(bytes.fromhex("".join(each["thumbnails"]))) for each in (pinned, found))
        assert now == pytest.approx(then, abs=1), member.id  # Chromiums round edges differently


@pytest.mark.parametrize(
    "change",
    [
        lambda patch: patch.setitem(aim_tasks.RADII, "hard", 36),
        lambda patch: patch.setattr(AimLabs, "version", AimLabs.version + 1),
        lambda patch: patch.setattr(AimLabs, "instructions", lambda _: "Click."),
    ],
    ids=["tasks", "version", "instructions"],
)
def test_a_changed_environment_stops_a_frozen_suite_from_loading(change, monkeypatch):
    change(monkeypatch)
    with pytest.raises(sightgym.UsageError, match=r"sight-1 was frozen .*, aim-labs would not"):
        sightgym.make(SUITE, suite="sight-1")


def test_the_hash_overlooks_only_a_platforms_rounding():
    assert digest([3.0, 0.0]) == digest([2.9999999999999996, -1e-17]) != digest([3.001, 0.0])
