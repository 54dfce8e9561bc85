"""Tasks, and endless lists of them that are built one at a time."""

import hashlib
import itertools
import json
from bisect import bisect
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, TypedDict, TypeVar, overload

from pydantic import BaseModel, ConfigDict

from sightgym.core.options import Options, Split

MOST_DRAFTS = 100_000

T = TypeVar("T")


class Value(BaseModel):
    """Immutable, and part of the saved format."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class Label(TypedDict):
    id: str
    family: str
    difficulty: str


class Task(Value):
    id: str
    family: str
    difficulty: str
    prompt: str
    budget: int
    """How many turns the model has."""


class LazyList(Sequence[T]):
    def __init__(self, length: int, build: Callable[[int], T]) -> None:
        self._indices = range(length)
        self._build = build

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        if isinstance(index, slice):
            chosen = self._indices[index]
            return LazyList(len(chosen), lambda at: self._build(chosen[at]))
        return self._build(self._indices[index])


def label_at(options: Options, split: Split, index: int) -> Label:
    # Steps of an irrational length keep every run of indices close to the asked-for mix.
    family = _pick(options.family_weights, index * (5**0.5 - 1) / 2)
    difficulty = _pick(options.difficulty_weights, index * 2**0.5)
    return labelled(options, split, index, family, difficulty)


def labelled(options: Options, split: Split, index: int, family: str, difficulty: str) -> Label:
    seed = "default" if options.seed is None else options.seed
    task_id = f"{family}/{difficulty}/{split}/{seed}/{index}"
    return Label(id=task_id, family=family, difficulty=difficulty)


def generate(
    label: Label, split: Split, draft: Callable[[Random], T | None], content: Callable[[T], Any]
) -> T:
    """The first draft that is sound (not None) and belongs to the split."""
    return next(generate_all(label, split, draft, content))


def generate_all(
    label: Label, split: Split, draft: Callable[[Random], T | None], content: Callable[[T], Any]
) -> Iterator[T]:
    """A hash of a draft's `content` decides its split, so no seed can put one task in both."""
    rng = Random(label["id"])
    for _ in range(MOST_DRAFTS):
        result = draft(rng)
        if result is not None and split_of(content(result)) == split:
            yield result
    raise RuntimeError(f"No sound task was drafted for {label['id']}.")


def split_of(content: Any) -> Split:
    digest = hashlib.blake2b(json.dumps(content).encode(), digest_size=1).digest()
    return "train" if digest[0] % 2 else "test"


def _pick(weights: Mapping[str, float], position: float) -> str:
    bounds = list(itertools.accumulate(weights.values()))
    return list(weights)[bisect(bounds, position % 1 * bounds[-1], hi=len(bounds) - 1)]
