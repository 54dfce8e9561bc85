"""Which generated task an index stands for, and the chance that it is made from."""

import hashlib
import json
import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypedDict, TypeVar

from sightgym.core.interleave import interleaved
from sightgym.core.options import EXPERT, LEVELS, Choice, Options, Split
from sightgym.errors import UsageError

MOST_DRAFTS = 100_000

T = TypeVar("T")


class LabelFields(TypedDict):
    id: str
    family: str
    difficulty: str


@dataclass(frozen=True)
class Label:
    """Names one generated task, whatever else is played beside it."""

    family: str
    difficulty: str
    split: Split
    seed: int | None
    number: int
    """Counts within the family and difficulty."""

    @property
    def id(self) -> str:
        seed = "default" if self.seed is None else self.seed
        return f"{self.family}/{self.difficulty}/{self.split}/{seed}/{self.number}"

    @property
    def fields(self) -> LabelFields:
        """For `Task(**label.fields, ...)`."""
        return LabelFields(id=self.id, family=self.family, difficulty=self.difficulty)

    def draw(
        self, draft: Callable[[Random], T | None], content: Callable[[T], Any] = lambda each: each
    ) -> T:
        """The first draft that is not None and belongs to the split."""
        return next(self.draws(draft, content))

    def draws(
        self, draft: Callable[[Random], T | None], content: Callable[[T], Any] = lambda each: each
    ) -> Iterator[T]:
        """A hash of a draft's `content`, as JSON, decides its split: no seed can put it in both."""
        rng = Random(self.id)
        for _ in range(MOST_DRAFTS):
            result = draft(rng)
            if result is not None and split_of(content(result)) == self.split:
                yield result
        raise RuntimeError(f"No usable task was drafted for {self.id}.")


def split_of(content: Any) -> Split:
    digest = hashlib.blake2b(json.dumps(content).encode(), digest_size=1).digest()
    return "train" if digest[0] % 2 else "test"


class Labels:
    """The labels that `families`, `difficulty` and `holdout` choose, in their proportions."""

    def __init__(
        self,
        options: Options,
        families: Sequence[str],
        expert: Collection[str] = (),
        only_when_named: Collection[str] = (),
    ) -> None:
        self._seed, self._expert = options.seed, expert
        difficulty = "medium" if options.difficulty is None else options.difficulty
        self.difficulties = _weights("difficulty", difficulty, LEVELS)
        named, held = (
            {} if choice is None else _weights(argument, choice, families)
            for argument, choice in (("families", options.families), ("holdout", options.holdout))
        )
        if EXPERT in self.difficulties:
            self._refuse_all_but_expert(named | held)
        self.has_expert = bool(expert) and all(name in expert for name in named | held)
        """Whether expert could be chosen with these families."""
        chosen = named or {name: 1.0 for name in families if name not in only_when_named}
        train = {name: weight for name, weight in chosen.items() if name not in held}
        self.families: dict[Split, Mapping[str, float]] = {"train": train, "test": held or train}
        self._kinds = {split: self._weigh(weights) for split, weights in self.families.items()}

    def at(self, index: int, split: Split) -> Label:
        kinds, weights = self._kinds[split]
        at, number = interleaved(weights, index)
        return Label(*kinds[at], split, self._seed, number)

    def _refuse_all_but_expert(self, named: Collection[str]) -> None:
        if not self._expert:
            raise UsageError("difficulty: this environment has no expert tasks.")
        if lacking := [name for name in named if name not in self._expert]:
            raise UsageError(
                f"difficulty: {', '.join(lacking)} has no expert tasks. These families do: "
                f"{', '.join(self._expert)}."
            )

    def _weigh(self, families: Mapping[str, float]) -> tuple[list[tuple[str, str]], list[float]]:
        """Each pairing of family and difficulty, ordered so that both change from task to task."""
        ranked = []
        for step, (difficulty, share) in enumerate(self.difficulties.items()):
            able = [name for name in families if difficulty != EXPERT or name in self._expert]
            if not able:
                raise UsageError(f"holdout leaves no family of {difficulty} tasks to train on.")
            total = sum(families[name] for name in able)
            for at, name in enumerate(able):
                rank = (step - at) % len(self.difficulties), at
                ranked.append((rank, (name, difficulty), share * families[name] / total))
        ranked.sort()
        return [kind for _, kind, _ in ranked], [weight for _, _, weight in ranked]


def _weights(argument: str, choice: Choice, allowed: Collection[str]) -> dict[str, float]:
    names = [choice] if isinstance(choice, str) else choice
    weights = names if isinstance(names, dict) else {name: names.count(name) for name in names}
    for name, weight in weights.items():
        if name not in allowed:
            raise UsageError(f"{argument}: {name!r} is not one of {', '.join(allowed)}.")
        if not (math.isfinite(weight) and (weight == 0 or 1e-9 <= weight <= 1e9)):
            raise UsageError(f"{argument}: the weight of {name!r} must be 0, or from 1e-9 to 1e9.")
    if not any(weights.values()):
        raise UsageError(f"{argument} must name at least one of {', '.join(allowed)}.")
    # In our order, so that the same choice gives the same tasks however it is written.
    return {name: weights[name] for name in allowed if weights.get(name)}
