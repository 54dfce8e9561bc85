"""The part of the canvas that neither the toolbar nor the panel ever covers."""

from collections.abc import Sequence

from sightgym.editor.colours import DARK_GREY, FILLS, PALE_GREY
from sightgym.editor.draft import Draft
from sightgym.editor.shapes import Box, Shape

AREA = Box(250, 116, 840, 490)

Cell = tuple[int, int]


def grid(columns: int, rows: int, area: Box = AREA) -> dict[Cell, Box]:
    width, height = area.width // columns, area.height // rows
    return {
        (column, row): Box(area.x + column * width, area.y + row * height, width, height)
        for row in range(rows)
        for column in range(columns)
    }


def begin(draft: Draft, title: str, noun: str, words: Sequence[str]) -> None:
    draft.noun, draft.words = noun, list(words)
    draft.add_text(28, 112, title, 28)


def add_backdrop(draft: Draft, box: Box, heading: str = "") -> Shape:
    """A zone that is locked, as people lock what they work on top of."""
    zone = draft.add(
        "rectangle", box, fill=PALE_GREY, stroke=DARK_GREY, stroke_width=1, locked=True
    )
    if heading:
        draft.add_text(box.x + 14, box.y + 8, heading, 20, locked=True)
    return zone


def set_one_apart(draft: Draft) -> None:
    """Often an item stands out by its colour or outline, and can be named by that."""
    for look in (
        {"fill": FILLS[draft.rare_hue]},
        {"stroke_style": draft.one(("dashed", "dotted"))},
    ):
        if draft.rng.random() < 0.6:
            draft.put(draft.one(draft.free()).but(**look))
