"""What every environment promises. Each promise plays real episodes, and raises `Broken`."""

import asyncio
import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from random import Random
from typing import Any

from sightgym.audit.run import solved
from sightgym.chat.conversation import Conversation, solved_turns
from sightgym.chat.messages import picture_urls
from sightgym.core.actions import Call
from sightgym.core.environment import AnyEnvironment
from sightgym.core.episode import Episode
from sightgym.core.players import random_call
from sightgym.errors import UsageError
from sightgym.registry import make, restore

TASKS = 3
LONGEST_PLAY = 200
ENDING_TOOLS = ("submit", "done")

Promise = Callable[[AnyEnvironment], Coroutine[Any, Any, None]]
PROMISES: list[Promise] = []


class Broken(Exception):
    """An environment does not keep a promise."""


class NotApplicable(Exception):
    """A promise does not concern an environment."""


def promise(check: Promise) -> Promise:
    PROMISES.append(check)
    return check


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)


async def _start(environment: AnyEnvironment, number: int, to_solve: bool = False) -> Episode:
    if to_solve and not environment.has_solver:
        raise NotApplicable("it has no solver")
    return await environment.start(number % min(TASKS, len(environment.tasks)))


async def play_at_random(episode: Episode, seed: int, turns: int, mistakes: float = 0.1) -> Episode:
    """Seldom calls a tool that ends the episode. `mistakes` is the share of unknown calls."""
    rng, environment = Random(seed), episode.environment
    tools = [tool for tool in environment.tools if tool.NAME not in ENDING_TOOLS]
    for _ in range(turns):
        if not episode.done:
            among = tools if tools and rng.random() < 0.97 else environment.tools
            call = random_call(among, environment.screen, rng)
            await episode.play([Call("nonsense") if rng.random() < mistakes else call])
    return episode


async def snapshot(episode: Episode) -> tuple[str, str]:
    return episode.to_json(), hashlib.sha256(await episode.picture() or b"").hexdigest()


@promise
async def the_solver_wins(environment: AnyEnvironment) -> None:
    for number in range(TASKS):
        episode = await solved(await _start(environment, number, to_solve=True))
        score = episode.score()
        _require(score.success, f"it loses {episode.task.id}: {score.why}")
        _require(abs(score.reward - 1) < 1e-9, f"it earns {score.reward:g} on {episode.task.id}")
        _require(score.metrics["dense_reward"] == 1, "its dense reward is not 1")


@promise
async def doing_nothing_earns_nothing(environment: AnyEnvironment) -> None:
    for number in range(TASKS):
        episode = await _start(environment, number)
        while not episode.done:
            await episode.play([])
        score = episode.score()
        earned = score.metrics["dense_reward"] + score.reward * environment.options.is_generated
        _require(not score.success and not earned, f"it earns something on {episode.task.id}")


@promise
async def trying_never_earns_less_than_quitting(environment: AnyEnvironment) -> None:
    for number in range(TASKS):
        start = await _start(environment, number)
        attempts = [await play_at_random(start.fork(), seed, 12, mistakes=0) for seed in range(3)]
        solver = start.fork()
        while environment.has_solver and not solver.done:
            await solver.play(solver.solution())
            attempts.append(solver.fork())
        quitting = await _best_on_quitting(start)
        for attempt in attempts:
            trying = await _best_on_quitting(attempt)
            _require(
                all(one >= other - 1e-9 for one, other in zip(trying, quitting)),
                f"on {start.task.id}, quitting earns {quitting} and this attempt {trying} "
                f"(reward, dense reward): {attempt.to_json()}",
            )


async def _best_on_quitting(episode: Episode) -> tuple[float, float]:
    """By stopping as it stands, or by a tool such as `done` that ends the episode."""
    endings = [episode]
    for tool in episode.environment.tools:
        if tool.NAME in ENDING_TOOLS and not episode.done:
            endings.append(episode.fork())
            await endings[-1].act(tool.NAME)
    scores = [ending.score() for ending in endings]
    return max(each.reward for each in scores), max(each.metrics["dense_reward"] for each in scores)


