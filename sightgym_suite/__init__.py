"""sightgym-suite for verifiers. See docs/suite.md."""

import sightgym
from sightgym.suite import Suite

load_environment, __getattr__, __all__ = sightgym.loader(Suite)
