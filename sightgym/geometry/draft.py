"""What a family returns: a request, its answer, and the wrong answers that it invites."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from sightgym.geometry.predicates import Check
from sightgym.geometry.rubric import MOST_PARTIAL_CREDIT, Goal, Group, judge_drawing
from sightgym.geometry.shapes import Shape

NEAR_MISS = 0.75 * MOST_PARTIAL_CREDIT  # what an error of one and a half tolerances earns


class UnusableScene(Exception):
    """The scene came out crowded or ambiguous, so the family is called again with a new one."""


def require(condition: object) -> None:
    if not condition:
        raise UnusableScene


@dataclass(frozen=True)
class Item:
    """Something that a prompt can name."""

    traits: Mapping[str, str]
    shape: Shape

    def __str__(self) -> str:
        return "the " + " ".join(self.traits.values())


@dataclass(frozen=True)
class Draft:
    """A puzzle: the prompt picks items, and `answer` turns any such pick into a drawing."""

    prompt: str
    picked: Sequence[Item]
    among: Sequence[Sequence[Item]]
    """The candidates for each pick."""
    answer: Callable[..., Sequence[Shape]]
    checks: Sequence[Check]
    """They refer to the answer's shapes by position."""
    tempting: Mapping[str, Sequence[Shape]] = field(default_factory=dict)
    """Wrong methods, each with the drawing that it gives. The audit plays them."""
    up_to: int | None = None
    """If the number of shapes is part of the answer: the most that it could be.

    The budget allows for that many, and so tells nothing. The shapes are interchangeable, and
    checks refer to them all as 0.
    """

    @cached_property
    def solution(self) -> tuple[Shape, ...]:
        return tuple(self.answer(*self.picked))

    @cached_property
    def goal(self) -> Goal:
        groups = (
            [Group(type=self.solution[0].type, count=len(self.solution))]
            if self.up_to
            else [Group(type=shape.type) for shape in self.solution]
        )
        return Goal(groups=tuple(groups), checks=tuple(self.checks))

    @property
    def most_calls(self) -> int:
        """What any answer to this prompt could need: to select, to draw, and to submit."""
        return 1 + self.up_to + 1 if self.up_to else 2 * len(self.solution) + 1

    def decisive(self, lucky: Collection[str] = ()) -> Self:
        """This draft, if every tempting method clearly fails on it.

        The `lucky` ones are guesses, left to succeed by chance: an answer that was never the
        commonest one would be a clue of its own.
        """
        for method, drawing in self.tempting.items():
            require(method in lucky or judge_drawing(self.goal, drawing).closeness <= NEAR_MISS)
        return self
