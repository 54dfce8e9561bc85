"""Players that never look."""

from statistics import median

from sightgym.aim.tasks import AimTask, Click
from sightgym.core.players import Bounds, Player
from sightgym.core.screen import Screen
from sightgym.core.tasks import TaskSource

BOUNDS = Bounds(success=0.02, success_in_a_family=0.02)


def players(source: TaskSource[AimTask], screen: Screen) -> list[Player]:
    games = [source.build(index, "train") for index in range(50)]
    xs, ys = zip(*(target for game in games for target in game.targets))
    corners = [(screen.width * x / 4, screen.height * y / 4) for x in (1, 3) for y in (1, 3)]
    fixed = [Click.at((median(xs), median(ys)))] * games[0].budget
    cycle = [Click.at(corners[turn % 4]) for turn in range(games[0].budget)]
    return [
        Player("cycling", "blind", lambda _: [cycle]),
        Player("best fixed answer", "blind", lambda _: [fixed]),
    ]
