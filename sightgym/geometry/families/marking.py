"""Find shapes by their description, and mark them."""

import math
from itertools import pairwise

from sightgym.geometry import checks
from sightgym.geometry.draft import Draft, Item, require
from sightgym.geometry.families.answers import enclosure, nearest_to, tally
from sightgym.geometry.registry import family
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape

KINDS = ("square", "circle", "diamond", "triangle")
CLEARLY_NEARER = 1.3  # the second nearest shape is at least this many times as far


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
    return enclosure(scene, request, "ellipse", picked, items)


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
    return enclosure(scene, request, "rectangle", [target], items)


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
        "to the nearest shape": [answer(stop, nearest_to(stop, items))[0] for stop in stops[:-1]],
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


@family
def relations(scene: Scene) -> Draft:
    # Every look comes twice, so that no description alone finds a shape.
    looks = scene.grid(KINDS)[: scene.by_level(6, 12, 16)] * 2
    size, gap = scene.by_level((40, 36), (34, 26), (30, 22))
    items = [scene.scatter(colour, kind, scene.px(size), gap, edge=30) for colour, kind in looks]
    start = scene.rng.choice(items)
    scene.add_guide(Shape.around("ellipse", start.shape.centre, *[1.7 * scene.px(size)] * 2))

    def ranked(origin: Item, trait: str, value: str) -> list[tuple[float, int]]:
        return sorted(
            (math.dist(item.shape.centre, origin.shape.centre), at)
            for at, item in enumerate(items)
            if item.traits[trait] == value and item is not origin
        )

    stops, steps = [start], []
    for _ in range(scene.by_level(1, 2, 4)):
        options = []
        for trait, value in sorted({pair for item in items for pair in item.traits.items()}):
            if value != stops[-1].traits[trait]:
                (nearest, at), (second, _), *_ = ranked(stops[-1], trait, value)
                if second > CLEARLY_NEARER * nearest and items[at] not in stops:
                    options.append((trait, value, items[at]))
        require(options)
        trait, value, stop = scene.rng.choice(options)
        stops.append(stop)
        steps.append(f"the nearest {value}" + " shape" * (trait == "colour"))

    request = (
        f"Start at the shape in the dashed ring. Go to {', and from there to '.join(steps)}. "
        "Distances are between centres. Draw a box around the shape where you end."
    )
    rivals = {"the nearest shape of all": nearest_to(start, items), "a step too few": stops[-2]}
    if len(steps) > 1:
        rivals["only the last step"] = items[ranked(start, trait, value)[0][1]]
    # All that the prompt says of the last stop itself.
    target = Item({trait: value}, stop.shape)
    among = [target if item is stop else item for item in items]
    return enclosure(scene, request, "rectangle", [target], among, rivals)
