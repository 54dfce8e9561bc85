"""What a loader module is made of. verifiers is imported only once it asks for something."""

import inspect
from collections.abc import Callable, Mapping
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from sightgym.core.environment import AnyPlayable
from sightgym.errors import UsageError
from sightgym.registry import register

if TYPE_CHECKING:
    from verifiers import MultiTurnEnv

V1_NAMES = ("Taskset", "Harness", "Env")


def loader(
    kind: type[AnyPlayable],
) -> tuple[Callable[..., "MultiTurnEnv"], Callable[[str], type], list[str]]:
    """A loader module's `load_environment`, `__getattr__` and `__all__`: both verifiers APIs."""
    register(kind)

    def load_environment(**arguments: Any) -> "MultiTurnEnv":
        return load_classic(kind, arguments)

    fields, keyword = kind.options_type.model_fields, inspect.Parameter.KEYWORD_ONLY
    load_environment.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter(name, keyword, default=field.default, annotation=field.annotation)
            for name, field in fields.items()
        ]
    )
    listed = "".join(f"\n    {name}: {field.description}" for name, field in fields.items())
    load_environment.__doc__ = f"{inspect.getdoc(kind)}\n\nArguments:{listed}"
    return load_environment, _v1_exports(kind), ["load_environment", *V1_NAMES]


def has_classic_api() -> bool:
    return tuple(map(int, version("verifiers").split(".")[:2])) < (0, 4)


def load_classic(kind: type[AnyPlayable], arguments: Mapping[str, Any]) -> "MultiTurnEnv":
    if not has_classic_api():
        raise UsageError(
            f"verifiers {version('verifiers')} has no load_environment() API. Run `vf-eval "
            f"{kind.id}`, which uses this module's v1 taskset, or call "
            f'sightgym.make("{kind.id}"), or install "verifiers<0.4".'
        )
    from sightgym.adapters.classic import ClassicEnv

    return ClassicEnv(kind.load(arguments))


def _v1_exports(kind: type[AnyPlayable]) -> Callable[[str], type]:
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
