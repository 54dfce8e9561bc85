"""Follow long curves that wind past each other."""

import math
from collections.abc import Iterator
from itertools import product

import shapely

from sightgym.geometry import checks
from sightgym.geometry.draft import Draft, Item, require
from sightgym.geometry.families.answers import (
    TALLY_SPACING,
    marked_dots,
    marks,
    small_dot,
    tally,
)
from sightgym.geometry.families.grids import (
    STEPS,
    Board,
    Cell,
    Links,
    even_tree,
    grow,
    spread_out,
    square,
)
from sightgym.geometry.registry import family
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape, Vector

CROSSINGS = 0.45  # the share of tiles in which two strands cross
BEND = 0.18  # of a tile, on each axis, from its centre to the middle of an arc
STUB = 0.35  # of a tile, by which a strand's end sticks out
ARC_GAP = 11  # px between two arcs of a tile
CURVE_GAP = 6  # px between a point of a winding curve and any part that it is not an end of
DOT_GAP = 6  # px from a dot's centre to a curve


def _add_curve(scene: Scene, curve: Shape) -> None:
    stroke = scene.by_level(3, 3, 2.5, 2.4)
    scene.add(curve.model_copy(update={"curved": True, "stroke": stroke}), "blue", "curve")


def _strands(scene: Scene, side: int) -> Iterator[list[Vector]]:
    """Every strand of a grid of tiles, each a crossing or two arcs. Those with ends come first."""
    tiles = square(side)
    weights = CROSSINGS, (1 - CROSSINGS) / 2, (1 - CROSSINGS) / 2
    turn_at = dict(zip(tiles, scene.rng.choices((0, 1, -1), weights, k=len(tiles))))
    entries = list(product(tiles, STEPS))
    entries.sort(key=lambda e: (e[0][0] - e[1][0], e[0][1] - e[1][1]) in turn_at)
    used: set[tuple[Cell, Cell]] = set()
    for (x, y), (dx, dy) in entries:
        if ((x, y), (dx, dy)) in used:
            continue
        points = [(x + 0.5 - dx / 2, y + 0.5 - dy / 2)]
        if (x - dx, y - dy) not in turn_at:
            points.insert(0, (points[0][0] - STUB * dx, points[0][1] - STUB * dy))
        while (x, y) in turn_at and ((x, y), (dx, dy)) not in used:
            turn = turn_at[x, y]
            ox, oy = (turn * dy, turn * dx) if turn else (dx, dy)
            used |= {((x, y), (dx, dy)), ((x, y), (-ox, -oy))}
            points.append((x + 0.5 + BEND * (ox - dx), y + 0.5 + BEND * (oy - dy)))
            points.append((x + 0.5 + ox / 2, y + 0.5 + oy / 2))
            x, y, dx, dy = x + ox, y + oy, ox, oy
        if (x, y) not in turn_at:
            points.append((points[-1][0] + STUB * dx, points[-1][1] + STUB * dy))
        yield points


@family(expert=True)
def follow_strand(scene: Scene) -> Draft:
    side = scene.by_level(4, 9, 16, 24)
    shortest, longest = scene.by_level((1.2, 3), (2, 4), (3.5, 5), (5, 8))  # in sides
    strands = list(_strands(scene, side))
    loose = strands[: 2 * side]
    fitting = [each for each in loose if shortest <= (len(each) - 3) / 2 / side <= longest]
    require(fitting)
    width = scene.rng.uniform(*scene.by_level((380, 520), (480, 600), (580, 620), (634, 636)))
    board = Board.placed(scene, side + 2 * STUB, width, sway=5)
    require(2 * math.sqrt(2) * BEND * board.pitch >= scene.px(ARC_GAP))

    def placed(point: Vector) -> Vector:
        return board.at((point[0] + STUB, point[1] + STUB))

    for strand in strands:
        _add_curve(scene, Shape.path(map(placed, strand)))
    start, *_, finish = scene.rng.choice(fitting)[:: scene.rng.choice((1, -1))]
    ends = {
        end: Item({}, small_dot(scene, placed(end), "red" if end == start else "blue"))
        for strand in loose
        for end in (strand[0], strand[-1])
    }
    del ends[start]

    def answer(end: Item) -> list[Shape]:
        return marks(scene, [end.shape.centre])

    request = scene.say(
        "Follow the strand that starts at the red dot, and mark the blue dot at its other end.",
        "One strand begins at the red dot. Mark the blue dot where that strand ends.",
    )
    prompt = (
        f"{request} Strands never branch or join: where two cross, each goes straight on. Draw one "
        f"ellipse of any size, with its centre {scene.within} of that dot's centre."
    )
    across = [side - at if not 0 < at < side else at for at in start]
    guesses = {"straight across": across, "the nearest end": start}
    tempting = {
        method: answer(ends[min(ends, key=lambda end: math.dist(end, guess))])
        for method, guess in guesses.items()
    }
    rules = [
        checks.centred_on_one(
            0, ends[finish].shape, limit=scene.tolerance, fade=scene.tolerance / 2
        )
    ]
    return Draft(prompt, [ends[finish]], [list(ends.values())], answer, rules, tempting)


