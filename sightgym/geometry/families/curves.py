"""Follow long curves that wind past each other."""

import math
from collections.abc import Iterable, Sequence

import shapely

from sightgym.geometry import checks
from sightgym.geometry.draft import Draft, Item, require
from sightgym.geometry.families import windings
from sightgym.geometry.families.answers import TALLY_SPACING, marked_dots, marks, small_dot, tally
from sightgym.geometry.families.grids import Board, Cell, even_tree, grow, spread_out, square
from sightgym.geometry.families.windings import BEND, STUB
from sightgym.geometry.registry import family
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape, Vector

ARC_GAP = 11  # px between two arcs of a tile
CURVE_GAP = 6  # px between a point of an outline and any part that it is not an end of
DOT_GAP = 6  # px from a dot's centre to a curve
STRAIGHT_ON = "Strands never branch or join: where two cross, each goes straight on."


def _add_curve(scene: Scene, curve: Shape) -> None:
    stroke = scene.by_level(3, 3, 2.5, 2.4)
    scene.add(curve.model_copy(update={"curved": True, "stroke": stroke}), "blue", "curve")


def _add_strands(
    scene: Scene, board: Board, strands: Iterable[Sequence[Vector]], rim: float
) -> None:
    require(2 * math.sqrt(2) * BEND * board.pitch >= scene.px(ARC_GAP))
    for strand in strands:
        _add_curve(scene, board.path((x + rim, y + rim) for x, y in strand))


def _add_outlines(scene: Scene, board: Board, cells: set[Cell]) -> shapely.MultiLineString:
    curves = [board.path(outline) for outline in windings.outlines(cells)]
    lines = shapely.MultiLineString([curve.outline for curve in curves])
    require(shapely.minimum_clearance(lines) >= scene.px(CURVE_GAP))
    for curve in curves:
        _add_curve(scene, curve)
    return lines


@family(expert=True)
def follow_strand(scene: Scene) -> Draft:
    side = scene.by_level(4, 9, 16, 24)
    shortest, longest = scene.by_level((1.2, 3), (2, 4), (3.5, 5), (5, 8))  # in sides
    strands = list(windings.strands(windings.random_tiles(scene.rng, side), side))
    loose = strands[: 2 * side]
    fitting = [each for each in loose if shortest <= (len(each) - 3) / 2 / side <= longest]
    require(fitting)
    width = scene.rng.uniform(*scene.by_level((380, 520), (480, 600), (580, 620), (634, 636)))
    board = Board.placed(scene, side + 2 * STUB, width, sway=5)
    _add_strands(scene, board, strands, STUB)
    start, *_, finish = scene.rng.choice(fitting)[:: scene.rng.choice((1, -1))]

    def dot_at(end: Vector) -> Item:
        centre = board.at((end[0] + STUB, end[1] + STUB))
        return Item({}, small_dot(scene, centre, "red" if end == start else "blue"))

    ends = {end: dot_at(end) for strand in loose for end in (strand[0], strand[-1])}
    del ends[start]

    def answer(end: Item) -> list[Shape]:
        return marks(scene, [end.shape.centre])

    request = scene.say(
        "Follow the strand that starts at the red dot, and mark the blue dot at its other end.",
        "One strand begins at the red dot. Mark the blue dot where that strand ends.",
    )
    prompt = (
        f"{request} {STRAIGHT_ON} Draw one ellipse of any size, with its centre {scene.within} of "
        "that dot's centre."
    )
    across = [side - at if not 0 < at < side else at for at in start]
    guesses = {"straight across": across, "the nearest end": start}
    tempting = {
        method: answer(ends[min(ends, key=lambda end: math.dist(end, guess))])
        for method, guess in guesses.items()
    }
    target, allowed = ends[finish], scene.tolerance
    rules = [checks.centred_on_one(0, target.shape, limit=allowed, fade=allowed / 2)]
    return Draft(prompt, [target], [list(ends.values())], answer, rules, tempting)


@family
def inside_curve(scene: Scene) -> Draft:
    side, total = scene.by_level(3, 7, 12), scene.by_level(5, 7, 9)
    wanted = scene.steady.randint(*scene.by_level((1, 4), (2, 5), (2, 7)))
    fine = 2 * side - 1
    width = scene.rng.uniform(*scene.by_level((400, 540), (500, 600), (580, 620)))
    board = Board.placed(scene, fine, width, sway=13)
    cells = windings.thickened(even_tree(scene.rng, side))
    if scene.by_level(False, False, True):
        cells = windings.stirred(scene.rng, cells, fine)
    curve = _add_outlines(scene, board, cells)
    # A dot near the rim is too easily traced to the open.
    rim = scene.by_level(0, 1, 3)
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
    side = scene.by_level(4, 7, 12, 24)
    fewest, most = scene.by_level((1, 4), (3, 7), (3, 11), (2, 10))
    number, tangled = scene.steady.randint(fewest, most), scene.difficulty == "expert"
    width = scene.rng.uniform(*scene.by_level((380, 480), (460, 540), (540, 570), (580, 582)))
    # The board goes in a corner, which leaves a strip along two sides for the frame.
    board = Board.placed(scene, side + 1 if tangled else 2 * side - 1, width, 8, cornered=True)
    across, down = (cells * scene.px(TALLY_SPACING) for cells in scene.rng.sample([most, 1], 2))
    frame = scene.frame(across, down, gap=6, edge=8)
    if tangled:
        _add_strands(scene, board, windings.tangle(scene.rng, side, number), rim=0.5)
    else:
        links = grow(scene.rng, side, number)
        require(all(links.values()))
        _add_outlines(scene, board, windings.thickened(links))
    circles, rules, terms = tally(scene, frame)

    request = scene.say(
        "Count the closed blue loops, and draw that many circles in the dashed frame.",
        "How many closed blue curves are there? Draw one circle for each in the dashed frame.",
    )
    if tangled:
        request = f"Each blue strand is a closed loop. {STRAIGHT_ON} {request}"
    tempting = {"the fewest": circles(fewest), "the middle number": circles((fewest + most) // 2)}
    return Draft(f"{request} {terms}", [], [], lambda: circles(number), rules, tempting, up_to=most)
