"""Find shapes by their description, and mark them."""

from collections.abc import Sequence
from itertools import pairwise, product

from sightgym.geometry import checks
from sightgym.geometry.scene import Draft, Item, Scene
from sightgym.geometry.shapes import Shape, ToolName

KINDS = ("square", "circle", "diamond", "triangle")
LARGEST_ENCLOSURE = 2.5  # times the enclosed shape's longer side


def enclose(scene: Scene) -> Draft:
    items = [
        scene.scatter(colour, kind, scene.between(36, 56), gap=34, edge=34)
        for colour, kind in scene.grid(KINDS)
    ]
    picked = scene.rng.sample(items, scene.by_level(1, 1, 2))
    names = " and ".join(map(str, picked)) + (", each on its own" if len(picked) > 1 else "")
    request = scene.say(
        f"Circle {names}.", f"Draw a ring around {names}.", f"Put an oval around {names}."
    )
    return _enclosure(scene, request, "ellipse", picked, items)


def box_by_size(scene: Scene) -> Draft:
    ranks = scene.by_level(
        {"smallest": 30, "middle-sized": 50, "largest": 80},
        {"smallest": 30, "middle-sized": 45, "largest": 66},
        {"smallest": 24, "second smallest": 35, "second largest": 49, "largest": 67},
    )
    items = []
    for kind in scene.rng.sample(KINDS, scene.by_level(3, 4, 4)):
        scale = scene.rng.uniform(0.9, 1.15)  # so that any kind may hold the overall extreme
        for rank, size in ranks.items():
            placed = scene.scatter(
                scene.colours(1)[0], kind, scene.px(size * scale), gap=30, edge=24
            )
            items.append(Item({"size": rank, "kind": kind}, placed.shape))
    target = scene.rng.choice(items)
    request = scene.say(
        f"Draw a box around {target}.",
        f"Put a rectangle around {target}.",
        f"Which is {target}? Box it.",
    )
    return _enclosure(scene, request, "rectangle", [target], items)


def _enclosure(
    scene: Scene, request: str, tool: ToolName, picked: Sequence[Item], items: Sequence[Item]
) -> Draft:
    def answer(*chosen: Item) -> list[Shape]:
        reach = 1.42 if tool == "ellipse" else 1  # a circle must clear a square's corners
        sides = [max(item.shape.sides) * reach + scene.px(12) for item in chosen]
        return [Shape.around(tool, item.shape.centre, s, s) for item, s in zip(chosen, sides)]

    slack = scene.tolerance // 2
    rules = []
    for at, target in enumerate(picked):
        largest = LARGEST_ENCLOSURE * max(target.shape.sides)
        rules += [
            checks.encloses(at, target.shape, limit=slack, fade=scene.px(20)),
            checks.at_most(at, value=largest, limit=0, fade=largest / 2),
            checks.leaves_out(at, *(item.shape for item in items if item is not target), limit=0),
        ]
    prompt = (
        f"{request} Use the {tool} tool. The shape may stick out of your {tool} by at most "
        f"{scene.screen.length(slack)}. Your {tool}'s width and height may each be at most "
        f"{LARGEST_ENCLOSURE} times the shape's longer side, and it must not take in the centre "
        "of any other shape."
    )
    return Draft(prompt, picked, [items] * len(picked), answer, rules)


def connect(scene: Scene) -> Draft:
    gap = scene.by_level(44, 36, 30)
    items = [
        scene.scatter(colour, kind, scene.between(36, 54), gap)
        for colour, kind in scene.grid(KINDS)
    ]
    stops = scene.rng.sample(items, scene.by_level(2, 2, 3))

    def answer(*chosen: Item) -> list[Shape]:
        return [Shape.dragged("arrow", a.shape.centre, b.shape.centre) for a, b in pairwise(chosen)]

    requests = [
        scene.say(
            f"Draw an arrow from {source} to {target}.",
            f"Draw an arrow that points at {target} and starts at {source}.",
            f"Link {source} to {target} with an arrow, tail on the first.",
        )
        for source, target in pairwise(stops)
    ]
    prompt = (
        f"{' '.join(requests)} Each end of an arrow must be on its shape or within "
        f"{scene.screen.length(scene.tolerance)} of it."
    )
    rules = [
        checks.points_from_to(at, source.shape, target.shape, limit=scene.tolerance)
        for at, (source, target) in enumerate(pairwise(stops))
    ]
    return Draft(prompt, stops, [items] * len(stops), answer, rules)


def count(scene: Scene) -> Draft:
    frame = scene.frame(*scene.rng.sample([scene.px(170), scene.px(130)], 2))
    side = scene.by_level(3, 3, 4)
    amounts = scene.rng.sample(range(1, scene.by_level(5, 6, 6)), side)
    # A Latin square: among groups that share a colour or a kind, every amount is different.
    kinds, items, amount_of = scene.rng.sample(KINDS, side), [], {}
    for row, colour in enumerate(scene.colours(side)):
        for column, kind in enumerate(kinds):
            amount = amounts[(row + column) % side]
            group = [scene.scatter(colour, kind, scene.between(24, 32), 12) for _ in range(amount)]
            items.append(group[0])
            amount_of[str(group[0])] = amount
    target = scene.rng.choice(items)

    def answer(item: Item) -> list[Shape]:
        (left, top), (width, height) = frame.start, frame.sides
        columns, rows = (3, 2) if width > height else (2, 3)
        centres = [
            (left + width * (x + 0.5) / columns, top + height * (y + 0.5) / rows)
            for y, x in product(range(rows), range(columns))
        ]
        size = scene.px(30)
        return [Shape.around("ellipse", at, size, size) for at in centres[: amount_of[str(item)]]]

    things = "{colour} {kind}s".format_map(target.traits)
    request = scene.say(
        f"Draw as many circles in the dashed frame as there are {things}.",
        f"Count the {things}, and draw that many circles inside the dashed frame.",
        f"How many {things} are there? Answer with one circle for each, in the dashed frame.",
    )
    prompt = (
        f"{request} Any ellipse will do. Yours must not touch each other, and may stick out of "
        f"the frame by at most {scene.screen.length(scene.tolerance)}."
    )
    rules = [checks.inside(0, frame, limit=scene.tolerance), checks.separate(0, 0, limit=0)]
    return Draft(prompt, [target], [items], answer, rules, alike=True)
