"""Edits that move, copy, resize, turn or flip one shape."""

from sightgym.computer import Click
from sightgym.core.screen import Spot
from sightgym.editor.comparing import MEMBERSHIPS, PROPERTIES
from sightgym.editor.draft import Draft, Vacancy
from sightgym.editor.edits import Edit, changed
from sightgym.editor.interface import (
    HANDLE_GAP,
    TURNING_HANDLE_GAP,
    Route,
    click,
    drag,
    from_menu,
    press,
)
from sightgym.editor.naming import Named, landmark, target
from sightgym.editor.scenes.boards import WALL
from sightgym.editor.shapes import Box, Shape, turned
from sightgym.editor.tasks import Want

CLEARLY = 12  # pixels: three times the tolerance
COPIED = sorted(PROPERTIES - MEMBERSHIPS - {"x", "y"})
FLIPS = {"horizontally (left to right)": (0, "shift+h", 473), "vertically": (1, "shift+v", 499)}


def move_into(draft: Draft) -> Edit:
    named, (zone, place) = _item_and_vacancy(draft)
    here = named.shape.box.centre
    return Edit(
        f"Move {named} {into(draft, zone)}.",
        [Want(id=named.shape.id, inside=zone, moves=True)],
        route=[drag(here, place.centre)],
        second_route=[Click.at(here), *press("ctrl+x"), Click.at(place.centre), *press("ctrl+v")],
        near_miss=[drag(here, place.at(0.2, 0.5))],
        select_all=[*press("ctrl+a"), drag(here, place.centre)],
    )


def duplicate(draft: Draft) -> Edit:
    named, (zone, place) = _item_and_vacancy(draft)
    here, copy = named.shape.box.centre, draft.plan(named.shape.but(id=draft.new_id()))
    has = {name: getattr(copy, name) for name in COPIED}
    return Edit(
        f"Put a copy of {named} {into(draft, zone)}.",
        [Want(id=copy.id, has=has, inside=zone, moves=True)],
        route=[Click.at(here), *press("ctrl+c"), Click.at(place.centre), *press("ctrl+v")],
        second_route=[drag(here, place.centre, "alt")],
        near_miss=[drag(here, place.centre)],
        select_all=[*press("ctrl+a"), drag(here, place.centre, "alt")],
    )


def _item_and_vacancy(draft: Draft) -> tuple[Named, Vacancy]:
    named = target(draft)
    box = named.shape.box
    return named, draft.take_vacancy(lambda each: not draft.shapes[each.zone].box.holds(box))


def into(draft: Draft, zone: str, preposition: str = "into") -> str:
    return (
        f"{preposition} {draft.titles[zone]}, wholly inside it and on top of no other shape or text"
    )


def resize(draft: Draft) -> Edit:
    named = target(draft)
    shape, others = named.shape, [each for each in draft.all_items() if each != named.shape]

    def suits(model: Shape) -> bool:
        resized = shape.but(width=model.width, height=model.height)
        return (
            min(abs(model.width - shape.width), abs(model.height - shape.height)) >= CLEARLY
            and resized.has_room_for(shape.text, shape.font_size)
            and any(cell.grown(-8).holds(resized.box) for cell in WALL.values())
        )

    model = draft.one(each for each in others if each.id not in draft.targets and suits(each))
    old = shape.box.grown(HANDLE_GAP)
    new = Box(shape.x, shape.y, model.width, model.height).grown(HANDLE_GAP)
    widen = [click(shape), drag(old.at(1, 0.5), new.at(1, 0.5))]
    foot = new.centre[0]
    return Edit(
        f"Resize {named} to the width and height of {landmark(draft, model)}, keeping its top "
        "left corner where it is.",
        changed(named, width=model.width, height=model.height),
        route=[click(shape), drag(old.at(1, 1), new.at(1, 1))],
        second_route=[*widen, drag((foot, old.at(1, 1)[1]), new.at(0.5, 1))],
        near_miss=widen,
    )


def rotate(draft: Draft) -> Edit:
    named = target(draft)
    shape, way = named.shape, draft.one((1, -1))

    def tilted(note: Shape) -> Shape:
        return draft.put(note.but(angle=draft.one((1, -1)) * draft.rng.randint(12, 28) % 360))

    if draft.rng.random() < 0.3:
        shape, angle = tilted(shape), 0
        draft.add_decoys("angle", lambda: [tilted(draft.one(draft.free()))])
        sentence = f"Rotate {named} so that it is level and reads normally."
    else:
        angle = way * draft.one((15, 30, 45, 60, 90))
        sense = "clockwise" if way > 0 else "anticlockwise"
        sentence = f"Rotate {named} {abs(angle)}° {sense} about its centre."

    def handle(degrees: float, further: float = 0) -> Spot:
        x, y = shape.box.at(0.5, 0)
        return turned((x, y - TURNING_HANDLE_GAP - further), shape.box.centre, degrees)

    def turn(degrees: float, *keys: str) -> Route:
        return [click(shape), drag(handle(shape.angle), handle(degrees, 10), *keys)]

    return Edit(
        sentence,
        changed(named, angle=angle % 360),
        route=turn(angle, "shift"),
        second_route=turn(angle),
        near_miss=turn(angle + 7),
    )


def flip(draft: Draft) -> Edit:
    named, way = target(draft), draft.one(FLIPS)
    icon, (axis, keys, menu_height) = named.shape, FLIPS[way]
    middle = icon.box.centre
    mirrored = [
        [2 * middle[0] - x, y] if axis == 0 else [x, 2 * middle[1] - y] for x, y in icon.points
    ]
    return Edit(
        f"Flip {named} {way}, where it stands.",
        changed(named, points=mirrored),
        route=[click(icon), *press(keys)],
        second_route=from_menu(icon, menu_height),
        near_miss=[click(icon), *press("shift+h", "shift+v")],
        select_all=press("ctrl+a", keys),
    )
