"""Where Excalidraw's controls are on a 1120x672 screen, and the actions that work them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely

from sightgym.computer import Click, Drag, Press, Scroll, Type
from sightgym.core.screen import Spot
from sightgym.core.tools import Tool
from sightgym.editor.shapes import CLEAR, Box, Shape

DESELECT = Click(x=930, y=38)
TOOLBAR = {"rectangle": 440, "diamond": 480, "ellipse": 520, "arrow": 560, "text": 680}
SHORTCUTS = {"rectangle": "r", "diamond": "d", "ellipse": "o", "arrow": "a", "text": "t"}
PALETTE_KEYS = {"red": "b", "green": "z", "blue": "s", "yellow": "c"}
HANDLE_GAP, TURNING_HANDLE_GAP = 4, 20

SWATCHES = {"red": 65, "green": 91, "blue": 117, "yellow": 143, "picker": 187}
PANEL_TOP, PANEL_BOTTOM, LAST_ROW_SCROLLED = 88, 570, 550
SCROLL = 300  # a distance that every dialect can say
# How tall a row of the panel is, and how far down it the controls are.
BUTTON_ROW = (71, 39)
ROWS = {
    "stroke": (65, 36),
    "fill": (65, 36),
    "vertical_alignment": (52, 20),
    "opacity": (79, 29),
    "across": (71, 39),
    "down": (40, 8),
}
BUTTONS: dict[str, Sequence[object]] = {
    "fill_style": ("hachure", "cross-hatch", "solid"),
    "stroke_width": (1, 2, 4),
    "stroke_style": ("solid", "dashed", "dotted"),
    "font_size": (16, 20, 28, 36),
    "layers": ("back", "backward", "forward", "front"),
    "across": ("left", "middle", "right", "distribute"),
    "down": ("top", "middle", "bottom", "distribute"),
    "actions": ("duplicate", "delete", "group"),
}


class Control(NamedTuple):
    """A control of the panel. Where it is depends on what is selected."""

    row: str
    value: object


Route = Sequence[Tool]
Steps = Sequence[Tool | Control]


def press(*keys: str) -> list[Tool]:
    return [Press(keys=each) for each in keys]


def drag(start: Spot, end: Spot, *keys: str) -> Drag:
    x1, y1, x2, y2 = map(round, (*start, *end))
    return Drag(x1=x1, y1=y1, x2=x2, y2=y2, keys=list(keys))


def write(text: str) -> list[Tool]:
    return [Type(text=text), Press(keys="escape")]


def tool(kind: str) -> Click:
    return Click(x=TOOLBAR[kind], y=38)


def grip(shape: Shape) -> Spot:
    """A point at which a click selects the shape."""
    if shape.kind != "line":
        return shape.box.centre
    inner = shapely.Polygon(shape.points).buffer(-3).representative_point()
    return inner.x, inner.y


def click(shape: Shape, **how: object) -> Click:
    return Click.at(grip(shape)).model_copy(update=how)


def select(shapes: Sequence[Shape]) -> list[Tool]:
    first, *others = shapes
    return [click(first), *(click(each, keys=["shift"]) for each in others)]


def sweep(shapes: Sequence[Shape]) -> Drag:
    """A drag from corner to corner, just around the shapes."""
    box = Box.around(corner for each in shapes for corner in each.box.corners).grown(10)
    return drag(box.at(0, 0), box.at(1, 1))


def from_menu(shape: Shape, y: int, scrolled: bool = False) -> list[Tool]:
    """The context menu is taller than the screen, so its items are always at the same height."""
    x = round(grip(shape)[0]) + 30
    scroll = [Scroll(x=x, y=300, dy=SCROLL)] * scrolled
    return [click(shape, button="right"), *scroll, Click(x=x, y=y)]


def worked(steps: Steps, selection: Sequence[Shape]) -> Iterator[Tool]:
    """The steps, with a click for each control, after scrolling the panel if it is out of sight."""
    heights, y = {}, PANEL_TOP
    for row in _rows(selection):
        height, down = ROWS.get(row, BUTTON_ROW)
        heights[row], y = y + down, y + height
    scrolled = 0
    for step in steps:
        if not isinstance(step, Control):
            yield step
            continue
        while heights[step.row] - scrolled > PANEL_BOTTOM:
            scrolled = min(scrolled + SCROLL, heights["actions"] - LAST_ROW_SCROLLED)
            yield Scroll(x=195, y=330, dy=SCROLL)
        yield Click(x=_across(step), y=heights[step.row] - scrolled)


def _across(control: Control) -> int:
    row, value = control
    if row == "opacity":
        return round(38 + 1.56 * int(str(value)))
    return (
        SWATCHES[str(value)] if row in ("stroke", "fill") else 44 + 40 * BUTTONS[row].index(value)
    )


def _rows(selection: Sequence[Shape]) -> list[str]:
    kinds = {each.kind for each in selection} - {"frame"}
    drawn, closed = kinds - {"text"}, kinds - {"text", "arrow"}
    lettered = {each.kind for each in selection if each.text} - {"frame"}
    shown = {
        "stroke": True,
        "fill": closed,
        "fill_style": any(each.fill != CLEAR for each in selection),
        "stroke_width": drawn,
        "stroke_style": drawn,
        "sloppiness": drawn,
        "edges": closed - {"ellipse"},
        "arrow_type": "arrow" in kinds,
        "font": lettered,
        "font_size": lettered,
        "text_alignment": lettered - {"arrow"},
        "vertical_alignment": lettered - {"arrow", "text"},
        "arrowheads": "arrow" in kinds,
        "opacity": True,
        "layers": True,
        "across": len(selection) > 1 and all(each.kind != "frame" for each in selection),
        "down": len(selection) > 1 and all(each.kind != "frame" for each in selection),
        "actions": True,
    }
    return [row for row, is_shown in shown.items() if is_shown]
