"""browser-widgets for verifiers. See docs/widgets.md."""

import sightgym
from sightgym.widgets.environment import Widgets

load_environment, __getattr__, __all__ = sightgym.loader(Widgets)
