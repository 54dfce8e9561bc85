"""Plays scripted players through real episodes, to show what shortcuts earn."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from sightgym.core.environment import AnyEnvironment
from sightgym.core.episode import Episode
from sightgym.core.players import Bounds, Plan, Player
from sightgym.registry import module_of

ALL = "all"
AT_ONCE = 32
SOLVER = Player("reference solver", "solver", lambda _: [])
IDLER = Player("do nothing", "blind", lambda _: [[]])


@dataclass(frozen=True)
class Result:
    player: Player
    reward: float
    success: float
    dense_reward: float


@dataclass
class Audit:
    environment: AnyEnvironment
    results: dict[str, list[Result]] = field(default_factory=dict)
    """By family, and last for `ALL` of them together."""

    def best(self, family: str, kind: str) -> Result | None:
        among = (result for result in self.results[family] if result.player.kind == kind)
        return max(among, key=lambda result: (result.success, result.dense_reward), default=None)

    def broken_bounds(self) -> Iterator[str]:
        """Only generated tasks promise any."""
        if not self.environment.is_generated:
            return
        bounds: Bounds = module_of(self.environment.id, "players").BOUNDS
        levels = self.environment.options.difficulty_weights
        lazy_bound = max(bounds.lazy_success.get(level, 1) for level in levels)
        for family, results in self.results.items():
            blind_bound = bounds.success if family == ALL else bounds.success_in_a_family
            for result in results:
                kind = result.player.kind
                subject = f"{result.player.name} on {family}, {' and '.join(levels)}"
                least, most = {
                    "solver": (1, 1),
                    "blind": (0, blind_bound),
                    "lazy": (0, lazy_bound),
                }[kind]
                if not least <= round(result.success, 9) <= most:
                    yield f"{subject}: success {result.success:.1%}, not {least:.0%} to {most:.0%}"
                if kind == "blind" and family == ALL and result.dense_reward >= bounds.dense_reward:
                    yield f"{subject}: dense reward {result.dense_reward:.3f} is too high"


async def audit(environment: AnyEnvironment, on_task: Callable[[], object] = lambda: None) -> Audit:
    players: list[Player] = [IDLER, *module_of(environment.id, "players").players(environment)]
    scores: dict[str, dict[Player, list[tuple[float, ...]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    indices = iter(range(len(environment.tasks)))

    async def play_tasks() -> None:
        for index in indices:
            start = await environment.start(index)
            solved = start.fork()
            while not solved.done:
                await solved.play(solved.solution())
            earned = {SOLVER: _earnings(solved)}
            played: dict[str, tuple[float, ...]] = {}  # players often come to the same plan
            for player in players:
                plans = list(player.plans(index))
                for plan in plans:
                    if repr(plan) not in played:
                        played[repr(plan)] = await _follow(plan, start.fork())
                if plans:
                    earned[player] = tuple(np.mean([played[repr(plan)] for plan in plans], axis=0))
            for player, earnings in earned.items():
                scores[start.task.family][player].append(earnings)
                scores[ALL][player].append(earnings)
            on_task()

    await asyncio.gather(*(play_tasks() for _ in range(AT_ONCE)))
    results = {
        family: [
            Result(player, *np.mean(scores[family][player], axis=0))
            for player in (SOLVER, *players)
            if player in scores[family]
        ]
        for family in sorted(scores, key=lambda family: (family == ALL, family))
    }
    return Audit(environment, results)


async def _follow(plan: Plan, episode: Episode) -> tuple[float, ...]:
    for call in plan:
        if not episode.done:
            await episode.play([call])
    return _earnings(episode)


def _earnings(episode: Episode) -> tuple[float, ...]:
    score = episode.score()
    return score.reward, score.success, score.metrics["dense_reward"]
