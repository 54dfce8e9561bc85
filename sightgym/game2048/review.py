"""Each move, as an arrow over the board."""

from sightgym.core.actions import Replies
from sightgym.core.review import Mark, Review
from sightgym.game2048.game import SIDE

MIDDLE, REACH = SIDE / 2, SIDE / 3
ARROWS = {
    way: [
        Mark("action", "arrow", [(MIDDLE + end * dx, MIDDLE + end * dy) for end in (-REACH, REACH)])
    ]
    for way, (dx, dy) in {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}.items()
}


def review(replies: Replies) -> Review:
    return Review(
        [[] if action.refused else ARROWS.get(action.tool or "", []) for (action,) in replies]
    )
