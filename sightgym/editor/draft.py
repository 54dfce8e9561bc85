"""A scene in the making, which remembers what its edits have already laid claim to."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, TypeVar

from sightgym.editor.colours import FILLS
from sightgym.editor.elements import ONE_HEAD
from sightgym.editor.shapes import (
    COMIC_SHANNS,
    EXCALIFONT,
    LINE_HEIGHT,
    NUNITO,
    Box,
    Shape,
    text_width,
)

ARROW_GAP = 5
DECOYS = 3

T = TypeVar("T")
Fits = Callable[[Shape], object]


class Unfit(Exception):
    """This draft cannot hold the task, so another is made."""


class Vacancy(NamedTuple):
    zone: str
    box: Box


@dataclass
class Draft:
    rng: Random
    shapes: dict[str, Shape] = field(default_factory=dict)
    noun: str = "shape"
    """What its items are called."""
    items: list[str] = field(default_factory=list)
    """The shapes that edits are about, unlike titles, arrows and backgrounds."""
    titles: dict[str, str] = field(default_factory=dict)
    """What to call a zone, or an item for which a label will not do."""
    vacancies: list[Vacancy] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    """Labels in the scene's vein that it has not used."""
    planned: dict[str, Shape] = field(default_factory=dict)
    """The shapes that edits will draw, as the solver draws them."""
    targets: set[str] = field(default_factory=set)
    landmarks: set[str] = field(default_factory=set)
    """Shapes that descriptions lean on, which therefore no edit may change."""
    decoys: set[str] = field(default_factory=set)
    """The properties that already have their decoys."""
    unsettled: Collection[str] = ()
    """What edits will change, and descriptions must therefore not lean on: look, place, arrows."""

    def __post_init__(self) -> None:
        self.dark = self.rng.random() < 0.25
        self.font = self.rng.choice((EXCALIFONT, EXCALIFONT, NUNITO, COMIC_SHANNS))
        self.sloppiness = 0 if self.font == NUNITO else 1
        # The dark theme shows yellow as brown.
        self.hues = [hue for hue in FILLS if not (self.dark and hue == "yellow")]
        self.rare_hue, *self.common_hues = self.shuffled(self.hues)

    def one(self, options: Iterable[T]) -> T:
        if not (listed := list(options)):
            raise Unfit
        return self.rng.choice(listed)

    def shuffled(self, options: Iterable[T]) -> list[T]:
        listed = list(options)
        return self.rng.sample(listed, len(listed))

    def any_fill(self) -> str:
        return FILLS[self.one(self.common_hues)]

    def word(self, fits: Callable[[str], object] = bool) -> str:
        self.words.remove(word := self.one(filter(fits, self.words)))
        return word

    def unplanned(self, texts: Iterable[str]) -> str:
        """One that no other edit is to write."""
        taken = [each.text for each in self.planned.values()]
        return self.one(text for text in texts if text not in taken)

    def new_id(self) -> str:
        return f"s{len(self.shapes) + len(self.planned)}"

    def add(self, kind: str, box: Box, **looks: Any) -> Shape:
        looks = {"font": self.font, "sloppiness": self.sloppiness, **looks}
        return self.put(Shape(id=self.new_id(), kind=kind, **box._asdict(), **looks))

    def add_item(self, kind: str, box: Box, **looks: Any) -> Shape:
        self.items.append((item := self.add(kind, box, **looks)).id)
        return item

    def add_labelled(self, kind: str, box: Box, **looks: Any) -> Shape:
        item = self.add_item(kind, box, **looks)
        return self.put(item.but(text=self.word(lambda word: item.has_room_for(word, 16))))

    def add_text(self, x: float, y: float, text: str, size: int = 16, **looks: Any) -> Shape:
        box = Box(x, y, text_width(text, size), round(size * LINE_HEIGHT))
        return self.add("text", box, text=text, font_size=size, **looks)

    def add_arrow(self, start: Shape, end: Shape, text: str = "") -> Shape:
        return self.put(arrow_between(self.new_id(), start, end).but(text=text, font=self.font))

    def put(self, shape: Shape) -> Shape:
        self.shapes[shape.id] = shape
        return shape

    def put_in_front(self, shape: Shape) -> Shape:
        del self.shapes[shape.id]
        return self.put(shape)

    def plan(self, shape: Shape) -> Shape:
        self.planned[shape.id] = shape
        return shape

    def all_items(self) -> list[Shape]:
        return [self.shapes[id] for id in self.items]

    def arrows(self) -> list[Shape]:
        return [each for each in self.shapes.values() if each.kind == "arrow"]

    def is_free(self, shape: Shape) -> bool:
        return shape.id not in self.targets and shape.id not in self.landmarks

    def free(self, fits: Fits = bool) -> list[Shape]:
        return [each for each in self.all_items() if self.is_free(each) and fits(each)]

    def claim(self, *shapes: Shape) -> None:
        self.targets.update(each.id for each in shapes)

    def add_decoys(self, name: str, decoy: Callable[[], Iterable[Shape]]) -> None:
        """Puts bystanders in the state that an edit undoes, or a broad sweep would often win."""
        if name not in self.decoys:
            self.decoys.add(name)
            for _ in range(DECOYS):
                self.claim(*decoy())

    def take_vacancy(self, fits: Callable[[Vacancy], object] = bool) -> Vacancy:
        """The first that is left in some zone, as a tidy person would choose."""
        zone = self.one(filter(fits, self.vacancies)).zone
        self.vacancies.remove(first := next(each for each in self.vacancies if each.zone == zone))
        return first


def arrow_between(id: str, start: Shape, end: Shape) -> Shape:
    points = (
        start.edge_towards(end.box.centre, ARROW_GAP),
        end.edge_towards(start.box.centre, ARROW_GAP),
    )
    arrow = Shape(id=id, kind="arrow", start=start.id, end=end.id, arrowheads=ONE_HEAD)
    return arrow.but(points=points).placed(Box.around(points))
