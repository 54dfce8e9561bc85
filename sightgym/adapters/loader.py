"""What a loader module is made of. verifiers is imported only once it asks for something."""

import inspect
from collections.abc import Callable, Mapping
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from sightgym.core.environment import AnyEnvironment
from sightgym.errors import UsageError

if TYPE_CHECKING:
    from verifiers import MultiTurnEnv

P = ParamSpec("P")
R = TypeVar("R")

V1_NAMES = ("Taskset", "Harness", "Env")


def takes(options: Callable[P, Any]) -> Callable[[Callable[..., R]], Callable[P, R]]:
    """Gives a loader the typed arguments of an options class, for type checkers and `help`."""

    def decorate(loader: Callable[..., R]) -> Callable[P, R]:
        fields = options.model_fields  # type: ignore[attr-defined]
        kind = inspect.Parameter.KEYWORD_ONLY
        loader.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
            [
                inspect.Parameter(name, kind, default=field.default, annotation=field.annotation)
                for name, field in fields.items()
            ]
        )
        listed = "".join(f"\n    {name}: {field.description}" for name, field in fields.items())
        loader.__doc__ = f"{inspect.getdoc(loader)}\n\nArguments:{listed}"
        return loader

    return decorate


def has_classic_api() -> bool:
    return tuple(map(int, version("verifiers").split(".")[:2])) < (0, 4)


def load_classic(kind: type[AnyEnvironment], arguments: Mapping[str, Any]) -> "MultiTurnEnv":
    if not has_classic_api():
        raise UsageError(
            f"verifiers {version('verifiers')} has no load_environment() API. Run `vf-eval "
            f"{kind.id}`, which uses this module's v1 taskset, or call "
            f'sightgym.make("{kind.id}"), or install "verifiers<0.4".'
        )
    from sightgym.adapters.classic import ClassicEnv

    return ClassicEnv(kind.from_arguments(arguments))


def v1_exports(kind: type[AnyEnvironment]) -> Callable[[str], type]:
    """A module `__getattr__` that supplies the v1 classes."""

    def lookup(name: str) -> type:
        if name not in V1_NAMES:
            raise AttributeError(name)
        try:
            from sightgym.adapters.v1 import v1_classes

            return v1_classes(kind)[name]
        except (AttributeError, TypeError, ImportError) as error:
            # verifiers swallows these, and would run a bash harness in a remote sandbox instead.
            raise RuntimeError(
                f"The v1 API of {kind.id} needs verifiers 0.3.1 or later, and failed to load "
                f"under {version('verifiers')}: {error!r}"
            ) from error

    return lookup
