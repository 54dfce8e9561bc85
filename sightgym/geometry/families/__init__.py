"""Our families of generated tasks. Each takes a Scene, fills it, and returns a Draft."""

from sightgym.geometry.families import (
    circles,
    curves,
    figures,
    lines,
    marking,
    mazes,
    piles,
    reflections,
    tiles,
    turning,
)

__all__ = [
    "circles",
    "curves",
    "figures",
    "lines",
    "marking",
    "mazes",
    "piles",
    "reflections",
    "tiles",
    "turning",
]
