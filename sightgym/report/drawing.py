"""Draws any environment's actions, from the types of its tools' parameters."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sightgym.core.actions import Action, Arguments
from sightgym.core.parameters import PLAIN
from sightgym.core.review import Mark
from sightgym.core.rules import AnyRules
from sightgym.core.tools import Tool
from sightgym.report.wording import as_json, clipped, in_place_of_a_call, without_defaults

LONGEST_LABEL = 60
SCROLL_ARROW = 0.12  # of the picture's height


@dataclass(frozen=True)
class Drawn:
    """A `Mark`, or one of the forms that only the report makes."""

    role: Literal["target", "action", "undone", "refused"]
    form: Literal["line", "arrow", "ring", "point", "caption"]
    points: Sequence[Sequence[float]] = ()
    radius: float = 0
    label: str = ""


def draw(environment: AnyRules, reply: Sequence[Action], reviewed: Sequence[Mark]) -> list[Drawn]:
    """Where the environment's review draws what a reply did, only its refused calls are added."""
    drawn = [Drawn(mark.role, mark.form, mark.points, mark.radius) for mark in reviewed]
    review_draws_actions = any(mark.role != "target" for mark in reviewed)
    for number, action in enumerate(reply, 1):
        if action.refused or not review_draws_actions:
            drawn += _action(environment, action, f"{number}. " if reply[1:] else "")
    return drawn


def _action(environment: AnyRules, action: Action, number: str) -> list[Drawn]:
    role: Literal["action", "refused"] = "refused" if action.refused else "action"
    tool, screen = environment.tool_named.get(action.tool or ""), environment.screen
    words = _label(tool, action.arguments) if tool else in_place_of_a_call(action)
    label = clipped(number + words, LONGEST_LABEL)
    spots = tool.spots(action.arguments) if tool else []
    if not spots or not screen:
        return [Drawn(role, "caption", label=label)]
    if not all(screen.holds(*spot) for spot in spots):
        return [Drawn(role, "caption", label=f"{label}, outside the picture")]
    points = [screen.to_pixels(*spot) for spot in spots]
    if points[1:]:
        return [Drawn(role, "arrow", points, label=label)]
    only_names_the_one_tool = [label] == list(environment.tool_named)
    drawn = [Drawn(role, "point", points, label="" if only_names_the_one_tool else label)]
    match action.arguments.get("dx", 0), action.arguments.get("dy", 0):
        case int() | float() as dx, int() | float() as dy if dx or dy:
            (x, y), scale = points[0], SCROLL_ARROW * screen.height / math.hypot(dx, dy)
            drawn.append(Drawn(role, "arrow", [(x, y), (x + dx * scale, y + dy * scale)]))
    return drawn


def _label(tool: type[Tool], arguments: Arguments) -> str:
    """The call without its points and its defaults: `click button=right`, `type "Ada"`."""
    words, given = [tool.NAME], without_defaults(tool, arguments)
    for each in tool.parameters():
        if each.kind in PLAIN and each.name in given:
            value = given[each.name]
            written = str(value) if each.choices and not each.many else as_json(value)
            words.append(written if each.required else f"{each.name}={written}")
    return " ".join(words)
