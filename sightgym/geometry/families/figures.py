"""Draw a figure that follows from the ones given."""

from collections import defaultdict

from sightgym.geometry import checks
from sightgym.geometry.draft import Draft, Item
from sightgym.geometry.families.answers import each_edge, in_place
from sightgym.geometry.registry import family
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape, ToolName, Vector, towards

DRAWABLE: tuple[ToolName, ...] = ("rectangle", "ellipse", "diamond", "arrow")
EVEN_SIDED = ("square", "circle", "diamond")
SIZE_TOLERANCE = 8


@family
def copy(scene: Scene) -> Draft:
    frame, allowed = scene.frame(scene.px(130), scene.px(130)), scene.px(SIZE_TOLERANCE)
    items: list[Item] = []
    sizes: dict[str, list[Vector]] = defaultdict(list)
    for colour, kind in scene.grid(DRAWABLE):
        # Shapes of one kind differ clearly in size, so a copy of the wrong one cannot pass.
        width, height = next(
            (width, height)
            for width, height in iter(lambda: (scene.between(22, 104), scene.between(22, 104)), 0)
            if all(max(abs(width - w), abs(height - h)) > 2 * allowed for w, h in sizes[kind])
        )
        sizes[kind].append((width, height))
        x, y = scene.place(width, height, gap=16)
        dx, dy = (side * scene.rng.choice((-1, 1)) for side in (width, height))
        start = round(x - dx / 2), round(y - dy / 2)
        shape = Shape.dragged(kind, start, (start[0] + dx, start[1] + dy))
        items.append(scene.add(shape, colour, kind))
    target = scene.rng.choice(items)

    def answer(item: Item) -> list[Shape]:
        return [item.shape.moved(frame.centre)]

    request = scene.say(
        f"Copy {target} into the dashed frame.",
        f"Draw a copy of {target} inside the dashed frame.",
        f"The dashed frame is empty. Reproduce {target} in it.",
    )
    tool, (width, height) = target.shape.type, target.shape.vector
    off = scene.screen.length(allowed)
    size = (
        f"It must point the same way: from its tail, its tip may be {off} off in x and {off} in y."
        if tool == "arrow"
        else f"Its width and height may each be {off} off."
    )
    prompt = (
        f"{request} Use the {tool} tool; colour does not matter. {size} It may stick out of the "
        f"frame by at most {scene.screen.length(scene.tolerance)}."
    )
    rules = [
        checks.congruent(0, target.shape, limit=allowed, fade=allowed),
        checks.inside(0, frame, limit=scene.tolerance),
    ]
    usual = scene.px(63)
    tempting = {
        "filling the frame": [Shape.dragged(tool, *frame.points)],
        "one fixed size": [Shape.around(tool, frame.centre, usual, usual)],
        "width and height swapped": [Shape.around(tool, frame.centre, abs(height), abs(width))],
    }
    draft = Draft(prompt, [target], [items], answer, rules, tempting)
    return draft.decisive(lucky=["one fixed size"])


@family
def mirror(scene: Scene) -> Draft:
    width, height = scene.screen.size
    degrees = scene.steady.choice(
        scene.by_level((0, 90), (0, 90, 45, 135), (45, 135, 45, 135, 0, 90))
    )
    shift = scene.between(20, 50) * scene.rng.choice((-1, 1))
    line = scene.mirror(towards((width / 2, height / 2), degrees + 90, shift), degrees)
    items = []
    for colour, kind in scene.grid((*EVEN_SIDED, "arrow")):
        size = scene.between(34, scene.by_level(64, 54, 44))
        for centre in scene.spots(size, size):
            # The image's place stays empty too.
            places = (centre, line.reflect(centre))
            boxes = [(x - size / 2, y - size / 2, x + size / 2, y + size / 2) for x, y in places]
            clear = abs(line.offset(centre)) > size * 0.75 + scene.px(12)
            if clear and scene.claim(*boxes, gap=12):
                items.append(scene.add(scene.figure(kind, centre, size), colour, kind))
                break
    target = scene.rng.choice(items)

    def answer(item: Item) -> list[Shape]:
        return [item.shape.mapped(line.reflect)]

    request = scene.say(
        f"Draw the mirror image of {target} across the dashed line.",
        f"Draw the reflection of {target} across the dashed line.",
        f"The dashed line is a mirror. Draw {target} as the mirror shows it, beyond the line.",
    )
    shape, (x, y) = target.shape, line.centre
    terms = (
        f"Its tail and its tip must each be {scene.within} of the right place."
        if shape.type == "arrow"
        else each_edge(scene)
    )
    prompt = f"{request} Use the {shape.type} tool; colour does not matter. {terms}"
    tempting = {
        "flipping the picture sideways": [shape.mapped(lambda at: (width - at[0], at[1]))],
        "flipping the picture upside down": [shape.mapped(lambda at: (at[0], height - at[1]))],
        "half a turn": [shape.mapped(lambda at: (2 * x - at[0], 2 * y - at[1]))],
    }
    if shape.type == "arrow":
        tempting["sliding it across"] = [shape.moved(line.reflect(shape.centre))]
    rules = in_place(scene, answer(target))
    return Draft(prompt, [target], [items], answer, rules, tempting).decisive()


