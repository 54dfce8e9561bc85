"""Scores a canvas against a goal: exactly, and for partial credit."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product

from sightgym.core.environment import Verdict
from sightgym.core.tasks import Value
from sightgym.geometry.checks import PREDICATES, Check
from sightgym.geometry.shapes import Shape, ToolName

MOST_PARTIAL_CREDIT = 0.8
ROUNDING = 1e-9  # so that a 90 x 100 rectangle is a square at a tolerance of 0.1


class Group(Value):
    """Wanted shapes that are interchangeable."""

    type: ToolName
    count: int = 1
    together: tuple[Check, ...] = ()
    """Checks on the group as a whole."""


class Goal(Value):
    groups: tuple[Group, ...]
    checks: tuple[Check, ...] = ()
    """Each holds for every way of taking one shape from each group that it is on."""


def judge_drawing(goal: Goal, drawn: Sequence[Shape]) -> Verdict:
    """Finds the casting of shapes as groups that does best, so drawing order cannot matter."""
    wanted = [group.type for group in goal.groups for _ in range(group.count)]
    complete = sorted(wanted) == sorted(shape.type for shape in drawn)
    why = "" if complete else f"wanted {_listed(wanted)}; found {_listed([s.type for s in drawn])}"

    @cache
    def inspect(check: Check, positions: tuple[int, ...]) -> tuple[float, str]:
        error = check.error([drawn[position] for position in positions])
        if error <= check.limit + ROUNDING:
            return 1, ""
        fade = 2 * check.limit if check.fade is None else check.fade
        complaint = PREDICATES[check.predicate].complaint.format(error)
        subject = " and ".join(f"{drawn[at].type} {at + 1}" for at in positions)
        credit = max(0, 1 - (error - check.limit) / fade) if fade else 0
        return credit, f"{check.predicate} failed for {subject}: {complaint}"

    best: tuple[bool, float, str] = (False, 0, why)
    for casting in _castings(goal, drawn):
        credits, complaints = [1.0] * len(drawn), []
        for check, positions in _instances(goal, casting):
            credit, complaint = inspect(check, positions)
            if complaint:
                complaints.append(complaint)
                for position in positions:
                    credits[position] = min(credits[position], credit)
        success = complete and not complaints
        best = max(best, (success, sum(credits) / len(wanted), why or next(iter(complaints), "")))
    success, credit, why = best
    closeness = 1 if success else MOST_PARTIAL_CREDIT * credit
    return Verdict(success, closeness, {"shape_correctness": success}, why)


def _castings(goal: Goal, drawn: Sequence[Shape]) -> list[tuple[int, ...]]:
    """Each gives every drawn shape a group. There is none if any shape is one too many."""
    places = [at for at, group in enumerate(goal.groups) for _ in range(group.count)]
    return [
        casting
        for casting in sorted(set(permutations(places, len(drawn))))
        if all(goal.groups[at].type == shape.type for at, shape in zip(casting, drawn))
    ]


def _instances(goal: Goal, casting: Sequence[int]) -> Iterator[tuple[Check, tuple[int, ...]]]:
    members = [
        tuple(position for position, cast in enumerate(casting) if cast == at)
        for at in range(len(goal.groups))
    ]
    for check in goal.checks:
        for positions in product(*(members[at] for at in check.on)):
            if len(set(positions)) == len(positions):
                yield check, positions
    for group, positions in zip(goal.groups, members):
        if len(positions) == group.count:
            yield from ((check, positions) for check in group.together)


def _listed(types: Sequence[str]) -> str:
    return ", ".join(f"{types.count(name)} {name}" for name in sorted(set(types))) or "nothing"
