"""Players that do not read the description."""

from random import Random

from sightgym.core.players import Bounds, Plan, Player
from sightgym.tree.environment import AsciiTree
from sightgym.tree.format import write_tree
from sightgym.tree.generator import STYLE
from sightgym.tree.names import USUAL_CHILDREN, random_tree
from sightgym.tree.rubric import judge_tree
from sightgym.tree.solver import answer_with

BOUNDS = Bounds(success=0.02, success_in_a_family=0.05)
TRAINING_TASKS = 60


def players(environment: AsciiTree) -> list[Player]:
    def fixed(name: str, tree: str) -> Player:
        return Player(name, "blind", lambda _: [[answer_with(tree)]])

    def at_random(index: int) -> list[Plan]:
        return [[answer_with(write_tree(*random_tree(Random(index), 15, 4)))]]

    count = (
        TRAINING_TASKS if environment.is_generated else min(TRAINING_TASKS, len(environment.tasks))
    )
    seen = [environment.task_at(index, "train").reference for index in range(count)]
    best = max(seen, key=lambda tree: sum(judge_tree(tree, other).closeness for other in seen))
    everything = write_tree("app", {name: {} for name in USUAL_CHILDREN[""]})
    return [
        fixed("copy the example", STYLE),
        fixed("every usual folder", everything),
        fixed("best fixed answer", best),
        Player("random", "blind", at_random),
    ]
