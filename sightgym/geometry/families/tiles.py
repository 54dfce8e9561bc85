"""Compare grids of tiles."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self

from sightgym.geometry import checks
from sightgym.geometry.draft import Draft, Item, require
from sightgym.geometry.families.answers import marked, marks
from sightgym.geometry.families.grids import FINEST_PITCH, Board, Cell, spread_out, square, strokes
from sightgym.geometry.registry import family
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape

KINDS = ("square", "circle", "diamond")  # a triangle has no plain centre to mark
PADDING = 6  # px between a grid and its frame


@dataclass(frozen=True)
class _Tiles:
    """What a grid's cells hold, each as a number: coloured shapes, or one of two diagonals."""

    scene: Scene
    looks: Sequence[tuple[str, str]]
    """Each shape's colour and kind. Diagonals have none."""

    @classmethod
    def chosen(cls, scene: Scene) -> Self:
        return cls(scene, list(product(scene.colours(scene.by_level(3, 2, 0)), KINDS)))

    @property
    def name(self) -> str:
        return "shape" if self.looks else "diagonal"

    @property
    def numbers(self) -> range:
        return range(len(self.looks) or 2)

    def at_random(self, cells: Iterable[Cell]) -> dict[Cell, int]:
        return {cell: self.scene.rng.choice(self.numbers) for cell in cells}

    def other_than(self, tile: int) -> int:
        return self.scene.rng.choice([other for other in self.numbers if other != tile])

    def add(self, board: Board, tiles: Mapping[Cell, int]) -> None:
        scene = self.scene
        if self.looks:
            for cell, tile in tiles.items():
                colour, kind = self.looks[tile]
                figure = scene.figure(kind, board.middle(cell), round(0.6 * board.pitch))
                scene.add(figure, colour, kind, filled=True)
        else:
            slashes = (((x, y + up), (x + 1, y + 1 - up)) for (x, y), up in tiles.items())
            for stroke in strokes(slashes):
                scene.add(board.path(stroke).model_copy(update={"stroke": 2}), "blue", "line")


@family(expert=True)
def spot_difference(scene: Scene) -> Draft:
    narrow, long = scene.by_level((2, 4), (4, 8), (8, 17), (17, 35))
    fewest, most = scene.by_level((1, 3), (1, 4), (2, 5), (3, 8))
    pitch = scene.between(*scene.by_level((90, 120), (60, 72), (33, 36), (18, 18)))
    require(pitch >= scene.px(FINEST_PITCH))
    stacked, pad = scene.rng.random() < 0.5, scene.px(PADDING)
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
    tiles = _Tiles.chosen(scene)
    before = tiles.at_random(cells.values())
    tiles.add(original, before)
    tiles.add(copy, before | {cell: tiles.other_than(before[cell]) for cell in changed})

    thing = tiles.name
    change = "differs in kind or colour" if tiles.looks else "leans the other way"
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


@family(expert=True)
def find_patch(scene: Scene) -> Draft:
    side, size, copies = scene.by_level((5, 2, 3), (9, 3, 4), (18, 4, 7), (31, 5, 14))
    width = scene.rng.uniform(*scene.by_level((330, 420), (410, 460), (470, 500), (527, 527)))
    board = Board.placed(scene, side, width, cornered=True)
    pad, tiles = scene.px(PADDING), _Tiles.chosen(scene)
    room = round(size * board.pitch) + 2 * pad
    frame = scene.frame(room, room, gap=12, edge=8)
    field, patch = tiles.at_random(square(side)), tiles.at_random(square(size))
    places, corners = square(side - size + 1), list[Cell]()
    for x, y in scene.rng.sample(places, len(places)):
        if len(corners) < copies and all(max(abs(x - a), abs(y - b)) >= size for a, b in corners):
            corners.append((x, y))
    scene.rng.shuffle(corners)  # the first is the true one, and the first placed is more central
    for at, (x, y) in enumerate(corners):
        slips = scene.rng.sample(list(patch), 1 if at else 0)
        planted = patch | {cell: tiles.other_than(patch[cell]) for cell in slips}
        field |= {(x + dx, y + dy): tile for (dx, dy), tile in planted.items()}
    exact = [
        (x, y)
        for x, y in places
        if all(field[x + dx, y + dy] == tile for (dx, dy), tile in patch.items())
    ]
    require(len(corners) == copies and exact == corners[:1])
    tiles.add(board, field)
    tiles.add(Board((frame.start[0] + pad, frame.start[1] + pad), board.pitch), patch)

    blocks = marks(scene, [board.at((x + size / 2, y + size / 2)) for x, y in corners])
    target, *near = items = [Item({}, block) for block in blocks]
    prompt = (
        f"The dashed frame holds a block of {size} by {size} cells, with one {tiles.name} in each. "
        "Just one block of the large grid is exactly the same, at the same size and the same way "
        f"up. Mark that block: draw one ellipse of any size with its centre {scene.within} of the "
        "block's centre."
    )
    tempting = {"a copy with one slip": [near[0].shape]}
    rules = [checks.centred_on_one(0, target.shape, limit=scene.tolerance, fade=scene.tolerance)]
    among = scene.rng.sample(items, copies)
    return Draft(prompt, [target], [among], lambda item: [item.shape], rules, tempting)
