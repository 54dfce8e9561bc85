"""Draw a figure that follows from the ones given."""

from collections.abc import Sequence

from sightgym.geometry import checks
from sightgym.geometry.predicates import Check
from sightgym.geometry.scene import Draft, Item, Scene
from sightgym.geometry.shapes import Shape, Vector, towards

DRAWABLE = ("square", "circle", "diamond", "arrow")
SIZE_TOLERANCE = 8


def _in_place(scene: Scene, answer: Sequence[Shape]) -> list[Check]:
    return [checks.matches(at, shape, limit=scene.tolerance) for at, shape in enumerate(answer)]


def _each_edge(scene: Scene) -> str:
    return (
        "Its left, top, right and bottom (or an arrow's tail and tip) must each be within "
        f"{scene.screen.length(scene.tolerance)} of the right place."
    )


def inscribe(scene: Scene) -> Draft:
    sizes = scene.by_level((110, 140), (90, 115), (78, 98))
    items = [
        scene.scatter(colour, kind, scene.between(*sizes), gap=10, edge=10, filled=False)
        for colour, kind in scene.grid(("square", "diamond", "triangle", "hexagon"))
    ]
    target = scene.rng.choice(items)

    def answer(item: Item) -> list[Shape]:
        region = item.shape.region  # regular, so its incircle is centred on its centroid
        diameter = 4 * region.area / region.length
        return [Shape.around("ellipse", (region.centroid.x, region.centroid.y), diameter, diameter)]

    request = scene.say(
        f"Inscribe a circle in {target}, touching all its sides.",
        f"Draw the largest circle that fits inside {target}.",
        f"Inside {target}, draw the circle that touches every side.",
    )
    prompt = (
        f"{request} Its left, top, right and bottom must each be within "
        f"{scene.screen.length(scene.tolerance)} of the right place."
    )
    return Draft(prompt, [target], [items], answer, _in_place(scene, answer(target)))


def copy(scene: Scene) -> Draft:
    frame = scene.frame(scene.px(130), scene.px(130))
    pairs = scene.grid(DRAWABLE)
    # Shapes of one kind differ clearly in size, so a copy of the wrong one cannot pass.
    ladders = {kind: scene.rng.sample([30, 50, 70, 90], 4) for kind in DRAWABLE}
    items = [
        scene.scatter(colour, kind, scene.px(ladders[kind].pop()), gap=16, filled=False)
        for colour, kind in pairs
    ]
    target = scene.rng.choice(items)

    def answer(item: Item) -> list[Shape]:
        dx, dy = (to - at for to, at in zip(frame.centre, item.shape.centre))
        return [item.shape.mapped(lambda point: (point[0] + round(dx), point[1] + round(dy)))]

    request = scene.say(
        f"Copy {target} into the dashed frame.",
        f"Draw a copy of {target} inside the dashed frame.",
        f"The dashed frame is empty. Reproduce {target} in it.",
    )
    allowed = scene.px(SIZE_TOLERANCE)
    prompt = (
        f"{request} Keep its kind, and an arrow's direction; colour does not matter. Its width "
        f"and height may each be {scene.screen.length(allowed)} off, and it may stick out of the "
        f"frame by at most {scene.screen.length(scene.tolerance)}."
    )
    rules = [
        checks.congruent(0, target.shape, limit=allowed, fade=allowed),
        checks.inside(0, frame, limit=scene.tolerance),
    ]
    return Draft(prompt, [target], [items], answer, rules)


