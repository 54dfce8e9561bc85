"""Ruler constructions."""

import math
from itertools import product

from sightgym.geometry import checks
from sightgym.geometry.draft import Draft, Item, require
from sightgym.geometry.families.answers import each_end, in_place
from sightgym.geometry.registry import family
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape, Vector, heading, towards

DEGREES_OFF = (7, 5, 4)  # the tolerance of an angle, from easy to hard
SHORTEST_PARALLEL = 120
SHORTEST_BISECTOR = 60
BISECTOR = 120  # the length of the reference solution's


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
        opening, turn = scene.rng.uniform(55, 130), scene.rng.uniform(0, 360)
        # With equal arms, the bisector would pass midway between their ends.
        lengths = scene.rng.sample([scene.between(60, 85), scene.between(160, 220)], 2)
        first, second = (
            towards((0, 0), turn + side * opening / 2, length)
            for side, length in zip((-1, 1), lengths)
        )
        room = towards((0, 0), turn, scene.px(BISECTOR))
        *points, _ = scene.fit([first, (0, 0), second, room], gap=24)
        items.append(scene.add(Shape.path(points), colour, kind))
    scene.dots(items)
    return items


def _bisector(scene: Scene, angle: Shape) -> Shape:
    first, corner, second = angle.points
    (x1, y1), (x2, y2) = (towards((0, 0), heading(corner, end), 1) for end in (first, second))
    degrees = heading((0, 0), (x1 + x2, y1 + y2))
    return _ray(scene, corner, degrees)


def _ray(scene: Scene, start: Vector, degrees: float) -> Shape:
    return Shape.dragged("line", start, towards(start, degrees, scene.px(BISECTOR)))


@family
def close_triangle(scene: Scene) -> Draft:
    items = _angles(scene, scene.by_level(3, 4, 5), "triangle")
    picked = scene.rng.sample(items, scene.by_level(1, 1, 2))

    def answer(*chosen: Item) -> list[Shape]:
        return [Shape.dragged("line", item.shape.start, item.shape.end) for item in chosen]

    names = " and ".join(map(str, picked))
    request = scene.say(
        f"Each triangle lacks a side. Close {names}.",
        f"Each triangle has only two sides. Draw the third side of {names}.",
        f"The triangles are unfinished. Complete {names} by joining a triangle's two loose ends.",
    )
    boxes = [item.shape.bounds for item in picked]
    tempting = {
        "its box's falling diagonal": [
            Shape.path([(x1, y1), (x2, y2)]) for x1, y1, x2, y2 in boxes
        ],
        "its box's rising diagonal": [Shape.path([(x1, y2), (x2, y1)]) for x1, y1, x2, y2 in boxes],
    }
    prompt, rules = f"{request} {each_end(scene)}", in_place(scene, answer(*picked))
    return Draft(prompt, picked, [items] * len(picked), answer, rules, tempting).decisive()


@family
def bisect(scene: Scene) -> Draft:
    items = _angles(scene, scene.by_level(3, 4, 5), "angle")
    target = scene.rng.choice(items)
    ray = _bisector(scene, target.shape)
    degrees, shortest = scene.by_level(*DEGREES_OFF), scene.px(SHORTEST_BISECTOR)
    request = scene.say(
        f"Bisect {target}.",
        f"Draw the line that cuts {target} in half.",
        f"Split {target} into two equal angles with a line.",
    )
    prompt = (
        f"{request} Use the line tool. Your line must start {scene.within} of the angle's corner, "
        f"run between its arms, and be at least {scene.screen.length(shortest)} long. Seen from "
        f"the corner, its far end may be {degrees} degrees off."
    )
    rules = [
        checks.starts_at(0, ray, limit=scene.tolerance),
        checks.heads_along(0, ray, limit=degrees),
        checks.at_least(0, value=shortest, limit=0, fade=shortest),
    ]
    corner, chord = ray.start, Shape.path([target.shape.start, target.shape.end])
    aims = {
        "midway between the arms' ends": heading(corner, chord.centre),
        "square to the arms' ends": heading(corner, chord.foot(corner)),
        "at the middle of its box": heading(corner, target.shape.centre),
        "the nearest eighth of a turn": 45 * round(ray.heading / 45),
    }
    tempting = {method: [_ray(scene, corner, aim)] for method, aim in aims.items()}

    def answer(item: Item) -> list[Shape]:
        return [_bisector(scene, item.shape)]

    draft = Draft(prompt, [target], [items], answer, rules, tempting)
    return draft.decisive(lucky=["the nearest eighth of a turn"])


