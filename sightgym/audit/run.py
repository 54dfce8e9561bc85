"""Plays scripted players through real episodes, to show what shortcuts earn."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from random import Random

import numpy as np

from sightgym.audit.learner import Lesson, Prediction, most_alike, predictions, refusing_tools
from sightgym.audit.luck import chance_of
from sightgym.core.environment import AnyEnvironment
from sightgym.core.episode import Episode
from sightgym.core.players import Plan, Player, random_call
from sightgym.errors import UsageError

ALL = "all"
AT_ONCE = 32
# One family has few tasks, and there are many families, so some pass a bound by luck in every run.
BEYOND_LUCK = 0.002
LEAK_BEYOND_LUCK = 0.0001
IDLER = Player("do nothing", "blind", lambda _: [[]])
# These three need the episode, so `audit` makes their plans.
SOLVER = Player("reference solver", "solver", lambda _: [])
GUESSER = Player("random calls", "blind", lambda _: [])
LEARNER = Player("text-only learner", "blind", lambda _: [])

Earnings = tuple[float, ...]
"""Reward, success and dense reward."""


@dataclass(frozen=True)
class Result:
    player: Player
    tasks: int
    reward: float
    success: float
    dense_reward: float


@dataclass(frozen=True)
class Audit:
    environment: AnyEnvironment
    results: dict[str, list[Result]]
    """By family, and last for `ALL` of them together."""
    predictions: list[Prediction]

    def best(self, family: str, kind: str) -> Result | None:
        among = (result for result in self.results[family] if result.player.kind == kind)
        return max(among, key=lambda result: (result.success, result.dense_reward), default=None)

    def broken_bounds(self) -> Iterator[str]:
        """Only generated tasks promise any."""
        if not self.environment.options.is_generated:
            return
        levels = " and ".join(self.environment.labels.difficulties)
        for family, results in self.results.items():
            for result in results:
                for fault in self._faults(family, result):
                    yield f"{result.player.name} on {family}, {levels}: {fault}"
        leaks = (each for each in self.predictions if each.chance < LEAK_BEYOND_LUCK)
        yield from (f"{LEARNER.name}: {leak}" for leak in leaks)

    def _faults(self, family: str, result: Result) -> Iterator[str]:
        bounds, success = self.environment.bounds, round(result.success, 9)
        levels = self.environment.labels.difficulties

        def above(bound: float, allow_for_luck: bool) -> Iterator[str]:
            chance = chance_of(round(success * result.tasks), result.tasks, bound)
            if success > bound and (chance < BEYOND_LUCK or not allow_for_luck):
                yield f"success {success:.1%} is above {bound:.0%}"

        match result.player.kind:
            case "solver" if success < 1:
                yield f"success {success:.1%} is below 100%"
            case "lazy":
                bound = max(bounds.lazy_success.get(level, 1) for level in levels)
                yield from above(bound, allow_for_luck=True)
            case "blind" if family != ALL:
                yield from above(bounds.success_in_a_family, allow_for_luck=True)
            case "blind":
                yield from above(bounds.success, allow_for_luck=False)
                if result.dense_reward >= bounds.dense_reward:
                    yield f"dense reward {result.dense_reward:.3f} is too high"


async def audit(environment: AnyEnvironment, on_task: Callable[[], object] = lambda: None) -> Audit:
    if not environment.has_solver:
        raise UsageError(f"{environment.id} has no reference solver, which an audit needs.")
    players = [IDLER, *environment.players()]
    scores: dict[str, dict[Player, list[Earnings]]] = defaultdict(lambda: defaultdict(list))
    train: dict[tuple[str, str], dict[int, Lesson]] = defaultdict(dict)
    test: dict[tuple[str, str], list[Lesson]] = defaultdict(list)

    async def study(index: int) -> None:
        start = await environment.start(environment.source.build(index, "train"))
        lesson = await Lesson.of(environment, start, await solved(start.fork()), probes)
        train[start.task.family, start.task.difficulty][index] = lesson

    def lessons(kind: tuple[str, str]) -> list[Lesson]:
        return [train[kind][index] for index in sorted(train[kind])]

    async def play(index: int) -> None:
        start = await environment.start(index)
        won, kind = await solved(start.fork()), (start.task.family, start.task.difficulty)
        rng, tools, screen = Random(index), environment.tools, environment.screen
        plans = {player: list(player.plans(index)) for player in players}
        plans[GUESSER] = [[random_call(tools, screen, rng) for _ in range(start.task.budget)]]
        if kind in train:
            test[kind].append(lesson := await Lesson.of(environment, start, won, probes))
            plans[LEARNER] = [most_alike(lesson, lessons(kind)).solution]
        earned = {SOLVER: _earnings(won)}
        played: dict[str, Earnings] = {}  # players often come to the same plan
        for player, its_plans in plans.items():
            for plan in its_plans:
                if repr(plan) not in played:
                    played[repr(plan)] = await _follow(plan, start.fork())
            if its_plans:
                earned[player] = tuple(np.mean([played[repr(plan)] for plan in its_plans], axis=0))
        for player, earnings in earned.items():
            scores[start.task.family][player].append(earnings)
            scores[ALL][player].append(earnings)
        on_task()

    # Where there is no picture, the text is meant to tell the answer.
    if environment.source.has_splits and environment.has_pictures:
        probes = await refusing_tools(environment)
        await _for_each(len(environment.tasks), study)
    await _for_each(len(environment.tasks), play)
    results = {
        family: [
            Result(player, len(scores[family][player]), *np.mean(scores[family][player], axis=0))
            for player in (SOLVER, *players, GUESSER, LEARNER)
            if player in scores[family]
        ]
        for family in sorted(scores, key=lambda family: (family == ALL, family))
    }
    found = [each for kind in test for each in predictions(kind[0], lessons(kind), test[kind])]
    return Audit(environment, results, found)


async def solved(episode: Episode) -> Episode:
    while not episode.done:
        await episode.play(episode.solution())
    return episode


async def _for_each(count: int, work: Callable[[int], Awaitable[None]]) -> None:
    indices = iter(range(count))

    async def work_on() -> None:
        for index in indices:
            await work(index)

    await asyncio.gather(*(work_on() for _ in range(AT_ONCE)))


async def _follow(plan: Plan, episode: Episode) -> Earnings:
    for call in plan:
        if not episode.done:
            await episode.play([call])
    return _earnings(episode)


def _earnings(episode: Episode) -> Earnings:
    score = episode.score()
    return score.reward, score.success, score.metrics["dense_reward"]
