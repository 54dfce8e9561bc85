"""Requests about a table's rows."""

from sightgym.widgets.content import vocabulary, words
from sightgym.widgets.controls import button, drop_down, icon, tick
from sightgym.widgets.drafts import Draft, family
from sightgym.widgets.markup import Box, Html, tag
from sightgym.widgets.records import SORTING, Column, Record, Table, records, rows_in
from sightgym.widgets.scene import Scene
from sightgym.widgets.tasks import ANSWER, VIEW, Want, clicks, pressing

RANKS = ("", "second ", "third ", "fourth ", "fifth ")


def _table(scene: Scene, count: int) -> tuple[Table, str]:
    """With the title of a row to ask for."""
    offer = scene.offer(scene.titles(count), count, can_disable=False)
    return Table(scene, records(scene, offer.names)), offer.wanted


def _ranked(
    scene: Scene, rows: list[Record], column: Column, rank: int
) -> tuple[Record, str, bool]:
    """A row near one end of a column's order, its description, and whether that end is the top."""
    assert column.value
    from_top, rank = scene.chance(0.5), min(rank, len(rows) - 1)
    row = sorted(rows, key=column.value, reverse=from_top)[rank]
    return row, f"the {RANKS[rank]}{column.extremes[from_top]} under “{column.heading}”", from_top


def _named_row(scene: Scene, room: Box, count: int) -> Draft:
    table, title = _table(scene, count)
    if scene.level < 2:
        table.rows.sort(key=lambda row: row.title)
    action, id = table.add_tools(title, disabled=False)
    table.lay_out(room.width)
    request = f"Click the {action} icon in the row of “{title}”."
    return Draft(f"{table.name} ({count})", table.html(room), request, [pressing(id)])


@family(width=44, rows=10)
def click_cell(scene: Scene, room: Box) -> Draft:
    table, title = _table(scene, rows_in(scene, room))
    table.lay_out(room.width)
    titles = [row.title for row in table.rows]
    at = titles.index(title) if title in titles else scene.rng.randrange(len(titles))
    reach = scene.by_level(0, 0, 2, 4)
    step = scene.rng.choice([by for by in range(-reach, reach + 1) if 0 <= at + by < len(titles)])
    number, column = scene.rng.choice(list(enumerate(table.columns, 1)))
    by_number = scene.level and scene.chance(0.4)
    across = f"column {number} from the left" if by_number else f"the “{column.heading}” column"
    distance = f"{abs(step)} row{'s' * (abs(step) > 1)} {'below' if step > 0 else 'above'}"
    down = f"{distance} “{title}”" if step else f"in the row of “{title}”"
    want = pressing(scene.id(title if scene.obstacle else titles[at + step], column.heading))
    request = f"Click the table's cell in {across}, {down}."
    return Draft(table.name, table.html(room, cells_act=True), request, [want])


@family(width=48, rows=10)
def click_relation(scene: Scene, room: Box) -> Draft:
    table, _ = _table(scene, rows_in(scene, room))
    column, status = scene.rng.choice(table.measures), scene.rng.choice(table.rows).status
    is_filtered = scene.level > 1 and scene.chance(0.7)
    among = [row for row in table.rows if row.status == status or not is_filtered]
    row, which, _ = _ranked(scene, among, column, scene.rng.randint(0, scene.by_level(0, 0, 0, 1)))
    action, id = table.add_tools(row.title, disabled=bool(scene.obstacle))
    table.lay_out(room.width, column, *[table.status] * is_filtered)
    request = f"Click the {action} icon of the {scene.product.record} with {which}"
    request += f" among those whose status is “{status}”." if is_filtered else "."
    return Draft(table.name, table.html(room), request, [pressing(id)])


@family(width=44, rows=9, turns=14)
def scroll_to_find(scene: Scene, room: Box) -> Draft:
    return _named_row(scene, room, min(120, rows_in(scene, room) * scene.by_level(4, 5, 5, 5)))


@family(width=44, rows=9, turns=6)
def dismiss_dialog(scene: Scene, room: Box) -> Draft:
    draft = _named_row(scene, room, rows_in(scene, room))
    dialogs, closers = [], list[str]()
    for heading, text, agreement in scene.some(vocabulary().dialogs, scene.by_level(1, 1, 2, 2)):
        closers.insert(0, scene.id(heading))
        cross = tag("button.tool", icon(scene, "x"), id=closers[0], data_closes=True)
        refusal = tag("button.button", scene.word("refusals"), data_closes=True)
        buttons = [button(scene, agreement, "button.primary"), refusal]
        shown = scene.shuffled(buttons) if scene.chance(0.7) else buttons[:1]
        content = tag("header", tag("h1", heading), cross), tag("p", text), tag("footer", shown)
        place = f"left:{scene.rng.randint(15, 50)}%;top:{scene.rng.randint(12, 58)}%"
        dialogs.append(tag(".veil", tag(".dialog", content, style=place)))
    want = pressing(*closers, draft.wants[0].path[-1].id)
    return Draft(draft.title, draft.content, draft.request, [want], dialogs)


