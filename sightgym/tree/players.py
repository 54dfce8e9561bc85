"""Players that do not read the description."""

from random import Random

from sightgym.core.players import Bounds, Plan, Player
from sightgym.core.tasks import TaskSource
from sightgym.tree.format import write_tree
from sightgym.tree.generator import STYLE
from sightgym.tree.names import USUAL_CHILDREN, random_tree
from sightgym.tree.rubric import judge_tree
from sightgym.tree.tasks import Answer, TreeTask

BOUNDS = Bounds(success=0.02, success_in_a_family=0.05)
TRAINING_TASKS = 60


def players(source: TaskSource[TreeTask]) -> list[Player]:
    def fixed(name: str, tree: str) -> Player:
        return Player(name, "blind", lambda _: [[Answer(tree=tree)]])

    def at_random(index: int) -> list[Plan]:
        return [[Answer(tree=write_tree(*random_tree(Random(index), 15, 4)))]]

    seen = [task.reference for task in source.tasks("train")[:TRAINING_TASKS]]
    best = max(seen, key=lambda tree: sum(judge_tree(tree, other).closeness for other in seen))
    everything = write_tree("app", {name: {} for name in USUAL_CHILDREN[""]})
    return [
        fixed("copy the example", STYLE),
        fixed("every usual folder", everything),
        fixed("best fixed answer", best),
        Player("random tree", "blind", at_random),
    ]
