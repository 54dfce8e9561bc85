"""Computer use: environments that are a web page, played with mouse and keyboard.

docs/computer-use.md describes how to write one.
"""

from sightgym.browser.script import Page, ScriptError
from sightgym.computer.actions import ACTIONS, Click, Done, Drag, Move, Press, Scroll, Type, Wait
from sightgym.computer.environment import PageEnvironment, PageOptions, PageState

__all__ = [
    "ACTIONS",
    "Click",
    "Done",
    "Drag",
    "Move",
    "Page",
    "PageEnvironment",
    "PageOptions",
    "PageState",
    "Press",
    "ScriptError",
    "Scroll",
    "Type",
    "Wait",
]
