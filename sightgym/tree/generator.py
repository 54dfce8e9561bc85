"""Descriptions that determine one tree, the order of siblings included."""

from collections.abc import Callable, Mapping
from random import Random

from sightgym.core.labels import Label
from sightgym.core.wording import joined_by_and
from sightgym.tree.format import ANSWER_TAG, Folder, Path, walk, write_tree
from sightgym.tree.names import fresh_name, random_tree
from sightgym.tree.tasks import TreeTask

# Folders under the root, and the deepest level.
SIZES = {"easy": ((5, 9), 3), "medium": ((12, 22), 4), "hard": ((30, 50), 6)}
STYLE = write_tree("app", {"docs": {"guide": {}}, "src": {"core": {}, "ui": {}}})
OPENINGS = (
    "Write the directory tree that the text below describes, in this style:",
    "Turn the description below into an ASCII tree like this one:",
    "Draw the folders described below as a tree. Use exactly this format:",
)
HOLDINGS = ("{} contains {}.", "Inside {} you will find {}.", "{} holds {}.", "Under {}: {}.")


def _quoted(root: str, path: Path) -> str:
    return "'" + "/".join((root, *path)) + "'"


def contents(rng: Random, root: str, top: Folder) -> list[str]:
    """One sentence for each folder that has children, in no particular order."""
    sentences = []
    for path, folder in walk(top):
        if folder:
            names = joined_by_and(folder)
            sentences.append(rng.choice(HOLDINGS).format(_quoted(root, path), names))
    rng.shuffle(sentences)
    return [
        f"The root is '{root}'. Each folder's children keep the order in which they are listed.",
        *sentences,
    ]


def paths(rng: Random, root: str, top: Folder) -> list[str]:
    """The paths of the leaves, shuffled. Siblings are sorted, so this sorts the tree too."""
    for _, folder in walk(top):
        for name in sorted(folder, key=lambda name: name.lower().lstrip("._")):
            folder[name] = folder.pop(name)
    separator = rng.choice(("/", " > ", "\\"))
    leaves = [separator.join((root, *path)) for path, folder in walk(top) if not folder]
    rng.shuffle(leaves)
    order = (
        "Sort each folder's children alphabetically, ignoring letter case and any leading dot or "
        "underscore. A name comes before a longer one that starts with it, and a digit before a "
        "letter."
    )
    return [f"These are the full paths of all the folders that have no children. {order}", *leaves]


def history(rng: Random, root: str, top: Folder) -> list[str]:
    """A log of changes. The tree is what they leave."""
    log = [
        rng.choice(("Create {}.", "Add the folder {}.", "Make {}.")).format(_quoted(root, path))
        for path, _ in list(walk(top))[1:]
    ]
    for _ in range(1 + len(log) // 8):
        folders = dict(walk(top))
        path = rng.choice(list(folders)[1:])
        parent, name = folders[path[:-1]], path[-1]
        change = rng.choice(("rename", "move", "delete"))
        homes = [
            other
            for other, folder in folders.items()
            if other[: len(path)] != path and name not in folder
        ]
        if change == "move" and homes:
            home = rng.choice(homes)
            folders[home][name] = parent.pop(name)
            log.append(f"Move {_quoted(root, path)} into {_quoted(root, home)}.")
        elif change == "delete" and not parent[name]:
            del parent[name]
            log.append(f"Delete {_quoted(root, path)}.")
        else:
            renamed = fresh_name(rng, path[-2] if len(path) > 1 else "", parent)
            for sibling in list(parent):
                parent[renamed if sibling == name else sibling] = parent.pop(sibling)
            log.append(f"Rename {_quoted(root, path)} to '{renamed}'.")
    rules = (
        f"Start with the empty folder '{root}' and make these changes in turn. A created or moved "
        "folder goes after its new siblings, a renamed one keeps its place, and contents go with "
        "their folder."
    )
    return [rules, *log]


FAMILIES: Mapping[str, Callable[[Random, str, Folder], list[str]]] = {
    family.__name__: family for family in (contents, paths, history)
}


def generated_tree(label: Label) -> TreeTask:
    sizes, depth = SIZES[label.difficulty]

    def draft(rng: Random) -> TreeTask:
        root, top = random_tree(rng, rng.randint(*sizes), depth)
        description = "\n".join(FAMILIES[label.family](rng, root, top))
        prompt = (
            f"{rng.choice(OPENINGS)}\n```\n{STYLE}\n```\n\n{description}\n\n"
            f"Give the tree, and nothing else, in <{ANSWER_TAG}> tags."
        )
        return TreeTask(**label.fields, prompt=prompt, budget=1, reference=write_tree(root, top))

    return label.draw(draft, lambda task: task.reference)
