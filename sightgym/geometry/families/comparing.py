"""Tell figures and pictures apart."""

from collections.abc import Collection, Iterable
from itertools import product

import shapely
from shapely import affinity

from sightgym.geometry.draft import Draft, Item, require
from sightgym.geometry.families.answers import enclosure, marked, marks
from sightgym.geometry.families.grids import FINEST_PITCH, Board, Cell, around, spread_out, strokes
from sightgym.geometry.registry import family
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape, Vector

KINDS = ("square", "circle", "diamond")  # a triangle has no plain centre to mark


def _whichever_way_up(cells: Collection[Cell]) -> tuple[Cell, ...]:
    """The same for all turns of a figure made of squares."""
    forms = []
    for _ in range(4):
        cells = [(-y, x) for x, y in cells]
        left, top = min(x for x, _ in cells), min(y for _, y in cells)
        forms.append(tuple(sorted((x - left, y - top) for x, y in cells)))
    return min(forms)


def _extended(scene: Scene, cells: list[Cell], size: int) -> list[Cell]:
    while len(cells) < size:
        beside = [cell for each in cells for cell in around(each) if cell not in cells]
        cells = [*cells, scene.rng.choice(beside)]
    return cells


@family
def rotation(scene: Scene) -> Draft:
    size, pairs = scene.by_level(5, 6, 8), scene.by_level(2, 3, 4)
    # Each figure comes with its mirror image, so the candidates alone do not tell the answer.
    shared = _extended(scene, [(0, 0)], scene.by_level(1, size - 2, size - 1))
    figures: list[list[Cell]] = []
    for _ in range(30):
        cells = _extended(scene, shared, size)
        both = [cells, [(-x, y) for x, y in cells]]
        if len(set(map(_whichever_way_up, figures + both))) == len(figures) + 2:
            figures += both
        if len(figures) == 2 * pairs:
            break
    require(len(figures) == 2 * pairs)
    (colour,), unit = scene.colours(1), scene.px(scene.by_level(30, 25, 20))

    def outline(cells: Iterable[Cell], degrees: float) -> Shape:
        solid = shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in cells]).simplify(0)
        require(solid.boundary.geom_type == "LineString")  # no hole
        turned = affinity.rotate(solid.boundary, degrees)
        return Shape.path(shapely.get_coordinates(turned) * unit)

    def add(shape: Shape, centre: Vector) -> Item:
        return Item({}, scene.add(shape.moved(centre), colour, "figure", filled=True).shape)

    chosen = scene.rng.randrange(len(figures))
    model = outline(figures[chosen], 0)
    room = max(model.sides) + scene.px(30)
    add(model, scene.frame(room, room).centre)
    items = []
    for cells in figures:
        any_turn = scene.rng.uniform(30, 330)
        shape = outline(cells, scene.by_level(scene.rng.choice((90, 180, 270)), any_turn, any_turn))
        items.append(add(shape, scene.place(max(shape.sides), max(shape.sides), gap=20)))

    request = scene.say(
        "Exactly one figure outside the dashed frame is the figure in the frame, turned but not "
        "mirrored. Draw a box around it.",
        "Draw a box around the figure that you get by rotating the one in the dashed frame, "
        "without flipping it over. It is one of those outside the frame.",
    )
    twin = {"its mirror image": items[chosen ^ 1]}
    return enclosure(scene, request, "rectangle", [items[chosen]], items, twin)


@family(expert=True)
def spot_difference(scene: Scene) -> Draft:
    narrow, long = scene.by_level((2, 4), (4, 8), (8, 17), (17, 35))
    fewest, most = scene.by_level((1, 3), (1, 4), (2, 5), (3, 8))
    pitch = scene.between(*scene.by_level((90, 120), (60, 72), (33, 36), (18, 18)))
    require(pitch >= scene.px(FINEST_PITCH))
    stacked, pad = scene.rng.random() < 0.5, scene.px(6)
    columns, rows = (long, narrow) if stacked else (narrow, long)
    width, height = columns * pitch + 2 * pad, rows * pitch + 2 * pad
    dx, dy = (0, height + 2 * pad) if stacked else (width + 2 * pad, 0)
    x, y = scene.place(width + dx, height + dy, edge=8)
    centres = scene.rng.sample([(x + way * dx / 2, y + way * dy / 2) for way in (-1, 1)], 2)
    frames = [Shape.around("rectangle", centre, width, height) for centre in centres]
    original, copy = (Board((each.start[0] + pad, each.start[1] + pad), pitch) for each in frames)
    scene.add(frames[0].model_copy(update={"stroke": 2}), "orange", "frame")
    scene.add_guide(frames[1])

    cells = {copy.middle(cell): cell for cell in product(range(columns), range(rows))}
    places = spread_out(scene, list(cells), scene.steady.randint(fewest, most))
    changed = [cells[place] for place in places]
    if scene.by_level(True, True, False):
        looks = list(product(scene.colours(4), KINDS))
        for cell in cells.values():
            old, new = scene.rng.sample(looks, 2)
            for board, (colour, kind) in ((original, old), (copy, new if cell in changed else old)):
                figure = scene.figure(kind, board.middle(cell), round(0.6 * pitch))
                scene.add(figure, colour, kind, filled=True)
        thing, change = "shape", "differs in kind or colour"
    else:
        rising = {cell: scene.rng.randint(0, 1) for cell in cells.values()}
        flipped = {cell: rises ^ (cell in changed) for cell, rises in rising.items()}
        for board, tiles in ((original, rising), (copy, flipped)):
            slashes = (((x, y + up), (x + 1, y + 1 - up)) for (x, y), up in tiles.items())
            for stroke in strokes(slashes):
                scene.add(board.path(stroke).model_copy(update={"stroke": 2}), "blue", "line")
        thing, change = "diagonal", "leans the other way"

    request = (
        f"Each frame holds a grid with one {thing} in each cell. The two grids differ in at least "
        f"one cell. In the dashed frame, mark every {thing} that {change} from the one at the "
        "same place in the solid frame."
    )
    tempting = {
        "marking the other frame": marks(scene, [original.middle(cell) for cell in changed]),
        "stopping at the fewest": marks(scene, places[:fewest]),
    }
    return marked(scene, request, thing, places, tempting, up_to=most)
