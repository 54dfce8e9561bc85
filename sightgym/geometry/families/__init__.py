"""Our families of generated tasks. Each takes a Scene, fills it, and returns a Draft."""

from sightgym.geometry.families import (
    circles,
    comparing,
    curves,
    figures,
    lines,
    marking,
    mazes,
    piles,
    reflections,
)

__all__ = [
    "circles",
    "comparing",
    "curves",
    "figures",
    "lines",
    "marking",
    "mazes",
    "piles",
    "reflections",
]
