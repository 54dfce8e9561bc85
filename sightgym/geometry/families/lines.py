"""Ruler constructions."""

import math

from sightgym.geometry import checks
from sightgym.geometry.scene import Draft, Item, Scene, Unsound
from sightgym.geometry.shapes import Shape, Vector, heading, towards, whole

SHORTEST_PARALLEL = 120
SHORTEST_BISECTOR = 60


def _lines(scene: Scene, count: int, lengths: tuple[int, int]) -> list[Item]:
    """One line of each colour, all at clearly different slopes, and with their middles apart."""
    items: list[Item] = []
    turn = scene.rng.uniform(0, 180)
    for at, colour in enumerate(scene.colours(count)):
        degrees = turn + 180 * at / count + scene.rng.uniform(-6, 6)
        half = scene.between(*lengths) / 2
        dx, dy = towards((0, 0), degrees, half)
        middle = next(
            spot
            for spot in scene.spots(2 * abs(dx), 2 * abs(dy))
            if all(math.dist(spot, item.shape.centre) > scene.px(90) for item in items)
        )
        line = Shape.dragged(
            "line", towards(middle, degrees, -half), towards(middle, degrees, half)
        )
        items.append(scene.add(line, colour, "line"))
    return items


def _angles(scene: Scene, count: int, kind: str) -> list[Item]:
    """Pairs of lines that meet at a corner: the shape's middle point."""
    items = []
    for colour in scene.colours(count):
        opening, turn = scene.rng.uniform(40, 115), scene.rng.uniform(0, 360)
        arms = [(turn + side * opening / 2, scene.between(80, 150)) for side in (-1, 1)]
        for corner in scene.spots(0, 0):
            first, second = (towards(corner, *arm) for arm in arms)
            shape = Shape(type="line", points=tuple(map(whole, (first, corner, second))))
            xs, ys = zip(*shape.points, _bisector(scene, shape).end)
            if scene.claim((min(xs), min(ys), max(xs), max(ys)), gap=24):
                items.append(scene.add(shape, colour, kind))
                break
    scene.dots(items)
    return items


def _bisector(scene: Scene, angle: Shape) -> Shape:
    first, corner, second = angle.points
    (x1, y1), (x2, y2) = (towards((0, 0), heading(corner, end), 1) for end in (first, second))
    degrees = heading((0, 0), (x1 + x2, y1 + y2))
    return Shape.dragged("line", corner, towards(corner, degrees, scene.px(120)))


def _each_end(scene: Scene) -> str:
    allowed = scene.screen.length(scene.tolerance)
    return f"Use the line tool; each end must be within {allowed} of the right place."


def close_triangle(scene: Scene) -> Draft:
    items = _angles(scene, scene.by_level(3, 4, 5), "triangle")
    picked = scene.rng.sample(items, scene.by_level(1, 1, 2))

    def answer(*chosen: Item) -> list[Shape]:
        return [Shape.dragged("line", item.shape.start, item.shape.end) for item in chosen]

    names = " and ".join(map(str, picked))
    request = scene.say(
        f"Each triangle lacks a side. Close {names}.",
        f"Draw the missing side of {names}.",
        f"The triangles are unfinished. Complete {names} by joining the loose ends.",
    )
    rules = [
        checks.matches(at, side, limit=scene.tolerance) for at, side in enumerate(answer(*picked))
    ]
    return Draft(f"{request} {_each_end(scene)}", picked, [items] * len(picked), answer, rules)


def bisect(scene: Scene) -> Draft:
    items = _angles(scene, scene.by_level(3, 4, 5), "angle")
    target = scene.rng.choice(items)
    ray, degrees, shortest = (
        _bisector(scene, target.shape),
        scene.by_level(7, 5, 4),
        scene.px(SHORTEST_BISECTOR),
    )
    request = scene.say(
        f"Bisect {target}.",
        f"Draw the line that cuts {target} in half.",
        f"Split {target} into two equal angles with a line.",
    )
    prompt = (
        f"{request} Use the line tool. Start within {scene.screen.length(scene.tolerance)} of its "
        f"corner and go between its arms for at least {scene.screen.length(shortest)}. Seen from "
        f"the corner, the far end may be {degrees} degrees off."
    )
    rules = [
        checks.starts_at(0, ray, limit=scene.tolerance),
        checks.heads_along(0, ray, limit=degrees),
        checks.at_least(0, value=shortest, limit=0, fade=shortest),
    ]
    return Draft(prompt, [target], [items], lambda item: [_bisector(scene, item.shape)], rules)


