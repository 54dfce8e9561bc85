"""A mix is an environment like any other."""

from collections import Counter

import pytest

import sightgym
from sightgym.export import export
from sightgym.scripted_server import reference_script
from tests.helpers import AIM, GAME, GEOMETRY, TREE, make, says, solve

SUITE = "sightgym-suite"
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
        restored = await sightgym.restore((await solve(episode)).to_json())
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
    with pytest.raises(sightgym.UsageError, match="never come from test tasks"):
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
    ],
)
def test_a_bad_mix_fails_at_load(arguments, named):
    with pytest.raises(sightgym.UsageError, match=named):
        sightgym.make(SUITE, **arguments)
