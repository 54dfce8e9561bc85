"""The environments by id, and the direct API's ways in."""

import importlib
from types import ModuleType
from typing import Any

from pydantic import ValidationError

from sightgym.core.environment import AnyEnvironment
from sightgym.core.episode import Episode, SavedEpisode
from sightgym.core.options import explain
from sightgym.errors import UsageError

FOLDERS = {
    "excaligym-geometry": "geometry",
    "aim-labs": "aim",
    "browser-2048": "game2048",
    "ascii-tree": "tree",
}
ALIASES = {"aim-labs-env": "aim-labs", "hud-browser-2048": "browser-2048"}


def module_of(environment_id: str, name: str) -> ModuleType:
    """A module of an environment's folder. Every folder has the same ones."""
    dashed = environment_id.replace("_", "-")
    folder = FOLDERS.get(ALIASES.get(dashed, dashed))
    if folder is None:
        known = ", ".join([*FOLDERS, *ALIASES])
        raise UsageError(f"There is no environment {environment_id!r}. Choose from {known}.")
    return importlib.import_module(f"sightgym.{folder}.{name}")


def environment_type(environment_id: str) -> type[AnyEnvironment]:
    found: type[AnyEnvironment] = module_of(environment_id, "environment").ENVIRONMENT
    return found


def make(environment_id: str, /, **arguments: Any) -> AnyEnvironment:
    """An environment. Its arguments are checked and its data loaded; no browser starts."""
    environment = environment_type(environment_id).from_arguments(arguments)
    len(environment.tasks)
    return environment


def read_saved(text: str | bytes) -> tuple[AnyEnvironment, SavedEpisode]:
    try:
        saved = SavedEpisode.model_validate_json(text)
    except ValidationError as error:
        raise explain(error, SavedEpisode, "Not a saved episode that this release reads") from None
    return environment_type(saved.environment).from_arguments(saved.options), saved


async def restore(text: str | bytes) -> Episode:
    """The episode that `Episode.to_json` saved, replayed to where it stood."""
    return await Episode.replay(*read_saved(text))
