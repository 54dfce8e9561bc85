"""ascii-tree for verifiers. See docs/ascii-tree.md."""

from typing import TYPE_CHECKING, Any

from sightgym.adapters.loader import V1_NAMES, load_classic, takes, v1_exports
from sightgym.tree.environment import AsciiTree, TreeOptions

if TYPE_CHECKING:
    from verifiers import MultiTurnEnv

__all__ = ["load_environment", *V1_NAMES]
__getattr__ = v1_exports(AsciiTree)


@takes(TreeOptions)
def load_environment(**arguments: Any) -> "MultiTurnEnv":
    """Write the directory tree that a text describes."""
    return load_classic(AsciiTree, arguments)
