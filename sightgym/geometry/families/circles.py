"""Constructions with circles."""

import math
from itertools import accumulate

from sightgym.geometry import checks
from sightgym.geometry.draft import Draft, Item
from sightgym.geometry.families.answers import each_edge, each_end, in_place
from sightgym.geometry.registry import family
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape, Vector, heading, towards

POLYGONS = {3: "triangle", 4: "quadrilateral", 5: "pentagon"}


def _circle(centre: Vector, radius: float) -> Shape:
    return Shape.around("ellipse", centre, 2 * radius, 2 * radius)


def _around_a_circle(scene: Scene, sides: int, radius: int) -> list[Vector]:
    """The corners of a lopsided polygon whose sides all touch a circle about the origin."""
    # A corner spans the arc between two points of contact. A wide arc makes a far, sharp one.
    widest = 2 * math.degrees(math.acos(radius / (radius * 1.6 + scene.between(70, 100))))
    shares = [scene.rng.uniform(1, 1.5) for _ in range(sides - 1)]
    arcs = [widest, *((360 - widest) * share / sum(shares) for share in shares)]
    starts = accumulate(arcs, initial=scene.rng.uniform(0, 360))
    return [
        towards((0, 0), start + arc / 2, radius / math.cos(math.radians(arc / 2)))
        for start, arc in zip(starts, arcs)
    ]


@family
def inscribe(scene: Scene) -> Draft:
    sides, allowed = scene.steady.choice(list(POLYGONS)), scene.px(scene.by_level(10, 8, 6))
    items, circles = [], {}
    for colour in scene.colours(scene.by_level(3, 4, 5)):
        radius = scene.px(scene.steady.uniform(22, 86))
        corners = _around_a_circle(scene, sides, radius)
        # Outlines may cross, so that large ones fit, but no two circles do.
        for x, y in scene.spots(2 * radius, 2 * radius):
            polygon = Shape.path((x + dx, y + dy) for dx, dy in [*corners, corners[0]])
            circle = _circle((x, y), radius)
            if scene.holds(polygon, edge=8) and scene.claim(circle.bounds, gap=24):
                items.append(scene.add(polygon, colour, POLYGONS[sides]))
                circles[colour] = circle
                break
    target = scene.steady.choice(items)

    def answer(item: Item) -> list[Shape]:
        return [circles[item.traits["colour"]]]

    request = scene.say(
        f"Inscribe a circle in {target}, touching all its sides.",
        f"Draw the largest circle that fits inside {target}.",
        f"Inside {target}, draw the circle that touches every side.",
    )
    prompt = request + " " + each_edge(scene, "The circle's", allowed)
    (ideal,), polygon = answer(target), target.shape
    radius, centroid = ideal.sides[0] // 2, polygon.region.centroid
    tempting = {
        "the ellipse of its box": [Shape.around("ellipse", polygon.centre, *polygon.sides)],
        "the largest circle in its box": [_circle(polygon.centre, min(polygon.sides) / 2)],
        "centred on its box": [_circle(polygon.centre, radius)],
        "centred on its centroid": [_circle((centroid.x, centroid.y), radius)],
        "one fixed diameter": [_circle(ideal.centre, scene.px(54))],
    }
    rules = [checks.matches(0, ideal, limit=allowed)]
    draft = Draft(prompt, [target], [items], answer, rules, tempting)
    return draft.decisive(lucky=["one fixed diameter"])


@family
def circumcircle(scene: Scene) -> Draft:
    items = []
    circles: dict[str, Shape] = {}
    for colour in scene.colours(scene.by_level(3, 4, 5)):
        radius, turn = scene.px(scene.steady.uniform(75, 155)), scene.rng.uniform(0, 360)
        # No corner is near another, so a pixel's error in reading one moves the circle little.
        widest = scene.rng.uniform(140, 225)
        turns = (0, widest, widest + (360 - widest) * scene.rng.uniform(0.4, 0.6))
        centre = next(
            spot
            for spot in scene.spots(2 * radius, 2 * radius)
            if all(math.dist(spot, other.centre) > scene.px(130) for other in circles.values())
        )
        corners = [towards(centre, turn + degrees, radius) for degrees in turns]
        items.append(scene.add(Shape.path([*corners, corners[0]]), colour, "triangle"))
        circles[colour] = _circle(centre, radius)
    target = scene.steady.choice(items)

    def answer(item: Item) -> list[Shape]:
        return [circles[item.traits["colour"]]]

    request = scene.say(
        f"Draw the circle that passes through all three corners of {target}.",
        f"Circumscribe a circle about {target}, through its three corners.",
        f"Find the point that is equally far from the three corners of {target}, and draw the "
        "circle about it that goes through them.",
    )
    triangle, (ideal,) = target.shape, answer(target)
    longest, centroid = Shape.path(triangle.points[:2]), triangle.region.centroid
    tempting = {
        "the ellipse of its box": [Shape.around("ellipse", triangle.centre, *triangle.sides)],
        "the longest side as diameter": [_circle(longest.centre, longest.length / 2)],
        "centred on its centroid": [_circle((centroid.x, centroid.y), ideal.sides[0] / 2)],
    }
    prompt = request + " " + each_edge(scene, "The circle's")
    return Draft(prompt, [target], [items], answer, in_place(scene, [ideal]), tempting).decisive()


@family
def tangents(scene: Scene) -> Draft:
    circles = [
        scene.scatter(colour, "circle", scene.between(120, 190), gap=10, filled=False)
        for colour in scene.colours(scene.by_level(3, 3, 4))
    ]
    dots = scene.dots(circles)

    def lines(dot: Item, circle: Item, degrees: float | None = None) -> list[Shape]:
        """To the points of the circle at this angle from the dot, or else where they touch it."""
        start, centre, radius = dot.shape.centre, circle.shape.centre, circle.shape.sides[0] / 2
        degrees = degrees or math.degrees(math.acos(radius / math.dist(start, centre)))
        ends = (towards(centre, heading(centre, start) + way * degrees, radius) for way in (-1, 1))
        return [Shape.path([start, end]) for end in ends]

    dot, circle = scene.rng.choice(dots), scene.rng.choice(circles)
    request = scene.say(
        f"Draw both tangents from {dot} to {circle}.",
        f"Two straight lines from {dot} just touch {circle} without cutting it. Draw both.",
    )
    prompt = (
        f"{request} Each starts at the dot and stops where it touches the circle. {each_end(scene)}"
    )
    ideal, (x, y), radius = lines(dot, circle), circle.shape.centre, circle.shape.sides[0] / 2
    tempting = {
        "to the ends of a diameter": lines(dot, circle, 90),
        "to the top and bottom": [
            Shape.path([dot.shape.centre, (x, y + at)]) for at in (-radius, radius)
        ],
        "to the left and right": [
            Shape.path([dot.shape.centre, (x + at, y)]) for at in (-radius, radius)
        ],
    }
    rules = in_place(scene, ideal)
    return Draft(prompt, [dot, circle], [dots, circles], lines, rules, tempting).decisive()
