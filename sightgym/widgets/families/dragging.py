"""Dragging panels' edges, and items to new places."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from sightgym.widgets.content import words
from sightgym.widgets.controls import avatar, badge, grid, icon
from sightgym.widgets.drafts import Draft, family
from sightgym.widgets.markup import Box, Html, tag
from sightgym.widgets.scene import Scene
from sightgym.widgets.tasks import ORDER, Spot, Want

NARROWEST_PANE = 40  # pixels, as in page/dragging.js
LANDING = "What you drag lands in the gap nearest to where you let go."


@dataclass(frozen=True)
class Ruler:
    """Its units are not pixels, so its numbers say nothing of where to drag."""

    width: int
    ticks: int
    first: int
    step: int
    """The units from one tick to the next."""

    def pixels(self, units: float) -> float:
        return units / self.step * self.width / self.ticks

    def html(self) -> Html:
        numbers = (tag("span", str(self.first + at * self.step)) for at in range(0, self.ticks, 10))
        tops = (0, 7, 7, 7, 7, 5, 7, 7, 7, 7)
        path = tag("path", d="".join(f"M{at} 10V{tops[at % 10]}" for at in range(self.ticks)))
        lines = tag("svg", path, viewBox=f"0 0 {self.ticks} 10", preserveAspectRatio="none")
        return tag(".ruler", numbers, lines)


def _panes(scene: Scene, room: Box, names: Sequence[str], edges: list[int]) -> Html:
    def pane(name: str, left: int, right: int) -> Html:
        count = min(scene.rng.randint(4, 14), room.height // scene.look.row - 3)
        lines = (tag(".line", line) for line in scene.some(words("layers"), count))
        return tag(".pane", tag("h3", name), lines, style=f"left:{left}px;width:{right - left}px")

    def divider(x: int) -> Html:
        id = scene.id("edge", str(x))
        return tag(".divider", id=id, data_key=True, data_value=x, style=f"left:{x}px")

    parts = map(pane, names, edges, edges[1:]), map(divider, edges[1:-1])
    return tag(".panes", parts, id=scene.id("panes"))


@family(width=46, rows=8)
def resize_panel(scene: Scene, room: Box) -> Draft:
    rng, least = scene.rng, 8 * scene.look.text
    count = min(scene.by_level(3, 3, 4, 5), int(room.width / least / 1.4))
    offer = scene.offer(words("panels"), count, can_disable=False)
    cuts = sorted(rng.randint(0, room.width - count * least) for _ in range(count - 1))
    edges = [0, *(at * least + cut for at, cut in enumerate(cuts, 1)), room.width]
    step = rng.choice((1, 2, 5, 10))
    ruler = Ruler(room.width, 10 * rng.randint(8, 12), 10 * step * rng.randint(0, 8), step)

    at = offer.names.index(offer.wanted) if offer.wanted in offer.names else rng.randrange(count)
    edge = rng.choice([each for each in (at, at + 1) if 0 < each < count])
    before, now, after = edges[edge - 1 : edge + 2]
    slack = scene.by_level(12, 9, 6, 3) / ruler.pixels(1)
    slack = round(slack) if slack > 3 else round(slack, 1)
    goal = rng.choice(
        [
            units
            for units in range(0, ruler.ticks * step, scene.by_level(5, 5, 1, 1) * step)
            if before + NARROWEST_PANE < ruler.pixels(units) < after - NARROWEST_PANE
            and abs(ruler.pixels(units) - now) > 2 * ruler.pixels(slack)
        ]
    )
    grip = Spot(id=scene.id("edge", "absent" if scene.obstacle else str(now)))
    want = Want(
        key=grip.id,
        value=round(ruler.pixels(goal), 1),
        tolerance=round(ruler.pixels(slack), 1),
        path=(grip,),
        drop=Spot(id=scene.id("panes"), across=ruler.pixels(goal) / room.width),
    )
    request = (
        f"Drag the {'left' if edge == at else 'right'} edge of the “{offer.wanted}” panel to "
        f"{ruler.first + goal} on the ruler, give or take {slack:g}."
    )
    parts = ruler.html(), _panes(scene, room, offer.names, edges)
    content = tag(".desk", parts, style=f"width:{room.width}px")
    return Draft("Workspace layout", content, request, [want])


def _lanes(scene: Scene, columns: list[tuple[str, list[Html]]], height: int, kind: str) -> Html:
    def column(heading: str, items: list[Html]) -> Html:
        return tag(".lane", tag("h3", heading), tag(".items", items, id=scene.id(heading)))

    lanes = grid((column(*each) for each in columns), len(columns), height, kind)
    return tag("div", lanes, id=ORDER, data_key=True)


def _moved(scene: Scene, lanes: list[list[str]], item: str, beside: str, after: bool) -> Want:
    result = [[name for name in lane if name != item] for lane in lanes]
    for lane in result:
        if beside in lane:
            lane.insert(lane.index(beside) + after, item)
    value = "|".join(" ".join(scene.id(name) for name in lane) for lane in result)
    drop = Spot(id=scene.id(beside), down=0.95 if after else 0.05)
    grip = Spot(id=scene.id(item))
    key = grip.id if scene.obstacle else ORDER  # with no such item, nothing may move
    return Want(key=key, value=value, path=(grip,), drop=drop)


@family(width=26, rows=9)
def reorder(scene: Scene, room: Box) -> Draft:
    count = min(room.height // scene.look.row - 1, 22)
    is_layers = scene.chance(0.4)
    pool = words("layers") if is_layers else scene.titles(count)
    offer = scene.offer(pool, count, can_disable=False)
    names = list(offer.names)
    at = names.index(offer.wanted) if offer.wanted in names else scene.rng.randrange(count)
    beside = scene.rng.choice([name for place, name in enumerate(names) if abs(place - at) > 1])
    after = scene.chance(0.5)

    def item(name: str) -> Html:
        number = scene.rng.randrange(5)
        status = scene.product.statuses[number]
        end = tag("small", f"{100 - 15 * number}%") if is_layers else badge(status, number)
        return tag(
            ".movable", icon(scene, "grip-vertical"), name, tag(".spring"), end, id=scene.id(name)
        )

    heading = "Front to back" if is_layers else "First to last"
    content = _lanes(scene, [(heading, list(map(item, names)))], room.height, "plain")
    request = f"Drag “{offer.wanted}” to just {'below' if after else 'above'} “{beside}”. {LANDING}"
    want = _moved(scene, [names], offer.wanted, beside, after)
    return Draft("Stacking order" if is_layers else "Running order", content, request, [want])


@family(width=48, rows=13)
def move_card(scene: Scene, room: Box) -> Draft:
    look = scene.look
    stages = scene.fresh(words("stages"), min(5, room.width // (15 * look.text)))
    stages.sort(key=words("stages").index)
    most = min(9, (room.height - look.row) // round(4.4 * look.text) - 1)
    sizes = [scene.rng.randint(max(2, most - 3), most) for _ in stages]
    offer = scene.offer(scene.phrases("chores", sum(sizes)), sum(sizes), can_disable=False)
    lanes = [list(offer.names[start:end]) for start, end in pairwise([0, *accumulate(sizes)])]
    beside = scene.rng.choice([name for lane in lanes if offer.wanted not in lane for name in lane])
    after = scene.chance(0.5)

    def card(name: str) -> Html:
        number = tag("small", f"{scene.product.prefix}-{scene.rng.randrange(100, 999)}")
        facts = tag(".facts", number, avatar(scene, scene.person()))
        return tag(".movable.ticket", tag("span", name), facts, id=scene.id(name))

    columns = [(stage, list(map(card, lane))) for stage, lane in zip(stages, lanes)]
    place = f"just {'below' if after else 'above'} “{beside}”"
    request = f"Move the card “{offer.wanted}” to {place}. {LANDING}"
    want = _moved(scene, lanes, offer.wanted, beside, after)
    return Draft("Board", _lanes(scene, columns, room.height, "spaced"), request, [want])
