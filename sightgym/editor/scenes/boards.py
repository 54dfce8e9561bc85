"""Notes, cards, screens and icons."""

from sightgym.editor.colours import DARK_GREY, FILLS, GREY
from sightgym.editor.draft import Draft, Vacancy
from sightgym.editor.scenes import words
from sightgym.editor.scenes.layout import add_backdrop, begin, grid, set_one_apart
from sightgym.editor.shapes import CLEAR, Box, text_width

WALL = grid(5, 4)
# Outlines on a grid of 10 by 10. None looks the same when flipped either way.
ICONS = (
    ((0, 0), (10, 2), (2, 5), (2, 10), (0, 10)),
    ((0, 0), (4, 0), (4, 6), (10, 6), (10, 10), (0, 10)),
    ((0, 10), (10, 10), (10, 0)),
    ((0, 10), (0, 7), (3, 7), (3, 4), (7, 4), (7, 0), (10, 0), (10, 10)),
    ((0, 0), (10, 0), (10, 7), (5, 7), (1, 10), (2, 7), (0, 7)),
    ((0, 6), (2, 4), (4, 6), (8, 0), (10, 2), (4, 10)),
    ((0, 10), (0, 3), (6, 3), (6, 0), (10, 4), (6, 8), (6, 6), (3, 6), (3, 10)),
    ((0, 0), (10, 4), (6, 5), (9, 9), (7, 10), (4, 7), (2, 10)),
    ((0, 0), (5, 0), (10, 5), (10, 10), (0, 10)),
)


def wall(draft: Draft) -> None:
    """Notes of various sizes, in loose rows and columns."""
    begin(draft, draft.one(words.WALLS), "note", words.NOTES)
    rng, rounded = draft.rng, draft.rng.random() < 0.4
    for cell in rng.sample(list(WALL.values()), rng.randint(17, 20)):
        room = cell.grown(-12)
        width, height = rng.randrange(92, 129, 4), rng.randrange(56, 81, 4)
        x, y = rng.randint(0, int(room.width) - width), rng.randint(0, int(room.height) - height)
        box = Box(room.x + x, room.y + y, width, height)
        draft.add_labelled("rectangle", box, fill=draft.any_fill(), rounded=rounded, stroke_width=1)
    set_one_apart(draft)


def wide_wall(draft: Draft) -> None:
    """A wall with more notes beyond the edges of the screen."""
    wall(draft)
    ways = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if across or down]
    for (across, down), topic in zip(draft.rng.sample(ways, 3), draft.shuffled(words.TEAMS)):
        x = 420 + across * draft.rng.randint(950, 1100)
        y = 250 + down * draft.rng.randint(560, 620)
        draft.add_text(x, y - 50, topic, 28)
        for cell in grid(3, 2, Box(x, y, 480, 200)).values():
            box = Box(cell.x, cell.y, 136, 76)
            note = draft.add_labelled("rectangle", box, fill=draft.any_fill(), stroke_width=1)
            draft.titles[note.id] = f'the "{note.text}" note, which is off screen under "{topic}",'


def board(draft: Draft) -> None:
    """Cards in columns, which are frames or locked backdrops."""
    title, names = draft.one(words.BOARDS.items())
    begin(draft, title, "card", words.NOTES)
    framed, rounded = draft.rng.random() < 0.5, draft.rng.random() < 0.7
    for name, cell in zip(draft.shuffled(names), grid(4, 1).values()):
        box = Box(cell.x, cell.y + 8, cell.width - 14, cell.height - 8)
        zone = draft.add("frame", box, text=name) if framed else add_backdrop(draft, box, name)
        draft.titles[zone.id] = f'the "{name}" column'
    for id in draft.titles:  # only now, or a card that is moved would slip under a later backdrop
        box, top = draft.shapes[id].box, 10 if framed else 40
        slots = grid(1, 6, Box(box.x, box.y + top, box.width, box.height - top - 6)).values()
        places = [Box.centred(slot.centre, 156, 56) for slot in slots]
        _stack(draft, id, places, draft.rng.randint(2, 4), rounded)
    set_one_apart(draft)


