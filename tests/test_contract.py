"""What every environment promises."""

import asyncio
import hashlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import sightgym
from sightgym.core.conversation import Conversation, openai_tools, text_of
from sightgym.core.players import solved_turns
from sightgym.core.replies import Call
from tests.helpers import TASK_SETS, converse, make, pictures, says, solve

every_set = pytest.mark.parametrize("name", TASK_SETS)
SAVED = Path(__file__).with_name("saved_episodes_format_1.jsonl")


def random_call(environment, rng):
    tool = rng.choice([tool for tool in environment.tools if tool.name not in ("submit", "done")])
    values = {name: rng.randint(-20, 700) for name in tool.coordinates}
    if tool.word:
        values[tool.word] = rng.choice(tool.choices or ["app\n `--src"])
    return Call.of(rng.choice([tool.name] * 9 + ["nonsense"]), **values)


async def play_at_random(episode, seed, turns):
    rng = Random(seed)
    for _ in range(turns):
        if not episode.done:
            await episode.play([random_call(episode.environment, rng)])
    return episode


async def snapshot(episode):
    return episode.to_json(), episode.score(), await episode.picture()


@every_set
@pytest.mark.parametrize("reward", ["standard", "dense"])
async def test_the_solver_wins(name, reward):
    environment = make(name, reward=reward)
    for index in range(3):
        score = (await solve(await environment.start(index))).score()
        assert (score.success, score.reward, score.why) == (True, pytest.approx(1), "")


@every_set
async def test_doing_nothing_is_no_success(name):
    conversation = await converse(make(name, reward="dense"))
    while not conversation.episode.done:
        await conversation.answer(says(""))
    score = conversation.episode.score()
    assert (score.success, score.reward, score.metrics["success"]) == (False, 0, 0)
    assert score.why


@every_set
async def test_budgets_hold_and_rewards_are_from_0_to_1(name):
    environment = make(name)
    for seed in range(6):
        episode = await play_at_random(await environment.start(seed % 3), seed, 200)
        score = episode.score()
        assert episode.done and episode.turns_spent <= episode.task.budget
        assert 0 <= score.reward <= 1 and 0 <= score.metrics["dense_reward"] <= 1
        assert (score.metrics["dense_reward"] == 1) == score.success
        with pytest.raises(sightgym.UsageError, match="has ended"):
            await episode.act("left")


@every_set
async def test_64_interleaved_episodes_match_each_one_alone(name):
    environment = make(name)

    async def played(seed):
        return await snapshot(await play_at_random(await environment.start(seed % 3), seed, 8))

    assert await asyncio.gather(*map(played, range(64))) == [await played(at) for at in range(64)]


@every_set
async def test_a_restored_episode_carries_on_alike(name):
    environment = make(name)
    for turns in (0, 2, 6):
        episode = await play_at_random(await environment.start(1), turns, turns)
        twin = await sightgym.restore(episode.to_json())
        assert await snapshot(twin) == await snapshot(episode)
        assert await snapshot(await play_at_random(twin, 9, 4)) == await snapshot(
            await play_at_random(episode, 9, 4)
        )


@every_set
async def test_a_fork_leaves_its_origin_alone(name):
    episode = await make(name).start(0)
    before = await snapshot(episode)
    assert (await solve(episode.fork())).score().success
    assert await snapshot(episode) == before


@every_set
async def test_a_system_prompt_replaces_the_instructions(name):
    conversation = await converse(make(name, system_prompt="Be brief."))
    assert conversation.request[0] == {"role": "system", "content": "Be brief."}


@every_set
async def test_results_come_first_and_then_at_most_one_picture(name):
    episode = await make(name).start(0)
    async for conversation, _ in solved_turns(episode):
        roles = [message["role"] for message in conversation.request]
        start = (
            len(roles) - roles[::-1].index("assistant") if "assistant" in roles else len(roles) - 1
        )
        assert roles[start:] == ["tool"] * (len(roles) - start - 1) + ["user"]
        assert len(pictures(conversation.request[start:])) == bool(await episode.picture())
    last_reply = max(
        at for at, message in enumerate(conversation.transcript) if message["role"] == "assistant"
    )
    assert not pictures(conversation.transcript[last_reply:])


