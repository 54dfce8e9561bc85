"""aim-labs for verifiers. See docs/aim-labs.md."""

from typing import TYPE_CHECKING, Any

from sightgym.adapters.loader import V1_NAMES, load_classic, takes, v1_exports
from sightgym.aim.environment import AimLabs, AimOptions

if TYPE_CHECKING:
    from verifiers import MultiTurnEnv

__all__ = ["load_environment", *V1_NAMES]
__getattr__ = v1_exports(AimLabs)


@takes(AimOptions)
def load_environment(**arguments: Any) -> "MultiTurnEnv":
    """Click red discs. The reward is the share of targets hit."""
    return load_classic(AimLabs, arguments)
