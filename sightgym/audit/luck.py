"""How surprising a count of successes is."""

import math


def chance_of(successes: int, tries: int, rate: float) -> float:
    """The chance of at least so many, if each try succeeds at this rate."""
    if not successes or not 0 < rate < 1:
        return float(not successes or rate >= 1)

    def exactly(count: int) -> float:
        ways = math.lgamma(tries + 1) - math.lgamma(count + 1) - math.lgamma(tries - count + 1)
        return math.exp(ways + count * math.log(rate) + (tries - count) * math.log1p(-rate))

    return sum(map(exactly, range(successes, tries + 1)))
