"""A family of geometry tasks, played with families="underline"."""

from sightgym.geometry import Draft, Item, Scene, Shape, checks, family

KINDS = ("square", "circle", "diamond", "triangle")


@family
def underline(scene: Scene) -> Draft:
    items = [scene.scatter(*pair, size=scene.px(50), gap=40, edge=30) for pair in scene.grid(KINDS)]
    target = scene.rng.choice(items)

    def answer(item: Item) -> list[Shape]:
        left, _, right, bottom = item.shape.bounds
        return [Shape.dragged("line", (left, bottom), (right, bottom))]

    allowed = scene.screen.length(scene.tolerance)
    prompt = (
        f"Draw a level line that touches the bottom of {target} and is as wide as it. "
        f"Each end must be within {allowed} of the right place."
    )
    rules = [checks.matches(0, *answer(target), limit=scene.tolerance)]
    (right,) = answer(target)
    through_the_middle = right.mapped(lambda end: (end[0], target.shape.centre[1]))
    return Draft(prompt, [target], [items], answer, rules, {"strike it out": [through_the_middle]})
