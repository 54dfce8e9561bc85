"""Tasks in which the work is to find something out."""

import math
from dataclasses import replace
from itertools import islice

from sightgym.computer import Done, Scroll
from sightgym.editor.colours import FILLS, hue_of
from sightgym.editor.draft import Draft, Unfit
from sightgym.editor.edits import Edit
from sightgym.editor.families.styling import any_hex, fill_with, palette_hue
from sightgym.editor.interface import DESELECT, Control, Route, click, press, worked
from sightgym.editor.naming import Named, by_label, by_look, by_relation, described, target
from sightgym.editor.scenes.layout import AREA
from sightgym.editor.shapes import Box, Shape

FITTED = Box(16, 76, 1088, 580)
"""Where "zoom to fit" puts the scene."""


def questions(draft: Draft, count: int) -> list[Edit]:
    """A count is made first, since it repaints the scene."""
    counts = [_count(draft)] if draft.rng.random() < 0.15 * count else []
    return draft.shuffled(counts + [_label(draft) for _ in range(count - len(counts))])


def _label(draft: Draft) -> Edit:
    ways = draft.shuffled((by_look, by_relation, by_relation))
    found = filter(None, (described(draft, draft.free(), way) for way in ways))
    named = draft.one(islice(found, 1))
    wrong = draft.one(each.text for each in draft.all_items() if each != named.shape)
    return _asked(f"What is the label of {named}?", named.shape.text, wrong)


def _count(draft: Draft) -> Edit:
    """Every count is as likely as another, so that none is a good guess."""
    hue, *other_hues = draft.shuffled(draft.common_hues)
    items = draft.shuffled(draft.all_items())
    count = draft.rng.randint(1, len(items))
    for at, item in enumerate(items):
        if at < count or hue_of(item.fill) == hue:
            draft.put(item.but(fill=FILLS[hue if at < count else draft.one(other_hues)]))
    plural = "boxes" if draft.noun == "box" else f"{draft.noun}s"
    return _asked(f"How many {plural} are {hue}?", str(count), str(count + 1))


def inspect(draft: Draft) -> Edit:
    """Only a panel tells the answer."""
    draft.unsettled = ("look",)  # some shapes get colours that have no name
    named = target(draft)
    if draft.rng.random() < 0.5:
        colour = any_hex(draft, pale=True)
        shape = draft.put(named.shape.but(fill=colour))
        look = [click(shape), *worked([Control("fill", "picker")], [shape])]
        sentence = f"What is the hex code of the background colour of {named}?"
        return _asked(sentence, colour, any_hex(draft, pale=True), look)
    width = int(named.shape.width) + draft.rng.randint(0, 19)
    shape = draft.put(
        named.shape.placed(Box.centred(named.shape.box.centre, width, named.shape.height))
    )
    sentence = f"Exactly how many pixels wide is {named}, as Excalidraw's properties give it?"
    return _asked(sentence, str(width), str(width + 1), [click(shape), *press("alt+/", "alt+/")])


def _asked(sentence: str, answer: str, wrong: str, look: Route = ()) -> Edit:
    return Edit(
        sentence,
        [],
        route=[*look, Done(answer=answer)],
        second_route=[Done(answer=f'"{answer.upper().removeprefix("#")}"')],
        near_miss=[Done(answer=wrong)],
        answer=answer,
    )


def off_screen(draft: Draft) -> Edit:
    hue = palette_hue(draft)

    def suits(note: Shape) -> bool:
        is_clickable = FITTED.grown(-30).holds(_zoomed_to_fit(draft, note).box)
        return not AREA.overlaps(note.box) and hue_of(note.fill) != hue and is_clickable

    note = draft.one(draft.free(suits))
    draft.claim(note)
    zoomed, centred = (
        fill_with(draft, Named(by_label(draft, note), [shown]), hue)
        for shown in (_zoomed_to_fit(draft, note), note.placed(Box.centred(AREA.centre, 1, 1)))
    )
    dx, dy = (round(there - here) for there, here in zip(note.box.centre, AREA.centre))
    away, back = (Scroll(x=DESELECT.x, y=DESELECT.y, dx=dx * way, dy=dy * way) for way in (1, -1))
    return replace(
        zoomed,
        route=[*press("shift+1"), *zoomed.route],
        second_route=[away, *centred.route, back],
        near_miss=[*press("shift+1"), *zoomed.near_miss],
    )


def _zoomed_to_fit(draft: Draft, shape: Shape) -> Shape:
    whole = Box.around(each.box.at(at, at) for each in draft.shapes.values() for at in (0, 1))
    tenths = 10 * min(FITTED.width / whole.width, FITTED.height / whole.height)
    if abs(tenths - round(tenths)) < 0.02:  # too near a step to tell which zoom it takes
        raise Unfit
    zoom = math.floor(tenths) / 10
    x, y = (FITTED.centre[at] + (shape.box[at] - whole.centre[at]) * zoom for at in (0, 1))
    return shape.placed(Box(x, y, shape.width * zoom, shape.height * zoom))