def _thickened(links: Links) -> set[Cell]:
    """The trees on a grid twice as fine, where their links and the gaps between are cells too."""
    return {(x + x2, y + y2) for (x, y), linked in links.items() for x2, y2 in [(x, y), *linked]}


def _add_outlines(scene: Scene, board: Board, cells: set[Cell]) -> shapely.MultiLineString:
    """Draws the curves that go round the cells, through the middle of each outer edge."""
    onward: dict[Cell, Cell] = {}
    for x, y in sorted(cells):
        corners = [(x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y), (x + 1, y)]
        for (dx, dy), one, other in zip(STEPS, corners, corners[1:]):
            if (x + dx, y + dy) not in cells:
                onward[one] = other
    curves = []
    while onward:
        corner, middles = next(iter(onward)), []
        while corner in onward:
            (x, y), corner = corner, onward.pop(corner)
            middles.append(((x + corner[0]) / 2, (y + corner[1]) / 2))
        # A closed curve has a kink where it starts, unless that is on a straight stretch.
        seam = next(
            at for at, middle in enumerate(middles) if math.dist(middles[at - 2], middle) == 2
        )
        curves.append(board.path(middles[seam - 1 :] + middles[: seam - 1] + [middles[seam - 1]]))
        _add_curve(scene, curves[-1])
    lines = shapely.MultiLineString([curve.outline for curve in curves])
    require(shapely.minimum_clearance(lines) >= scene.px(CURVE_GAP))
    return lines


@family(expert=True)
def inside_curve(scene: Scene) -> Draft:
    side, total = scene.by_level(3, 7, 12, 21), scene.by_level(5, 7, 9, 20)
    wanted = scene.steady.randint(*scene.by_level((1, 4), (2, 5), (2, 7), (6, 14)))
    fine = 2 * side - 1
    width = scene.rng.uniform(*scene.by_level((400, 540), (500, 600), (580, 620), (622, 626)))
    board = Board.placed(scene, fine, width, sway=13)
    cells = _thickened(even_tree(scene.rng, side))
    curve = _add_outlines(scene, board, cells)
    # A dot near the rim is too easily traced to the open.
    rim = scene.by_level(0, 1, 3, 7)
    deep = [cell for cell in square(fine) if rim <= min(cell) and max(cell) < fine - rim]
    shapely.prepare(curve)
    cramped = shapely.dwithin(
        curve, shapely.points([board.middle(cell) for cell in deep]), scene.px(DOT_GAP)
    )
    deep = [cell for cell, is_cramped in zip(deep, cramped) if not is_cramped]
    right = spread_out(scene, [board.middle(cell) for cell in deep if cell in cells], wanted)
    outside = [board.middle(cell) for cell in deep if cell not in cells]
    wrong = spread_out(scene, outside, total - wanted, right)

    request = scene.say(
        "The blue line is one closed curve. Mark every red dot that lies inside it.",
        "The blue line is one closed fence. Mark every red dot that it shuts in.",
    )
    middle = board.at((fine / 2, fine / 2))
    central = sorted(right + wrong, key=lambda dot: math.dist(dot, middle))
    tempting = {"the most central dots": marks(scene, central[:wanted])}
    return marked_dots(scene, request, right, wrong, tempting)


@family(expert=True)
def count_loops(scene: Scene) -> Draft:
    side = scene.by_level(4, 7, 12, 19)
    fewest, most = scene.by_level((1, 4), (3, 7), (3, 11), (5, 16))
    number = scene.steady.randint(fewest, most)
    links = grow(scene.rng, side, number)
    require(all(links.values()))
    width = scene.rng.uniform(*scene.by_level((380, 480), (460, 540), (540, 570), (580, 582)))
    # The board goes in a corner, which leaves a strip along two sides for the frame.
    board = Board.placed(scene, 2 * side - 1, width, sway=8, cornered=True)
    across, down = (cells * scene.px(TALLY_SPACING) for cells in scene.rng.sample([most, 1], 2))
    frame = scene.frame(across, down, gap=6, edge=8)
    _add_outlines(scene, board, _thickened(links))
    circles, rules, terms = tally(scene, frame)

    request = scene.say(
        "Count the closed blue loops, and draw that many circles in the dashed frame.",
        "How many closed blue curves are there? Draw one circle for each in the dashed frame.",
    )
    tempting = {"the fewest": circles(fewest), "the middle number": circles((fewest + most) // 2)}
    return Draft(f"{request} {terms}", [], [], lambda: circles(number), rules, tempting, up_to=most)
