"""Commands that are out of sight until a menu is opened."""

from sightgym.widgets.content import vocabulary, words
from sightgym.widgets.controls import grid, icon
from sightgym.widgets.documents import backdrop
from sightgym.widgets.drafts import Draft, family
from sightgym.widgets.markup import Box, Child, Html, tag
from sightgym.widgets.scene import DISABLED_SHARE, Scene
from sightgym.widgets.tasks import PRESSED, Spot, Want, pressing

FILE_KINDS = {
    "pdf": ("file-text", 25),
    "docx": ("file-type", 255),
    "xlsx": ("file-spreadsheet", 150),
    "zip": ("file-archive", 80),
    "png": ("file-image", 310),
}


def _command(id: str, name: str, disabled: bool) -> Html:
    return tag("button.item", name, id=id, data_press=True, disabled=disabled)


def _menu(id: str, opener: str, face: Child, opens: str, items: Child) -> Html:
    shown = tag(opener, face, id=id, data_opens=opens)
    return tag(".anchor", shown, tag(".popup", items, hidden=True))


@family(width=40, rows=9, turns=12)
def nested_menu(scene: Scene, room: Box) -> Draft:
    menus = vocabulary().menus
    count = min(scene.by_level(4, 5, 6, 7), room.width // (6 * scene.look.text))
    names = sorted(scene.fresh(menus, count), key=list(menus).index)
    top = scene.rng.choice(names)
    middle = scene.rng.choice(list(menus[top]))
    wanted = scene.rng.choice(menus[top][middle])

    def commands(*within: str) -> list[Html]:
        shown = []
        for name in scene.shuffled(menus[within[0]][within[1]]):
            is_wanted = (*within, name) == (top, middle, wanted)
            disabled = bool(scene.obstacle) if is_wanted else scene.chance(DISABLED_SHARE)
            if not (is_wanted and scene.obstacle == "absent"):
                shown.append(_command(scene.id(*within, name), name, disabled))
        return shown

    def submenus(name: str) -> list[Html]:
        arrow = icon(scene, "chevron-right")
        return [
            _menu(
                scene.id(name, each), "button.item", (each, arrow), "beside", commands(name, each)
            )
            for each in scene.shuffled(menus[name])
        ]

    bar = (_menu(scene.id(name), "button.link", name, "below", submenus(name)) for name in names)
    room.cut("top", scene.look.row + 6)
    content = tag(".controls.menus", bar), tag(".rest", backdrop(scene, room))
    request = (
        f"Choose {top} > {middle} > {wanted}."
        if scene.level < 2
        else f"Find “{wanted}” in the {top} menu, and choose it."
    )
    path = scene.id(top), scene.id(top, middle), scene.id(top, middle, wanted)
    return Draft("Editor", content, request, [pressing(*path)])


@family(width=40, rows=8, turns=6)
def context_menu(scene: Scene, room: Box) -> Draft:
    look, as_tiles = scene.look, scene.level < 3 and scene.chance(0.6)
    height = 6 * look.text if as_tiles else look.row
    columns = room.width // ((13 if as_tiles else 16) * look.text)
    count = min(room.height // height, 60 // columns) * columns
    pool = scene.crossed([f"{stem}{{}}" for stem in words("file_stems")], words("file_ends"), count)
    names = scene.fresh(pool, count)
    file = scene.rng.choice(names)
    commands = scene.offer(words("file_commands"), scene.by_level(5, 7, 9, 12))

    def shown(name: str) -> Html:
        kind, tone = FILE_KINDS[name.rpartition(".")[2]]
        content = icon(scene, kind), tag("span", name)
        return tag(
            "button.file", content, id=scene.id(name), data_subject=True, style=f"--tone:{tone}"
        )

    items = (
        _command(scene.id("menu", name), name, name in commands.disabled)
        for name in sorted(commands.names, key=words("file_commands").index)
    )
    files = grid(map(shown, names), columns, height, "tiles" if as_tiles else "plain")
    command = scene.id("menu", commands.wanted)
    path = Spot(id=scene.id(file), button="right"), Spot(id=command)
    want = Want(key=PRESSED, value=f"{command} {scene.id(file)}", path=path)
    request = f"Choose “{commands.wanted}” from the right-click menu of “{file}”."
    return Draft("Files", (files, tag(".popup.context", items, hidden=True)), request, [want])
