"""Players that never look, and a lazy one that always takes the largest merge."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import cycle, islice
from random import Random

from sightgym.core.options import EXPERT
from sightgym.core.players import Bounds, Plan, Player
from sightgym.core.tasks import TaskSource
from sightgym.game2048.model import DIRECTIONS, Board, highest, moves, spawns
from sightgym.game2048.solver import greedy_line, has_material
from sightgym.game2048.tasks import GameTask
from sightgym.game2048.tools import SLIDES, Done

BOUNDS = Bounds(success=0.10, success_in_a_family=1, lazy_success={EXPERT: 0})
TRAINING_TASKS = 400


def players(source: TaskSource[GameTask], tasks: Sequence[GameTask]) -> list[Player]:
    task_at = cache(tasks.__getitem__)

    def plan(index: int, directions: Iterable[str]) -> list[Plan]:
        return [[SLIDES[way]() for way in islice(directions, task_at(index).budget)]]

    def at_random(index: int) -> list[Plan]:
        rng = Random(index)
        return plan(index, iter(lambda: rng.choice(DIRECTIONS), None))

    def greedily(index: int) -> list[Plan]:
        task = task_at(index)
        if task.new_tiles or not task.board:
            return []
        return plan(index, (way for way, _ in greedy_line(task.board, task.budget)))

    blind = [
        Player("quit", "blind", lambda _: [[Done()]]),
        Player("random moves", "blind", at_random),
        Player("cycling", "blind", lambda index: plan(index, cycle(DIRECTIONS))),
    ]
    if not task_at(0).moves:
        return blind
    best = _best_fixed_answers(source)
    return [
        *blind,
        Player("largest merge first", "lazy", greedily),
        Player(
            "best fixed answer",
            "blind",
            lambda index: plan(index, best.get(task_at(index).family, ())),
        ),
    ]


def _best_fixed_answers(source: TaskSource[GameTask]) -> dict[str, tuple[str, ...]]:
    wins: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for index in range(min(TRAINING_TASKS, max(source.count, 20))):
        task = source.build(index, "train")
        assert task.board and task.moves
        wins[task.family].update(_winning_lines(task, task.board, task.moves, Random(index)))
    return {family: lines.most_common(1)[0][0] for family, lines in wins.items()}


def _winning_lines(
    task: GameTask, board: Board, within: int, rng: Random
) -> Iterable[tuple[str, ...]]:
    """Every sequence of moves that wins, given one random new tile after each move."""
    for way, slid in moves(board):
        if highest(slid) >= task.target:
            yield (way,)
        elif has_material(slid, task.target, within - 1):
            (after,) = rng.choices(*zip(*spawns(slid))) if task.new_tiles else [slid]
            yield from ((way, *rest) for rest in _winning_lines(task, after, within - 1, rng))
