"""Scores a game by its tiles, and its replies by their form."""

import math
from collections.abc import Sequence
from itertools import pairwise

from sightgym.core.actions import Action
from sightgym.core.rules import Verdict
from sightgym.game2048.model import DIRECTIONS, SPAWNS, Board, highest
from sightgym.game2048.options import GameOptions
from sightgym.game2048.solver import sure_moves
from sightgym.game2048.tasks import GameTask

LARGEST_SPAWN = max(tile for tile, _ in SPAWNS)


def judge_game(
    task: GameTask,
    boards: Sequence[Board],
    score: int,
    actions: Sequence[Action],
    options: GameOptions,
) -> Verdict:
    """`boards` holds the first board and the one after each turn."""
    tile = highest(boards[-1])
    success = tile >= task.target
    made = [action for action in actions if action.had_call]
    tagged = [action for action in made if not action.recovered]
    readable = [action for action in tagged if action.fault != "syntax"]
    carried_out = [action for action in made if not action.refused]
    moved = sum(before != after for before, after in pairwise(boards))
    xml_weight, action_weight = options.xml_weight or 0, options.action_weight or 0
    well_formed = xml_weight * len(tagged) + action_weight * len(readable)
    progress = min(1, math.log(tile) / math.log(task.target))
    metrics = {
        "task_completion": success if task.moves else progress,
        "format_compliance": well_formed / (len(actions) or 1),
        "tool_execution": len(carried_out) / (len(made) or 1),
        "highest_tile": tile,
        "score": score,
        "blocked_moves": sum(action.tool in DIRECTIONS for action in carried_out) - moved,
    }
    if success:
        return Verdict(True, 1, metrics)
    if not task.moves:
        closeness = max(0, tile - LARGEST_SPAWN) / (task.target - LARGEST_SPAWN)
        return Verdict(False, closeness, metrics, f"reached {tile}, not {task.target}")
    on_course = _moves_on_course(task, task.moves, boards)
    why = f"{on_course} of the {task.moves} moves to {task.target} were right"
    return Verdict(False, (on_course / task.moves) ** 2, metrics, why)


def _moves_on_course(task: GameTask, needed: int, boards: Sequence[Board]) -> int:
    """How many moves were made while the win stayed certain. A wasted turn can end that too."""
    made = 0
    for spent, (before, after) in enumerate(pairwise(boards), 1):
        moved = before != after
        left = min(needed - made - moved, task.budget - spent)
        if left < 1 or not any(sure_moves(after, task.target, left, task.new_tiles)):
            break
        made += moved
    return made
