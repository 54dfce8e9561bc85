"""Writes HTML. Whatever is not already `Html` is text, and is escaped."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import Literal, TypeAlias

Side = Literal["left", "right", "top", "bottom"]


class Html(str):
    __slots__ = ()


Child: TypeAlias = "str | Iterable[Child] | None"
Attribute = str | float | bool | None


def tag(selector: str, *children: Child, **attributes: Attribute) -> Html:
    """`tag("a.big", "Hi", data_x=1)` is `<a class="big" data-x="1">Hi</a>`. The default is div."""
    opening, closing = _ends(selector)
    for name, value in attributes.items():
        if value is True:
            opening += f" {name.replace('_', '-')}"
        elif value is not None and value is not False:
            opening += f' {name.replace("_", "-")}="{escape(str(value))}"'
    return Html(f"{opening}>{joined(children)}{closing}")


def joined(child: Child) -> str:
    if isinstance(child, str):
        return child if isinstance(child, Html) else escape(child)
    return "".join(map(joined, child)) if child else ""


@cache
def _ends(selector: str) -> tuple[str, str]:
    name, *classes = selector.split(".")
    name = name or "div"
    opening = f'<{name} class="{" ".join(classes)}"' if classes else f"<{name}"
    return opening, "" if name == "input" else f"</{name}>"


@dataclass
class Box:
    """A rectangle of the screen, which is shared out by cutting pieces off it."""

    left: int
    top: int
    width: int
    height: int

    def cut(self, side: Side, size: float, gap: int = 0) -> "Box":
        piece, size = Box(self.left, self.top, self.width, self.height), round(size)
        if side in ("left", "right"):
            piece.width, self.width = size, self.width - size - gap
            if side == "left":
                self.left += size + gap
            else:
                piece.left += self.width + gap
        else:
            piece.height, self.height = size, self.height - size - gap
            if side == "top":
                self.top += size + gap
            else:
                piece.top += self.height + gap
        return piece

    def split(self, side: Side, count: int, gap: int) -> list["Box"]:
        """Into equal parts, which use it up."""
        length = self.width if side in ("left", "right") else self.height
        size = (length - gap * (count - 1)) // count
        return [*(self.cut(side, size, gap) for _ in range(count - 1)), self]

    def inset(self, margin: int) -> "Box":
        return Box(
            self.left + margin, self.top + margin, self.width - 2 * margin, self.height - 2 * margin
        )

    def holding(self, selector: str, *children: Child) -> Html:
        place = f"left:{self.left}px;top:{self.top}px;width:{self.width}px;height:{self.height}px"
        return tag(f"{selector}.placed", *children, style=place)
