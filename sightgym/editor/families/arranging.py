"""Edits to how shapes stand to each other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sightgym.computer import Click, Type
from sightgym.editor.draft import Draft
from sightgym.editor.edits import Edit, Stage, changed, on_selection
from sightgym.editor.interface import Control, click, from_menu, press, select, sweep
from sightgym.editor.naming import Named, listed, target, targets
from sightgym.editor.scenes.boards import WALL
from sightgym.editor.scenes.words import TEAMS
from sightgym.editor.shapes import Shape, group_name
from sightgym.editor.tasks import PIXELS, Want

# For each edge: its axis, its share of the way along the shape, its key, and who sets the line.
EDGES = {
    "left": (0, 0, "left", "leftmost"),
    "right": (0, 1, "right", "rightmost"),
    "top": (1, 0, "up", "highest"),
    "bottom": (1, 1, "down", "lowest"),
}
AXES = (("x", "across", "sideways"), ("y", "down", "up or down"))
LOCK_IN_MENU, FRAME_IN_MENU = 597, 128


def align(draft: Draft) -> Edit:
    edge, (axis, share, key, outermost) = draft.one(EDGES.items())
    name, row, way = AXES[axis]

    def edges(run: Sequence[Shape]) -> list[float]:
        return [each.box.at(share, share)[axis] for each in run]

    def is_ragged(run: Sequence[Shape]) -> bool:
        nearest, second = sorted(edges(run), reverse=bool(share))[:2]
        return abs(nearest - second) >= 2 * PIXELS

    run = draft.one(filter(is_ragged, _runs(draft, 1 - axis, draft.one((2, 3, 3)))))
    named, line = listed(draft, run), (max if share else min)(edges(run))
    wants = [Want(id=each.id, has={name: line - share * each.box[2 + axis]}) for each in run]
    return on_selection(
        draft,
        named,
        f"Align the {edge} edges of {named} with the {outermost} of those edges, moving them only "
        f"{way}.",
        wants,
        by=[Control(row, edge)],
        or_by=press(f"ctrl+shift+{key}"),
        not_by=press(f"ctrl+shift+{key}", f"shift+{key}", f"shift+{key}"),
    )


def distribute(draft: Draft) -> Edit:
    # Four in a column would be one of only five runs, which could be guessed.
    axis, length = draft.one(((0, 3), (0, 3), (0, 4), (1, 3), (1, 3)))
    name, row, way = AXES[axis]

    def starts(run: Sequence[Shape]) -> list[float]:
        sizes = [each.box[2 + axis] for each in run]
        gap = (run[-1].box[axis] - run[0].box[axis] - sum(sizes[:-1])) / (len(run) - 1)
        return [run[0].box[axis] + sum(sizes[:at]) + gap * at for at in range(len(run))]

    def is_uneven(run: Sequence[Shape]) -> bool:
        return any(
            abs(each.box[axis] - start) >= 2 * PIXELS for each, start in zip(run, starts(run))
        )

    run = draft.one(filter(is_uneven, _runs(draft, axis, length)))
    named, sense = listed(draft, run), ("horizontal", "vertical")[axis]
    return on_selection(
        draft,
        named,
        f"Distribute {named} so that the {sense} gaps between them are equal. Keep the outer two "
        f"in place, and move the rest only {way}.",
        [Want(id=each.id, has={name: start}) for each, start in zip(run[1:-1], starts(run)[1:])],
        by=[Control(row, "distribute")],
        or_by=press(f"alt+{sense[0]}"),
        not_by=[Control(row, "middle")],
    )


def _runs(draft: Draft, axis: int, length: int) -> Iterator[list[Shape]]:
    """Unclaimed notes that follow each other in a row of the wall, or for axis 1 a column."""
    notes = {at: note for note in draft.free() for at, cell in WALL.items() if cell.holds(note.box)}
    for column, row in notes:
        cells = [(column, row + step) if axis else (column + step, row) for step in range(length)]
        if all(cell in notes for cell in cells):
            yield [notes[cell] for cell in cells]


def group(draft: Draft) -> Edit:
    members = _any_run(draft, draft.one((2, 3)))
    named = listed(draft, members)
    if draft.rng.random() < 0.7:
        edit = on_selection(
            draft,
            named,
            f"Group {named}.",
            changed(named, groups=(group_name(each.id for each in members),)),
            by=press("ctrl+g"),
            or_by=[Control("actions", "group")],
            not_by=[],
        )
        return replace(edit, near_miss=[*select(members[1:]), *press("ctrl+g")])
    _grouped(draft, members)
    draft.add_decoys("groups", lambda: _grouped(draft, _any_run(draft, 2)))
    return on_selection(
        draft,
        Named(named.words, members[:1]),
        f"Ungroup {named}.",
        changed(named, groups=()),
        by=press("ctrl+shift+g"),
        or_by=[Control("actions", "group")],
        not_by=press("ctrl+shift+g", "ctrl+g"),
    )


def _any_run(draft: Draft, length: int) -> list[Shape]:
    return draft.one(_runs(draft, draft.one((0, 1)), length))


def _grouped(draft: Draft, members: Sequence[Shape]) -> list[Shape]:
    """Excalidraw keeps a group's members next to each other in the layers."""
    groups = (group_name(each.id for each in members),)
    return [draft.put_in_front(each.but(groups=groups)) for each in members]


