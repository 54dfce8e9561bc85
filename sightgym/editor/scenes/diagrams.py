"""Shapes joined by arrows."""

from collections.abc import Collection, Mapping
from itertools import pairwise

from sightgym.editor.draft import Draft, Vacancy
from sightgym.editor.scenes import words
from sightgym.editor.scenes.layout import AREA, Cell, add_backdrop, begin, grid, set_one_apart
from sightgym.editor.shapes import CLEAR, Box, Shape
from sightgym.editor.tasks import PIXELS

SIZES = {"rectangle": (128, 56), "ellipse": (132, 56), "diamond": (152, 76)}


def flowchart(draft: Draft) -> None:
    title, steps = draft.one(words.PROCESSES.items())
    begin(draft, title, "shape", words.STEPS)
    cells, rounded = grid(4, 4), draft.rng.random() < 0.6
    walk = [draft.one(cells)]
    for _ in steps[1:]:
        walk.append(draft.one(_vacant_beside(walk[-1], cells, walk)))

    def add(kind: str, cell: Cell, text: str) -> Shape:
        box = Box.centred(cells[cell].centre, *SIZES[kind])
        return draft.add_item(kind, box, text=text, fill=_fill(draft), rounded=rounded)

    links, taken, path = [], list(walk), []
    for step, cell in zip(steps, walk):
        text, _, otherwise = step.partition("/")
        kind = "diamond" if otherwise else "ellipse" if cell in (walk[0], walk[-1]) else "rectangle"
        path.append(add(kind, cell, text))
        if otherwise:
            taken.append(draft.one(_vacant_beside(cell, cells, taken)))
            links.append((path[-1], add("rectangle", taken[-1], otherwise), "No"))
    links += [(one, two, "Yes" * (one.kind == "diamond")) for one, two in pairwise(path)]
    for link in links:
        draft.add_arrow(*link)
    set_one_apart(draft)


def system(draft: Draft) -> None:
    begin(draft, draft.one(words.SYSTEMS), "shape", words.SERVICES)
    add_network(draft, grid(4, 4), draft.rng.randint(10, 13))
    set_one_apart(draft)


def add_network(draft: Draft, cells: Mapping[Cell, Box], size: int) -> None:
    """A tree that grows from cell to neighbouring cell."""
    rounded = draft.rng.random() < 0.6

    def add(cell: Cell) -> Shape:
        kind = draft.one(("rectangle", "rectangle", "ellipse"))
        box = Box.centred(cells[cell].centre, *SIZES[kind])
        return draft.add_labelled(kind, box, fill=_fill(draft), rounded=rounded)

    first, links = draft.one(cells), []
    nodes = {first: add(first)}
    while len(nodes) < size:
        old, new = draft.one((at, to) for at in nodes for to in _vacant_beside(at, cells, nodes))
        nodes[new] = add(new)
        links.append(draft.shuffled((nodes[old], nodes[new])))
    for start, end in links:
        draft.add_arrow(start, end)


def org_chart(draft: Draft) -> None:
    begin(draft, "Org chart", "box", words.TEAMS)
    cells, rounded = grid(5, 4), draft.rng.random() < 0.5

    def place(column: float, row: int) -> Box:
        return Box.centred(cells[0, row].at(column + 0.5, 0.5), *SIZES["rectangle"])

    def add(column: float, row: int, parent: Shape) -> Shape:
        team = draft.add_labelled(
            "rectangle", place(column, row), fill=_fill(draft), rounded=rounded
        )
        links.append((parent, team))
        return team

    links: list[tuple[Shape, Shape]] = []
    head = draft.add_item("rectangle", place(2, 0), text=draft.one(words.HEADS), rounded=rounded)
    draft.landmarks.add(head.id)  # its name would tell where it is
    cuts = sorted(draft.rng.sample(range(1, 5), draft.rng.randint(1, 2)))
    for first, last in pairwise((0, *cuts, 5)):
        division = add((first + last - 1) / 2, 1, head)
        for column in range(first, last):
            team = add(column, 2, division)
            if draft.rng.random() < 0.55:
                add(column, 3, team)
    for parent, child in links:
        draft.add_arrow(parent, child)
    set_one_apart(draft)


def table(draft: Draft) -> None:
    """Empty swimlanes, cut into so many cells that the right one cannot be guessed."""
    begin(draft, "Process", "shape", words.STEPS)
    rows, columns = draft.shuffled(words.LANES), draft.shuffled(words.CHANNELS)
    body = Box(AREA.x + 96, AREA.y + 30, AREA.width - 96, AREA.height - 30)
    for (column, row), cell in grid(4, 4, body).items():
        # Apart by twice the tolerance, so that nothing counts as inside two of them.
        zone = add_backdrop(draft, cell.grown(-PIXELS))
        draft.titles[zone.id] = f'the cell at row "{rows[row]}" and column "{columns[column]}"'
        draft.vacancies.append(Vacancy(zone.id, Box.centred(cell.centre, 148, 76)))
        if row == 0:
            draft.add_text(cell.x + 12, AREA.y + 4, columns[column], locked=True)
        if column == 0:
            draft.add_text(AREA.x, cell.centre[1] - 11, rows[row], locked=True)


def begun_table(draft: Draft) -> None:
    table(draft)
    add_steps(draft)


def add_steps(draft: Draft) -> None:
    for _ in range(4):
        box = Box.centred(draft.take_vacancy().box.centre, *SIZES["rectangle"])
        draft.add_labelled("rectangle", box, fill=draft.any_fill(), rounded=True)


def _fill(draft: Draft) -> str:
    return CLEAR if draft.rng.random() < 0.25 else draft.any_fill()


def _vacant_beside(cell: Cell, cells: Collection[Cell], taken: Collection[Cell]) -> list[Cell]:
    column, row = cell
    beside = ((column + 1, row), (column, row + 1), (column - 1, row), (column, row - 1))
    return [each for each in beside if each in cells and each not in taken]
