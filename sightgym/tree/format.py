"""The text of a tree, written and read."""

import re
from collections.abc import Iterator

Folder = dict[str, "Folder"]
Path = tuple[str, ...]

ANSWER_TAG = "ascii_formatted"
BRANCH = re.compile(r"([ |]*+)[+`]--(.*)")


def write_tree(root: str, folder: Folder) -> str:
    def lines(children: Folder, indent: str) -> Iterator[str]:
        for position, (name, inner) in enumerate(children.items(), 1):
            last = position == len(children)
            yield f"{indent}{'`' if last else '+'}--{name}"
            yield from lines(inner, indent + ("    " if last else "|   "))

    return "\n".join([root, *lines(folder, " ")])


def lines_of(text: str) -> list[str]:
    return [line.rstrip() for line in text.strip().splitlines()]


def read_paths(lines: list[str]) -> set[Path]:
    """Each entry's path. The root's name is a path of its own, so a typo in it costs only one."""
    paths: set[Path] = {("", root) for root in lines[:1]}
    ancestors: list[tuple[int, str]] = []
    for line in lines[1:]:
        if branch := BRANCH.fullmatch(line):
            column = len(branch[1])
            while ancestors and ancestors[-1][0] >= column:
                ancestors.pop()
            ancestors.append((column, branch[2]))
            paths.add(tuple(name for _, name in ancestors))
    return paths


def walk(folder: Folder, path: Path = ()) -> Iterator[tuple[Path, Folder]]:
    """Every folder, each before its children."""
    yield path, folder
    for name, inner in folder.items():
        yield from walk(inner, (*path, name))
