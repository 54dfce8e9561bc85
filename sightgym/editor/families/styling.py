"""Edits that change how a shape looks."""

from dataclasses import replace

from sightgym.computer import Click, Type
from sightgym.editor.colours import hue_of
from sightgym.editor.draft import Draft
from sightgym.editor.edits import Edit, changed, on_selection
from sightgym.editor.interface import (
    BUTTONS,
    DESELECT,
    PALETTE_KEYS,
    Control,
    Steps,
    click,
    press,
    select,
)
from sightgym.editor.naming import Named, landmark, target, targets
from sightgym.editor.shapes import CLEAR, Shape

OUTLINES: dict[tuple[str, str | int], str] = {
    ("stroke_style", "dashed"): "a dashed outline",
    ("stroke_style", "dotted"): "a dotted outline",
    ("stroke_width", 4): "an extra bold outline (the thickest stroke width)",
}
FILL_STYLES = {"hachure": "hachure (diagonal lines)", "cross-hatch": "cross-hatch"}
FONT_SIZES = {20: "medium (M)", 28: "large (L)", 36: "very large (XL)"}


def recolour(draft: Draft) -> Edit:
    return background(draft) if draft.rng.random() < 0.6 else outline_colour(draft)


def palette_hue(draft: Draft) -> str:
    """One that the panel has a swatch for."""
    return draft.one(hue for hue in draft.hues if hue in PALETTE_KEYS)


def background(draft: Draft) -> Edit:
    hue = palette_hue(draft)
    return fill_with(draft, targets(draft, lambda shape: hue_of(shape.fill) != hue), hue)


def fill_with(draft: Draft, named: Named, hue: str) -> Edit:
    return on_selection(
        draft,
        named,
        f"Give {named} a {hue} background.",
        changed(named, fill=hue),
        by=[Control("fill", hue)],
        or_by=press("g", PALETTE_KEYS[hue]),
        not_by=[Control("stroke", hue)],
    )


def outline_colour(draft: Draft) -> Edit:
    hue, named = draft.one(("red", "green", "blue")), targets(draft)
    return on_selection(
        draft,
        named,
        f"Give {named} a {hue} outline.",
        changed(named, stroke=hue),
        by=[Control("stroke", hue)],
        or_by=press("s", PALETTE_KEYS[hue]),
        not_by=[Control("stroke", "yellow")],
    )


def hex_colour(draft: Draft) -> Edit:
    part, words, key = draft.one((("fill", "background", "g"), ("stroke", "stroke", "s")))
    colour, named = any_hex(draft, pale=part == "fill"), target(draft)
    to_field = press("tab", "ctrl+a")
    return on_selection(
        draft,
        named,
        f"Set the {words} colour of {named} to {colour}.",
        changed(named, **{part: colour}),
        by=[Control(part, "picker"), *to_field, Type(text=colour[1:])],
        or_by=[*press(key), *to_field, Type(text=colour.upper())],
        not_by=[*press(key), *to_field, Type(text=f"{int(colour[1:], 16) ^ 1:06x}")],
    )


def any_hex(draft: Draft, pale: bool) -> str:
    least, most = (140, 250) if pale else (16, 170)
    return "#" + "".join(f"{draft.rng.randint(least, most):02x}" for _ in "rgb")


def stroke_style(draft: Draft) -> Edit:
    return outline(draft, *draft.one(OUTLINES))


def outline(draft: Draft, row: str, value: str | int) -> Edit:
    named = targets(draft, lambda shape: getattr(shape, row) != value)
    return _by_button(draft, named, f"Give {named} {OUTLINES[row, value]}.", row, value)


def fill_style(draft: Draft) -> Edit:
    style, words = draft.one(FILL_STYLES.items())
    named = targets(draft, lambda shape: shape.fill != CLEAR)
    return _by_button(draft, named, f"Change the fill of {named} to {words}.", "fill_style", style)


def font_size(draft: Draft) -> Edit:
    captions = [draft.shapes[id] for id in draft.titles if draft.shapes[id].kind == "text"]
    if captions:
        size, caption = draft.one(FONT_SIZES), draft.one(filter(draft.is_free, captions))
        draft.claim(caption)
        named = Named(draft.titles[caption.id], [caption])
    else:
        size = draft.one(
            size for size in FONT_SIZES if any(s.has_room_for(s.text, size) for s in draft.free())
        )
        named = target(draft, lambda shape: shape.has_room_for(shape.text, size))
    sentence = f"Set the font size of {named} to {FONT_SIZES[size]}."
    return _by_button(draft, named, sentence, "font_size", size)


def _by_button(draft: Draft, named: Named, sentence: str, row: str, value: str | int) -> Edit:
    button = Control(row, value)
    wrong = draft.one(
        each for each in BUTTONS[row] if each not in (value, getattr(named.shape, row))
    )
    return on_selection(
        draft,
        named,
        sentence,
        changed(named, **{row: value}),
        by=[button],
        or_by=[button, *_roundabout(draft, named)],
        not_by=[Control(row, wrong)],
    )


def _roundabout(draft: Draft, named: Named) -> Steps:
    """Cuts a loose shape and pastes it back, which makes it a new element."""
    if len(named.shapes) > 1 or draft.arrows() or named.shape.kind == "text":
        return press("ctrl+z", "ctrl+shift+z")
    return [*press("ctrl+x"), Click.at(named.shape.box.centre), *press("ctrl+v")]


def opacity(draft: Draft) -> Edit:
    percent, named = draft.rng.randrange(20, 90, 10), targets(draft)
    return on_selection(
        draft,
        named,
        f"Set the opacity of {named} to {percent}.",
        changed(named, opacity=percent),
        by=[Control("opacity", percent)],
        or_by=[Control("opacity", percent - 10), *press("right")],
        not_by=[Control("opacity", percent + 10)],
    )


def copy_style(draft: Draft) -> Edit:
    model = draft.one(draft.free(lambda shape: hue_of(shape.fill) in PALETTE_KEYS))
    style = draft.one(("dashed", "dotted"))
    model = draft.put(model.but(stroke_style=style, fill_style=draft.one(BUTTONS["fill_style"])))
    source = landmark(draft, model)

    def differs(shape: Shape) -> bool:
        return shape.kind == model.kind and shape.fill not in (model.fill, CLEAR)

    named = target(draft, lambda shape: differs(shape) and shape.stroke_style == "solid")
    has = {name: getattr(model, name) for name in ("fill", "fill_style", "stroke_style")}
    controls = [Control(row, value) for row, value in (has | {"fill": hue_of(model.fill)}).items()]
    edit = on_selection(
        draft,
        named,
        f"Give {named} exactly the background colour, fill and outline style of {source}.",
        changed(named, **has),
        by=controls,
        or_by=controls,
        not_by=controls[:-1],
    )
    copy = [click(model), *press("ctrl+alt+c"), DESELECT]
    pasted = [*copy, *select(named.shapes), *press("ctrl+alt+v")]
    return replace(edit, route=pasted, select_all=[*copy, *press("ctrl+a", "ctrl+alt+v")])
