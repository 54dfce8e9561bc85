"""browser-task for verifiers. See docs/own-page.md."""

import sightgym
from sightgym.own_page.environment import OwnPage

load_environment, __getattr__, __all__ = sightgym.loader(OwnPage)