def wireframe(draft: Draft) -> None:
    begin(draft, draft.one(words.APPS), "button", words.BUTTONS)
    for name, cell in zip(draft.shuffled(words.SCREENS), grid(4, 1).values()):
        box = Box(cell.x, cell.y + 8, cell.width - 22, cell.height - 8)
        zone = draft.add("frame", box, text=name)
        draft.titles[zone.id] = f'the "{name}" screen'
        looks = {"fill": GREY, "stroke": DARK_GREY, "stroke_width": 1, "frame": zone.id}
        if draft.rng.random() < 0.5:
            draft.add("ellipse", Box(box.x + 16, box.y + 20, 56, 56), **looks)
            for down, width in ((28, 84), (54, 56)):
                draft.add("rectangle", Box(box.x + 86, box.y + down, width, 14), **looks)
        else:
            banner = Box(box.x + 16, box.y + 16, box.width - 32, 68)
            draft.add("rectangle", banner, **looks | {"fill": DARK_GREY, "fill_style": "hachure"})
        slots = grid(1, 6, Box(box.x, box.y + 96, box.width, box.height - 102)).values()
        places = [Box.centred(slot.centre, 148, 40) for slot in slots]
        _stack(draft, zone.id, places, draft.rng.randint(2, 4), rounded=True)
    set_one_apart(draft)


def _stack(draft: Draft, zone: str, places: list[Box], count: int, rounded: bool) -> None:
    frame = zone if draft.shapes[zone].kind == "frame" else ""
    for box in places[:count]:
        fill = CLEAR if draft.noun == "button" and draft.rng.random() < 0.4 else draft.any_fill()
        draft.add_labelled("rectangle", box, fill=fill, rounded=rounded, frame=frame)
    draft.vacancies += [Vacancy(zone, box) for box in places[count:]]
    if frame:  # Excalidraw keeps a frame in front of its contents
        draft.put_in_front(draft.shapes[frame])


def piles(draft: Draft) -> None:
    """Cards that overlap, with every label in sight."""
    begin(draft, draft.one(words.WALLS), "card", words.NOTES)
    draft.unsettled = ("place",)  # "above" could also mean in front of
    rounded = draft.rng.random() < 0.5
    for cell in grid(3, 2).values():
        x, y = cell.at(draft.rng.uniform(0.4, 0.6), draft.rng.uniform(0.17, 0.26))
        slant, hues = draft.one((-24, 24)), draft.shuffled(draft.hues)
        for at in draft.shuffled(range(draft.rng.randint(3, 4))):
            box = Box.centred((x + slant * (at - 1.5), y + 45 * at), 148, 60)
            draft.add_labelled("rectangle", box, fill=FILLS[hues[at]], rounded=rounded)


def icons(draft: Draft) -> None:
    """Outlines, each over its caption."""
    begin(draft, "Icon set", "icon", words.CAPTIONS)
    for cell in draft.rng.sample(list(grid(5, 3).values()), draft.rng.randint(12, 15)):
        box = Box.centred(cell.at(0.5, 0.36), 80, 80)
        across, down = draft.one((1, -1)), draft.one((1, 1, -1))
        outline = [
            box.at(0.5 + across * (x - 5) / 10, 0.5 + down * (y - 5) / 10)
            for x, y in draft.one(ICONS)
        ]
        points = tuple((round(x), round(y)) for x, y in (*outline, outline[0]))
        icon = draft.add_item("line", box, points=points, fill=draft.any_fill(), sloppiness=0)
        word = draft.word()
        caption = draft.add_text(box.centre[0] - text_width(word, 16) // 2, box.y + 98, word)
        draft.titles |= {icon.id: f'the icon above "{word}"', caption.id: f'the caption "{word}"'}
    set_one_apart(draft)