@family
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
    ends = product(first.shape.points, second.shape.points)
    tempting = {
        "the nearest ends": [Shape.path(min(ends, key=lambda pair: math.dist(*pair)))],
        "square to the second line": [
            Shape.path([first.shape.centre, second.shape.foot(first.shape.centre)])
        ],
    }
    prompt, rules = f"{request} {each_end(scene)}", in_place(scene, answer(first, second))
    return Draft(prompt, picked, [lines, lines], answer, rules, tempting).decisive()


@family
def perpendicular(scene: Scene) -> Draft:
    lines = _lines(scene, scene.by_level(3, 4, 5), (380, 560))
    dots = scene.dots(lines)

    def answer(dot: Item, line: Item) -> list[Shape]:
        return [Shape.path([dot.shape.centre, line.shape.foot(dot.shape.centre)])]

    dot, line = scene.rng.choice(dots), scene.rng.choice(lines)
    (ideal,) = answer(dot, line)
    require(math.dist(ideal.end, line.shape.centre) < line.shape.length / 2 - scene.px(30))
    require(ideal.length >= scene.px(70))
    rivals = (answer(dot, other)[0] for other in lines if other is not line)
    require(all(math.dist(ideal.end, rival.end) > 3 * scene.tolerance + 2 for rival in rivals))
    request = scene.say(
        f"Drop a perpendicular from {dot} to {line}.",
        f"Draw the shortest line from {dot} to {line}.",
        f"Draw a line that starts at {dot} and ends on {line}, meeting it at a right angle.",
    )
    level = 90 * round(ideal.heading / 90)
    slant = math.cos(math.radians(ideal.heading - level))
    ends = {
        "to the line's middle": line.shape.centre,
        "straight across or down": towards(ideal.start, level, ideal.length / slant),
    }
    tempting = {method: [Shape.path([ideal.start, end])] for method, end in ends.items()}
    prompt, rules = f"{request} {each_end(scene)}", in_place(scene, [ideal])
    return Draft(prompt, [dot, line], [dots, lines], answer, rules, tempting).decisive()


@family
def parallel(scene: Scene) -> Draft:
    lines = _lines(scene, scene.by_level(3, 4, 5), (200, 340))
    dots = scene.dots(lines)

    def through(dot: Item, degrees: float) -> list[Shape]:
        return [Shape.path(towards(dot.shape.centre, degrees, scene.px(way)) for way in (-90, 90))]

    def answer(dot: Item, line: Item) -> list[Shape]:
        return through(dot, line.shape.heading)

    dot, line = scene.rng.choice(dots), scene.rng.choice(lines)
    require(scene.holds(*answer(dot, line)))
    require(abs(line.shape.offset(dot.shape.centre)) >= scene.px(40))
    rivals = (answer(other, line)[0] for other in dots if other is not dot)
    require(all(rival.region.distance(dot.shape.region) >= 3 * scene.tolerance for rival in rivals))
    degrees, shortest = scene.by_level(*DEGREES_OFF), scene.px(SHORTEST_PARALLEL)
    request = scene.say(
        f"Draw a line through {dot}, parallel to {line}.",
        f"Draw a parallel to {line} that passes through {dot}.",
        f"Through {dot}, draw a line with the same slope as {line}.",
    )
    prompt = (
        f"{request} Use the line tool. It must be at least {scene.screen.length(shortest)} long, "
        f"pass {scene.within} of the dot's centre, and be at most "
        f"{degrees} degrees off."
    )
    rules = [
        checks.passes(0, dot.shape, limit=scene.tolerance),
        checks.runs_at(0, value=line.shape.heading, limit=degrees),
        checks.at_least(0, value=shortest, limit=0, fade=shortest),
    ]
    slope = line.shape.heading
    tempting = {
        "level or upright": through(dot, 90 * round(slope / 90)),
        "the slope upside down": through(dot, -slope),
        "towards the line's middle": through(dot, heading(dot.shape.centre, line.shape.centre)),
    }
    return Draft(prompt, [dot, line], [dots, lines], answer, rules, tempting).decisive()
