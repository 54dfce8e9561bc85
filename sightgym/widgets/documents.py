"""What an editor has open: running text, or a drawing."""

from sightgym.widgets.content import words
from sightgym.widgets.markup import Box, Html, tag
from sightgym.widgets.scene import Scene

LINE = 1.7  # ems


def paragraphs(scene: Scene, room: Box) -> list[str]:
    """As many as surely fit. Their sentences share phrases, but no two are the same."""
    look, kinds = scene.look, ("subjects", "verbs", "objects", "endings")
    lines, texts, used = int(room.height / (LINE * look.text)), list[str](), set[str]()
    while lines > 1:
        sentences: list[str] = []
        for _ in range(scene.rng.randint(2, 5)):
            sentence = " ".join(map(scene.word, kinds)) + "."
            width = look.width_of(" ".join([*sentences, sentence]))
            if sentence not in used and width <= lines * (room.width - 3 * look.text):
                sentences.append(sentence)
                used.add(sentence)
        text = " ".join(sentences)
        lines -= look.width_of(text) // (room.width - 3 * look.text) + 2
        texts += [text] * bool(text)
    return texts


def backdrop(scene: Scene, room: Box) -> Html:
    """Something to look at, with no control in it."""
    if scene.chance(0.5):
        sheet = room.inset(2 * scene.look.text)
        sheet.cut("top", 3 * scene.look.text)
        title = tag("h1", scene.word("documents"))
        return tag(".sheet.text", title, (tag("p", text) for text in paragraphs(scene, sheet)))

    def shape(at: int, name: str) -> Html:
        rng = scene.rng
        left, top = at % 3 * 32 + rng.randint(3, 8), at // 3 * 48 + rng.randint(5, 14)
        size = f"width:{rng.randint(23, 26)}%;height:{rng.randint(20, 34)}%"
        return tag("div", name, style=f"left:{left}%;top:{top}%;{size};--tone:{rng.randrange(360)}")

    return tag(".board", map(shape, scene.some(range(6), 5), scene.some(words("layers"), 5)))
