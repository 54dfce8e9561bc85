"""Selecting text in a document, and cells in a spreadsheet."""

from string import ascii_uppercase

from sightgym.widgets.content import words
from sightgym.widgets.documents import paragraphs
from sightgym.widgets.drafts import Draft, family
from sightgym.widgets.markup import Box, Child, Html, tag
from sightgym.widgets.scene import Scene
from sightgym.widgets.tasks import SELECTION, Spot, Want


@family(width=36, rows=7)
def select_text(scene: Scene, room: Box) -> Draft:
    texts = paragraphs(scene, room)
    whole, length = "\n".join(texts), scene.rng.randint(3, 5) + scene.level
    source = paragraphs(scene, room) if scene.obstacle else texts
    while True:
        number = scene.rng.randrange(len(source))
        parts = source[number].split()
        start = scene.rng.randrange(max(1, len(parts) - length))
        *firsts, last = parts[start : start + length]
        phrase = " ".join([*firsts, last.removesuffix(".")])
        if whole.casefold().count(phrase.casefold()) == (0 if scene.obstacle else 1):
            break
        length += scene.chance(0.1)

    first, *middle, last = phrase.split()
    ends = tag("span", first, id=scene.id("first")), tag("span", last, id=scene.id("last"))
    shown: list[Child] = list(texts)
    if not scene.obstacle:
        before, _, after = texts[number].partition(phrase)
        shown[number] = before, ends[0], f" {' '.join(middle)} ", ends[1], after
    grip, drop = Spot(id=scene.id("first"), across=0), Spot(id=scene.id("last"), across=1)
    content = tag(".text.selectable", (tag("p", each) for each in shown))
    want = Want(key=SELECTION, value=phrase, path=(grip,), drop=drop)
    return Draft(scene.word("documents"), content, f"Select exactly the words “{phrase}”.", [want])


@family(width=46, rows=10)
def select_cells(scene: Scene, room: Box) -> Draft:
    look, rng = scene.look, scene.rng
    height = look.control if scene.level else look.control - 4
    across = min(12, (room.width - 10 * look.text) // round(5.2 * look.text))
    down = min(36, room.height // height - 2)
    first_month, first_row, first_letter = rng.randrange(12), rng.randint(1, 70), rng.randint(1, 12)
    months = [words("months")[(first_month + at) % 12][:3] for at in range(across)]
    absent, *cities = scene.fresh(words("cities"), down + 1)
    # The sheet is scrolled, with its headings frozen, so an address says nothing of where it is.
    letters = ascii_uppercase[first_letter : first_letter + across]
    numbers = [str(first_row + 1 + at) for at in range(down)]
    left, right = sorted(scene.some(range(across), 2))
    top, bottom = sorted(scene.some(range(down), 2))

    def address(column: int, row: int) -> str:
        return f"{letters[column]}{numbers[row]}"

    def line(row: int) -> list[Html]:
        cells = (
            tag("span", f"{rng.randrange(40, 9000):,}", id=address(column, row))
            for column in range(across)
        )
        return [tag("small", numbers[row]), tag("b", cities[row]), *cells]

    start, end = address(left, top), address(right, bottom)
    if scene.chance(scene.by_level(0.2, 0.5, 0.6, 0.6)):
        first, last = cities[top], cities[bottom]
        if scene.obstacle:
            first, last = rng.choice(((absent, last), (first, absent)))
        request = (
            f"Select the figures from {months[left]} to {months[right]}, in the rows from "
            f"“{first}” to “{last}”."
        )
    else:
        if scene.obstacle:
            numbers = [str(int(number) + down + 2) for number in numbers]
        request = f"Select the cells {start}:{end}."
    heads = (
        [tag("small", each) for each in ("", "A", *letters, "1")],
        [tag("b", each) for each in ("Site", *months)],
    )
    style = f"grid-template-columns:2.6em 7em repeat({across},1fr);grid-auto-rows:{height}px"
    key = scene.id("sheet")
    sheet = tag(".cells", heads, map(line, range(down)), id=key, data_key=True, style=style)
    grip = Spot(id=scene.id(absent) if scene.obstacle else start)
    want = Want(key=key, value=f"{start}:{end}", path=(grip,), drop=Spot(id=end))
    return Draft(f"{scene.thing().capitalize()} by site", sheet, request, [want])
