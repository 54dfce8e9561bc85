"""Each family: its edit, the scenes that it is set in, and what its edits unsettle."""

from sightgym.editor.draft import Draft
from sightgym.editor.edits import Edit, Family, Scenery, each
from sightgym.editor.families import (
    arranging,
    connecting,
    looking,
    shaping,
    styling,
    whole,
    writing,
)
from sightgym.editor.scenes.boards import board, icons, piles, wall, wide_wall, wireframe
from sightgym.editor.scenes.diagrams import begun_table, flowchart, org_chart, system, table

DIAGRAMS = (flowchart, system, org_chart)
ZONED = (board, wireframe)
LABELLED = (*DIAGRAMS, *ZONED, wall)

MIXABLE = {
    "recolour": each(styling.recolour, LABELLED, "look"),
    "hex_colour": each(styling.hex_colour, LABELLED, "look"),
    "stroke_style": each(styling.stroke_style, LABELLED, "look"),
    "fill_style": each(styling.fill_style, LABELLED),
    "opacity": each(styling.opacity, LABELLED),
    "font_size": each(styling.font_size, (*LABELLED, icons)),
    "copy_style": each(styling.copy_style, LABELLED, "look"),
    "delete": each(arranging.delete, LABELLED, "place arrows"),
    "move_into": each(shaping.move_into, ZONED, "place"),
    "duplicate": each(shaping.duplicate, ZONED, "look place"),
    "resize": each(shaping.resize, (wall,)),
    "add_text": each(writing.add_text, (begun_table, system, flowchart)),
    "edit_text": each(writing.edit_text, LABELLED),
    "connect": each(connecting.connect, DIAGRAMS, "arrows"),
    "reroute": each(connecting.reroute, DIAGRAMS, "arrows"),
    "align": each(arranging.align, (wall,)),
    "distribute": each(arranging.distribute, (wall,)),
    "group": each(arranging.group, (wall,)),
    "lock": each(arranging.lock, LABELLED),
    "frame": each(arranging.frame, (wall,)),
}


def mixed(draft: Draft, count: int) -> list[Edit]:
    """Edits of different families, on a scene that suits them all."""
    scenery: Scenery = draft.one(LABELLED)
    scenery(draft)
    suited = [family for family in MIXABLE.values() if scenery in family.scenes]
    chosen = draft.rng.sample(suited, count)
    draft.unsettled = {aspect for family in chosen for aspect in family.unsettles}
    return [edit for family in chosen for edit in family.edits(draft, 1)]


FAMILIES = MIXABLE | {
    "rotate": each(shaping.rotate, (wall,)),
    "flip": each(shaping.flip, (icons,)),
    "layer": each(arranging.layer, (piles,)),
    "off_screen": each(looking.off_screen, (wide_wall,)),
    "question": Family((system, org_chart, *ZONED, wall), looking.questions),
    "inspect": each(looking.inspect, (system, org_chart, wall)),
    "mixed": Family((), mixed),
    "build": Family((table,), whole.build),
    "repair": Family((whole.half_a_page,), whole.repair, prompt=whole.REPAIR),
}
EXPERT_FAMILIES = ("build", "repair")
