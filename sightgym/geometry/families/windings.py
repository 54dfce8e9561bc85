"""Curves that wind past each other: strands through tiles, and the outlines of regions."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random

import numpy as np

from sightgym.geometry.draft import UnusableScene, require
from sightgym.geometry.families.grids import STEPS, Cell, Links, square
from sightgym.geometry.shapes import Vector

CROSSINGS = 0.45  # the share of tiles in which two strands cross
BEND = 0.18  # of a tile, on each axis, from its centre to the middle of an arc
STUB = 0.35  # of a tile, by which a strand's end sticks out
SHORTEST_LOOP = 10  # tiles
SWEEPS = 60
CRINKLE = 2.2  # how much likelier a change is for each edge that it adds to an outline
RING = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


def random_tiles(rng: Random, side: int) -> dict[Cell, int]:
    """0 is a crossing. 1 and -1 are the two ways to join a tile's sides by two arcs."""
    weights = CROSSINGS, (1 - CROSSINGS) / 2, (1 - CROSSINGS) / 2
    return dict(zip(square(side), rng.choices((0, 1, -1), weights, k=side**2)))


def strands(turn_at: Mapping[Cell, int], side: int) -> Iterator[list[Vector]]:
    """Every strand that passes through the square of tiles. Those with ends come first."""
    entries = list(product(square(side), STEPS))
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


def tangle(rng: Random, side: int, number: int) -> list[list[Vector]]:
    """So many closed strands, which cross each other and fill a square of an even side."""
    turn_at = random_tiles(rng, side)
    for at in range(side):  # a rim of arcs joins the loose ends in pairs
        turn = 1 if at % 2 else -1
        turn_at |= {(at, -1): turn, (-1, at): turn, (at, side): -turn, (side, at): -turn}
    loops = [
        {(math.floor(x), math.floor(y)) for x, y in each[1::2]} for each in strands(turn_at, side)
    ]
    require(len(loops) >= number)
    # Changing a tile that two loops share joins them. The shortest go first, as the plainest.
    while len(loops) > number:
        loops.sort(key=len, reverse=True)
        shortest = loops.pop()
        other = next(loop for loop in reversed(loops) if loop & shortest)
        tile = rng.choice(sorted(other & shortest))
        turn_at[tile] = rng.choice([turn for turn in (0, 1, -1) if turn != turn_at[tile]])
        other |= shortest
    require(min(map(len, loops)) >= SHORTEST_LOOP)
    return [_seamless(each[:-1]) for each in strands(turn_at, side)]


def _seamless(loop: Sequence[Vector]) -> list[Vector]:
    """A closed curve has a kink where it starts, unless that is on a straight stretch."""
    straight = (
        at - 1
        for at, (x, y) in enumerate(loop)
        if math.dist(((x + loop[at - 2][0]) / 2, (y + loop[at - 2][1]) / 2), loop[at - 1]) < 1e-6
    )
    seam = next(straight, None)
    if seam is None:
        raise UnusableScene
    return [*loop[seam:], *loop[:seam], loop[seam]]


def thickened(links: Links) -> set[Cell]:
    """The trees on a grid twice as fine, where their links and the gaps between are cells too."""
    return {(x + x2, y + y2) for (x, y), linked in links.items() for x2, y2 in [(x, y), *linked]}


def _chance_to_change(inside: int, ring: Sequence[int]) -> float:
    """Zero, unless both the region and its surroundings would stay in one piece, with no pinch."""
    unlike = sum(neighbour != inside for neighbour in ring[::2])
    in_two_runs = sum(ring[at] != ring[at - 1] for at in range(8)) == 2
    return min(0.8, 0.8 * CRINKLE ** (4 - 2 * unlike)) if in_two_runs and 0 < unlike < 4 else 0


_CHANCES = np.array([_chance_to_change(bits[0], bits[1:]) for bits in product((0, 1), repeat=9)])


def stirred(rng: Random, cells: set[Cell], side: int) -> set[Cell]:
    """The region with its outline jostled, until a cell's row and column tell nothing of it.

    In a thickened tree, a cell whose row and column are both even is always inside.
    """
    grid = np.zeros((side + 2, side + 2), np.intp)
    grid[tuple(np.transpose(list(cells)) + 1)] = 1
    flat, noise = grid.reshape(-1), np.random.default_rng(rng.getrandbits(64))
    numbers = np.arange(grid.size).reshape(grid.shape)[1:-1, 1:-1]
    reach = np.array([dx * len(grid) + dy for dx, dy in ((0, 0), *RING)])
    # Cells of one quarter are not neighbours, so they can all change at once.
    quarters = [numbers[x::2, y::2].reshape(-1, 1) + reach for x, y in square(2)]
    bits = 2 ** np.arange(8, -1, -1)
    for patches in quarters * SWEEPS:
        flat[patches[:, 0]] ^= noise.random(len(patches)) < _CHANCES[flat[patches] @ bits]
    return {(x - 1, y - 1) for x, y in np.argwhere(grid).tolist()}


def outlines(cells: set[Cell]) -> Iterator[list[Vector]]:
    """The curves that go round the cells, through the middle of each outer edge."""
    onward: dict[Cell, Cell] = {}
    for x, y in sorted(cells):
        corners = [(x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y), (x + 1, y)]
        for (dx, dy), one, other in zip(STEPS, corners, corners[1:]):
            if (x + dx, y + dy) not in cells:
                onward[one] = other
    while onward:
        corner, middles = next(iter(onward)), []
        while corner in onward:
            (x, y), corner = corner, onward.pop(corner)
            middles.append(((x + corner[0]) / 2, (y + corner[1]) / 2))
        yield _seamless(middles)
