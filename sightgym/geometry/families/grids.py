"""Grids, the winding trees that grow on them, and their lines."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from random import Random

from sightgym.geometry.draft import require
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape, Vector

Cell = tuple[int, int]
Link = tuple[Cell, Cell]
Links = Mapping[Cell, Sequence[Cell]]

STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
FINEST_PITCH = 15  # px across a cell, which leaves room for a dot and a gap on each side
WAVELENGTHS = (320, 440)  # px
BRANCHING = 0.06  # how often a tree grows from an old cell, and not from its newest


@dataclass(frozen=True)
class Board:
    """Turns a grid's units into pixels. Cell (x, y) has its corners at x, x + 1, y and y + 1."""

    corner: Vector
    pitch: float
    sway: float = 0
    """How far the lines wave, so that a point's place does not tell its row and column."""
    phases: Vector = (0, 0)
    wavelength: float = math.inf

    @classmethod
    def placed(
        cls, scene: Scene, cells: float, side: float, sway: float = 0, cornered: bool = False
    ) -> "Board":
        """A square of so many cells a side, anywhere on the screen or in one of its corners."""
        side, sway = scene.px(side), scene.px(sway)
        require(side / cells >= scene.px(FINEST_PITCH))
        reach = side / 2 + sway
        near = reach + scene.px(10)
        pick = scene.rng.choice if cornered else lambda ends: scene.rng.uniform(*ends)
        x, y = (pick((near, length - near)) for length in scene.screen.size)
        require(scene.claim((x - reach, y - reach, x + reach, y + reach), gap=0))
        phases = scene.rng.uniform(0, math.tau), scene.rng.uniform(0, math.tau)
        return cls(
            (x - side / 2, y - side / 2), side / cells, sway, phases, scene.between(*WAVELENGTHS)
        )

    def at(self, point: Vector) -> Vector:
        x, y = point[0] * self.pitch, point[1] * self.pitch
        dx = self.sway * math.sin(self.phases[0] + math.tau * y / self.wavelength)
        dy = self.sway * math.sin(self.phases[1] + math.tau * x / self.wavelength)
        return self.corner[0] + x + dx, self.corner[1] + y + dy

    def middle(self, cell: Cell) -> Vector:
        return self.at((cell[0] + 0.5, cell[1] + 0.5))

    def path(self, points: Iterable[Vector]) -> Shape:
        return Shape.path(map(self.at, points))


def square(side: int) -> list[Cell]:
    return list(product(range(side), range(side)))


def around(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in STEPS]


def grow(rng: Random, side: int, trees: int = 1) -> dict[Cell, list[Cell]]:
    """Each cell's links, in trees that wind round each other and together fill the square."""
    cells = square(side)
    growing = [[root] for root in rng.sample(cells, trees)]
    links: dict[Cell, list[Cell]] = {root: [] for (root,) in growing}
    free = set(cells).difference(links)
    while free:
        tips = rng.choice(growing)
        # In spurts, so that a tree reaches well in among the others.
        for _ in range(rng.randint(1, side)):
            at = rng.randrange(len(tips)) if rng.random() < BRANCHING else -1
            tips.append(tip := tips.pop(at))
            if onward := [cell for cell in around(tip) if cell in free]:
                free.remove(cell := rng.choice(onward))
                links[tip].append(cell)
                links[cell] = [tip]
                tips.append(cell)
            else:
                tips.pop()
            if not tips:
                growing.remove(tips)
                break
    return links


def even_tree(rng: Random, side: int) -> dict[Cell, list[Cell]]:
    """A tree whose gaps branch just as it does, so that no small part tells tree from gap."""
    links: dict[Cell, list[Cell]] = {cell: [] for cell in square(side)}
    pairs = [(cell, other) for cell in links for other in around(cell)[:2] if other in links]
    part_of = {cell: [cell] for cell in links}
    rng.shuffle(pairs)
    for one, other in pairs:
        smaller, larger = sorted((part_of[one], part_of[other]), key=len)
        if smaller is not larger:
            links[one].append(other)
            links[other].append(one)
            larger += smaller
            part_of.update(dict.fromkeys(smaller, larger))
    return links


def explore(links: Links, start: Cell) -> dict[Cell, tuple[int, Cell]]:
    """Each cell that the links lead to, nearest first: its distance, and the cell before it."""
    found, queue = {start: (0, start)}, [start]
    for cell in queue:
        for onward in links[cell]:
            if onward not in found:
                found[onward] = found[cell][0] + 1, cell
                queue.append(onward)
    return found


def way_back(found: Mapping[Cell, tuple[int, Cell]], end: Cell) -> list[Cell]:
    way = [end]
    while found[way[-1]][0]:
        way.append(found[way[-1]][1])
    return way


def turns(way: Sequence[Cell]) -> list[Cell]:
    """A way's ends, and the points at which it does not go straight on."""
    bends = [
        (x, y)
        for (x0, y0), (x, y), (x1, y1) in zip(way, way[1:], way[2:])
        if (x - x0, y - y0) != (x1 - x, y1 - y)
    ]
    return [way[0], *bends, way[-1]]


def strokes(segments: Iterable[Link]) -> Iterator[list[Cell]]:
    """One stroke, which doubles back on itself, for each connected part of a network of lines.

    Excalidraw draws a few long elements much faster than many short ones.
    """
    undrawn: dict[Cell, list[Cell]] = defaultdict(list)
    for one, other in segments:
        undrawn[one].append(other)
        undrawn[other].append(one)
    for start in undrawn:
        stroke, trail, needed = [start], [start], 0
        while trail:
            if undrawn[here := trail[-1]]:
                trail.append(undrawn[here].pop())
                undrawn[trail[-1]].remove(here)
                needed = len(stroke) + 1
            else:
                trail.pop()
            stroke += trail[-1:]
        if needed:
            yield turns(stroke[:needed])


def spread_out(
    scene: Scene, points: Sequence[Vector], count: int, clear_of: Sequence[Vector] = ()
) -> list[Vector]:
    """Some of the points, so far apart that no mark could be meant for two of them."""
    chosen: list[Vector] = []
    for point in scene.rng.sample(points, len(points)):
        if len(chosen) == count:
            break
        if all(math.dist(point, other) > 4 * scene.tolerance + 3 for other in (*chosen, *clear_of)):
            chosen.append(point)
    require(len(chosen) == count)
    return chosen
