"""The predicates that tasks are made of. Each measures an error, in pixels or degrees."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise, permutations, product

import numpy as np
import shapely
from numpy.typing import NDArray

from sightgym.geometry.predicates import predicate
from sightgym.geometry.shapes import Shape, Vector, angle_between, heading


@predicate("its shorter side is {:.0%} shorter than its longer one")
def even_sided(shape: Shape) -> float:
    return 1 - min(shape.sides) / max(shape.sides)


@predicate("it is {:.0f} px too small")
def at_least(shape: Shape, size: float) -> float:
    return max(0, size - shape.narrowest)


@predicate("it is {:.0f} px too large")
def at_most(shape: Shape, size: float) -> float:
    return max(0, max(shape.sides) - size)


@predicate("it is {:.1f} degrees off its direction")
def runs_at(line: Shape, degrees: float) -> float:
    return angle_between(line.heading, degrees, 180)


@predicate("they are {:.1f} degrees off the angle between them")
def at_angle(first: Shape, second: Shape, degrees: float) -> float:
    return abs(angle_between(first.heading, second.heading, 180) - degrees)


@predicate("the gap between their lines is {:.0f} px too narrow")
def side_by_side(first: Shape, second: Shape, gap: float) -> float:
    offsets = abs(first.offset(second.centre)), abs(second.offset(first.centre))
    apart = min(*offsets, first.region.distance(second.region))
    return max(0, gap - apart)


@predicate("they are {:.0f} px apart")
def touching(first: Shape, second: Shape) -> float:
    return first.region.distance(second.region)


@predicate("they overlap")
def separate(*shapes: Shape) -> float:
    """No task of ours uses it, but saved episodes do."""
    pairs = combinations(shapes, 2)
    return float(any(first.region.intersects(second.region) for first, second in pairs))


@predicate("their outlines touch")
def outlines_apart(first: Shape, second: Shape) -> float:
    return float(first.outline.intersects(second.outline))


def _overhang(inner: Shape, outer: Shape) -> float:
    # Every outline is convex, so the part that sticks out furthest is a vertex.
    vertices = shapely.points(shapely.get_coordinates(inner.region))
    return float(shapely.distance(vertices, outer.region).max())


@predicate("the inner shape sticks out by {:.0f} px")
def inside(inner: Shape, outer: Shape) -> float:
    return _overhang(inner, outer)


@predicate("the target sticks out by {:.0f} px")
def encloses(outer: Shape, inner: Shape) -> float:
    return _overhang(inner, outer)


@predicate("it takes in another shape")
def leaves_out(outer: Shape, *others: Shape) -> float:
    return float(shapely.contains_xy(outer.region, [other.centre for other in others]).any())


@predicate("their centres are {:.0f} px apart")
def concentric(*shapes: Shape) -> float:
    return max(math.dist(first.centre, second.centre) for first, second in combinations(shapes, 2))


@predicate("the first is not wholly to the left of the second")
def left_of(first: Shape, second: Shape) -> float:
    return max(0, first.bounds[2] - second.bounds[0])


@predicate("their ends are up to {:.0f} px from meeting")
def closed_loop(first: Shape, *others: Shape) -> float:
    def widest_gap(strokes: Sequence[Sequence[tuple[int, int]]]) -> float:
        return max(math.dist(strokes[at - 1][-1], strokes[at][0]) for at in range(len(strokes)))

    return min(
        widest_gap([first.points, *turned])
        for order in permutations(others)
        for turned in product(*((line.points, line.points[::-1]) for line in order))
    )


@predicate("an angle is {:.0f} degrees too flat")
def not_flat(first: Shape, second: Shape, third: Shape, degrees: float) -> float:
    pairs = combinations((first, second, third), 2)
    return max(0, degrees - min(angle_between(a.heading, b.heading, 180) for a, b in pairs))


@predicate("its tail or its tip is {:.0f} px from its shape")
def points_from_to(arrow: Shape, source: Shape, target: Shape) -> float:
    ends = shapely.points([arrow.start, arrow.end])
    return float(shapely.distance(ends, [source.region, target.region]).max())


@predicate("it is up to {:.0f} px from where it belongs")
def matches(shape: Shape, ideal: Shape) -> float:
    """By each side of a boxed shape, and each end of a stroke. Only arrows have a direction."""
    if shape.type not in ("line", "arrow"):
        return max(abs(drawn - right) for drawn, right in zip(shape.bounds, ideal.bounds))
    ways = (shape.points, shape.points[::-1]) if shape.type == "line" else (shape.points,)
    return min(max(map(math.dist, way, ideal.points)) for way in ways)


@predicate("its width or height is {:.0f} px off")
def congruent(shape: Shape, original: Shape) -> float:
    return max(abs(drawn - right) for drawn, right in zip(shape.vector, original.vector))


@predicate("it passes {:.0f} px from the point")
def passes(line: Shape, dot: Shape) -> float:
    return line.region.distance(shapely.Point(dot.centre))


@predicate("its nearer end is {:.0f} px from the corner")
def starts_at(line: Shape, ray: Shape) -> float:
    return min(math.dist(end, ray.start) for end in line.points)


@predicate("its far end is {:.1f} degrees off")
def heads_along(line: Shape, ray: Shape) -> float:
    far = max(line.points, key=lambda end: math.dist(end, ray.start))
    return angle_between(heading(ray.start, far), ray.heading)


@predicate("one lies on top of another")
def distinct(first: Shape, second: Shape, gap: float) -> float:
    """Whether two shapes of one type differ by at least the gap."""
    if first.type != second.type:
        return 0
    if first.type in ("line", "arrow"):
        return float(min(_overhang(first, second), _overhang(second, first)) < gap)
    return float(max(abs(a - b) for a, b in zip(first.bounds, second.bounds)) < gap)


@predicate("its centre is {:.0f} px from the nearest right place")
def centred_on_one(mark: Shape, *places: Shape) -> float:
    return min(math.dist(mark.centre, place.centre) for place in places)


@predicate("they mark the same place")
def centres_apart(first: Shape, second: Shape, gap: float) -> float:
    return float(math.dist(first.centre, second.centre) < gap)


def _points_along(stroke: shapely.LineString) -> NDArray[np.object_]:
    """Its corners, and points between them: every 3 px, unless it is thousands long."""
    dense = stroke.segmentize(max(3, stroke.length / 1000)) if stroke.length else stroke
    return np.asarray(shapely.points(shapely.get_coordinates(dense)))


@predicate("it and the right stroke are up to {:.0f} px apart")
def traces(stroke: Shape, ideal: Shape) -> float:
    return max(
        float(shapely.distance(_points_along(one.outline), other.outline).max())
        for one, other in ((stroke, ideal), (ideal, stroke))
    )


@predicate("it meets a wall, or misses a dot, with {:.0f} px of the way to go")
def gets_through(path: Shape, route: Shape, start: Shape, finish: Shape, *walls: Shape) -> float:
    """Any path between the two circles that meets no wall will do. The route measures progress."""
    barrier = shapely.MultiLineString([wall.outline for wall in walls])
    shapely.prepare(barrier)
    reach, length = start.sides[0] / 2, route.outline.length

    def left_to_go(points: Sequence[Vector], first: Shape, last: Shape) -> float:
        if math.dist(points[0], first.centre) > reach:
            return length
        blocked = shapely.intersects(barrier, shapely.linestrings(list(pairwise(points))))
        if not blocked.any() and math.dist(points[-1], last.centre) <= reach:
            return 0
        clear = points[: 1 + int(blocked.argmax())] if blocked.any() else points
        passed = _points_along(shapely.LineString([points[0], *clear]))
        on_route = passed[shapely.dwithin(passed, route.outline, reach)]
        gone = shapely.line_locate_point(route.outline, on_route)
        return max(1, float((length - gone if first is start else gone).min(initial=length)))

    ways = product((path.points, path.points[::-1]), ((start, finish), (finish, start)))
    return min(left_to_go(points, *ends) for points, ends in ways)
