"""Chooses shapes, and words that pick out just those: by label, by look or by relation."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sightgym.core.wording import joined_by_and
from sightgym.editor.colours import hue_of
from sightgym.editor.draft import Draft, Fits
from sightgym.editor.shapes import Shape

SEVERAL = 0.4  # how often all the items of a colour are taken, where they could be
NEIGHBOURLY = 100  # the widest gap across which a shape is directly beside another
SIDES = {
    "directly below": (1, 1),
    "directly above": (1, -1),
    "directly to the right of": (0, 1),
    "directly to the left of": (0, -1),
}

Description = tuple[str, Sequence[str]]
"""Words that pick out one item, and the ids of the shapes that they lean on."""
Way = Callable[[Draft, Shape], Iterator[Description]]


class Named(NamedTuple):
    words: str
    shapes: Sequence[Shape]
    side_by_side: bool = False
    """Whether one drag selects just these."""

    def __str__(self) -> str:
        return self.words

    @property
    def shape(self) -> Shape:
        return self.shapes[0]


def by_label(draft: Draft, shape: Shape) -> str:
    return draft.titles.get(shape.id) or f'the "{shape.text}" {draft.noun}'


def landmark(draft: Draft, shape: Shape) -> str:
    draft.landmarks.add(shape.id)
    return by_label(draft, shape)


def listed(draft: Draft, shapes: Sequence[Shape]) -> Named:
    """Claims these neighbours, and names them in no telling order."""
    draft.claim(*shapes)
    labels = joined_by_and(f'"{each.text}"' for each in draft.shuffled(shapes))
    return Named(f"the {draft.noun}s {labels}", shapes, side_by_side=True)


def target(draft: Draft, fits: Fits = bool) -> Named:
    """Claims one item. The way of naming it is chosen first, since few items suit some ways."""
    free, way = draft.free(fits), draft.rng.choice((None, None, by_look, by_relation))
    if named := way and described(draft, free, way):
        return named
    draft.claim(shape := draft.one(free))
    return Named(by_label(draft, shape), [shape])


def described(draft: Draft, among: Sequence[Shape], way: Way) -> Named | None:
    """Claims one of the items, if any can be picked out in this way."""
    for shape in draft.shuffled(among):
        if found := list(way(draft, shape)):
            words, leans_on = draft.one(found)
            draft.claim(shape)
            draft.landmarks.update(leans_on)
            return Named(words, [shape])
    return None


def targets(draft: Draft, fits: Fits = bool) -> Named:
    """Claims one item, or now and then all those of a colour."""
    hue = draft.one(draft.hues)
    alike = [each for each in draft.all_items() if hue_of(each.fill) == hue]
    can = "look" not in draft.unsettled and all(draft.is_free(s) and fits(s) for s in alike)
    if can and 2 <= len(alike) <= 4 and draft.rng.random() < SEVERAL:
        draft.claim(*alike)
        return Named(f"every {hue} {draft.noun}", alike)
    return target(draft, fits)


def by_relation(draft: Draft, shape: Shape) -> Iterator[Description]:
    relations = [
        *(() if "arrows" in draft.unsettled else _by_arrow(draft, shape)),
        *(() if "place" in draft.unsettled else _by_place(draft, shape)),
    ]
    for words, other in relations:
        if other.text and other.id not in draft.targets:
            yield f'the {draft.noun} {words} "{other.text}"', [other.id]


def by_look(draft: Draft, shape: Shape) -> Iterator[Description]:
    if "look" in draft.unsettled:
        return
    others = [each for each in draft.all_items() if each.id != shape.id]
    if hue := hue_of(shape.fill):
        kinds = [each.kind for each in others if hue_of(each.fill) == hue]
        if not kinds:
            yield f"the {hue} {draft.noun}", ()
        elif shape.kind not in kinds:
            yield f"the {hue} {shape.kind}", ()
    if shape.stroke_style != "solid" and all(each.stroke_style == "solid" for each in others):
        yield f"the {draft.noun} with a {shape.stroke_style} outline", ()


def _by_arrow(draft: Draft, shape: Shape) -> Iterator[tuple[str, Shape]]:
    arrows = draft.arrows()
    for arrow in arrows:
        if arrow.end == shape.id and sum(each.start == arrow.start for each in arrows) == 1:
            yield "at the head of the arrow from", draft.shapes[arrow.start]
        if arrow.start == shape.id and sum(each.end == arrow.end for each in arrows) == 1:
            yield "at the tail of the arrow to", draft.shapes[arrow.end]


def _by_place(draft: Draft, shape: Shape) -> Iterator[tuple[str, Shape]]:
    items = draft.all_items()
    for words, (axis, way) in SIDES.items():
        for other in items:
            if _is_beside(shape, other, axis, way, strictly=True) and not any(
                _is_beside(rival, other, axis, way) for rival in items if rival.id != shape.id
            ):
                yield words, other


def _is_beside(shape: Shape, other: Shape, axis: int, way: int, strictly: bool = False) -> bool:
    """Strictly, each is in line with the other's middle. Loosely, they are in line at all."""
    one, two = shape.box, other.box
    along, aside = (one.centre[at] - two.centre[at] for at in (axis, 1 - axis))
    gap = along * way - (one[2 + axis] + two[2 + axis]) / 2
    breadths = one[3 - axis], two[3 - axis]
    if strictly:
        return 0 < gap < NEIGHBOURLY and abs(aside) < min(breadths) / 2
    return along * way > 0 and gap < NEIGHBOURLY and abs(aside) < sum(breadths) / 2
