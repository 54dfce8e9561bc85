"""Scores clicks against their targets."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from sightgym.aim.tasks import AimTask
from sightgym.core.actions import Action
from sightgym.core.rules import Verdict
from sightgym.core.screen import Point, Screen

NEAR_MISS_CREDIT = 0.5  # at the rim, falling to nothing one radius further out


def clicks_on(screen: Screen, actions: Sequence[Action]) -> list[Point | None]:
    """Each turn's click in pixels, or None if it had none that lies on this screen."""
    return [
        screen.to_pixels(**action.arguments)
        if action.arguments and screen.holds(**action.arguments)
        else None
        for action in actions
    ]


def hits(click: Point | None, target: Point, radius: int) -> bool:
    return click is not None and math.dist(click, target) <= radius


def count_hits(task: AimTask, screen: Screen, actions: Sequence[Action]) -> int:
    pairs = zip(clicks_on(screen, actions), task.targets)
    return sum(hits(click, target, task.radius) for click, target in pairs)


def judge_game(task: AimTask, screen: Screen, actions: Sequence[Action]) -> Verdict:
    pairs = zip(clicks_on(screen, actions), task.targets)
    distances = [math.dist(click, target) for click, target in pairs if click]
    hit_count, total = count_hits(task, screen, actions), len(task.targets)
    near = sum(max(0, 2 - each / task.radius) for each in distances if each > task.radius)
    other_screen = replace(
        screen, coordinates="normalized" if screen.coordinates == "pixels" else "pixels"
    )
    metrics = {
        "hit_rate": hit_count / total,
        "total_hits": hit_count,
        "total_attempts": len(distances),
        "average_distance": fmean(distances) if distances else screen.diagonal,
        "hits_in_other_coordinates": count_hits(task, other_screen, actions),
    }
    why = "" if hit_count == total else f"hit {hit_count} of {total} targets"
    return Verdict(hit_count == total, (hit_count + NEAR_MISS_CREDIT * near) / total, metrics, why)