@every_set
@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"max_turn": 3}, "'max_turn' is unknown; allowed: .*num_examples"),
        ({"num_examples": 0}, "num_examples"),
        ({"num_examples": 10**12}, "num_examples: .*10000000"),
        ({"num_examples": True}, "num_examples"),
        ({"reward": "sparse"}, "reward: .*'standard' or 'dense'"),
        ({"difficulty": "brutal"}, "difficulty"),
        ({"families": []}, "families"),
    ],
)
def test_a_bad_argument_fails_at_load_by_name(name, arguments, named):
    with pytest.raises(sightgym.UsageError, match=named):
        make(name, **arguments)


@pytest.mark.parametrize(
    ("name", "argument", "value", "limit"),
    [
        ("geometry", "max_turns", 10**9, 10_000),
        ("2048", "max_turns", 10**9, 10_000),
        ("aim", "max_turns", 10**9, 10_000),
        ("aim", "screen_size", [10**6, 768], 4096),
        ("aim", "max_images", 10**9, 100_000),
    ],
)
def test_a_number_past_its_limit_is_refused_with_the_limit(name, argument, value, limit):
    with pytest.raises(sightgym.UsageError, match=f"{argument}.*{limit}"):
        make(name, **{argument: value})


@pytest.mark.parametrize(
    ("name", "argument", "value"),
    [
        ("geometry", "difficulty", "medium"),
        ("geometry", "seed", 1),
        ("generated geometry", "tolerance", 0.2),
        ("aim", "demo_output", "elsewhere"),
        ("2048", "difficulty", "hard"),
        ("generated 2048", "weights", {"task_completion": 1}),
        ("tree", "dataset_split", "test"),
    ],
)
def test_an_argument_that_would_do_nothing_fails(name, argument, value):
    with pytest.raises(sightgym.UsageError, match=f"{argument} would do nothing: it needs"):
        make(name, **{argument: value})


async def fingerprint(name, with_pictures):
    """Of the prompts, tools, tasks, messages and rewards of some solved and some random games."""
    environment, seen = make(name, num_examples=35), []
    for index in range(35 if environment.screen else 6):
        episode = await environment.start(index)
        conversation = Conversation(episode, dict)
        await conversation.open()
        await play_at_random(episode, index, 5)
        seen += [
            list(map(text_of, conversation.request)),
            episode.to_json(),
            episode.score().metrics,
        ]
        seen += [hashlib.sha256(await episode.picture() or b"").hexdigest()] * with_pictures
    text = json.dumps([openai_tools(environment), seen])
    rounded = re.sub(r"(\.\d{6})\d+", r"\1", text)  # the last digits depend on the platform
    return hashlib.sha256(rounded.encode()).hexdigest()[:12]


PINNED = {
    "geometry": (1, "31a0eed7635b"),
    "generated geometry": (1, "50c6f022c4e0"),
    "aim": (1, "d12a6f16df14"),
    "2048": (1, "88d1d333cdeb"),
    "generated 2048": (1, "8c3859065551"),
    "tree": (1, "c1a60b826370"),
}


@every_set
async def test_the_version_rises_when_prompts_tasks_or_rewards_change(name):
    assert (make(name).version, await fingerprint(name, False)) == PINNED[name]


async def test_another_process_makes_the_same_tasks_and_picture_bytes():
    program = (
        "import asyncio; from tests.test_contract import *\n"
        "print(*(asyncio.run(fingerprint(name, True)) for name in TASK_SETS))"
    )
    variables = os.environ | {"PYTHONHASHSEED": "12345", "SIGHTGYM_PAGES": "1"}
    printed = subprocess.check_output(
        [sys.executable, "-c", program], env=variables, text=True, cwd=SAVED.parents[1]
    )
    assert printed.split() == [await fingerprint(name, True) for name in TASK_SETS]


async def test_episodes_saved_in_format_1_open_whole():
    """Never regenerate this file: it stands for what users have stored."""
    records = [json.loads(line) for line in SAVED.read_text().splitlines()]
    assert len(records) >= len(TASK_SETS)
    for record in records:
        episode = await sightgym.restore(json.dumps(record["episode"]))
        assert episode.score().reward == pytest.approx(record["reward"])
        assert json.loads(episode.to_json())["replies"] == record["episode"]["replies"]


async def test_text_that_is_no_saved_episode_is_named_as_such():
    with pytest.raises(sightgym.UsageError, match=r"Not a saved episode.*format"):
        await sightgym.restore('{"format": 99}')
