"""A family is a function that drafts one panel and a request about it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sightgym.widgets.markup import Box, Child
from sightgym.widgets.scene import Scene
from sightgym.widgets.tasks import Want

TURNS_FOR_ONE_ACTION = 4  # room to look again and mend a drag


@dataclass(frozen=True)
class Draft:
    title: str
    content: Child
    request: str
    wants: Sequence[Want]
    above: Child = None
    """What lies over the whole page, such as a dialog."""


Drafter = Callable[[Scene, Box], Draft]


@dataclass(frozen=True)
class Family:
    draft: Drafter
    width: int
    """The least that its panel needs, in ems."""
    rows: int
    """The height that its panel would like."""
    turns: int
    """The same for all of its tasks, so that the budget tells nothing."""

    @property
    def takes_one_action(self) -> bool:
        return self.turns == TURNS_FOR_ONE_ACTION


FAMILIES: dict[str, Family] = {}


def family(
    width: int, rows: int, turns: int = TURNS_FOR_ONE_ACTION
) -> Callable[[Drafter], Drafter]:
    def register(draft: Drafter) -> Drafter:
        FAMILIES[draft.__name__] = Family(draft, width, rows, turns)
        return draft

    return register
