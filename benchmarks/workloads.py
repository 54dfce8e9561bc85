"""Random play, the same through every interface."""

from dataclasses import dataclass

from benchmarks.baseline import random_drag
from sightgym.core.actions import Call
from sightgym.game2048.model import DIRECTIONS
from sightgym.tree.format import write_tree
from sightgym.tree.names import random_tree


def draw_calls(tool, start, end):
    points = dict(zip(("x1", "y1", "x2", "y2"), (*start, *end)))
    return [Call.of("select_tool", name=tool), Call.of("draw_shape", **points)]


def geometry_reply(rng, turn):
    return draw_calls(*random_drag(rng)) if turn < 3 else [Call.of("submit")]


def aim_reply(rng, turn):
    return [Call.of("click", x=rng.randrange(1024), y=rng.randrange(768))]


def game_reply(rng, turn):
    return [Call.of(rng.choice(DIRECTIONS))]


def tree_reply(rng, turn):
    return [Call.of("answer", tree=write_tree(*random_tree(rng, 17, 4)))]


@dataclass(frozen=True)
class Workload:
    id: str
    arguments: dict
    turns: int
    reply: object


WORKLOADS = {
    "geometry": Workload("excaligym-geometry", {}, 4, geometry_reply),
    "aim-labs": Workload("aim-labs", {"max_turns": 4}, 4, aim_reply),
    "2048": Workload("browser-2048", {"max_turns": 4}, 4, game_reply),
    "aim-labs, 20 turns": Workload("aim-labs", {}, 20, aim_reply),
    "ascii-tree": Workload("ascii-tree", {"dataset_name": "generated"}, 1, tree_reply),
}