@family(width=46, rows=11, turns=14)
def select_rows(scene: Scene, room: Box) -> Draft:
    bar = room.cut("top", scene.look.row + 6)
    table, _ = _table(scene, rows_in(scene, room))
    column = scene.rng.choice((table.status, table.group))
    values = scene.product.statuses if column is table.status else scene.product.group[1:]
    value, *others = scene.some(values, 4)
    chosen = scene.some(table.rows, scene.rng.randint(2, 3) + scene.level)
    for row in table.rows:
        given = value if row in chosen else scene.rng.choice(others)
        setattr(row, "status" if column is table.status else "group", given)
    table.lead = lambda row: tick(scene.id(row.title), on=False)
    table.lay_out(room.width, column)
    commands = scene.offer(words("bulk_commands"), min(6, bar.width // (11 * scene.look.text)))
    buttons = [button(scene, name, disabled=name in commands.disabled) for name in commands.names]
    ids = [scene.id(row.title) for row in table.rows if row in chosen]
    wants = [Want(key=id, value=True, path=clicks(id)) for id in ids]
    request = (
        f"Tick every {scene.product.record} whose “{column.heading}” is “{value}”, and then "
        f"press “{commands.wanted}”."
    )
    content = tag(".controls", buttons), table.html(room)
    return Draft(table.name, content, request, [*wants, pressing(scene.id(commands.wanted))])


def _sorting(scene: Scene, column: Column, from_top: bool) -> Want:
    id = scene.id(SORTING, column.heading)
    return Want(key=SORTING, value=f"{id} {'down' if from_top else 'up'}", path=clicks(id))


def _question(scene: Scene, which: str) -> str:
    return f"What is the ID of the {scene.product.record} with {which}? Answer with the ID alone."


@family(width=48, rows=9, turns=10)
def sort_table(scene: Scene, room: Box) -> Draft:
    table, _ = _table(scene, scene.by_level(40, 60, 80, 100))
    column, other = scene.some(table.measures, 2)
    row, which, from_top = _ranked(scene, table.rows, column, scene.rng.randint(0, scene.level + 1))
    shown, left_out = (other, column) if scene.obstacle else (column, other)
    table.lay_out(room.width, table.number, shown, without=left_out)
    wants = [_sorting(scene, column, from_top), Want(key=ANSWER, value=row.number)]
    title = f"{table.name} ({len(table.rows)})"
    return Draft(title, table.html(room, sorts=True), _question(scene, which), wants)


@family(width=54, rows=10, turns=14)
def filter_table(scene: Scene, room: Box) -> Draft:
    room.cut("top", scene.look.row + 6)
    table, _ = _table(scene, scene.by_level(40, 60, 80, 100))
    filters = scene.some((table.status, table.group), scene.by_level(1, 1, 2, 2))
    values = {each: sorted(set(map(each.text, table.rows))) for each in (table.status, table.group)}
    example, column = scene.rng.choice(table.rows), scene.rng.choice(table.measures)

    def passes(row: Record) -> bool:
        return all(each.text(row) == each.text(example) for each in filters)

    row, which, from_top = _ranked(scene, list(filter(passes, table.rows)), column, 0)
    if scene.obstacle:
        table.rows = [row for row in table.rows if not passes(row)]
    table.lay_out(room.width, table.number, column, *filters)

    def chooser(each: Column) -> Html:
        choice = drop_down(scene, VIEW + each.heading, ["Any", *values[each]], "Any")
        return tag(".filter", each.heading, choice, data_filters=table.columns.index(each))

    wants = []
    for each in filters:
        key, value = VIEW + each.heading, each.text(example)
        wants.append(Want(key=key, value=value, path=clicks(key, scene.id(key, value))))
    wants += [_sorting(scene, column, from_top), Want(key=ANSWER, value=row.number)]
    among = " and ".join(f"“{each.heading}” is “{each.text(example)}”" for each in filters)
    choosers = [chooser(each) for each in values if each in table.columns]
    content = tag(".controls", choosers), table.html(room, sorts=True)
    return Draft(table.name, content, _question(scene, f"{which}, of those whose {among}"), wants)
