"""A product's records, and the table that shows them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from sightgym.widgets.content import vocabulary
from sightgym.widgets.controls import avatar, badge, tool
from sightgym.widgets.markup import Box, Child, Html, tag
from sightgym.widgets.scene import DISABLED_SHARE, Scene
from sightgym.widgets.tasks import VIEW

SORTING = f"{VIEW}order"


@dataclass
class Record:
    """No two records of a table share a title, number, amount, count or day."""

    title: str
    number: str
    group: str
    status: str
    amount: float
    count: int
    day: date
    owner: str


@dataclass(frozen=True)
class Column:
    heading: str
    text: Callable[[Record], str]
    value: Callable[[Record], float] | None = None
    """What it sorts by, if that is not its text."""
    extremes: tuple[str, str] = ("lowest value", "highest value")
    shown: Callable[[Record], Child] | None = None
    """Its cell, if that is more than its text."""
    extra: float = 0
    """The ems that the cell takes beside its text."""


def records(scene: Scene, titles: Sequence[str]) -> list[Record]:
    product, rng, count = scene.product, scene.rng, len(titles)
    *_, least, most = product.amount
    numbers, counts, days = (
        rng.sample(range(start, start + 3 * count + 30), count)
        for start in (rng.randrange(1000, 9000), 2, rng.randrange(500))
    )
    kinds = scene.by_level(3, 3, 4, 4)
    statuses, groups = scene.some(product.statuses, kinds), scene.some(product.group[1:], kinds)
    return [
        Record(
            title,
            f"{product.prefix}-{numbers[at]}",
            rng.choice(groups),
            rng.choice(statuses),
            least + (most - least) * (step + rng.random() / 4) / 400,
            counts[at],
            date(2025, 1, 1) + timedelta(days[at]),
            scene.word("first_names"),
        )
        for at, (title, step) in enumerate(zip(titles, rng.sample(range(400), count)))
    ]


class Table:
    def __init__(self, scene: Scene, rows: list[Record]) -> None:
        self.scene, self.rows = scene, rows
        product, look = scene.product, scene.look
        heading, form, *_ = product.amount
        has_faces = not product.titles and scene.level < 3 and scene.chance(0.5)
        self.title = Column(
            product.title,
            lambda row: row.title,
            shown=lambda row: (avatar(scene, row.title) if has_faces else None, row.title),
            extra=2.4 * has_faces,
        )
        self.number = Column("ID", lambda row: row.number, extra=0.5)
        self.group = Column(product.group[0], lambda row: row.group)
        self.status = Column(
            "Status",
            lambda row: row.status,
            shown=lambda row: badge(row.status, product.statuses.index(row.status)),
            extra=1,
        )
        self.owner = Column("Owner", lambda row: row.owner)
        self.measures = [
            Column(heading, lambda row: form.format(row.amount), lambda row: row.amount),
            Column(product.count, lambda row: str(row.count), lambda row: row.count),
            Column(
                product.date,
                lambda row: look.written(row.day),
                lambda row: row.day.toordinal(),
                ("earliest date", "latest date"),
            ),
        ]
        self.columns: list[Column] = []
        self.tools: list[str] = []
        self.disabled: set[tuple[str, str]] = set()
        self.lead: Callable[[Record], Html] | None = None
        """A control at the start of each row."""

    @property
    def name(self) -> str:
        return next(iter(self.scene.product.pages))

    def lay_out(self, width: int, *needed: Column, without: Column | None = None) -> None:
        """Chooses the columns: those that are needed, and as many others as fit."""
        measures = self.scene.shuffled(self.measures)
        every = [self.number, self.title, self.group, self.status, *measures, self.owner]
        chosen = [self.title, *needed]
        width -= self._controls_width + 12 + sum(map(self._width, chosen))
        for column in self.scene.shuffled(every):
            if column not in (*chosen, without) and self._width(column) <= width:
                chosen.append(column)
                width -= self._width(column)
        self.columns = [column for column in every if column in chosen]

    def add_tools(self, target: str, disabled: bool) -> tuple[str, str]:
        """Puts icon buttons on each row. Gives the name and id of one in the target's row."""
        scene, names = self.scene, vocabulary().row_tools
        self.tools = scene.some(names, scene.by_level(2, 3, 4, 5))
        wanted = scene.rng.choice(self.tools)
        buttons = [(name, row.title) for row in self.rows for name in self.tools]
        self.disabled = {each for each in buttons if scene.chance(DISABLED_SHARE / 2)}
        (self.disabled.add if disabled else self.disabled.discard)((wanted, target))
        return names[wanted], scene.id("tool", wanted, target)

    def html(self, room: Box, cells_act: bool = False, sorts: bool = False) -> Html:
        scene, look = self.scene, self.scene.look
        widths = [f"minmax({self._width(each)}px,{self._width(each)}fr)" for each in self.columns]
        widths[:0] = [f"{2.6 * look.text:.0f}px"] * bool(self.lead)
        widths += [f"{len(self.tools) * (look.tool + 3) + look.text}px"] * bool(self.tools)

        def heading(column: Column) -> Html:
            id = scene.id(SORTING, column.heading)
            return tag("button", column.heading, id=id) if sorts else tag("span", column.heading)

        def cell(row: Record, column: Column) -> Html:
            content = (column.shown or column.text)(row)
            if cells_act:
                id = scene.id(row.title, column.heading)
                return tag("button", content, id=id, data_press=True)
            value = round(column.value(row), 2) if sorts and column.value else None
            return tag("span", content, data_order=value)

        def line(row: Record) -> Html:
            tools = [
                tool(scene, name, row.title, (name, row.title) in self.disabled)
                for name in self.tools
            ]
            cells = (cell(row, column) for column in self.columns)
            lead = tag("label", self.lead(row)) if self.lead else None
            return tag(".row", lead, cells, tag("span.actions", tools) if tools else None)

        shown = min(len(self.rows), rows_in(scene, room))
        scrolls = shown < len(self.rows)
        headings = tag("span") if self.lead else None, map(heading, self.columns)
        return tag(
            ".table.long" if scrolls else ".table",
            tag(".row.head", headings, id=SORTING if sorts else None, data_key=sorts),
            tag(
                ".rows.scrolls" if scrolls else ".rows",
                map(line, self.rows),
                style=f"height:{shown * look.row}px",
            ),
            style=f"--columns:{' '.join(widths)}",
        )

    @property
    def _controls_width(self) -> int:
        look = self.scene.look
        return len(self.tools) * (look.tool + 3) + look.text * (4 if self.lead else 1)

    def _width(self, column: Column) -> int:
        look = self.scene.look
        longest = max(map(column.text, self.rows), key=len)
        cells = look.width_of(longest) + column.extra * look.text
        return round(max(cells, look.width_of(column.heading) + look.text) + 1.1 * look.text)


def rows_in(scene: Scene, room: Box) -> int:
    return room.height // scene.look.row - 1
