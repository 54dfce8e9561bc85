"""Players that never look."""

from random import Random
from statistics import median

from sightgym.aim.environment import AimLabs
from sightgym.aim.solver import click_at
from sightgym.core.players import Bounds, Plan, Player

BOUNDS = Bounds(success=0.02, success_in_a_family=0.02)


def players(environment: AimLabs) -> list[Player]:
    screen, turns = environment.screen, environment.options.max_turns
    seen = [target for index in range(50) for target in environment.task_at(index, "train").targets]
    xs, ys = zip(*seen)
    corners = [(screen.width * x / 4, screen.height * y / 4) for x in (1, 3) for y in (1, 3)]

    def random_clicks(index: int) -> list[Plan]:
        rng = Random(index)
        points = [
            (rng.uniform(0, screen.width), rng.uniform(0, screen.height)) for _ in range(turns)
        ]
        return [[click_at(screen, point) for point in points]]

    fixed = [click_at(screen, (median(xs), median(ys)))] * turns
    cycle = [click_at(screen, corners[turn % 4]) for turn in range(turns)]
    return [
        Player("random", "blind", random_clicks),
        Player("cycling", "blind", lambda _: [cycle]),
        Player("best fixed answer", "blind", lambda _: [fixed]),
    ]
