"""Finding a button by its text, by its icon, or by what stands beside it."""

from dataclasses import dataclass
from typing import get_args

from sightgym.widgets.content import vocabulary, words
from sightgym.widgets.controls import button, grid, icon, tool, tool_groups
from sightgym.widgets.documents import backdrop
from sightgym.widgets.drafts import Draft, family
from sightgym.widgets.markup import Box, Html, Side, tag
from sightgym.widgets.scene import DISABLED_SHARE, Scene
from sightgym.widgets.tasks import pressing

# Each says that the words are written out, since a bare icon may stand for the same thing.
BY_TEXT = (
    "Click the button or link that reads “{}”.",
    "Press the control with the text “{}”.",
    "Find where it says “{}”, and click that.",
)


@family(width=30, rows=6)
def click_text(scene: Scene, room: Box) -> Draft:
    elsewhere = scene.some(scene.buttons, 1)
    height, columns = scene.look.row + 6, room.width // (13 * scene.look.text)
    rows = min(room.height // height, scene.by_level(14, 24, 40, 60) // columns)
    offer = scene.offer(scene.phrases("actions", columns * rows), columns * rows)
    buttons = [button(scene, name, disabled=name in offer.disabled) for name in offer.names]
    wanted = offer.wanted
    if elsewhere and scene.chance(0.45):
        # Whatever kind of button is asked for, there must be a name of its kind that is absent.
        absent = scene.fresh(scene.pools[elsewhere[0]], 1)
        wanted = (absent if scene.obstacle else elsewhere)[0] if absent else wanted
    title = scene.rng.choice(("Quick actions", "Common tasks", "Toolbox"))
    request = scene.rng.choice(BY_TEXT)
    content = grid(buttons, columns, min(room.height // rows, 1.5 * height))
    return Draft(title, content, request.format(wanted), [pressing(scene.id(wanted))])


@family(width=34, rows=9)
def click_icon(scene: Scene, room: Box) -> Draft:
    called = {name: text for group in vocabulary().tools for name, text in group.items()}
    spare = scene.rng.choice(tool_groups(scene, room.width, 1)[0])
    side, most = scene.look.tool + 12, scene.by_level(3, 4, 5, 6)
    edges = scene.some(get_args(Side), scene.by_level(2, 2, 3, 3))
    bars = []
    for edge in edges:
        box, is_upright = room.cut(edge, side), edge in ("left", "right")
        groups = tool_groups(scene, max(box.width, box.height) - 20, most)
        bars.append((box, ".strip" if is_upright else ".bar", groups))
    names = [name for *_, groups in bars for group in groups for name in group]
    disabled = {name for name in names if scene.chance(DISABLED_SHARE)}
    wanted = scene.rng.choice(names)
    (disabled.add if scene.obstacle == "disabled" else disabled.discard)(wanted)
    elsewhere = [name for name in called if scene.icons[name] == 1 and name in scene.tools]
    if elsewhere and scene.obstacle is None and scene.chance(0.3):
        wanted = scene.rng.choice(elsewhere)
    if scene.obstacle == "absent":
        wanted = spare

    def group_of(group: list[str]) -> Html:
        return tag(".tools", (tool(scene, name, disabled=name in disabled) for name in group))

    drawn = [box.holding(f"{kind}.inner", map(group_of, groups)) for box, kind, groups in bars]
    request = scene.rng.choice(("Click the {} icon.", "Press the button with the {} icon."))
    want = pressing(scene.id("tool", wanted, ""))
    above = drawn, room.inset(6).holding(".clear", backdrop(scene, room.inset(6)))
    return Draft("Editor", None, request.format(called[wanted]), [want], above)


@dataclass(frozen=True)
class Ware:
    name: str
    kind: str
    price: int
    rating: int


@family(width=46, rows=14)
def click_card(scene: Scene, room: Box) -> Draft:
    look, goods = scene.look, vocabulary().goods
    least = look.control + 6 * look.text + scene.by_level(50, 40, 36, 30)
    columns, rows = room.width // (13 * look.text), room.height // least
    count = min(columns * rows, 40) // columns * columns
    absent, *kinds = scene.some(goods, 1 + max(2, count // scene.by_level(3, 3, 4, 5)))
    prices, ratings = scene.some(range(19, 240), count), scene.some(range(10, 51), count)
    styles = {kind: scene.some(words("styles"), 12) for kind in kinds}
    wares = [
        Ware(f"{styles[kind].pop()} {goods[kind]}", kind, price, rating)
        for kind, price, rating in zip(scene.some((kinds * count)[:count], count), prices, ratings)
    ]
    kind = scene.rng.choice(kinds)
    among = [ware for ware in wares if ware.kind == kind]
    best = {
        "cheapest": min(among, key=lambda ware: ware.price),
        "most expensive": max(among, key=lambda ware: ware.price),
        "best rated": max(among, key=lambda ware: ware.rating),
        "worst rated": min(among, key=lambda ware: ware.rating),
    }
    which = scene.rng.choice(list(best))
    wanted, noun = best[which], goods[absent if scene.obstacle else kind]
    named = f"{which} {noun.lower()}" if scene.level else f"“{wanted.name.split()[0]} {noun}”"

    def card(ware: Ware) -> Html:
        rating = tag("span.muted", f"★ {ware.rating / 10:.1f}")
        return tag(
            ".card",
            tag(".photo", icon(scene, ware.kind), style=f"--tone:{scene.rng.randrange(360)}"),
            tag("b", ware.name),
            tag(".facts", f"${ware.price}.00", rating),
            tag("button.button", "Add to cart", id=scene.id(ware.name), data_press=True),
        )

    content = grid(map(card, wares), columns, room.height // (count // columns))
    request = f"Add the {named} to the cart."
    want = pressing(scene.id(absent if scene.obstacle else wanted.name))
    return Draft(scene.rng.choice(("Team shop", "Rewards", "Gear")), content, request, [want])
