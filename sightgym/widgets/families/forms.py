"""Forms: text, choices, drop-down lists and dates."""

import calendar
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from sightgym.core.wording import joined_by_and
from sightgym.widgets.content import vocabulary, words
from sightgym.widgets.controls import button, date_box, drop_down, grid, radios, text_box
from sightgym.widgets.drafts import Draft, family
from sightgym.widgets.markup import Box, Html, tag
from sightgym.widgets.scene import DISABLED_SHARE, Scene
from sightgym.widgets.tasks import Want, clicks, pressing

ORDINALS = ("first", "second", "third", "fourth")


@dataclass(frozen=True)
class Field:
    control: Html
    told: str
    """The value to give it, as a request says it."""
    want: Want


Maker = Callable[[Scene, str, bool], Field]
"""From a label, and whether the field is to be impossible to set."""


def _text(scene: Scene, label: str, blocked: bool) -> Field:
    def value() -> str:
        rng, name = scene.rng, scene.person()
        return {
            "name": name,
            "email": f"{name.split()[1].lower()}@example.com",
            "phone": f"555-01{rng.randrange(100):02}",
            "city": scene.word("cities"),
            "street": f"{rng.randint(2, 98)} {scene.word('streets')}",
            "code": f"{rng.choice('ABKMRT')}{rng.randrange(1000, 9999)}",
        }[label.split()[-1].lower()]

    id, wanted = scene.id(label), value()
    now = value() if scene.chance(scene.by_level(0.2, 0.5, 0.7, 0.8)) else ""
    control = text_box(id, "" if now == wanted else now, blocked)
    return Field(control, f"“{wanted}”", Want(key=id, value=wanted, path=clicks(id)))


def _choice(scene: Scene, label: str, blocked: bool) -> Field:
    names = vocabulary().choices[label]
    now, wanted = scene.some(names, 2)
    want = Want(key=scene.id(label), value=wanted, path=clicks(scene.id(label, wanted)))
    return Field(radios(scene, label, names, now, blocked), f"“{wanted}”", want)


def _list(scene: Scene, label: str, blocked: bool) -> Field:
    pool = words(vocabulary().lists[label])
    spare, now, wanted, *others = scene.some(pool, 1 + scene.by_level(6, 12, 20, 24))
    unavailable = [name for name in others if scene.chance(DISABLED_SHARE)]
    is_absent = blocked and scene.obstacle == "absent"
    names = sorted([spare if is_absent else wanted, now, *others])
    key = scene.id(label)
    control = drop_down(scene, key, names, now, unavailable + [wanted] * blocked)
    want = Want(key=key, value=wanted, path=clicks(key, scene.id(key, wanted)))
    return Field(control, f"“{wanted}”", want)


def _date(scene: Scene, label: str, blocked: bool) -> Field:
    rng, reach = scene.rng, scene.by_level(1, 2, 3, 5)
    month, months = rng.randrange(2025 * 12, 2028 * 12), rng.randint(-reach, reach)
    first, second, *closed = scene.some(range(1, 29), 2 + scene.by_level(2, 3, 5, 6))
    now, day = (
        date(at // 12, at % 12 + 1, number)
        for at, number in ((month, first), (month + months, second))
    )
    told = f"{words('months')[day.month - 1]} {day.year}"
    if scene.level > 1 and scene.chance(0.5):
        weekday = words("weekdays")[calendar.weekday(day.year, day.month, day.day)]
        told = f"the {ORDINALS[(day.day - 1) // 7]} {weekday} of {told}"
    else:
        told = f"{day.day} {told}"
    key = scene.id(label)
    path = clicks(key, f"{key}-{'later' if months > 0 else 'earlier'}", f"{key}-{day}")
    control = date_box(scene, key, now, closed + [second] * blocked)
    return Field(control, told, Want(key=key, value=day.isoformat(), path=path))


def _form(scene: Scene, room: Box, asked: Sequence[Maker], most: int) -> Draft:
    """A form of all kinds of field, in which one of each of the `asked` kinds is to be set."""
    look = scene.look
    room.cut("bottom", look.row + 6)
    height = round(look.control + 2.5 * look.text)
    columns = min(room.width // (18 * look.text), most // 4, 3)
    rows = min(room.height // height, most // columns)
    pools: dict[Maker, Sequence[str]] = {
        _text: words("text_fields"),
        _choice: list(vocabulary().choices),
        _list: list(vocabulary().lists),
        _date: words("date_fields"),
    }
    others = [*[asked[0]] * 7, *[_text] * 8, _date, _list, _choice, _date, _list, _choice]
    kinds = [*asked, *scene.some(others, rows * columns - len(asked))]
    blocked = scene.rng.randrange(len(asked)) if scene.obstacle else None
    fields = {
        label: kind(scene, label, at == blocked or (at >= len(asked) and scene.chance(0.1)))
        for at, kind in enumerate(kinds)
        for label in scene.fresh(pools[kind], 1)
    }
    chosen, order = list(fields)[: len(asked)], scene.shuffled(fields)
    chosen.sort(key=order.index)
    cells = (tag(".entry", tag("span", label), fields[label].control) for label in order)
    (save,) = scene.fresh(words("saves"), 1)
    buttons = [
        button(scene, name) for name in scene.fresh(words("not_saves"), 1 + scene.level // 2)
    ]
    buttons.insert(scene.rng.choice((0, len(buttons))), button(scene, save, "button.primary"))
    footer = tag(scene.rng.choice((".controls.last", ".controls.last.ending")), buttons)
    content = grid(cells, columns, min(room.height // rows, 1.5 * height), "wide"), footer
    settings = joined_by_and(f"“{label}” to {fields[label].told}" for label in chosen)
    wants = [*(fields[label].want for label in chosen), pressing(scene.id(save))]
    title = f"Edit {scene.product.record}"
    return Draft(title, content, f"Set {settings}. Then press “{save}”.", wants)


@family(width=40, rows=11, turns=24)
def fill_form(scene: Scene, room: Box) -> Draft:
    asked = [_text, _text, _choice, _list, _text][: scene.by_level(2, 3, 4, 5)]
    return _form(scene, room, asked, scene.by_level(8, 12, 18, 24))


@family(width=40, rows=11, turns=16)
def choose_option(scene: Scene, room: Box) -> Draft:
    return _form(scene, room, [_list] * scene.by_level(1, 1, 2, 3), scene.by_level(8, 12, 18, 21))


@family(width=40, rows=11, turns=20)
def pick_date(scene: Scene, room: Box) -> Draft:
    return _form(scene, room, [_date] * scene.by_level(1, 1, 1, 2), scene.by_level(8, 12, 18, 21))
