"""Players that take each edit's other routes: one that is right, and two that are wrong."""

from collections.abc import Callable

from sightgym.core.players import Bounds, Plan, Player
from sightgym.editor.generator import EDITS, Design, joined

BOUNDS = Bounds(lazy_success=dict.fromkeys(EDITS, 0))


def second_route(design: Design) -> Plan:
    return joined(edit.second_route for edit in design.edits)


def near_miss(design: Design) -> Plan:
    """Right until the last edit."""
    *first, last = design.edits
    return joined([*(edit.route for edit in first), last.near_miss])


def select_all(design: Design) -> Plan:
    """Empty if no edit works on a selection."""
    if not any(edit.select_all for edit in design.edits):
        return ()
    return joined(edit.select_all or edit.route for edit in design.edits)


def players(design_at: Callable[[int], Design]) -> list[Player]:
    def taking(way: Callable[[Design], Plan]) -> Callable[[int], list[Plan]]:
        return lambda index: [plan] if (plan := way(design_at(index))) else []

    return [
        Player("second route", "solver", taking(second_route)),
        Player("near miss", "lazy", taking(near_miss)),
        Player("select all and apply", "lazy", taking(select_all)),
    ]
