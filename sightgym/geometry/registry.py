"""The families of generated tasks: ours, and those that other packages add."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from typing import overload

from sightgym.core.options import LEVELS
from sightgym.errors import UsageError
from sightgym.geometry.draft import Draft
from sightgym.geometry.scene import Scene

ENTRY_POINTS = "sightgym.families"

Drafter = Callable[[Scene], Draft]


@dataclass(frozen=True)
class Family:
    draft: Drafter
    difficulties: tuple[str, ...]

    @property
    def built_in(self) -> bool:
        """Any other family is played only when named, so installing one changes no default."""
        return self.draft.__module__.startswith("sightgym.")


_FAMILIES: dict[str, Family] = {}


@overload
def family(draft: Drafter, /) -> Drafter: ...
@overload
def family(*, expert: bool) -> Callable[[Drafter], Drafter]: ...
def family(
    draft: Drafter | None = None, /, *, expert: bool = False
) -> Drafter | Callable[[Drafter], Drafter]:
    """Registers a function as the family of that name: `@family`, or `@family(expert=True)`."""

    def register(draft: Drafter) -> Drafter:
        name = draft.__name__
        # Running the same definition again, as a notebook does, replaces it.
        if name in _FAMILIES and _FAMILIES[name].draft.__module__ != draft.__module__:
            raise UsageError(f"There is already a geometry family named {name!r}.")
        _FAMILIES[name] = Family(draft, LEVELS if expert else LEVELS[:-1])
        return draft

    return register(draft) if draft else register


def families() -> Mapping[str, Family]:
    """Every family that is registered or installed, by name."""
    _load_installed()
    return _FAMILIES


@cache
def _load_installed() -> None:
    for entry_point in entry_points(group=ENTRY_POINTS):
        entry_point.load()
