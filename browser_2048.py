"""browser-2048 for verifiers. See docs/2048.md."""

from typing import TYPE_CHECKING, Any

from sightgym.adapters.loader import V1_NAMES, load_classic, takes, v1_exports
from sightgym.game2048.environment import Game2048, GameOptions

if TYPE_CHECKING:
    from verifiers import MultiTurnEnv

__all__ = ["load_environment", *V1_NAMES]
__getattr__ = v1_exports(Game2048)


@takes(GameOptions)
def load_environment(**arguments: Any) -> "MultiTurnEnv":
    """Play 2048 in a browser, from screenshots."""
    return load_classic(Game2048, arguments)
