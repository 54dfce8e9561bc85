"""browser-2048 for verifiers. See docs/2048.md."""

import sightgym
from sightgym.game2048.environment import Game2048

load_environment, __getattr__, __all__ = sightgym.loader(Game2048)
