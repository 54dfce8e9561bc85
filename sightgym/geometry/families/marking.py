"""Find shapes by their description, and mark them."""

import math
from collections.abc import Sequence
from itertools import pairwise

from sightgym.geometry import checks
from sightgym.geometry.draft import Draft, Item
from sightgym.geometry.families.answers import tally
from sightgym.geometry.registry import family
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape, ToolName

KINDS = ("square", "circle", "diamond", "triangle")
LARGEST_ENCLOSURE = 2.5  # times the enclosed shape's longer side


@family
def enclose(scene: Scene) -> Draft:
    items = [
        scene.scatter(colour, kind, scene.between(36, 56), gap=34, edge=34)
        for colour, kind in scene.grid(KINDS)
    ]
    picked = scene.rng.sample(items, scene.by_level(1, 1, 2))
    ring = scene.say("ring", "oval", "circle")
    first, *others = picked
    request = f"{scene.say('Draw', 'Put')} one {ring} around {first}"
    request += "".join(f", and a second {ring} around {other}" for other in others) + "."
    return _enclosure(scene, request, "ellipse", picked, items)


@family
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
        f"{request} Use the {tool} tool. A shape may stick out of your {tool} by at most "
        f"{scene.screen.length(slack)}. Your {tool} may be at most {LARGEST_ENCLOSURE} times as "
        "wide, and as high, as the longer side of the shape in it, and must not take in the "
        "centre of any other shape."
    )

    def with_its_neighbour(item: Item) -> Shape:
        pair = answer(item, _nearest(item, items))
        xs, ys = zip(*(point for shape in pair for point in shape.points))
        return Shape.dragged(tool, (min(xs), min(ys)), (max(xs), max(ys)))

    speck = scene.px(10)
    tempting = {
        "a speck on the shape": [Shape.around(tool, i.shape.centre, speck, speck) for i in picked],
        "taking in a neighbour too": [with_its_neighbour(item) for item in picked],
    }
    draft = Draft(prompt, picked, [items] * len(picked), answer, rules, tempting)
    return draft.decisive(lucky=["a speck on the shape"])


def _nearest(item: Item, items: Sequence[Item]) -> Item:
    others = (other for other in items if other is not item)
    return min(others, key=lambda other: math.dist(other.shape.centre, item.shape.centre))


@family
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
            f"Draw an arrow with its tail on {source} and its tip on {target}.",
        )
        for source, target in pairwise(stops)
    ]
    prompt = (
        f"{' '.join(requests)} Each end of an arrow may be anywhere on the shape named for it, "
        f"or {scene.within} of that shape."
    )
    rules = [
        checks.points_from_to(at, source.shape, target.shape, limit=scene.tolerance)
        for at, (source, target) in enumerate(pairwise(stops))
    ]
    tempting = {
        "the wrong way round": answer(*stops[::-1]),
        "to the nearest shape": [answer(stop, _nearest(stop, items))[0] for stop in stops[:-1]],
    }
    return Draft(prompt, stops, [items] * len(stops), answer, rules, tempting)


@family
def count(scene: Scene) -> Draft:
    frame = scene.frame(*scene.rng.sample([scene.px(170), scene.px(130)], 2))
    side = scene.by_level(3, 3, 4)
    most = scene.by_level(4, 5, 6)
    amounts = scene.steady.sample(range(1, most + 1), side)
    # A Latin square: among groups that share a colour or a kind, every amount is different.
    kinds, items, amount_of = scene.rng.sample(KINDS, side), [], {}
    for row, colour in enumerate(scene.colours(side)):
        for column, kind in enumerate(kinds):
            amount = amounts[(row + column) % side]
            group = [scene.scatter(colour, kind, scene.between(24, 32), 12) for _ in range(amount)]
            items.append(group[0])
            amount_of[str(group[0])] = amount
    target = scene.rng.choice(items)

    circles, rules, terms = tally(scene, frame)

    things = "{colour} {kind}s".format_map(target.traits)
    request = scene.say(
        f"Draw as many circles in the dashed frame as there are {things}.",
        f"Count the {things}, and draw that many circles inside the dashed frame.",
        f"How many {things} are there? Answer with one circle for each, in the dashed frame.",
    )
    tempting = {
        "always one": circles(1),
        "the middle number": circles((most + 1) // 2),
        "as many as the budget allows": circles(most),
    }

    def answer(item: Item) -> list[Shape]:
        return circles(amount_of[str(item)])

    return Draft(f"{request} {terms}", [target], [items], answer, rules, tempting, up_to=most)