@family
def pattern(scene: Scene) -> Draft:
    asked, colours = scene.by_level(1, 1, 2), scene.colours(scene.by_level(3, 4, 5))
    motifs = scene.by_level(("AB", "ABC"), *[("ABC", "AAB", "ABA", "ABB")] * 2)
    upright = scene.rng.random() < 0.5
    length, breadth = scene.screen.size[::-1] if upright else scene.screen.size
    lane, margin = breadth / len(colours), scene.px(34)

    def sequence(row: int) -> tuple[list[Vector], list[Shape]]:
        """The places of the dot and of every shape, and those shapes: two rounds or more."""
        motif, kind_of = scene.rng.choice(motifs), dict(zip("ABC", scene.rng.sample(EVEN_SIDED, 3)))
        total = 2 * len(motif) + scene.rng.randint(0, 1) + asked
        sizes = [scene.between(32, 46)]
        if scene.by_level(False, False, scene.rng.random() < 0.6):
            sizes = scene.rng.sample([scene.between(20, 24), scene.between(48, 52)], 2)
        step = scene.between(54, min(84, 600 / total))
        first = scene.rng.uniform(margin, length - margin - step * total)
        start, finish = (lane * row + scene.rng.uniform(margin, lane - margin) for _ in range(2))
        drift = round((finish - start) / total) * scene.by_level(0, 1, 1)
        places = [(round(first) + n * step, round(start) + n * drift) for n in range(total + 1)]
        centres: list[Vector] = [(y, x) if upright else (x, y) for x, y in places]
        centres = centres[:: scene.rng.choice((1, -1))]
        return centres, [
            scene.figure(kind_of[motif[n % len(motif)]], centre, sizes[n % len(sizes)])
            for n, centre in enumerate(centres[1:])
        ]

    items, shapes_of = [], {}
    for row, colour in enumerate(colours):
        (dot, *_), shapes_of[colour] = sequence(row)
        scene.dot(dot, colour)
        added = [scene.add(shape, colour, "", filled=True) for shape in shapes_of[colour][:-asked]]
        items.append(Item({"colour": colour}, added[-1].shape))
    target = scene.rng.choice(items)

    def answer(item: Item) -> list[Shape]:
        return shapes_of[item.traits["colour"]][-asked:]

    wanted = "next shape" if asked == 1 else "next two shapes"
    request = scene.say(
        f"Continue {target} sequence: draw its {wanted}.",
        f"Draw the {wanted} of {target} sequence.",
        f"Add the {wanted} to the end of {target} sequence.",
    )
    prompt = (
        f"Each sequence of shapes starts at the small dot of its colour. {request} Keep to the "
        "way that its kinds and sizes repeat, and to its spacing. Colour and fill do not matter. "
        + each_edge(scene, "A new shape's")
    )
    shown, sequel = shapes_of[target.traits["colour"]][:-asked], answer(target)
    tempting = {"repeating the last shape": [shown[-1].moved(new.centre) for new in sequel]}
    if scene.difficulty != "easy":  # where two kinds may really take turns
        tempting["two kinds in turn"] = [
            old.moved(new.centre) for old, new in zip(shown[-2:], sequel)
        ]
    return Draft(prompt, [target], [items], answer, in_place(scene, sequel), tempting).decisive()
