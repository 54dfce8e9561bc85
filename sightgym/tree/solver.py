"""Writes a tree as the call that answers with it."""

from sightgym.core.replies import Call


def answer_with(tree: str) -> Call:
    return Call.of("answer", tree=tree)
