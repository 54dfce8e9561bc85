"""excaligym-geometry for verifiers. See docs/geometry.md."""

import sightgym
from sightgym.geometry.environment import Geometry

load_environment, __getattr__, __all__ = sightgym.loader(Geometry)
