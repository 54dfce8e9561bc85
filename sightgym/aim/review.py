"""Each click against its target."""

from collections.abc import Sequence

from sightgym.aim.environment import AimLabs
from sightgym.aim.tasks import AimTask
from sightgym.core.environment import Action
from sightgym.core.review import Aim, Mark, Review


def review(environment: AimLabs, task: AimTask, replies: Sequence[Sequence[Action]]) -> Review:
    marks, aims = [], []
    for (action,), target in zip(replies, task.targets):
        marks.append([Mark("target", "ring", [target], task.radius + 3)])
        if click := action.arguments:
            marks[-1].append(Mark("action", "ring", [environment.screen.to_pixels(**click)], 6))
            aims.append(Aim(click["x"], click["y"], *target, task.radius))
    return Review(marks, aims)