@promise
async def budgets_hold_and_rewards_are_from_0_to_1(environment: AnyEnvironment) -> None:
    for seed in range(2 * TASKS):
        episode = await play_at_random(await _start(environment, seed), seed, LONGEST_PLAY)
        score, budget = episode.score(), episode.task.budget
        dense = score.metrics["dense_reward"]
        _require(episode.done or budget > LONGEST_PLAY, "an episode outlasts its budget")
        _require(0 <= score.reward <= 1 + 1e-9, f"a reward is {score.reward}")
        _require(0 <= dense <= 1, f"a dense reward is {dense}")
        _require((dense == 1) == score.success, "the dense reward is 1 on success, and only then")


@promise
async def interleaved_episodes_match_each_one_alone(environment: AnyEnvironment) -> None:
    async def played(seed: int) -> tuple[str, str]:
        return await snapshot(await play_at_random(await _start(environment, seed), seed, 6))

    together = await asyncio.gather(*map(played, range(16)))
    _require(together == [await played(seed) for seed in range(16)], "they differ")


@promise
async def a_restored_episode_carries_on_alike(environment: AnyEnvironment) -> None:
    for turns in (0, 2, 6):
        episode = await play_at_random(await _start(environment, 1), turns, turns)
        pair = episode, await restore(episode.to_json())
        for more in (0, 4):
            ours, theirs = [await snapshot(await play_at_random(each, 9, more)) for each in pair]
            _require(ours == theirs, f"it differs, saved after {turns} turns")


@promise
async def a_fork_leaves_its_origin_alone(environment: AnyEnvironment) -> None:
    episode, untouched = await _start(environment, 0), await _start(environment, 0)
    await play_at_random(episode.fork(), 0, 6)
    ours, theirs = [await snapshot(await play_at_random(one, 1, 2)) for one in (episode, untouched)]
    _require(ours == theirs, "playing a fork changed it; a step must return a new state")


@promise
async def the_solvers_replies_are_read_back(environment: AnyEnvironment) -> None:
    """Also: tool results come first, then one user message at most, as trainers require."""
    episode = await _start(environment, 0, to_solve=True)
    async for conversation, _ in solved_turns(episode):
        roles = "".join(message["role"][0] for message in conversation.request).rpartition("a")[2]
        _require(roles.strip("st") in ("", "u"), f"a reply is answered by the roles {roles}")
    _require(episode.score().success, f"written as text, they lose: {episode.score().why}")


@promise
async def the_model_is_told_something(environment: AnyEnvironment) -> None:
    conversation: Conversation[Any] = Conversation(await _start(environment, 0), dict)
    await conversation.open()
    _require(conversation.request and conversation.request[-1]["role"] == "user", "no prompt")
    if environment.screen:
        _require(picture_urls(conversation.request[-1]), "it has a screen and sends no picture")


@promise
async def train_and_test_share_no_task(environment: AnyEnvironment) -> None:
    if not environment.source.has_splits:
        raise NotApplicable("these tasks have no splits")
    train, test = (
        {task.model_dump_json(exclude={"id"}) for task in environment.source.tasks(split)[:30]}
        for split in ("train", "test")
    )
    _require(not train & test, "one task is in both")


@promise
async def an_unknown_argument_fails_by_name(environment: AnyEnvironment) -> None:
    with suppress(UsageError):
        environment.load({**_arguments(environment), "max_turn": 3})
        raise Broken("max_turn was accepted")


@promise
async def another_process_plays_alike(environment: AnyEnvironment) -> None:
    request = json.dumps([environment.id, _arguments(environment)])
    other = await asyncio.to_thread(
        subprocess.run,
        [sys.executable, "-m", __name__, request],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        capture_output=True,
        text=True,
    )
    _require(not other.returncode, f"it fails there: {other.stderr.strip().splitlines()[-1:]}")
    same = other.stdout.split()[-1] == await _fingerprint(environment)
    _require(same, "tasks or pictures differ; look for a set's order, the clock or unseeded chance")


def _arguments(environment: AnyEnvironment) -> dict[str, Any]:
    return dict(environment.options.model_dump(mode="json", exclude_defaults=True))


async def _fingerprint(environment: AnyEnvironment) -> str:
    episodes = [await play_at_random(await _start(environment, at), at, 5) for at in range(TASKS)]
    seen = [await snapshot(episode) for episode in episodes]
    tasks = [task.model_dump_json() for task in environment.tasks[:30]]
    return hashlib.sha256(json.dumps([seen, tasks]).encode()).hexdigest()


if __name__ == "__main__":
    environment_id, arguments = json.loads(sys.argv[1])
    print(asyncio.run(_fingerprint(make(environment_id, **arguments).members[0])))
