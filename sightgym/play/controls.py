"""What a page needs to offer any environment's tools to a mouse and a keyboard."""

from collections.abc import Callable, Sequence
from typing import Any

from sightgym.core.parameters import PLAIN
from sightgym.core.tools import Tool

DIRECTIONS = ("left", "right", "up", "down")
KEY_TOOLS = ("press", "key", "hotkey")


def controls(tools: Sequence[type[Tool]]) -> dict[str, Any]:
    """A form for each tool, and the tool that each gesture stands for, if there is one."""

    def first(suits: Callable[[type[Tool]], bool]) -> str | None:
        return next((tool.NAME for tool in tools if suits(tool)), None)

    return {
        "tools": [_form(tool) for tool in tools],
        "click": first(lambda tool: _points(tool) == 1),
        "drag": first(lambda tool: _points(tool) == 2) or first(lambda tool: _points(tool) is None),
        "wheel": first(lambda tool: _points(tool) == 1 and "dy" in tool.model_fields),
        "typing": first(lambda tool: tool.NAME == "type" and len(_needs(tool)) == 1),
        "keys": first(lambda tool: tool.NAME in KEY_TOOLS and len(_needs(tool)) == 1),
        "arrows": {
            f"Arrow{tool.NAME.title()}": tool.NAME
            for tool in tools
            if tool.NAME in DIRECTIONS and not _needs(tool)
        },
    }


def _form(tool: type[Tool]) -> dict[str, Any]:
    parameters = [
        {
            "name": each.name,
            "kind": each.kind,
            "many": each.many,
            "required": each.required,
            "choices": each.choices,
            "default": each.schema.get("default"),
            "most": each.schema.get("maxItems"),
        }
        for each in tool.parameters()
    ]
    return {
        "name": tool.NAME,
        "description": tool.description(),
        "points": _points(tool),
        "parameters": parameters,
    }


def _points(tool: type[Tool]) -> int | None:
    """How many points it takes. None: any number."""
    pointed = [each for each in tool.parameters() if each.kind not in (*PLAIN, "y")]
    return None if any(each.many for each in pointed) else len(pointed)


def _needs(tool: type[Tool]) -> list[str]:
    return [each.name for each in tool.parameters() if each.required]
