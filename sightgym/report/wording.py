"""Values and texts, as the report writes them."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from sightgym.core.actions import Action, Arguments
from sightgym.core.tools import Tool

MOST_CHARACTERS = 20_000
ENDINGS = {
    None: "The rollout never began.",
    "budget": "All turns were used.",
    "done": "A call of done ended the task.",
    "finished": "The page ended the task.",
    "no_call": "A reply had no call.",
    "context_overflow": "The conversation outgrew the model's context.",
    "error": "An error stopped the rollout.",
}


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def describe(action: Action, tools: Mapping[str, type[Tool]]) -> dict[str, Any]:
    tool = tools.get(action.tool or "")
    arguments = without_defaults(tool, action.arguments) if tool else action.arguments
    listed = (f"{name}={as_json(value)}" for name, value in arguments.items())
    text = f"{action.tool}({', '.join(listed)})" if action.tool else in_place_of_a_call(action)
    return {"text": shortened(text), "result": action.message, "refused": action.refused}


def in_place_of_a_call(action: Action) -> str:
    """For a turn that named none of the tools."""
    words = {"refused": "unknown tool", "syntax": "unreadable call", "cut_off": "cut off"}
    return words.get(action.fault or "", "no call")


def without_defaults(tool: type[Tool], arguments: Arguments) -> Arguments:
    defaults = {each.name: each.schema.get("default") for each in tool.parameters()}
    return {name: value for name, value in arguments.items() if value != defaults.get(name)}


def ending(ended: str | None) -> str:
    return ENDINGS.get(ended) or sentence(f"{ended}.".replace("_", " "))


def sentence(text: str) -> str:
    """Capitalised, unless it starts with a name such as `even_sided`."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].strip(".").isalpha() else text


def line_numbers(numbers: Sequence[int]) -> str:
    more = f" and {len(numbers) - 5:,} more" if numbers[5:] else ""
    return f"line{'s' if numbers[1:] else ''} {', '.join(map(str, numbers[:5]))}{more}"


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


def shortened(text: str) -> str:
    """A long reply keeps its end too, where its answer is."""
    left_out, half = len(text) - MOST_CHARACTERS, MOST_CHARACTERS // 2
    if left_out <= 100:
        return text
    return f"{text[:half]}\n[{left_out:,} characters are left out]\n{text[-half:]}"
