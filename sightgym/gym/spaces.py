"""Gymnasium's spaces of text and of lists, with the limits that tools and prompts have."""

import ctypes
import multiprocessing
import string
from collections.abc import Sequence
from typing import Any

from gymnasium import Space, spaces
from gymnasium.vector import utils

from sightgym.errors import UsageError


class AnyText(spaces.Text):
    """Text in any script. A sample is as short as it may be: one letter names a key too."""

    def __init__(self, max_length: int, min_length: int = 0) -> None:
        characters = string.ascii_lowercase + string.digits
        super().__init__(max_length, min_length=min_length, charset=characters)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and self.min_length <= len(x) <= self.max_length

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        if mask is None and probability is None:
            mask = min(max(self.min_length, 1), self.max_length), None
        return super().sample(mask, probability)

    def __repr__(self) -> str:
        return f"AnyText({self.min_length}, {self.max_length})"


class Several(spaces.Sequence):
    """A tuple whose length has limits. Most samples are as short as they may be."""

    def __init__(self, space: Space[Any], fewest: int, most: float) -> None:
        super().__init__(space)
        self.fewest, self.most = fewest, most

    def contains(self, x: Any) -> bool:
        return super().contains(x) and self.fewest <= len(x) <= self.most

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if mask is not None or probability is not None:
            return super().sample(mask, probability)
        length = min(self.fewest + self.np_random.geometric(0.75) - 1, self.most)
        return tuple(self.feature_space.sample() for _ in range(int(length)))

    def __repr__(self) -> str:
        return f"Several({self.feature_space}, {self.fewest}, {self.most})"


class SharedTexts(Sequence[str]):
    """What the workers last wrote.

    AsyncVectorEnv reads its shared memory once, and hands out copies of that view. Gymnasium's own
    text is read as strings, which then never change.
    """

    def __init__(self, memory: Sequence[Any]) -> None:
        self._memory = memory

    def __len__(self) -> int:
        return len(self._memory)

    def __getitem__(self, index: Any) -> Any:
        return tuple(each.value for each in self._memory)[index]

    def __deepcopy__(self, _: Any) -> Any:
        return self[:]


@utils.create_shared_memory.register(AnyText)
def _share(space: AnyText, n: int = 1, ctx: Any = multiprocessing) -> list[Any]:
    return [ctx.RawArray(ctypes.c_wchar, space.max_length) for _ in range(n)]


@utils.read_from_shared_memory.register(AnyText)
def _read(space: AnyText, shared_memory: list[Any], n: int = 1) -> SharedTexts:
    return SharedTexts(shared_memory)


@utils.write_to_shared_memory.register(AnyText)
def _write(space: AnyText, index: int, value: str, shared_memory: list[Any]) -> None:
    if value not in space:
        raise UsageError(f"Workers can share no text of over {space.max_length:,} characters.")
    shared_memory[index].value = value
