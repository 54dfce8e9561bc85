"""Geometry's controller. The wheel leaves this file out: use `sightgym.geometry.controller`."""

from sightgym.geometry.controller import BrowserController

__all__ = ["BrowserController"]
