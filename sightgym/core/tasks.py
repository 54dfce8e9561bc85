"""Tasks, and the sources that build them one at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar, overload

from pydantic import BaseModel, ConfigDict

from sightgym.core.options import Split

T = TypeVar("T")


class Value(BaseModel):
    """Immutable, and part of the saved format."""

    model_config = ConfigDict(frozen=True, defer_build=True)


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


@dataclass(frozen=True)
class TaskSource(Generic[T]):
    count: int
    build: Callable[[int, Split], T]
    has_splits: bool = True

    @staticmethod
    def listed(tasks: Sequence[T]) -> "TaskSource[T]":
        """Fixed tasks, which train and test share."""
        return TaskSource(len(tasks), lambda index, _: tasks[index], has_splits=False)

    def tasks(self, split: Split) -> Sequence[T]:
        return LazyList(self.count, lambda index: self.build(index, split))
