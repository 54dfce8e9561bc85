"""The keys of the game."""

from pydantic import create_model

from sightgym.core.tools import Tool

SLIDES = {
    way: create_model(way.title(), __base__=Tool, __doc__=f"Slide every tile {way}.")
    for way in ("left", "right", "up", "down")
}


class Screenshot(Tool):
    """See the board again."""


class Done(Tool):
    """End the game."""
