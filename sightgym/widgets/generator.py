"""Puts a page together: a frame, the family's panel somewhere in it, and other panels around."""

from collections.abc import Callable, Iterator
from random import Random

from sightgym.core.labels import Label
from sightgym.core.options import LEVELS
from sightgym.core.screen import Point
from sightgym.widgets import fillers
from sightgym.widgets.content import products
from sightgym.widgets.controls import inside, panel
from sightgym.widgets.drafts import Family
from sightgym.widgets.families import FAMILIES
from sightgym.widgets.frame import Frame
from sightgym.widgets.looks import Look
from sightgym.widgets.markup import Box, Html, Side, tag
from sightgym.widgets.scene import Obstacle, Scene
from sightgym.widgets.tasks import WidgetTask

OBSTACLES: tuple[Obstacle, ...] = ("absent", "disabled")
NARROWEST_COLUMN = 16  # ems
GOLDEN_RATIO = (1 + 5**0.5) / 2
LARGEST_PANEL = (1120, 672)


def task_for(label: Label, size: Point, impossible: float, max_turns: int | None) -> WidgetTask:
    family, level = FAMILIES[label.family], LEVELS.index(label.difficulty)
    rng = Random(label.id)
    obstacle = rng.choice(OBSTACLES)
    possible = _evenly_spread(label) >= impossible
    look = Look.drawn(rng, level, label.split)
    scene = Scene(rng, look, rng.choice(products()), level, None if possible else obstacle)

    frame = Frame(scene, Box(0, 0, *size))
    box = frame.room.inset(look.gap)
    others = [*_columns_beside(scene, box, family), *_strips_across(scene, box, family)]
    draft = family.draft(scene, inside(scene, box))
    parts = frame.parts, others, panel(box, draft.title, draft.content), draft.above
    return WidgetTask(
        **label.fields,
        prompt=draft.request,
        budget=max_turns or family.turns,
        html=tag("div", parts, style=look.style, **{"class": f"app {look.classes}"}),
        wants=tuple(draft.wants),
        possible=possible,
    )


def _evenly_spread(label: Label) -> float:
    """From 0 to 1, and evenly spread over families and numbers, so that any set has its share."""
    first = Random(f"{label.difficulty} {label.split} {label.seed}").random()
    place = list(FAMILIES).index(label.family) / len(FAMILIES)
    return (first + place + label.number * GOLDEN_RATIO) % 1


def _columns_beside(scene: Scene, box: Box, family: Family) -> Iterator[list[Html]]:
    """Cuts other panels off the box, and leaves at least what the family needs."""
    look, rng = scene.look, scene.rng
    narrowest = NARROWEST_COLUMN * look.text
    widest = min(LARGEST_PANEL[0], 1.9 * family.width * look.text)
    for _ in _cuts(scene, scene.by_level(1, 1, 2, 2), lambda: box.width > widest):
        spare = box.width - family.width * look.text - look.gap
        if spare >= narrowest:
            width = rng.uniform(narrowest, min(spare, 1.5 * narrowest))
            side: Side = "left" if scene.chance(0.35) else "right"
            yield fillers.column(scene, box.cut(side, width, look.gap))


def _strips_across(scene: Scene, box: Box, family: Family) -> Iterator[list[Html]]:
    look, rng = scene.look, scene.rng
    figures = 4 * look.text + 2 * look.padding  # the height of a strip of single numbers
    for _ in _cuts(scene, scene.by_level(1, 1, 1, 2), lambda: box.height > LARGEST_PANEL[1]):
        spare = box.height - (family.rows + scene.level + 2) * look.row - look.gap
        has_panels = spare >= 5 * look.row and (look.is_workbench or scene.chance(0.7))
        if has_panels or (spare >= figures and not look.is_workbench):
            height = rng.uniform(5 * look.row, min(spare, 9 * look.row)) if has_panels else figures
            side: Side = "bottom" if scene.chance(0.35) else "top"
            yield fillers.strip(scene, box.cut(side, height, look.gap))


def _cuts(scene: Scene, most: int, is_too_large: Callable[[], bool]) -> Iterator[int]:
    """Up to `most` by chance, and then as many as keep the family's panel from looking empty."""
    return (at for at in range(5) if is_too_large() or (at < most and scene.chance(0.72)))
