"""aim-labs for verifiers. See docs/aim-labs.md."""

import sightgym
from sightgym.aim.environment import AimLabs

load_environment, __getattr__, __all__ = sightgym.loader(AimLabs)
