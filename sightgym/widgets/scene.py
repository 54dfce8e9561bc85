"""What a family draws a page with: chance, a look, a product, and names that are used only once."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, TypeVar

from sightgym.widgets.content import Product, words
from sightgym.widgets.looks import Look

T = TypeVar("T")
Obstacle = Literal["absent", "disabled"]
DISABLED_SHARE = 0.12


@dataclass(frozen=True)
class Offer:
    """Names to show, and the one that the request asks for."""

    names: Sequence[str]
    wanted: str
    disabled: Sequence[str] = ()


class Scene:
    def __init__(
        self, rng: Random, look: Look, product: Product, level: int, obstacle: Obstacle | None
    ) -> None:
        self.rng = rng
        self.look = look
        self.product = product
        self.level = level
        """From 0, which is easy, to 3."""
        self.obstacle = obstacle
        """Why the request is to be impossible. The wording never depends on it."""
        self.buttons: list[str] = []
        """The text of each enabled button so far."""
        self.tools: list[str] = []
        """The icon of each enabled icon button so far, but for those in a table's rows."""
        self.icons = Counter[str]()
        self.pools: dict[str, Sequence[str]] = {}
        """Each name that is taken, with those that it was chosen among."""
        self._ids: dict[tuple[str, ...], str] = {}

    def by_level(self, *values: T) -> T:
        return values[self.level]

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def id(self, *name: str) -> str:
        """The same for the same name, so a request can refer to a control that is left out."""
        return self._ids.setdefault(name, f"c{len(self._ids)}")

    def word(self, kind: str) -> str:
        return self.rng.choice(words(kind))

    def some(self, pool: Iterable[T], count: int) -> list[T]:
        """As many as there are, up to `count`."""
        among = list(pool)
        return self.rng.sample(among, max(0, min(count, len(among))))

    def shuffled(self, pool: Iterable[T]) -> list[T]:
        among = list(pool)
        return self.some(among, len(among))

    def fresh(self, pool: Iterable[str], count: int) -> list[str]:
        """Names that are nowhere else on the page, so that no request fits two controls."""
        among = list(pool)
        names = self.some((name for name in among if name not in self.pools), count)
        self.pools |= dict.fromkeys(names, among)
        return names

    def crossed(self, forms: Sequence[str], fillings: Sequence[str], count: int) -> list[str]:
        """More than `count` unused names, each a form such as "Edit {}" with a filling in it.

        The harder the task, the more words they have in common.
        """
        forms, fillings = self.shuffled(forms), self.shuffled(fillings)
        side = math.isqrt(count) + self.by_level(6, 3, 1, 1)
        while True:
            names = [form.format(each) for form in forms[:side] for each in fillings[:side]]
            names = [name for name in names if name not in self.pools]
            if len(names) > count or side >= max(len(forms), len(fillings)):
                return names
            side += 1

    def phrases(self, kind: str, count: int) -> list[str]:
        return self.crossed(words(kind), self.product.things, count)

    def titles(self, count: int) -> list[str]:
        """Names for the product's records."""
        firsts, seconds = self.product.titles or (words("first_names"), words("last_names"))
        return self.crossed([f"{first} {{}}" for first in firsts], seconds, count)

    def thing(self) -> str:
        return self.rng.choice(self.product.things)

    def person(self) -> str:
        return f"{self.word('first_names')} {self.word('last_names')}"

    def offer(self, pool: Iterable[str], count: int, can_disable: bool = True) -> Offer:
        """One more name is drawn than is shown, and an impossible request may ask for that one."""
        spare, *names = self.fresh(pool, count + 1)
        wanted = self.rng.choice(names)
        disabled = [name for name in names if name != wanted and self.chance(DISABLED_SHARE)]
        if self.obstacle == "disabled" and can_disable:
            disabled.append(wanted)
        elif self.obstacle:
            wanted = spare
        return Offer(names, wanted, disabled if can_disable else ())

    def fitting(self, names: Iterable[str], width: float, extra: float) -> list[str]:
        """The first names that fit side by side, when each takes `extra` ems beside its text."""
        kept = []
        for name in names:
            width -= self.look.width_of(name) + extra * self.look.text
            if width < 0:
                break
            kept.append(name)
        return kept
