"""The panels around the one that a request is about. Their controls work, as distractors."""

from collections.abc import Callable

from sightgym.widgets.controls import inside, panel, toolbar
from sightgym.widgets.fillers import charts, lists
from sightgym.widgets.markup import Box, Child, Html, tag
from sightgym.widgets.scene import Scene

Filler = Callable[[Scene, Box], tuple[str, Child]]
"""Gives a title, and content that fits the room."""

DASHBOARD: tuple[Filler, ...] = (
    *(charts.bars, charts.trend, charts.ring, charts.heat, charts.shares),
    *(lists.activity, lists.details, lists.shortcuts, lists.leaders, lists.agenda, lists.checklist),
)
WORKBENCH: tuple[Filler, ...] = (
    *(lists.folders, lists.log, lists.source, lists.inspector, lists.options, lists.details),
    *(lists.activity, lists.checklist, charts.swatches, charts.trend),
)


def column(scene: Scene, box: Box) -> list[Html]:
    most = max(1, box.height // (6 * scene.look.row))
    boxes = box.split("top", scene.rng.randint(max(min(2, most), most - 1), most), scene.look.gap)
    return [_filled(scene, each) for each in boxes]


def strip(scene: Scene, box: Box) -> list[Html]:
    look = scene.look
    if box.height >= 5 * look.row:
        count = max(1, box.width // (22 * look.text))
        return [_filled(scene, each) for each in box.split("left", count, look.gap)]
    count = min(5, max(1, box.width // (13 * look.text)))
    names = scene.fresh(scene.phrases("measures", count), count)
    return [_figure(scene, *pair) for pair in zip(box.split("left", count, look.gap), names)]


def _filled(scene: Scene, box: Box) -> Html:
    fillers = WORKBENCH if scene.look.is_workbench else DASHBOARD
    named = {f"filler {each.__name__}": each for each in fillers}
    unused = scene.fresh(named, 1)
    filler = named[unused[0]] if unused else charts.trend
    title, content = filler(scene, inside(scene, box))
    has_tools = scene.level > 1 and scene.chance(0.5)
    corner = toolbar(scene, box.width - 14 * scene.look.text, 1) if has_tools else None
    return panel(box, title, content, corner=corner)


def _figure(scene: Scene, box: Box, name: str) -> Html:
    change = scene.rng.uniform(-9, 19)
    trend = tag("span.badge", f"{change:+.1f}%", style=f"--tone:{150 if change > 0 else 25}")
    number = tag("b", f"{scene.rng.randrange(12, 9000):,}")
    return box.holding("section.panel.figure", tag("span.muted", name), tag(".line", number, trend))
