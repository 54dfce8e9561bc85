"""Second methods: each answers a family from its rendered picture, with none of its generator."""

import numpy as np
import shapely
from scipy import ndimage, sparse

from sightgym.geometry import Shape

EIGHT_WAYS = np.ones((3, 3))


def blue(picture):
    """How much of each pixel is blue ink, from 0 to 1."""
    return ((picture[..., 2] - picture[..., 0]) / 193).clip(0, 1)


def centres(mask):
    labels, count = ndimage.label(mask, EIGHT_WAYS)
    found = ndimage.center_of_mass(mask, labels, range(1, count + 1))
    return [(x + 0.5, y + 0.5) for y, x in found]


def dots(picture, rgb=(224, 30, 30)):
    return centres(np.abs(picture - rgb).max(axis=2) < 30)


def marks(places):
    return [Shape.around("ellipse", place, 12, 12) for place in places]


def flooded(picture):
    """A function that tells which region between the blue lines a point is in."""
    labels, _ = ndimage.label(blue(picture) < 0.5)
    return lambda point: labels[int(point[1]), int(point[0])]


def inside_curve(picture):
    region = flooded(picture)
    return marks(dot for dot in dots(picture) if region(dot) != region((0, 0)))


def reachable(picture):
    region, (home,) = flooded(picture), dots(picture, (31, 158, 56))
    return marks(dot for dot in dots(picture) if region(dot) == region(home))


def count_loops(picture):
    ys, xs = np.nonzero(np.abs(picture - (134, 142, 150)).max(axis=2) < 12)
    loops = len(centres(blue(picture) > 0.5))
    first, last = (xs.min() + 16, ys.min() + 16), (xs.max() - 16, ys.max() - 16)
    return marks(np.linspace(first, last, loops))


def maze(picture):
    """The shortest way over every second pixel that is clear of the walls."""
    free = ~ndimage.binary_dilation(blue(picture) > 0.5, iterations=3)[::2, ::2]
    number = np.arange(free.size).reshape(free.shape)
    across, down = free[:, :-1] & free[:, 1:], free[:-1] & free[1:]
    one = np.r_[number[:, :-1][across], number[:-1][down]]
    other = np.r_[number[:, 1:][across], number[1:][down]]
    graph = sparse.csr_matrix((np.ones(len(one)), (one, other)), shape=(free.size, free.size))
    start, finish = (number[int(y / 2), int(x / 2)] for x, y in dots(picture))
    _, before = sparse.csgraph.breadth_first_order(graph, start, directed=False)
    way = [finish]
    while way[-1] != start:
        way.append(before[way[-1]])
    ys, xs = np.unravel_index(way, free.shape)
    return [Shape.path(shapely.LineString(2 * np.column_stack([xs, ys])).simplify(2).coords)]


def find_loop(picture):
    """The rim of the one region that the lines shut in, once its dead ends are closed over."""
    labels, count = ndimage.label(blue(picture) < 0.5)
    assert count == 2
    inner = ndimage.binary_dilation(labels == 2, EIGHT_WAYS, iterations=2)
    rows, edges = np.nonzero(np.diff(inner, axis=1))
    runs = shapely.box(edges[::2] + 1, rows[::2], edges[1::2] + 1, rows[::2] + 1)
    return [Shape.path(shapely.union_all(runs).exterior.simplify(1).coords)]


def follow_strand(picture):
    """Walks along the ink, always the way that has the most of it ahead."""
    ink, (start,) = blue(picture), dots(picture)
    solid = ndimage.distance_transform_edt(ink > 0.5) > 3.3
    ends = np.array([complex(*end) for end in centres(solid)])

    def ahead(place, turns, reach):
        probes = place + np.outer(turns, reach) - (0.5 + 0.5j)
        return ndimage.map_coordinates(ink, [probes.imag, probes.real], order=1).mean(axis=1)

    ways = np.exp(1j * np.radians(np.arange(0, 360, 5)))
    place = complex(*start)
    way = ways[ahead(place, ways, np.arange(6, 13)).argmax()]
    place += 8 * way
    bends = np.arange(-40, 41, 5)
    for _ in range(5000):
        if abs(ends - place).min() < 5:
            end = ends[abs(ends - place).argmin()]
            return marks([(end.real, end.imag)])
        ways = way * np.exp(1j * np.radians(bends))
        way = ways[(ahead(place, ways, np.arange(2, 8)) - abs(bends) / 400).argmax()]
        place += 2 * way
    return []


SOLVERS = [inside_curve, reachable, maze, find_loop, follow_strand]
