"""Tell a figure from its mirror image and its near twins, whichever way up they are."""

from collections.abc import Collection, Iterable

import shapely
from shapely import affinity

from sightgym.geometry.draft import Draft, Item, require
from sightgym.geometry.families.answers import enclosure
from sightgym.geometry.families.grids import Cell, around
from sightgym.geometry.registry import family
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape, Vector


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