def frame(draft: Draft) -> Edit:
    members = draft.one(_runs(draft, draft.one((0, 0, 1)), draft.one((2, 2, 3))))
    named, name = listed(draft, members), draft.unplanned(TEAMS)
    new = draft.plan(Shape(id=draft.new_id(), kind="frame", text=name))
    draw = [*press("f"), sweep(members)]
    rename = [*press("enter", "ctrl+a"), Type(text=f"{name}\n")]
    return Edit(
        f'Put a frame around {named} and no other {draft.noun}, and name it "{name}".',
        [
            Want(id=new.id, has={"kind": "frame", "text": name}),
            *(Want(id=each.id, has={"frame": new.id}, inside=new.id) for each in members),
        ],
        route=[*draw, *rename],
        second_route=[*select(members), *from_menu(members[0], FRAME_IN_MENU), *rename],
        near_miss=draw,
        stage=Stage.LAST,
    )


def layer(draft: Draft) -> Edit:
    forward, order = draft.rng.random() < 0.5, list(draft.shapes)

    def touching(card: Shape) -> list[Shape]:
        return [each for each in draft.all_items() if each != card and each.box.overlaps(card.box)]

    def is_out_of_place(card: Shape) -> bool:
        above = [order.index(each.id) > order.index(card.id) for each in touching(card)]
        return forward in above and not any(each.id in draft.targets for each in touching(card))

    named = target(draft, is_out_of_place)
    others = tuple(each.id for each in touching(named.shape))
    if forward:
        sentence = f"Bring {named} in front of every card that it overlaps."
        want, button, key = Want(id=named.shape.id, in_front_of=others), "front", "]"
    else:
        sentence = f"Send {named} behind every card that it overlaps."
        want, button, key = Want(id=named.shape.id, behind=others), "back", "["
    return on_selection(
        draft,
        named,
        sentence,
        [want],
        by=[Control("layers", button)],
        or_by=press(f"ctrl+shift+{key}"),
        not_by=[Control("layers", "back" if forward else "front")],
    )


def lock(draft: Draft) -> Edit:
    named = target(draft)
    # In a frame, the context menu does not offer to unlock.
    locked = bool(named.shape.frame) or draft.rng.random() < 0.7
    shape = draft.put(named.shape.but(locked=not locked))
    toggle, by_menu = press("ctrl+shift+l"), from_menu(shape, LOCK_IN_MENU, scrolled=True)
    by_keys = [click(shape), *toggle]
    if not locked:
        by_keys = [click(shape, button="right"), *toggle]  # no other click selects it
        draft.add_decoys("locked", lambda: [draft.put(draft.one(draft.free()).but(locked=True))])
    return Edit(
        f"{'Lock' if locked else 'Unlock'} {named}.",
        changed(named, locked=locked),
        route=by_menu,
        second_route=by_keys,
        near_miss=[Click(x=60, y=130), *toggle],  # the title
        select_all=[*press("ctrl+a"), *toggle],
    )


def delete(draft: Draft) -> Edit:
    def attached(shape: Shape) -> list[Shape]:
        return [each for each in draft.arrows() if shape.id in (each.start, each.end)]

    if not draft.arrows():
        named = targets(draft)
    else:
        node = target(draft, lambda shape: all(map(draft.is_free, attached(shape))))
        draft.claim(*(arrows := attached(node.shape)))
        named = Named(f"{node} and every arrow attached to it", [*arrows, node.shape])
    return removal(draft, named)


def removal(draft: Draft, named: Named) -> Edit:
    return on_selection(
        draft,
        named,
        f"Delete {named}.",
        [Want(id=each.id, gone=True) for each in named.shapes],
        by=press("delete"),
        or_by=press("ctrl+x"),
        not_by=[Control("opacity", 0)],
    )
