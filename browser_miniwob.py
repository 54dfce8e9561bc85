"""browser-miniwob for verifiers. See docs/miniwob.md."""

import sightgym
from sightgym.miniwob.environment import MiniWob

load_environment, __getattr__, __all__ = sightgym.loader(MiniWob)
