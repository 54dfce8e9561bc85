"""Reflect figures in a mirror at any angle, and rays off walls."""

import math
from collections.abc import Iterator
from itertools import pairwise

from sightgym.geometry.draft import Draft, Item, UnusableScene
from sightgym.geometry.families.answers import along
from sightgym.geometry.registry import family
from sightgym.geometry.scene import PLACEMENT_TRIES, Scene
from sightgym.geometry.shapes import Shape, Vector, angle_between, heading, towards

FLATTEST_BOUNCE = 22  # degrees
CORNER_GAP = 45  # px from a bounce to a corner of the room


@family
def reflect(scene: Scene) -> Draft:
    width, height = scene.screen.size
    degrees = 45 * scene.steady.randrange(4) + scene.rng.uniform(12, 33)
    middle = width / 2 + scene.between(-40, 40), height / 2 + scene.between(-40, 40)
    line = scene.mirror(middle, degrees)
    corners, kind = scene.by_level((2, "line"), (3, "triangle"), (4, "quadrilateral"))
    items = []
    for colour in scene.colours(scene.by_level(3, 4, 4)):
        turn = scene.rng.uniform(0, 360)
        spokes = [
            (turn + 360 * (at + scene.rng.uniform(-0.2, 0.2)) / corners, scene.between(32, 75))
            for at in range(corners)
        ]
        for centre in scene.spots(0, 0, edge=60):
            points = [towards(centre, *spoke) for spoke in spokes]
            shape = Shape.path(points + points[:1] * (corners > 2))
            offsets = [line.offset(point) for point in points]
            clear = min(offsets) > scene.px(20) or max(offsets) < -scene.px(20)
            if clear and scene.claim(shape.bounds, shape.mapped(line.reflect).bounds, gap=16):
                items.append(scene.add(shape, colour, kind))
                break
    target = scene.rng.choice(items)

    def answer(item: Item) -> list[Shape]:
        return [item.shape.mapped(line.reflect)]

    request = scene.say(
        f"Draw the mirror image of {target} across the dashed line.",
        f"The dashed line is a mirror. Draw the reflection of {target}.",
    )
    shape, (image,) = target.shape, answer(target)
    how = "Use draw_path once, and end where you began." if corners > 2 else "Use the line tool."
    rules, terms = along(scene, image, "the true image")
    x, y = line.foot(shape.centre)
    level = Shape.path([(x, y), towards((x, y), 45 * round(degrees / 45), 100)])
    tempting = {
        "sliding it across": [shape.moved(image.centre)],
        "half a turn": [shape.mapped(lambda at: (2 * x - at[0], 2 * y - at[1]))],
        "straightening the mirror": [shape.mapped(level.reflect)],
    }
    prompt = f"{request} {how} {terms}"
    return Draft(prompt, [target], [items], answer, rules, tempting).decisive()


def _flight(room: Shape, start: Vector, degrees: float, legs: int) -> tuple[list[Vector], bool]:
    """A ray's start and the points where it meets a wall, and whether every meeting is clear."""
    walls = [Shape.path(ends) for ends in pairwise(room.points)]
    points, clear = [start], True
    for _ in range(legs):
        here, ahead = points[-1], towards(points[-1], degrees, 1)
        # The room's corners go clockwise, so an offset from a wall is positive inside it.
        speeds = [wall.offset(here) - wall.offset(ahead) for wall in walls]
        far, at = min(
            (walls[at].offset(here) / speed, at) for at, speed in enumerate(speeds) if speed > 0
        )
        wall = walls[at]
        clear &= angle_between(degrees, wall.heading, 180) >= FLATTEST_BOUNCE
        points.append(towards(here, degrees, far))
        degrees = 2 * wall.heading - degrees
    return points, clear


def _spots_in(scene: Scene, room: Shape) -> Iterator[Vector]:
    """Random places in a rectangular room, away from its walls, until the tries run out."""
    (x, y), (x1, y1), _, (x2, y2), _ = room.points
    for _ in range(PLACEMENT_TRIES):
        u, v = scene.rng.uniform(0.08, 0.92), scene.rng.uniform(0.08, 0.92)
        yield x + u * (x1 - x) + v * (x2 - x), y + u * (y1 - y) + v * (y2 - y)
    raise UnusableScene


@family
def bounce(scene: Scene) -> Draft:
    bounces = scene.by_level(1, 2, 3)
    tilt = scene.by_level(0, 0, scene.rng.uniform(8, 20) * scene.rng.choice((-1, 1)))
    reach = scene.between(*scene.by_level((340, 420), (340, 420), (310, 340)))
    slant = scene.rng.uniform(38, 52)
    spokes = (slant, 180 - slant, 180 + slant, -slant, slant)
    room = Shape.path(scene.fit([towards((0, 0), tilt + at, reach) for at in spokes], gap=0))
    scene.add(room, "grey", "room")
    items: list[Item] = []
    flights = {}
    for colour in scene.colours(scene.by_level(3, 3, 4)):
        for spot in _spots_in(scene, room):
            points, clear = _flight(room, spot, scene.rng.uniform(0, 360), bounces + 1)
            path, arrow = Shape.path(points), Shape.dragged("arrow", *points[:2])
            others = [*room.points, *(end for item in items for end in item.shape.points)]
            gap = min(math.dist(point, other) for point in points for other in others)
            # A long arrow shows its direction well enough for the whole flight.
            readable = arrow.length >= max(scene.px(180), path.outline.length / 4)
            if clear and readable and gap >= scene.px(CORNER_GAP):
                items.append(scene.add(arrow, colour, "arrow"))
                flights[colour] = path
                break
    target = scene.rng.choice(items)

    def answer(item: Item) -> list[Shape]:
        return [flights[item.traits["colour"]]]

    (path,), times = answer(target), ("once", "twice", "three times")[bounces - 1]
    rules, terms = along(scene, path, "the true path", scene.px(scene.by_level(16, 14, 12)))
    prompt = (
        f"A ray of light travels along {target}, and the grey walls are mirrors. Draw its path "
        f"with draw_path: start at the arrow's tail, bounce {times} (first at the arrow's tip), "
        f"and stop at the next wall that it meets. Ignore the other arrows. {terms}"
    )
    tail, tip, onward = path.points[:3]
    side = math.copysign(90, target.shape.offset(onward))
    square_turn, _ = _flight(
        room, towards(tip, heading(tip, tail), 3), heading(tail, tip) + side, bounces
    )
    tempting = {
        "turning through a right angle": [Shape.path([tail, *square_turn])],
        "coming straight back": [Shape.path([tail, tip, tail])],
    }
    return Draft(prompt, [target], [items], answer, rules, tempting).decisive()
