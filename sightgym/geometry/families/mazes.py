"""Find the way through walls, and along a network of lines."""

import math
from collections.abc import Iterator

from sightgym.geometry import checks
from sightgym.geometry.draft import Draft, require
from sightgym.geometry.families.answers import along, marked_dots, marks, small_dot
from sightgym.geometry.families.grids import (
    Board,
    Link,
    Links,
    around,
    explore,
    grow,
    spread_out,
    square,
    strokes,
    turns,
    way_back,
)
from sightgym.geometry.registry import family
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape


def _board(scene: Scene, cells: int) -> Board:
    side = scene.rng.uniform(*scene.by_level((400, 560), (480, 620), (580, 640), (636, 648)))
    return Board.placed(scene, cells, side)


def _walls(links: Links) -> Iterator[Link]:
    for (x, y), linked in links.items():
        if (x - 1, y) not in linked:
            yield (x, y), (x, y + 1)
        if (x, y - 1) not in linked:
            yield (x, y), (x + 1, y)
        if (x + 1, y) not in links:
            yield (x + 1, y), (x + 1, y + 1)
        if (x, y + 1) not in links:
            yield (x, y + 1), (x + 1, y + 1)


def _add_walls(scene: Scene, board: Board, links: Links) -> list[Shape]:
    walls = [board.path(stroke) for stroke in strokes(_walls(links))]
    for wall in walls:
        scene.add(wall, "blue", "wall")
    return walls


@family(expert=True)
def maze(scene: Scene) -> Draft:
    side = scene.by_level(5, 11, 22, 36)
    shortest, longest = scene.by_level((1.4, 2.6), (2, 4), (3, 5), (4.5, 6))  # in sides
    board, links = _board(scene, side), grow(scene.rng, side)
    start = scene.rng.choice(square(side))
    found = explore(links, start)
    ends = [
        cell
        for cell, (steps, _) in found.items()
        if shortest <= steps / side <= longest and math.dist(cell, start) >= side / 2
    ]
    require(ends)
    route = Shape.path(map(board.middle, turns(way_back(found, scene.rng.choice(ends)))))
    walls = _add_walls(scene, board, links)
    for end in (route.start, route.end):
        small_dot(scene, end)

    request = scene.say(
        "Draw the way through the maze from one red dot to the other.",
        "Join the two red dots by a route through the maze.",
        "Solve the maze: get from either red dot to the other.",
    )
    prompt = (
        f"{request} Use draw_path once, with a point at each turn. Your path must not cross or "
        f"touch a blue wall, and its ends must be {scene.within} of the two dots' centres."
    )
    reach = 2 * scene.tolerance
    goals = (Shape.around("ellipse", end, reach, reach) for end in (route.start, route.end))
    rules = [checks.gets_through(0, route, *goals, *walls, limit=0, fade=route.outline.length)]
    (x1, y1), (x2, y2) = route.start, route.end
    tempting = {
        "straight through the walls": [Shape.path([(x1, y1), route.centre, (x2, y2)])],
        "across, then up or down": [Shape.path([(x1, y1), (x2, y1), (x2, y2)])],
        "up or down, then across": [Shape.path([(x1, y1), (x1, y2), (x2, y2)])],
    }
    return Draft(prompt, [], [], lambda: [route], rules, tempting).decisive()


@family(expert=True)
def reachable(scene: Scene) -> Draft:
    side, total = scene.by_level(6, 11, 22, 36), scene.by_level(5, 7, 9, 12)
    wanted = scene.steady.randint(*scene.by_level((1, 4), (2, 5), (2, 7), (3, 9)))
    board, links = _board(scene, side), grow(scene.rng, side)
    # One more wall cuts the maze in two parts that wind round each other.
    found = explore(links, start := scene.rng.choice(square(side)))
    way = way_back(found, list(found)[-1])
    cut = scene.rng.randrange(len(way) // 4, 3 * len(way) // 4)
    links[way[cut]].remove(way[cut + 1])
    links[way[cut + 1]].remove(way[cut])
    ours = explore(links, start)
    require(0.3 < len(ours) / len(links) < 0.7)

    # Far from the other part, a dot's side could be told at a glance.
    beside = {other for cell in ours for other in around(cell)}
    places = beside.intersection(links).difference(ours)
    for _ in range(2):
        places |= {other for cell in places for other in around(cell) if other in links}
    home = board.middle(start)
    near = [board.middle(cell) for cell in ours if cell in places and ours[cell][0] >= side / 2]
    right = spread_out(scene, near, wanted, [home])
    cut_off = [board.middle(cell) for cell in links if cell in places and cell not in ours]
    wrong = spread_out(scene, cut_off, total - wanted, [home, *right])
    _add_walls(scene, board, links)
    small_dot(scene, home, "green")

    request = scene.say(
        "Mark every red dot that can be reached from the green dot without crossing a blue wall.",
        "The green dot can move anywhere, but not through a blue wall. Mark every red dot that it "
        "can get to.",
    )
    nearest = sorted(right + wrong, key=lambda dot: math.dist(dot, home))
    tempting = {"the nearest dots": marks(scene, nearest[:wanted])}
    return marked_dots(scene, request, right, wrong, tempting)


@family(expert=True)
def find_loop(scene: Scene) -> Draft:
    side = scene.by_level(5, 10, 20, 38)
    shortest, longest = scene.by_level((1.2, 2.4), (1.6, 3.5), (2.5, 5), (4, 10))  # in sides
    board, links = _board(scene, side), grow(scene.rng, side)
    # A tree has no loop, and one more link makes exactly one: a long one, if its ends lie at very
    # different depths in the tree.
    depths = explore(links, next(iter(links)))
    gaps = [
        (one, other)
        for one in links
        for other in around(one)
        if other in links and shortest <= (depths[other][0] - depths[one][0] + 1) / side <= longest
    ]
    require(gaps)
    start, end = scene.rng.choice(gaps)
    way = [start, *way_back(explore(links, start), end)]
    require(len(way) - 1 <= longest * side)
    network = [(one, other) for one in links for other in links[one] if one < other]
    for stroke in strokes([*network, (way[0], way[1])]):
        scene.add(Shape.path(map(board.middle, stroke)), "blue", "line")
    loop = Shape.path(map(board.middle, turns(way)))

    request = scene.say(
        "The blue lines hold exactly one closed loop; all other branches are dead ends. Trace it.",
        "Trace the only closed loop in the blue lines, and leave out every dead end.",
    )
    rules, terms = along(scene, loop, "the loop")
    prompt = (
        f"{request} Use draw_path once, with a point at each turn, and end where you began. {terms}"
    )
    tempting = {
        "a box round the loop": [Shape.path(loop.outline.envelope.boundary.coords)],
        "a short cut home": [Shape.path([*loop.points[: len(loop.points) // 2 + 1], loop.start])],
    }
    return Draft(prompt, [], [], lambda: [loop], rules, tempting).decisive()
