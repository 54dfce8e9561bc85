"""Switches, sliders and ratings."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from random import Random
from typing import Self

from sightgym.widgets.content import words
from sightgym.widgets.controls import grid, radio, tab_set, tick
from sightgym.widgets.drafts import Draft, family
from sightgym.widgets.markup import Box, Html, tag
from sightgym.widgets.scene import Scene
from sightgym.widgets.tasks import Spot, Want, clicks

SETTING_WIDTH = 21  # ems


class Switches:
    """A sheet of settings that fills a room."""

    def __init__(self, scene: Scene, room: Box, most: int) -> None:
        self.scene, look = scene, scene.look
        self.kind = scene.rng.choice(("switch", "switch", "check"))
        self.has_hints = scene.level < 3 and scene.chance(0.4)
        self.tick_first = self.kind == "check" or scene.chance(0.25)
        least = round(3.6 * look.text) if self.has_hints else look.row
        self.columns = max(1, room.width // ((SETTING_WIDTH + 6 * self.has_hints) * look.text))
        rows = min(room.height // least, most // self.columns)
        self.count, self.height = rows * self.columns, min(room.height // rows, 1.4 * least)

    def html(self, states: Mapping[str, bool], disabled: Collection[str], *within: str) -> Html:
        scene = self.scene

        def setting(name: str) -> Html:
            hint = tag("small", scene.word("hints")) if self.has_hints else None
            box = tick(scene.id(*within, name), states[name], self.kind, name in disabled)
            parts = [tag("div", name, hint), box]
            return tag("label.setting", parts[::-1] if self.tick_first else parts)

        return grid(map(setting, states), self.columns, self.height, "wide")

    def verb(self, on: bool) -> str:
        return (("untick", "tick") if self.kind == "check" else ("turn off", "turn on"))[on]


@family(width=32, rows=8)
def toggle(scene: Scene, room: Box) -> Draft:
    sheet = Switches(scene, room, scene.by_level(14, 22, 36, 54))
    offer = scene.offer(scene.phrases("settings", sheet.count), sheet.count)
    states = {name: scene.chance(0.5) for name in (*offer.names, offer.wanted)}
    on, id = not states[offer.wanted], scene.id(offer.wanted)
    content = sheet.html({name: states[name] for name in offer.names}, offer.disabled)
    request = f"{sheet.verb(on).capitalize()} “{offer.wanted}”."
    return Draft("Preferences", content, request, [Want(key=id, value=on, path=clicks(id))])


@family(width=44, rows=8, turns=8)
def switch_tab(scene: Scene, room: Box) -> Draft:
    is_nested = scene.level > 1
    areas = scene.fresh(words("areas"), scene.rng.randint(3, 4)) if is_nested else [""]
    room.cut("left", 10 * scene.look.text * is_nested)
    room.cut("top", scene.look.row + 8)
    tabs = scene.fresh(words("tabs"), min(5, room.width // (8 * scene.look.text)))
    sheet = Switches(scene, room, 10 if is_nested else 14)
    # Every tab has the same settings, so only the way there tells them apart.
    offer = scene.offer(scene.phrases("settings", sheet.count), sheet.count)
    first, (area, tab) = scene.some([(area, tab) for area in areas for tab in tabs], 2)
    on = scene.chance(0.5)

    def settings(*within: str) -> Html:
        states = {name: scene.chance(0.5) for name in scene.some(offer.names, sheet.count)}
        if within == (area, tab) and offer.wanted in states:
            states[offer.wanted] = not on
        return sheet.html(states, offer.disabled, *within)

    def tabs_of(name: str) -> Html:
        return tab_set(scene, {each: settings(name, each) for each in tabs}, first[1], name)

    content = {name: tabs_of(name) for name in areas}
    shown = tab_set(scene, content, first[0], upright=True) if is_nested else content[""]
    id = scene.id(area, tab, offer.wanted)
    path = clicks(*[scene.id("", area)] * is_nested, scene.id(area, tab), id)
    place = f"the “{tab}” tab" + f" of “{area}”" * is_nested
    request = f"In {place}, {sheet.verb(on)} “{offer.wanted}”."
    return Draft("Preferences", shown, request, [Want(key=id, value=on, path=path)])


@dataclass(frozen=True)
class Slider:
    least: int
    unit: int
    steps: int
    now: int
    goal: int
    """Like `now`, in steps from its left end."""

    @classmethod
    def drawn(cls, rng: Random, steps: int) -> Self:
        unit, now = rng.choice((1, 2, 5, 10)), rng.randint(0, steps)
        goal = rng.choice([at for at in range(1, steps) if abs(at - now) > steps / 7])
        return cls(rng.choice((0, 0, -unit * steps // 2)), unit, steps, now, goal)

    def value(self, step: int) -> int:
        return self.least + self.unit * step

    def html(self, id: str, name: str, marks: int, disabled: bool) -> Html:
        now, most = self.value(self.now), self.value(self.steps)
        scale = {"min": self.least, "max": most, "step": self.unit, "value": now}
        track = tag("input", type="range", id=id, data_key=True, disabled=disabled, **scale)
        numbers = (
            tag("span", str(self.value(at * self.steps // marks))) for at in range(marks + 1)
        )
        heading = tag(".facts", name, tag("output", str(now)))
        return tag(".slider", heading, track, tag(".scale", numbers))


@family(width=34, rows=8)
def set_slider(scene: Scene, room: Box) -> Draft:
    look = scene.look
    height, columns = round(4.9 * look.text), max(1, room.width // (30 * look.text))
    rows = min(room.height // height, 14 // columns)
    offer = scene.offer(words("sliders"), rows * columns)
    steps, marks = scene.by_level((10, 10), (20, 4), (50, 5), (100, 10))
    sliders = {name: Slider.drawn(scene.rng, steps) for name in (*offer.names, offer.wanted)}
    shown = (
        sliders[name].html(scene.id(name), name, marks, name in offer.disabled)
        for name in offer.names
    )
    content = grid(shown, columns, min(room.height // rows, 1.3 * height), "wide")

    slider, id = sliders[offer.wanted], scene.id(offer.wanted)
    value, slack = slider.value(slider.goal), slider.unit * scene.by_level(0, 0, 1, 1)
    grip, drop = (
        Spot(id=id, across=at / steps, inset=look.glyph / 2) for at in (slider.now, slider.goal)
    )
    request = f"Set the “{offer.wanted}” slider to {value}"
    request += f", give or take {slack}." if slack else "."
    want = Want(key=id, value=value, tolerance=slack, path=(grip,), drop=drop)
    return Draft("Adjustments", content, request, [want])


@family(width=30, rows=8)
def rate(scene: Scene, room: Box) -> Draft:
    look, stars = scene.look, [str(n + 1) for n in range(scene.by_level(5, 5, 7, 10))]
    columns = max(1, room.width // (12 * look.text + len(stars) * look.tool))
    rows = min(room.height // look.row, 22 // columns)
    offer = scene.offer(words("qualities"), rows * columns)
    wanted = scene.rng.choice(stars)

    def rating(name: str) -> Html:
        now = scene.rng.choice([n for n in ("0", *stars) if (name, n) != (offer.wanted, wanted)])
        buttons = (radio(scene, name, n, n == now, name in offer.disabled) for n in stars)
        row = tag(".stars", buttons, id=scene.id(name), data_key=True)
        return tag(".setting", tag("div", name), row)

    height = min(room.height // rows, 1.4 * look.row)
    content = grid(map(rating, offer.names), columns, height, "wide")
    request = f"Give “{offer.wanted}” {wanted} {'star' if wanted == '1' else 'stars'}."
    path = clicks(scene.id(offer.wanted, wanted))
    want = Want(key=scene.id(offer.wanted), value=wanted, path=path)
    return Draft("Scorecard", content, request, [want])
