"""Means with 95% intervals. The unit is the task, since its rollouts are not independent."""

import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import TypeVar

Z = 1.96

K = TypeVar("K", bound=Hashable)


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float


def task_means(values: Iterable[tuple[K, float]]) -> dict[K, float]:
    by_task = defaultdict(list)
    for task, value in values:
        by_task[task].append(value)
    return {task: fmean(each) for task, each in by_task.items()}


def estimate(values: Collection[float], least: float = 0, most: float = 1) -> Estimate | None:
    """Wilson's interval with the values' own variance; on zeros and ones it is exactly Wilson's.

    Unlike resampling, it allows that tasks not drawn may score anything from `least` to `most`, so
    a few equal values claim no certainty.
    """
    if not values:
        return None
    least, most = min(least, *values), max(most, *values)
    mean, count = fmean(values), len(values)
    variance = fmean((value - mean) ** 2 for value in values)
    centre = (count * mean + Z**2 * (least + most) / 2) / (count + Z**2)
    spread = Z * math.sqrt(count * variance + (Z * (most - least) / 2) ** 2) / (count + Z**2)
    return Estimate(mean, max(least, centre - spread), min(most, centre + spread))
