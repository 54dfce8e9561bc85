"""Players that never look."""

import math
from itertools import product

from sightgym.computer.actions import Click, Done
from sightgym.core.players import Bounds, Player
from sightgym.core.screen import Screen
from sightgym.widgets.rubric import IMPOSSIBLE

BOUNDS = Bounds(success=0.03, success_in_a_family=0.1, dense_reward=0.05)


def players(screen: Screen) -> list[Player]:
    """The sweep starts in the middle, where targets are likeliest, and works outward."""
    shares = sorted(product(range(2, 9, 2), repeat=2), key=lambda share: math.dist(share, (5, 5)))
    sweep = [Click.at((screen.width * x / 10, screen.height * y / 10)) for x, y in shares]
    return [
        Player("always impossible", "blind", lambda _: [[Done(answer=IMPOSSIBLE)]]),
        Player("click all over", "blind", lambda _: [sweep]),
    ]
