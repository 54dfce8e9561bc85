"""Mends a model's reply so that servers accept it back as history."""

import json

from sightgym.chat.messages import Message
from sightgym.chat.writing import call_id


def fit_to_resend(reply: Message, first_number: int) -> Message:
    """Servers refuse an empty reply, a call with no id, and arguments that are no JSON object."""
    if not any(value for key, value in reply.items() if key != "role"):
        return {**reply, "content": "[empty reply]"}
    calls = reply.get("tool_calls") or []
    valid = [_valid_call(call, number) for number, call in enumerate(calls, first_number)]
    return reply if valid == calls else {**reply, "tool_calls": valid}


def _valid_call(call: Message, number: int) -> Message:
    arguments = call["function"].get("arguments")
    try:
        text = json.dumps(arguments) if isinstance(arguments, dict) else arguments
        text = text if isinstance(json.loads(text), dict) else "{}"
    except (TypeError, ValueError, RecursionError):
        text = "{}"
    function = {**call["function"], "arguments": text}
    return {**call, "id": call.get("id") or call_id(number), "function": function}
