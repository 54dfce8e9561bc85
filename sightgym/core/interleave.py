"""Merges several endless sequences into one, in given proportions."""

import heapq
import math
from collections.abc import Sequence


def interleaved(weights: Sequence[float], index: int) -> tuple[int, int]:
    """Which sequence gives the item at this index, and that item's number within it.

    Each sequence has its items evenly spaced in time, and the merged one takes them as they come.
    Sequences of equal weight take turns in the order given.
    """
    count, total = len(weights), sum(weights)
    rates = [weight / total for weight in weights]
    phases = [(at + 0.5) / count for at in range(count)]
    # Each sequence is within one item of its share, so no item before this time can be the one.
    earlier = max(0, index - count)
    given = [math.ceil(earlier * rate - phase) for rate, phase in zip(rates, phases)]
    waiting = [((given[at] + phases[at]) / rates[at], at) for at in range(count)]
    heapq.heapify(waiting)
    for _ in range(index - sum(given)):
        at = waiting[0][1]
        given[at] += 1
        heapq.heapreplace(waiting, ((given[at] + phases[at]) / rates[at], at))
    at = waiting[0][1]
    return at, given[at]
