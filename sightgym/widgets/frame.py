"""What surrounds a page's content: its bars, navigation and heading."""

from collections.abc import Callable, Iterator

from sightgym.widgets.content import vocabulary, words
from sightgym.widgets.controls import avatar, button, dot, icon, search_box, tool, toolbar
from sightgym.widgets.markup import Box, Child, Html, Side, tag
from sightgym.widgets.scene import Scene

SPRING = tag(".spring")


class Frame:
    """Cuts its parts off the screen. What is left of `room` is for the content."""

    def __init__(self, scene: Scene, room: Box) -> None:
        self.scene, self.look, self.room = scene, scene.look, room
        self.icons = scene.product.pages | vocabulary().page_icons
        self.current = next(iter(scene.product.pages))
        scene.pools[self.current] = ()
        self.brand = scene.rng.choice(scene.product.brands)
        self.bar_height = self.look.control + 2 * self.look.padding - 8 + 2 * scene.level
        layouts: dict[str, Callable[[], Iterator[Html]]] = {
            "sidebar": lambda: self._with_sidebar("left"),
            "mirrored": lambda: self._with_sidebar("right"),
            "banner": self._with_banner,
            "rail": self._with_rail,
            "website": self._as_website,
            "studio": self._as_studio,
            "dock": self._with_dock,
        }
        self.parts = list(layouts[self.look.traits["layout"]]())

    def _with_sidebar(self, side: Side) -> Iterator[Html]:
        yield self._sidebar(side, self._logo())
        if self.scene.level and self.scene.chance(0.6):
            yield self._top_bar("", None, links=False)
        yield from self._heading()

    def _with_banner(self) -> Iterator[Html]:
        yield self._top_bar(".chrome", self._logo(), links=False)
        yield self._sidebar("left", None, self.scene.rng.choice(("", ".chrome")))
        yield from self._heading()

    def _with_rail(self) -> Iterator[Html]:
        box = self.room.cut("left", self.look.control + 18)
        names = self._pages(min(9, box.height // (self.look.row + 8) - 3))
        links = (
            tag("button.link.current", icon(self.scene, self.icons[name]))
            if name == self.current
            else tool(self.scene, self.icons[name], row=name)
            for name in names
        )
        yield box.holding("nav.chrome.rail", self._mark(), links, SPRING, self._user())
        yield self._top_bar("", tag("b.brand", self.brand), links=True)
        yield from self._heading()

    def _as_website(self) -> Iterator[Html]:
        if self.scene.level and self.scene.chance(0.5):
            yield self.room.cut("top", 2 * self.look.text).holding(
                ".notice", self.scene.word("notices")
            )
        yield self._top_bar(".chrome", self._logo(), links=True)
        yield self._footer("")
        margin = self.scene.rng.randint(0, 70)
        self.room.cut("left", margin)
        self.room.cut("right", margin)
        yield from self._heading()

    def _as_studio(self) -> Iterator[Html]:
        yield self._top_bar(".chrome", self._logo(), links=True)
        box = self.room.cut("top", self.look.tool + 12)
        yield box.holding(".bar", toolbar(self.scene, box.width - 40, 8))
        yield self._footer(".chrome")
        box = self.room.cut(self.scene.rng.choice(("left", "right")), self.look.tool + 14)
        yield box.holding(".strip", toolbar(self.scene, box.height - 20, 3))

    def _with_dock(self) -> Iterator[Html]:
        yield self._top_bar("", self._logo(), links=False)
        box = self.room.cut("bottom", self.bar_height)
        names = self.scene.fitting(self._pages(8), box.width - 40, 4.5)
        yield box.holding("nav.bar.chrome.dock", (self._link(name, True) for name in names))
        if self.scene.level:
            yield from self._heading()

    def _sidebar(self, side: Side, logo: Child, kind: str = ".chrome") -> Html:
        scene, look = self.scene, self.look
        box = self.room.cut(side, look.text * scene.rng.uniform(12.5, 14.5))
        rows = (box.height - self.bar_height - 2 * look.padding) // (look.row + 1) - 2
        pages = self._pages(min(rows, scene.rng.randint(6, 9) + 2 * scene.level))
        with_icons = scene.chance(0.8)
        links = [self._link(name, with_icons) for name in pages]
        if rows - len(pages) > 3:
            views = scene.fresh(words("views"), min(rows - len(pages) - 1, 3 + scene.level))
            links.append(tag("h3", scene.rng.choice(("Views", "Saved", "Lists"))))
            links += (
                button(scene, name, "link", before=dot(scene.rng.randrange(360))) for name in views
            )
        name = scene.person()
        user = tag(".line", avatar(scene, name), name.split()[0])
        return box.holding(f"nav.sidebar{kind}", logo, links, SPRING, user)

    def _top_bar(self, kind: str, logo: Child, links: bool) -> Html:
        scene, look = self.scene, self.look
        box = self.room.cut("top", self.bar_height)
        search = scene.rng.uniform(10, 14 if links else 24) * look.text
        tools = toolbar(scene, 4 * look.tool + 40, 1)
        free = box.width - search - 4 * look.tool - 20 * look.text
        pages = scene.fitting(self._pages(7), free, 2.2) if links else []
        middle = [search_box(scene, search), SPRING][:: -1 if links or scene.chance(0.3) else 1]
        names = (self._link(name, False) for name in pages)
        return box.holding(f"nav.bar{kind}", logo, names, middle, tools, self._user())

    def _heading(self) -> Iterator[Html]:
        scene, look = self.scene, self.look
        box = self.room.cut("top", look.control + look.padding + (0 if look.gap else look.padding))
        names = scene.fresh(words("commands"), scene.rng.randint(1, 2 + scene.level // 2))
        buttons = [button(scene, name) for name in names[1:]]
        buttons.append(button(scene, names[0], "button.primary"))
        trail = tag("span.muted", f"{self.brand}  /") if scene.chance(0.3) else None
        tools = toolbar(scene, box.width - 52 * look.text, scene.level)
        yield box.holding(".heading", trail, tag("h1", self.current), SPRING, tools, buttons)

    def _footer(self, kind: str) -> Html:
        scene = self.scene
        box = self.room.cut("bottom", self.look.text * 2.2)
        links = (button(scene, name, "quiet") for name in scene.fresh(words("links"), 4))
        version = f"{self.brand} {scene.rng.randint(2, 14)}.{scene.rng.randrange(10)}"
        return box.holding(f"footer.bar{kind}", tag("span.muted", version), SPRING, links)

    def _pages(self, count: int) -> list[str]:
        names = self.scene.fresh(self.icons, count - 1)
        names.insert(self.scene.rng.randrange(3), self.current)
        return names

    def _link(self, name: str, with_icon: bool) -> Html:
        before = icon(self.scene, self.icons[name]) if with_icon else None
        if name == self.current:
            return tag("button.link.current", before, name)
        return button(self.scene, name, "link", before=before)

    def _mark(self) -> Html:
        return tag("span.mark", icon(self.scene, self.scene.product.logo))

    def _logo(self) -> Html:
        return tag("b.brand", self._mark(), self.brand)

    def _user(self) -> Html:
        return avatar(self.scene, self.scene.person())
