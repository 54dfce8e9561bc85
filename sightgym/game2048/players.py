"""Players that never look."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import cycle, islice
from random import Random

from sightgym.core.players import Bounds, Plan, Player
from sightgym.core.replies import Call
from sightgym.game2048.environment import Game2048
from sightgym.game2048.model import DIRECTIONS, Board, highest, moves, spawns
from sightgym.game2048.solver import has_material

BOUNDS = Bounds(success=0.10, success_in_a_family=1)
TRAINING_TASKS = 400


def players(environment: Game2048) -> list[Player]:
    task_at = cache(environment.tasks.__getitem__)

    def plan(index: int, directions: Iterable[str]) -> list[Plan]:
        return [[Call.of(way) for way in islice(directions, task_at(index).budget)]]

    def at_random(index: int) -> list[Plan]:
        rng = Random(index)
        return plan(index, iter(lambda: rng.choice(DIRECTIONS), None))

    blind = [
        Player("quit", "blind", lambda _: [[Call.of("done")]]),
        Player("random", "blind", at_random),
        Player("cycling", "blind", lambda index: plan(index, cycle(DIRECTIONS))),
    ]
    if not environment.is_generated:
        return blind
    best = _best_fixed_answers(environment)
    return [
        *blind,
        Player(
            "best fixed answer", "blind", lambda index: plan(index, best[task_at(index).family])
        ),
    ]


def _best_fixed_answers(environment: Game2048) -> dict[str, tuple[str, ...]]:
    wins: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for index in range(min(TRAINING_TASKS, max(len(environment.tasks), 20))):
        task = environment.task_at(index, "train")
        assert task.board and task.moves
        wins[task.family].update(_winning_lines(task.board, task.target, task.moves, Random(index)))
    return {family: lines.most_common(1)[0][0] for family, lines in wins.items()}


def _winning_lines(
    board: Board, target: int, within: int, rng: Random
) -> Iterable[tuple[str, ...]]:
    """Every sequence of moves that wins, given one random new tile after each move."""
    for way, slid in moves(board):
        if highest(slid) >= target:
            yield (way,)
        elif has_material(slid, target, within - 1):
            (after,) = rng.choices(*zip(*spawns(slid)))
            yield from ((way, *rest) for rest in _winning_lines(after, target, within - 1, rng))
