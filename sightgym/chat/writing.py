"""What a model is shown of its tools, and the message that makes given calls."""

import json
from collections.abc import Sequence
from typing import Any

from sightgym.chat.messages import Message
from sightgym.core.actions import Call
from sightgym.core.episode import Episode
from sightgym.core.rules import AnyRules
from sightgym.errors import UsageError

HOW_TO_CALL = {
    "xml": "Call a tool by writing it in <tool> tags:",
    "action": 'Reply with a line that begins "Thought:", and then one of these lines:',
}


def system_prompt(environment: AnyRules) -> str | None:
    chosen = environment.options.system_prompt
    parts = _instructions(environment) if chosen is None else chosen, environment.addendum()
    return "\n\n".join(filter(None, parts)) or None


def _instructions(environment: AnyRules) -> str | None:
    instructions, form = environment.instructions(), environment.reply_format
    if form.syntax not in HOW_TO_CALL:
        return instructions
    lines = [HOW_TO_CALL[form.syntax]]
    for tool in environment.tools:
        example = form.write(tool.NAME, tool.example(environment.screen))
        notes = [tool.description()]
        for each in tool.parameters():
            if each.choices and not all(str(choice) in notes[0] for choice in each.choices):
                notes.append(f"{each.name} is one of {', '.join(map(str, each.choices))}.")
            if not each.required:
                notes.append(f"{each.name} is optional.")
            if meaning := each.schema.get("description"):
                notes.append(f"{each.name}: {meaning}")
        lines.append(f"{example}: {' '.join(notes)}")
    return "\n\n".join(filter(None, [instructions, "\n".join(lines)]))


def tool_schemas(environment: AnyRules) -> list[dict[str, Any]]:
    """The functions to offer the model: none unless the format is native."""
    native = environment.reply_format.syntax == "native"
    return [tool.offered(environment.screen) for tool in environment.tools if native]


def openai_tools(environment: AnyRules) -> list[dict[str, Any]]:
    if not hasattr(environment, "tools"):
        raise UsageError("Each episode of a mix has its own tools: pass `episode.environment`.")
    return [{"type": "function", "function": schema} for schema in tool_schemas(environment)]


def write_reply(episode: Episode, calls: Sequence[Call]) -> Message:
    """The assistant message that makes these calls."""
    form = episode.environment.reply_format
    if form.syntax != "native":
        written = (form.write(call.name, dict(call.named)) for call in calls)
        return {"role": "assistant", "content": "\n".join(written)}
    tool_calls = [
        {
            "id": call_id(episode.turns_spent + position),
            "type": "function",
            "function": {
                "name": call.name,
                "arguments": json.dumps(dict(call.named), ensure_ascii=False),
            },
        }
        for position, call in enumerate(calls)
    ]
    return {"role": "assistant", "content": "", "tool_calls": tool_calls}


def call_id(number: int) -> str:
    """Nine letters and digits, which is all that Mistral takes."""
    return f"call{number:05}"
