"""ascii-tree for verifiers. See docs/ascii-tree.md."""

import sightgym
from sightgym.tree.environment import AsciiTree

load_environment, __getattr__, __all__ = sightgym.loader(AsciiTree)
