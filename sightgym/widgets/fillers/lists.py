"""Panels of text and controls."""

from sightgym.widgets.content import words
from sightgym.widgets.controls import avatar, button, grid, icon, text_box, tick
from sightgym.widgets.markup import Box, Child, Html, tag
from sightgym.widgets.scene import DISABLED_SHARE, Scene


def _rows(scene: Scene, room: Box) -> int:
    return room.height // scene.look.row


def activity(scene: Scene, room: Box) -> tuple[str, Child]:
    def event(minutes: int) -> Html:
        name = scene.person()
        who = f"{name.split()[0]} · {minutes} min"
        what = tag("small", scene.word("events").format(scene.thing()))
        return tag(".line.double", avatar(scene, name), tag("div", who, what))

    count = room.height // round(3.1 * scene.look.text)
    return "Latest changes", map(event, sorted(scene.some(range(2, 59), count)))


def agenda(scene: Scene, room: Box) -> tuple[str, Child]:
    def meeting(hour: int) -> Html:
        when = tag("small", f"{hour}:{scene.rng.choice(('00', '30'))}, {scene.word('cities')}")
        what = f"{scene.word('departments')} call"
        return tag(".event", what, when, style=f"--tone:{scene.rng.randrange(360)}")

    count = room.height // round(3.6 * scene.look.text)
    return "Today", map(meeting, sorted(scene.some(range(8, 19), count)))


def leaders(scene: Scene, room: Box) -> tuple[str, Child]:
    counts = sorted(scene.some(range(40, 9000), min(30, _rows(scene, room))), reverse=True)
    countries = scene.some(words("countries"), len(counts))
    return "Top markets", (
        tag(".line.apart.ruled", name, tag("b", f"{count:,}"))
        for name, count in zip(countries, counts)
    )


def options(scene: Scene, room: Box) -> tuple[str, Child]:
    kind = scene.rng.choice(("check", "switch"))
    return "Display options", (
        tag("label.line.apart", name, tick(scene.id(name), scene.chance(0.5), kind))
        for name in scene.fresh(words("options"), _rows(scene, room))
    )


def checklist(scene: Scene, room: Box) -> tuple[str, Child]:
    count = min(12, _rows(scene, room))
    return "To do", (
        tag("label.line", tick(scene.id(name), scene.chance(0.4)), name)
        for name in scene.fresh(scene.phrases("chores", count), count)
    )


def details(scene: Scene, room: Box) -> tuple[str, Child]:
    facts = {
        "Owner": scene.word("first_names"),
        "Site": scene.word("cities"),
        "Unit": scene.word("departments"),
        "Members": str(scene.rng.randint(3, 240)),
        "Locale": scene.word("languages"),
        "Billed in": scene.word("currencies"),
        "Since": str(scene.rng.randint(2012, 2026)),
        "Quota used": f"{scene.rng.randint(5, 95)}%",
        "Licenses": str(scene.rng.randint(5, 400)),
        "Uptime": f"{scene.rng.uniform(98, 100):.2f}%",
    }
    shown = scene.some(facts, _rows(scene, room))
    return "Details", (tag(".line.apart", tag("span.muted", name), facts[name]) for name in shown)


def shortcuts(scene: Scene, room: Box) -> tuple[str, Child]:
    height = scene.look.row + 2
    count = min(8, room.height // height)
    names = scene.fresh(scene.phrases("actions", count), count)
    buttons = (button(scene, name, disabled=scene.chance(DISABLED_SHARE)) for name in names)
    return "Jump to", grid(buttons, 1, height)


def inspector(scene: Scene, room: Box) -> tuple[str, Child]:
    def field(name: str) -> Html:
        box = text_box(scene.id(name), str(scene.rng.randrange(400)), scene.chance(DISABLED_SHARE))
        return tag("label.line.property", tag("span.muted", name), box)

    return "Geometry", map(field, scene.fresh(words("dimensions"), _rows(scene, room)))


def folders(scene: Scene, room: Box) -> tuple[str, Child]:
    lines = []
    for folder in scene.some(scene.product.things, 8):
        lines.append(tag(".line", icon(scene, "folder-open"), folder))
        for stem in scene.some(words("file_stems"), scene.rng.randint(1, 4)):
            name = f"{stem}.{scene.rng.choice(('json', 'md', 'csv', 'sql', 'yml'))}"
            lines.append(tag(".line.nested", icon(scene, "file"), name))
    return "Project", lines[: _rows(scene, room)]


def _code_lines(scene: Scene, room: Box) -> range:
    return range(min(40, int(room.height / (1.55 * scene.look.text))))


def log(scene: Scene, room: Box) -> tuple[str, Child]:
    def line(number: int) -> Html:
        kind, tone = scene.rng.choice((("INFO", 240), ("INFO", 240), ("WARN", 70), ("DONE", 150)))
        when = tag("span.muted", f"09:{12 + number} ")
        return tag("div", when, tag("em", kind, style=f"--tone:{tone}"), f" {scene.thing()}")

    return "Output", tag(".code", map(line, _code_lines(scene, room)))


def source(scene: Scene, room: Box) -> tuple[str, Child]:
    def line(number: int) -> Html:
        value = tag("em", str(scene.rng.randrange(900)), style="--tone:150")
        heading = tag("em", f"[{scene.thing()}]", style="--tone:300")
        setting = f"{scene.word('keys')} = ", value
        return tag("div", tag("span.muted", f"{number + 1:2} "), setting if number % 4 else heading)

    return "config.toml", tag(".code", map(line, _code_lines(scene, room)))
