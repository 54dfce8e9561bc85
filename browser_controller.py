"""The geometry environment's controller. Not installed: import it from `sightgym.geometry`."""

from sightgym.geometry.controller import BrowserController

__all__ = ["BrowserController"]