def mirror(scene: Scene) -> Draft:
    width, height = scene.screen.size
    degrees = scene.rng.choice(scene.by_level((90,), (0, 90), (0, 90, 45, 135)))
    middle = (width // 2 + scene.between(-30, 30), height // 2 + scene.between(-30, 30))
    dx, dy = towards((0, 0), degrees, 1)
    reach = min(
        (min(at, side - at) - 4) / abs(step)
        for at, side, step in zip(middle, (width, height), (dx, dy))
        if abs(step) > 0.1
    )
    ends = towards(middle, degrees, -reach), towards(middle, degrees, reach)
    scene.add_guide(Shape.dragged("line", *ends))

    def offset(point: Vector) -> float:
        return (point[1] - middle[1]) * dx - (point[0] - middle[0]) * dy

    def reflect(point: Vector) -> Vector:
        return point[0] + 2 * offset(point) * dy, point[1] - 2 * offset(point) * dx

    items = []
    for colour, kind in scene.grid(DRAWABLE):
        size = scene.between(38, scene.by_level(64, 56, 50))
        for centre in scene.spots(size, size):
            shape = scene.figure(kind, centre, size)
            # The image's place stays empty too.
            places = (Shape.around("rectangle", at, size, size) for at in (centre, reflect(centre)))
            if abs(offset(centre)) > size * 0.75 + scene.px(12) and scene.claim(
                *(place.bounds for place in places), gap=14
            ):
                items.append(scene.add(shape, colour, kind))
                break
    target = scene.rng.choice(items)

    def answer(item: Item) -> list[Shape]:
        return [item.shape.mapped(reflect)]

    request = scene.say(
        f"Mirror {target} across the dashed line.",
        f"Draw the reflection of {target} across the dashed line.",
        f"The dashed line is a mirror. Draw the image of {target} on its other side.",
    )
    prompt = f"{request} Colour does not matter. {_each_edge(scene)}"
    return Draft(prompt, [target], [items], answer, _in_place(scene, answer(target)))


def pattern(scene: Scene) -> Draft:
    shown, asked = scene.by_level((4, 1), (5, 1), (5, 2))
    colours = scene.colours(scene.by_level(3, 4, 5))
    upright, backwards = scene.rng.random() < 0.5, scene.rng.random() < 0.5
    length, breadth = scene.screen.size[::-1] if upright else scene.screen.size
    lane = breadth / len(colours)

    def on_screen(along: float, across: float) -> Vector:
        along = length - along if backwards else along
        return (across, along) if upright else (along, across)

    items, sequels = [], {}
    for at, colour in enumerate(colours):
        size, step = scene.between(32, 46), scene.between(58, 84)
        kinds = scene.rng.sample(
            DRAWABLE[:3], scene.rng.choice(scene.by_level((1, 2), (2, 3), (2, 3)))
        )
        last = shown + asked - 1
        first = scene.rng.randint(size, length - size - step * last)
        start, finish = (lane * at + scene.rng.uniform(size, lane - size) for _ in range(2))
        drift = round((finish - start) / last) * scene.by_level(0, 1, 1)
        shapes = [
            scene.figure(
                kinds[n % len(kinds)], on_screen(first + n * step, start + n * drift), size
            )
            for n in range(last + 1)
        ]
        added = [scene.add(shape, colour, "sequence", filled=True) for shape in shapes[:shown]]
        items.append(Item({"colour": colour}, added[-1].shape))
        sequels[colour] = shapes[shown:]
    scene.dots(items, clear_of=[shape for sequel in sequels.values() for shape in sequel])
    target = scene.rng.choice(items)

    def answer(item: Item) -> list[Shape]:
        return sequels[item.traits["colour"]]

    way = [["to the right", "to the left"], ["downwards", "upwards"]][upright][backwards]
    wanted = "next shape" if asked == 1 else "next two shapes"
    request = scene.say(
        f"Continue {target} pattern {way}: draw its {wanted}.",
        f"Draw the {wanted} of {target} sequence, which runs {way}.",
        f"Going {way}, add the {wanted} to {target} series.",
    )
    prompt = (
        f"{request} Keep its order of kinds, its size and its spacing; draw outlines only. Each "
        "shape's left, top, right and bottom must be within "
        f"{scene.screen.length(scene.tolerance)} of the right place."
    )
    return Draft(prompt, [target], [items], answer, _in_place(scene, answer(target)))
