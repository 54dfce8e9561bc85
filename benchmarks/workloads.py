"""Random play, the same through every interface."""

from collections.abc import Callable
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


def game_reply(rng, turn):
    return [Call.of(rng.choice(DIRECTIONS))]


def tree_reply(rng, turn):
    return [Call.of("answer", tree=write_tree(*random_tree(rng, 17, 4)))]


def clicks_within(width, height):
    return lambda rng, turn: [Call.of("click", x=rng.randrange(width), y=rng.randrange(height))]


@dataclass(frozen=True)
class Workload:
    id: str
    arguments: dict
    turns: int
    reply: Callable
    few: int
    """How many rollouts make a few seconds of work, one at a time."""
    many: int = 1024
    """How many are played at once, in the large run."""


WORKLOADS = {
    each.id: each
    for each in (
        Workload("aim-labs", {"max_turns": 4}, 4, clicks_within(1024, 768), 150),
        Workload("ascii-tree", {"dataset_name": "generated"}, 1, tree_reply, 300),
        Workload("browser-2048", {"max_turns": 4}, 4, game_reply, 80),
        Workload("excaligym-geometry", {}, 4, geometry_reply, 35),
        Workload("browser-miniwob", {"max_turns": 2}, 2, clicks_within(480, 630), 30, 256),
        Workload("browser-widgets", {"max_turns": 2}, 2, clicks_within(1120, 672), 30, 256),
        Workload("excaligym-editor", {"max_turns": 2}, 2, clicks_within(1120, 672), 8, 64),
    )
}
