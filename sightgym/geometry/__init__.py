"""excaligym-geometry: drawing on real Excalidraw. These names are what a family's author needs."""

from sightgym.geometry import checks, families
from sightgym.geometry.draft import Draft, Item, UnusableScene, require
from sightgym.geometry.predicates import Check, predicate
from sightgym.geometry.registry import family
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape

__all__ = [
    "Check",
    "Draft",
    "Item",
    "Scene",
    "Shape",
    "UnusableScene",
    "checks",
    "families",
    "family",
    "predicate",
    "require",
]
