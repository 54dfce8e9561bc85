"""The environments by id, and the direct API's ways in.

Ours are found as anyone's are: by an entry point. An id in a file chooses among these, and can
never name a module.
"""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any, TypeVar

from sightgym.core.environment import AnyEnvironment, AnyPlayable, Environment
from sightgym.core.episode import Episode
from sightgym.core.saved import SavedEpisode
from sightgym.errors import UsageError

GROUP = "sightgym.environments"

Kind = TypeVar("Kind", bound=type[AnyPlayable])

_registered: dict[str, type[AnyPlayable]] = {}


def register(kind: Kind) -> Kind:
    """Makes an environment's class known by its id in this process. It can be a decorator."""
    for name in map(_dashed, (kind.id, *kind.aliases)):
        # A notebook that runs a cell again makes a new class of the same name.
        if (taken := _registered.get(name, kind)).__qualname__ != kind.__qualname__:
            raise UsageError(f"The id {name!r} belongs to {taken.__module__}.{taken.__qualname__}.")
        _registered[name] = kind
    return kind


@cache
def installed() -> Mapping[str, EntryPoint]:
    return {_dashed(each.name): each for each in entry_points(group=GROUP)}


def environment_ids() -> list[str]:
    """Aliases too. No environment is loaded."""
    return sorted({*installed(), *_registered})


def environment_type(environment_id: str) -> type[AnyPlayable]:
    name = _dashed(environment_id)
    if name not in _registered and name in installed():
        kind = register(installed()[name].load())
        if name not in _registered:
            raise UsageError(f"The entry point {name!r} leads to a class whose id is {kind.id!r}.")
    if name not in _registered:
        known = ", ".join(environment_ids())
        raise UsageError(f"There is no environment {environment_id!r}. Choose from {known}.")
    return _registered[name]


def environment_types() -> list[type[AnyPlayable]]:
    return list(dict.fromkeys(map(environment_type, environment_ids())))


def make(environment_id: str, /, **arguments: Any) -> AnyPlayable:
    """An environment. Its arguments are checked and its data loaded; no browser starts."""
    return environment_type(environment_id).load(arguments)


def for_training(environment_id: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments, choosing generated tasks of the train split unless they say otherwise."""
    kind = environment_type(environment_id)
    chosen = {**kind.options_type.GENERATED, **arguments}
    unused = kind.from_arguments(chosen).options.without_effect()
    return chosen if "split" in unused else {"split": "train", **chosen}


def read_saved(text: str | bytes) -> tuple[AnyEnvironment, SavedEpisode]:
    saved = SavedEpisode.read(text)
    kind = environment_type(saved.environment)
    if not issubclass(kind, Environment):
        raise UsageError(f"Not a saved episode: {kind.id} has none of its own.")
    return kind.from_arguments(saved.options), saved


async def restore(text: str | bytes) -> Episode:
    """The episode that `Episode.to_json` saved, replayed to where it stood."""
    return await Episode.replay(*read_saved(text))


def _dashed(name: str) -> str:
    return name.replace("_", "-")