def midpoints(scene: Scene) -> Draft:
    lines = _lines(
        scene, scene.by_level(4, 4, 5), scene.by_level((100, 180), (140, 260), (180, 340))
    )
    scene.dots(lines)
    first, second = picked = scene.rng.sample(lines, 2)

    def answer(one: Item, other: Item) -> list[Shape]:
        return [Shape.dragged("line", one.shape.centre, other.shape.centre)]

    request = scene.say(
        f"Join the midpoints of {first} and {second}.",
        f"Draw a line from the middle of {first} to the middle of {second}.",
        f"Connect the point halfway along {first} with the point halfway along {second}.",
    )
    rules = [checks.matches(0, *answer(first, second), limit=scene.tolerance)]
    return Draft(f"{request} {_each_end(scene)}", picked, [lines, lines], answer, rules)


def perpendicular(scene: Scene) -> Draft:
    lines = _lines(scene, scene.by_level(3, 4, 5), (380, 560))
    dots = scene.dots(lines)

    def foot(dot: Item, line: Item) -> tuple[Vector, float]:
        """Where the perpendicular lands, and how far along the line that is."""
        start, degrees = line.shape.start, line.shape.heading
        slant = math.radians(heading(start, dot.shape.centre) - degrees)
        along = math.dist(start, dot.shape.centre) * math.cos(slant)
        return towards(start, degrees, along), along

    def answer(dot: Item, line: Item) -> list[Shape]:
        return [Shape.dragged("line", dot.shape.centre, foot(dot, line)[0])]

    dot, line = scene.rng.choice(dots), scene.rng.choice(lines)
    (ideal,) = answer(dot, line)
    on_the_line = scene.px(30) < foot(dot, line)[1] < line.shape.length - scene.px(30)
    rivals = [foot(dot, other)[0] for other in lines if other is not line]
    mistakable = any(math.dist(ideal.end, rival) < 3 * scene.tolerance + 2 for rival in rivals)
    if mistakable or not on_the_line or ideal.length < scene.px(70):
        raise Unsound
    request = scene.say(
        f"Drop a perpendicular from {dot} to {line}.",
        f"Draw the shortest line from {dot} to {line}.",
        f"Draw a line that starts at {dot} and ends on {line}, meeting it at a right angle.",
    )
    rules = [checks.matches(0, ideal, limit=scene.tolerance)]
    return Draft(f"{request} {_each_end(scene)}", [dot, line], [dots, lines], answer, rules)


def parallel(scene: Scene) -> Draft:
    lines = _lines(scene, scene.by_level(3, 4, 5), (200, 340))
    dots = scene.dots(lines)

    def answer(dot: Item, line: Item) -> list[Shape]:
        ends = (towards(dot.shape.centre, line.shape.heading, scene.px(way)) for way in (-90, 90))
        return [Shape.dragged("line", *ends)]

    dot, line = scene.rng.choice(dots), scene.rng.choice(lines)
    (ideal,) = answer(dot, line)
    on_screen = all(
        3 <= at <= side - 3 for end in ideal.points for at, side in zip(end, scene.screen.size)
    )
    wrong_dots = (answer(other, line)[0] for other in dots if other is not dot)
    mistakable = any(
        wrong.region.distance(dot.shape.region) < 3 * scene.tolerance for wrong in wrong_dots
    )
    beside = abs(
        math.sin(math.radians(heading(line.shape.start, dot.shape.centre) - line.shape.heading))
    )
    if (
        mistakable
        or not on_screen
        or beside * math.dist(line.shape.start, dot.shape.centre) < scene.px(40)
    ):
        raise Unsound
    degrees, shortest = scene.by_level(7, 5, 4), scene.px(SHORTEST_PARALLEL)
    request = scene.say(
        f"Draw a line through {dot}, parallel to {line}.",
        f"Draw a parallel to {line} that passes through {dot}.",
        f"Through {dot}, draw a line with the same slope as {line}.",
    )
    prompt = (
        f"{request} Use the line tool. It must be at least {scene.screen.length(shortest)} long, "
        f"pass within {scene.screen.length(scene.tolerance)} of the dot's centre, and be at most "
        f"{degrees} degrees off."
    )
    rules = [
        checks.passes(0, dot.shape, limit=scene.tolerance),
        checks.runs_at(0, value=line.shape.heading, limit=degrees),
        checks.at_least(0, value=shortest, limit=0, fade=shortest),
    ]
    return Draft(prompt, [dot, line], [dots, lines], answer, rules)
