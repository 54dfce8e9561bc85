"""Means with 95% intervals. The unit is the task, since its rollouts are not independent."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

Z = 1.96
RESAMPLES = 1000


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float | None = None
    high: float | None = None


def task_means(values: Iterable[tuple[str, float]]) -> dict[str, float]:
    by_task = defaultdict(list)
    for task, value in values:
        by_task[task].append(value)
    return {task: fmean(each) for task, each in by_task.items()}


def wilson(shares: Sequence[float]) -> Estimate | None:
    if not shares:
        return None
    mean, count = fmean(shares), len(shares)
    centre = mean + Z**2 / (2 * count)
    spread = Z * math.sqrt(mean * (1 - mean) / count + Z**2 / (4 * count**2))
    scale = 1 + Z**2 / count
    return Estimate(mean, max(0, (centre - spread) / scale), min(1, (centre + spread) / scale))


def bootstrap(values: Sequence[float]) -> Estimate | None:
    if len(values) < 2:
        return Estimate(values[0]) if values else None
    rng, sample = np.random.default_rng(0), np.array(values)
    means = [rng.choice(sample, len(sample)).mean() for _ in range(RESAMPLES)]
    low, high = np.percentile(means, [2.5, 97.5])
    return Estimate(fmean(values), float(low), float(high))
