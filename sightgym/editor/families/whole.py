"""Tasks about a whole diagram: building one from a description, and repairing one."""

from collections.abc import Sequence
from dataclasses import replace

from sightgym.editor.colours import FILLS
from sightgym.editor.draft import Draft, arrow_between
from sightgym.editor.edits import Edit, Maker, Stage
from sightgym.editor.families.connecting import connect, disconnect, join_any, reroute
from sightgym.editor.families.shaping import into
from sightgym.editor.families.styling import background, outline, palette_hue
from sightgym.editor.families.writing import edit_text
from sightgym.editor.interface import (
    SHORTCUTS,
    Control,
    Route,
    drag,
    press,
    tool,
    worked,
    write,
)
from sightgym.editor.scenes.diagrams import add_network, add_steps
from sightgym.editor.scenes.layout import AREA, begin, grid
from sightgym.editor.scenes.words import SERVICES, SYSTEMS
from sightgym.editor.shapes import BLACK, Box, Shape
from sightgym.editor.tasks import Want

REPAIR = (
    'Make the diagram headed "Draft" match the locked one headed "Reference". Mend every '
    "difference in labels, background colours, dashed or dotted outlines, and which shapes the "
    "arrows join. Arrows must be solid lines in the default colour, attached at both ends. The "
    "reference may be laid out as a mirror image, left to right, top to bottom or both, and its "
    "shapes lie a little differently. No shape is to move."
)
HALVES = list(grid(2, 1, Box(AREA.x, AREA.y + 14, AREA.width, AREA.height - 4)).values())
BUILT_FROM_NOTHING = 8  # with fewer edits than this, the table starts with some shapes in it
LOOK_ALIKE = {"rectangle": "ellipse", "ellipse": "rectangle", "diamond": "rectangle"}


def build(draft: Draft, count: int) -> list[Edit]:
    if count < BUILT_FROM_NOTHING:
        add_steps(draft)
        for _ in range(2):  # arrows that are already drawn, placed as `connect` would place them
            draft.put(draft.planned.pop(connect(draft).wants[0].id))
    shapes = [_draw_shape(draft) for _ in range(count // 2 + 1)]
    nodes = [*draft.all_items(), *draft.planned.values()]
    # Each arrow ties one new shape to those before it.
    arrows = [
        join_any(draft, [draft.shuffled((nodes[at], other)) for other in nodes[:at]])
        for at in range(len(nodes) - (count - len(shapes)), len(nodes))
    ]
    return shapes + [_resting_on(shapes, arrow) for arrow in arrows]


def _resting_on(shapes: Sequence[Edit], arrow: Edit) -> Edit:
    """An arrow counts only if its new shapes do, or joining shapes drawn anywhere would pay."""
    ends = arrow.wants[0].has["start"], arrow.wants[0].has["end"]
    needed = [want for shape in shapes for want in shape.wants if want.id in ends]
    return replace(arrow, wants=[*arrow.wants, *needed], stage=Stage.LAST)


def _draw_shape(draft: Draft) -> Edit:
    zone, place = draft.take_vacancy()
    shape = Shape(id=draft.new_id(), kind=draft.one(LOOK_ALIKE)).placed(place)
    shape = draft.plan(shape.but(text=draft.word(lambda word: shape.has_room_for(word, 18))))
    hue = palette_hue(draft)
    fill = list(worked([Control("fill", hue)], [shape]))

    def drawn(choose: Route) -> Route:
        sides = drag(place.at(0, 0), place.at(1, 1))
        return [*choose, sides, *fill, *press("enter"), *write(shape.text)]

    has = {"kind": shape.kind, "text": shape.text, "fill": hue}
    return Edit(
        f'Draw a {hue}-filled {shape.kind} labelled "{shape.text}" {into(draft, zone, "in")}.',
        [Want(id=shape.id, has=has, inside=zone, moves=True)],
        route=drawn([tool(shape.kind)]),
        second_route=drawn(press(SHORTCUTS[shape.kind])),
        near_miss=drawn([tool(LOOK_ALIKE[shape.kind])]),
    )


def half_a_page(draft: Draft) -> None:
    begin(draft, draft.one(SYSTEMS), "shape", SERVICES)
    half = draft.one(HALVES)
    draft.add_text(half.x + 46, AREA.y - 14, "Draft", 20)
    add_network(draft, grid(2, 4, half.grown(-8)), 8)


def repair(draft: Draft, count: int) -> list[Edit]:
    """The reference is the scene that some ordinary edits would make, shown beside the draft."""

    def dashes(draft: Draft) -> Edit:
        return outline(draft, "stroke_style", draft.one(("dashed", "dotted")))

    def plain_connect(draft: Draft) -> Edit:
        edit = connect(draft)
        has = edit.wants[0].has | {"stroke": BLACK, "stroke_style": "solid"}
        return replace(edit, wants=[Want(id=edit.wants[0].id, has=has)])

    to_arrows: Sequence[Maker] = (plain_connect, reroute, disconnect)
    makers = [draft.one((background, dashes, edit_text, *to_arrows)) for _ in range(count)]
    draft.unsettled = ("look", "place", "arrows")
    edits = []
    for make in sorted(makers, key=lambda make: make not in to_arrows):
        edits.append(make(draft))
        draft.landmarks.clear()  # no sentence is shown
    _add_reference(draft, [want for edit in edits for want in edit.wants])
    return edits


def _add_reference(draft: Draft, wants: Sequence[Want]) -> None:
    _, heading, *given = draft.shapes.values()
    draft_half, other_half = HALVES if heading.x < AREA.centre[0] else HALVES[::-1]
    # Or copying the style of each shape to the one in the same place would pay unread.
    across, down = draft.one((1, -1)), draft.one((1, -1))
    shapes = {each.id: each for each in given}
    for want in wants:
        shape = shapes.get(want.id, Shape(id=want.id)).but(**want.has)
        shapes[want.id] = shape.but(fill=FILLS.get(shape.fill, shape.fill))
        if want.gone:
            del shapes[want.id]
    shift, (middle_x, middle_y) = other_half.x - draft_half.x, draft_half.centre
    draft.add_text(heading.x + shift, heading.y, "Reference", 20, locked=True)
    for shape in shapes.values():
        id = f"reference-{shape.id}"
        if shape.kind == "arrow":
            ends = (draft.shapes[f"reference-{end}"] for end in (shape.start, shape.end))
            draft.put(arrow_between(id, *ends).but(locked=True))
        else:
            # Out of step with the draft, or a copy of the reference would win unread.
            x, y = shape.box.centre
            x = middle_x + across * (x - middle_x) + shift + draft.rng.randint(-18, 18)
            y = middle_y + down * (y - middle_y) + draft.rng.randint(-10, 10)
            place = Box.centred((x, y), shape.width, shape.height)
            draft.put(shape.placed(place).but(id=id, locked=True))
