"""Ways of answering that several families share: their checks, and the words that state them."""

import math
from collections.abc import Callable, Mapping, Sequence

from sightgym.geometry import checks
from sightgym.geometry.draft import Draft, Item
from sightgym.geometry.predicates import Check
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape, ToolName, Vector, whole

TALLY_SPACING = 40
LARGEST_ENCLOSURE = 2.5  # times the enclosed shape's longer side


def in_place(scene: Scene, answer: Sequence[Shape]) -> list[Check]:
    return [checks.matches(at, shape, limit=scene.tolerance) for at, shape in enumerate(answer)]


def each_end(scene: Scene) -> str:
    return f"Use the line tool; each end must be {scene.within} of the right place."


def each_edge(scene: Scene, subject: str = "Its", allowed: int | None = None) -> str:
    off = scene.screen.length(allowed or scene.tolerance)
    return f"{subject} left, top, right and bottom must each be within {off} of the right place."


def tally(scene: Scene, frame: Shape) -> tuple[Callable[[int], list[Shape]], list[Check], str]:
    """A number, given as that many circles in a frame: its drawing, its checks and their words."""
    spacing, size = scene.px(TALLY_SPACING), scene.px(TALLY_SPACING * 0.6)
    (left, top), columns = frame.start, frame.sides[0] // spacing

    def circles(number: int) -> list[Shape]:
        places = (divmod(at, columns) for at in range(number))
        centres = ((left + (x + 0.5) * spacing, top + (y + 0.5) * spacing) for y, x in places)
        return [Shape.around("ellipse", centre, size, size) for centre in centres]

    rules = [checks.inside(0, frame, limit=scene.tolerance), checks.outlines_apart(0, 0, limit=0)]
    terms = (
        "Any ellipse will do. Your circles must not touch each other, and may "
        f"stick out of the frame by at most {scene.screen.length(scene.tolerance)}."
    )
    return circles, rules, terms


def along(
    scene: Scene, ideal: Shape, name: str, allowed: int | None = None
) -> tuple[list[Check], str]:
    """The checks that a stroke follows this one, whatever its points' order, and their words."""
    allowed = allowed or scene.tolerance
    terms = (
        f"All that you draw must be within {scene.screen.length(allowed)} of {name}, and all of "
        f"{name} must be that close to what you draw."
    )
    return [checks.traces(0, ideal, limit=allowed)], terms


def small_dot(scene: Scene, centre: Vector, colour: str = "red") -> Shape:
    """A dot that fits in a corridor, or on a stick, of this difficulty."""
    size = 2 * scene.px(scene.by_level(6, 5, 4, 3))
    dot = Shape.around("ellipse", whole(centre), size, size).model_copy(update={"stroke": 2})
    return scene.add(dot, colour, "dot", filled=True).shape


def marks(scene: Scene, places: Sequence[Vector]) -> list[Shape]:
    size = 2 * (scene.tolerance + scene.px(2))
    return [Shape.around("ellipse", whole(place), size, size) for place in places]


def marked(
    scene: Scene,
    request: str,
    thing: str,
    places: Sequence[Vector],
    tempting: Mapping[str, Sequence[Shape]],
    up_to: int,
) -> Draft:
    """Asks for a mark on each of the places. How many there are is for the model to see."""
    answer = marks(scene, places)
    prompt = (
        f"{request} To mark a {thing}, draw one ellipse of any size with its centre "
        f"{scene.within} of the {thing}'s centre. Mark no {thing} twice."
    )
    rules = [
        checks.centred_on_one(0, *answer, limit=scene.tolerance, fade=scene.tolerance),
        checks.centres_apart(0, 0, value=2 * scene.tolerance + 0.5, limit=0),
    ]
    return Draft(prompt, [], [], lambda: answer, rules, tempting, up_to)


def marked_dots(
    scene: Scene,
    request: str,
    right: Sequence[Vector],
    wrong: Sequence[Vector],
    tempting: Mapping[str, Sequence[Shape]],
) -> Draft:
    """Draws red dots, and asks for a mark on each of the right ones."""
    dots = sorted([*right, *wrong])
    for dot in dots:
        small_dot(scene, dot)
    tempting = {
        **tempting,
        "every dot": marks(scene, dots),
        "the other dots": marks(scene, wrong),
        "as many dots, at random": marks(scene, scene.rng.sample(dots, len(right))),
    }
    return marked(scene, request, "dot", right, tempting, up_to=len(dots))


def enclosure(
    scene: Scene,
    request: str,
    tool: ToolName,
    picked: Sequence[Item],
    items: Sequence[Item],
    rivals: Mapping[str, Item] | None = None,
) -> Draft:
    """Asks for an outline round each picked item. Rivals are what tempting methods would pick."""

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
        pair = answer(item, nearest_to(item, items))
        xs, ys = zip(*(point for shape in pair for point in shape.points))
        return Shape.dragged(tool, (min(xs), min(ys)), (max(xs), max(ys)))

    speck = scene.px(10)
    tempting = {
        "a speck on the shape": [Shape.around(tool, i.shape.centre, speck, speck) for i in picked],
        "taking in a neighbour too": [with_its_neighbour(item) for item in picked],
        **{method: answer(rival) for method, rival in (rivals or {}).items()},
    }
    draft = Draft(prompt, picked, [items] * len(picked), answer, rules, tempting)
    return draft.decisive(lucky=["a speck on the shape"])


def nearest_to(item: Item, items: Sequence[Item]) -> Item:
    others = (other for other in items if other is not item)
    return min(others, key=lambda other: math.dist(other.shape.centre, item.shape.centre))
