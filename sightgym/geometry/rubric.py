"""Scores a canvas against a goal: exactly, and for partial credit.

A shape earns the credit of its worst check. A check that waits for a missing shape gives none, so
finishing a drawing can only raise its score.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, product

from sightgym.core.rules import Verdict
from sightgym.core.tasks import Value
from sightgym.geometry.matching import best_pairing
from sightgym.geometry.predicates import Check
from sightgym.geometry.shapes import Shape, ShapeType

MOST_PARTIAL_CREDIT = 0.8

Positions = tuple[int, ...]
Assignment = Mapping[int, Positions]
"""For each group that is filled, its shapes' positions in the drawing."""


class Group(Value):
    """Wanted shapes that are interchangeable. Too few of them earn nothing."""

    type: ShapeType
    count: int = 1
    together: tuple[Check, ...] = ()
    """Checks on the group as a whole."""


class Goal(Value):
    groups: tuple[Group, ...]
    checks: tuple[Check, ...] = ()
    """Each holds for every way of taking one shape from each group that it is on."""


def judge_drawing(goal: Goal, drawn: Sequence[Shape]) -> Verdict:
    """Finds the assignment of shapes to groups that does best, so drawing order cannot matter."""
    wanted = Counter(group.type for group in goal.groups for _ in range(group.count))
    found = Counter(shape.type for shape in drawn)
    credit, why = _best_credit(goal, drawn) if found <= wanted else (0, "")
    if found != wanted:
        why = f"wanted {_listed(wanted)}; found {_listed(found)}"
    success = not why
    closeness = 1 if success else MOST_PARTIAL_CREDIT * credit / wanted.total()
    return Verdict(success, closeness, {"shape_correctness": success}, why)


def _best_credit(goal: Goal, drawn: Sequence[Shape]) -> tuple[float, str]:
    """The shapes' total credit, and the first check that fails."""
    groups = goal.groups
    checks = [*goal.checks, *(check for group in groups for check in group.together)]
    number_of = {id(check): number for number, check in enumerate(checks)}
    own = [[check for check in goal.checks if set(check.on) == {at}] for at in range(len(groups))]
    related = {at for check in goal.checks if len(set(check.on)) > 1 for at in check.on}
    related |= {at for at, group in enumerate(groups) if group.count > 1 or group.together}
    lone = [at for at in range(len(groups)) if at not in related]

    @cache
    def measured(number: int, positions: Positions) -> float:
        return checks[number].error([drawn[position] for position in positions])

    def error(check: Check, positions: Positions) -> float:
        return measured(number_of[id(check)], positions)

    def credit_alone(position: int, at: int) -> float:
        if drawn[position].type != groups[at].type:
            return -1
        credit = 1.0
        for check in own[at]:
            if credit and len(check.on) == 1:
                credit = min(credit, check.credit(error(check, (position,))))
        return credit

    def with_lone_groups(assignment: Assignment) -> Assignment:
        """A group that stands alone needs no search: pairing its shapes is enough."""
        taken = {position for positions in assignment.values() for position in positions}
        free = [position for position in range(len(drawn)) if position not in taken]
        size = max(len(free), len(lone))
        worth = [[0.0] * size for _ in range(size)]
        for (row, position), (column, at) in product(enumerate(free), enumerate(lone)):
            # One more than the credit, so that a shape of the right type beats an empty place.
            worth[row][column] = 1 + credit_alone(position, at)
        pairs = enumerate(best_pairing(worth))
        return {**assignment, **{lone[to]: (free[row],) for row, to in pairs if worth[row][to]}}

    def appraise(assignment: Assignment) -> tuple[float, int, str]:
        credits = {position: 1.0 for positions in assignment.values() for position in positions}
        why = ""
        for check, positions in _instances(goal, assignment):
            if len(positions) < len(check.on):
                credit = 0.0
            elif (credit := check.credit(off := error(check, positions))) < 1 and not why:
                subject = " and ".join(f"shape {at + 1} ({drawn[at].type})" for at in positions)
                why = f"{subject}: {check.complaint(off)}"
            for position in positions:
                credits[position] = min(credits[position], credit)
        return sum(credits.values()), len(credits), why

    ways = _assignments(goal, sorted(related), dict(enumerate(drawn)))
    credit, _, why = max(appraise(with_lone_groups(way)) for way in ways)
    return credit, why


def _assignments(
    goal: Goal, groups: Sequence[int], free: Mapping[int, Shape]
) -> Iterator[Assignment]:
    """Every way to fill some of these groups, each either wholly or not at all."""
    if not groups:
        yield {}
        return
    at, *others = groups
    group = goal.groups[at]
    yield from _assignments(goal, others, free)
    fitting = [position for position, shape in free.items() if shape.type == group.type]
    for members in combinations(fitting, group.count):
        left = {position: shape for position, shape in free.items() if position not in members}
        yield from ({at: members, **rest} for rest in _assignments(goal, others, left))


def _instances(goal: Goal, assignment: Assignment) -> Iterator[tuple[Check, Positions]]:
    """Each check with the shapes that it is on: too few of them, if a group of its is empty."""
    for check in goal.checks:
        for positions in product(*(assignment[at] for at in check.on if at in assignment)):
            if len(set(positions)) == len(positions):
                yield check, positions
    for at, positions in assignment.items():
        yield from ((check, positions) for check in goal.groups[at].together)


def _listed(types: Mapping[ShapeType, int]) -> str:
    counted = (f"{count} {name}{'s' * (count > 1)}" for name, count in sorted(types.items()))
    return " and ".join(counted) or "nothing"
