"""The controls. One with `data-press` acts at once; one with `data-key` holds a judged value."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date

from sightgym.widgets.content import vocabulary
from sightgym.widgets.markup import Box, Child, Html, tag
from sightgym.widgets.scene import DISABLED_SHARE, Scene

GROUPS_FOR_THE_FAMILY = 10  # of icons, which toolbars leave for the panel that a request is about


def icon(scene: Scene, name: str) -> Html:
    scene.icons[name] += 1
    return tag(f"i.icon-{name}")


def button(
    scene: Scene, text: str, kind: str = "button", disabled: bool = False, before: Child = None
) -> Html:
    if not disabled:
        scene.buttons.append(text)
    return tag(
        f"button.{kind}", before, text, id=scene.id(text), data_press=True, disabled=disabled
    )


def tool(scene: Scene, name: str, row: str = "", disabled: bool = False) -> Html:
    """A button with only an icon."""
    id = scene.id("tool", name, row)
    if not (disabled or row):
        scene.tools.append(name)
    return tag("button.tool", icon(scene, name), id=id, data_press=True, disabled=disabled)


def tool_groups(scene: Scene, length: float, most: int) -> list[list[str]]:
    """Groups of icons that are not yet on the page, as many as fit in a line."""
    groups: list[list[str]] = []
    for group in scene.shuffled(vocabulary().tools):
        needed = len(group) * (scene.look.tool + 3) + scene.look.text + 4
        if len(groups) < most and needed <= length and not scene.pools.keys() & group:
            scene.pools |= dict.fromkeys(group, ())
            groups.append(list(group))
            length -= needed
    return groups


def toolbar(scene: Scene, length: float, most: int) -> list[Html]:
    unused = sum(not scene.pools.keys() & group for group in vocabulary().tools)
    return [
        tag(".tools", (tool(scene, name, disabled=scene.chance(DISABLED_SHARE)) for name in group))
        for group in tool_groups(scene, length, min(most, unused - GROUPS_FOR_THE_FAMILY))
    ]


def tick(id: str, on: bool, kind: str = "check", disabled: bool = False) -> Html:
    """A checkbox, drawn as a `check` or a `switch`."""
    return tag(
        f"input.{kind}", type="checkbox", id=id, data_key=True, checked=on, disabled=disabled
    )


def radio(scene: Scene, group: str, value: str, on: bool, disabled: bool) -> Html:
    name, id = scene.id(group), scene.id(group, value)
    return tag("input", type="radio", name=name, value=value, id=id, checked=on, disabled=disabled)


def radios(scene: Scene, label: str, names: Sequence[str], chosen: str, disabled: bool) -> Html:
    choices = (
        tag("label", radio(scene, label, name, name == chosen, disabled), tag("span", name))
        for name in names
    )
    return tag(".radios", choices, id=scene.id(label), data_key=True)


def text_box(id: str, value: str, disabled: bool) -> Html:
    return tag("input.field", id=id, data_key=True, value=value, disabled=disabled)


def drop_down(
    scene: Scene,
    key: str,
    names: Iterable[str],
    chosen: str,
    unavailable: Collection[str] = (),
) -> Html:
    options = (
        tag(
            "button.item",
            name,
            id=scene.id(key, name),
            data_option=True,
            disabled=name in unavailable,
        )
        for name in names
    )
    face = tag("span", chosen), icon(scene, "chevron-down")
    opener = tag(
        "button.field",
        face,
        id=key,
        data_key=True,
        data_value=chosen,
        data_opens="below",
    )
    return tag(".anchor", opener, tag(".popup.list.scrolls", options, hidden=True))


def date_box(scene: Scene, key: str, day: date, closed: Iterable[int]) -> Html:
    """`closed` are the days of every month that cannot be chosen."""
    opener = tag(
        "button.field",
        tag("span", day.isoformat()),
        icon(scene, "calendar"),
        id=key,
        data_key=True,
        data_value=day.isoformat(),
        data_opens="below",
        data_closed=" ".join(map(str, closed)),
        data_week_starts=scene.look.hue % 2,
    )
    return tag(".anchor", opener, tag(".popup.calendar", hidden=True))


def tab_set(
    scene: Scene, sheets: Mapping[str, Html], current: str, within: str = "", upright: bool = False
) -> Html:
    tabs = (
        tag("button", name, id=scene.id(within, name), role="tab", aria_selected=name == current)
        for name in sheets
    )
    shown = (tag("div", sheet, hidden=name != current) for name, sheet in sheets.items())
    return tag(
        ".tabbed.upright" if upright else ".tabbed", tag(".tabs", tabs), tag(".sheets", shown)
    )


def search_box(scene: Scene, width: float) -> Html:
    box = tag("input", placeholder="Search", data_search=True)
    return tag("label.search", icon(scene, "search"), box, style=f"width:{width:.0f}px")


def avatar(scene: Scene, name: str) -> Html:
    initials = "".join(word[0] for word in name.split()[:2]).upper()
    return tag("span.avatar", initials, style=f"--tone:{scene.rng.randrange(360)}")


def dot(tone: int) -> Html:
    return tag("span.dot", style=f"--tone:{tone}")


def badge(text: str, number: int) -> Html:
    return tag("span.badge", text, style=f"--tone:{(250, 150, 75, 25, 310)[number % 5]}")


def grid(cells: Iterable[Child], columns: int, height: float, kind: str = "spaced") -> Html:
    """Cells of one height, filled row by row."""
    style = f"grid-template-columns:repeat({columns},minmax(0,1fr));grid-auto-rows:{height:.0f}px"
    return tag(f".grid.{kind}", cells, style=style)


def inside(scene: Scene, box: Box) -> Box:
    """The room for content in a panel of this size."""
    room = box.inset(scene.look.padding + 2)
    room.cut("top", scene.look.row)
    return room


def panel(box: Box, title: str, *content: Child, corner: Child = None) -> Html:
    return box.holding(
        "section.panel", tag("header", tag("h2", title), corner), tag(".body", content)
    )
