"""Edits that add or change words."""

from sightgym.computer import Click, Type
from sightgym.editor.draft import Draft
from sightgym.editor.edits import Edit, changed
from sightgym.editor.families.connecting import plain_arrow
from sightgym.editor.families.shaping import into
from sightgym.editor.interface import DESELECT, click, press, tool, write
from sightgym.editor.naming import target
from sightgym.editor.scenes.words import ARROW_LABELS, REMARKS
from sightgym.editor.shapes import Shape
from sightgym.editor.tasks import Want


def edit_text(draft: Draft) -> Edit:
    named = target(draft, lambda shape: shape.kind != "diamond")
    shape = named.shape
    text = draft.word(lambda word: shape.has_room_for(word, shape.font_size))
    return Edit(
        f'Change the label of {named} to "{text}".',
        changed(named, text=text),
        route=[click(shape, count=2), *write(text)],
        second_route=[click(shape), *press("enter", "backspace"), Type(text=text), DESELECT],
        near_miss=[click(shape, count=2), *press("end"), *write(text)],
    )


def add_text(draft: Draft) -> Edit:
    return _label_arrow(draft) if draft.arrows() else _write_remark(draft)


def _label_arrow(draft: Draft) -> Edit:
    named, text = plain_arrow(draft), draft.one(ARROW_LABELS)
    return Edit(
        f'Give {named} the label "{text}".',
        changed(named, text=text),
        route=[click(named.shape), *press("enter"), *write(text)],
        second_route=[click(named.shape, count=2), *write(text)],
        near_miss=[click(named.shape), *press("enter"), *write(text[:-1])],
    )


def _write_remark(draft: Draft) -> Edit:
    text, (zone, place) = draft.unplanned(REMARKS), draft.take_vacancy()
    new = draft.plan(Shape(id=draft.new_id(), kind="text", text=text).placed(place))
    start = Click.at(place.at(0, 0.5))
    return Edit(
        f'Write "{text}" as free text {into(draft, zone, "in")}.',
        [Want(id=new.id, has={"kind": "text", "text": text}, inside=zone, moves=True)],
        route=[tool("text"), start, *write(text)],
        second_route=[start.model_copy(update={"count": 2}), *write(text)],
        near_miss=[tool("text"), Click.at(place.at(-0.25, 0.5)), *write(text)],
    )
