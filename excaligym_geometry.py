"""excaligym-geometry for verifiers. See docs/geometry.md."""

from typing import TYPE_CHECKING, Any

from sightgym.adapters.loader import V1_NAMES, load_classic, takes, v1_exports
from sightgym.geometry.environment import Geometry, GeometryOptions

if TYPE_CHECKING:
    from verifiers import MultiTurnEnv

__all__ = ["load_environment", *V1_NAMES]
__getattr__ = v1_exports(Geometry)


@takes(GeometryOptions)
def load_environment(**arguments: Any) -> "MultiTurnEnv":
    """Draw geometry on real Excalidraw, scored exactly from the elements drawn."""
    return load_classic(Geometry, arguments)
