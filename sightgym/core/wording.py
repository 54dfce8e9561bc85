"""Pieces of English that several environments' prompts need."""

from collections.abc import Iterable


def joined_by_and(parts: Iterable[str]) -> str:
    """Gives "a", "a and b", or "a, b and c"."""
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last
