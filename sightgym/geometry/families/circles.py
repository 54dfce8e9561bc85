"""Constructions with circles."""

import math
from itertools import accumulate

from sightgym.geometry import checks
from sightgym.geometry.draft import Draft, Item
from sightgym.geometry.registry import family
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape, Vector, towards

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
    prompt = (
        f"{request} The circle's left, top, right and bottom must each be within "
        f"{scene.screen.length(allowed)} of the right place."
    )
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
