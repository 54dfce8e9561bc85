"""Our families of generated tasks. Each takes a Scene, fills it, and returns a Draft."""

from sightgym.geometry.families import circles, figures, lines, marking

__all__ = ["circles", "figures", "lines", "marking"]
