"""Mends a model's reply so that servers accept it back as history."""

import json
import re

from sightgym.chat.messages import REASONING, Message, text_of
from sightgym.chat.writing import call_id

EMPTY = "[empty reply]"
RESPONSE_ITEMS = "openai_responses_output"
"""Where verifiers keeps a reply of OpenAI's Responses API. It resends this, and not the rest."""


def fit_to_resend(reply: Message, first_number: int, verbatim: bool = False) -> Message:
    """`verbatim` mends only what a training server refuses too, since a mend splits the sample."""
    mended = _with_valid_calls(reply, first_number)
    if not verbatim:
        mended = _with_matching_items(_fit_for_providers(mended))
    return reply if mended == reply else mended


def without_bound_thinking(reply: Message) -> Message | None:
    """Claude's thinking is valid only after the history that led to it. None if there is none."""
    formats = (str(each.get("format")) for each in reply.get("reasoning_details") or ())
    if reply.get("thinking_blocks") or any(each.startswith("anthropic") for each in formats):
        return {key: value for key, value in reply.items() if key not in REASONING}
    return None


def is_from_mistral(reply: Message) -> bool:
    """Its calls have ids of nine letters and digits, where others' start with a word."""
    ids = (call.get("id") or "" for call in reply.get("tool_calls") or ())
    return any(re.fullmatch("(?!call|tool)[A-Za-z0-9]{9}", each) for each in ids)


def _with_valid_calls(reply: Message, first_number: int) -> Message:
    """Servers refuse a call with no id, and arguments that are no JSON object."""
    calls = enumerate(reply.get("tool_calls") or (), first_number)
    valid = [_valid_call(call, number) for number, call in calls]
    return {**reply, "tool_calls": valid} if valid else reply


def _valid_call(call: Message, number: int) -> Message:
    arguments = call["function"].get("arguments")
    try:
        text = json.dumps(arguments) if isinstance(arguments, dict) else arguments
        text = text if isinstance(json.loads(text), dict) else "{}"
    except (TypeError, ValueError, RecursionError):
        text = "{}"
    function = {**call["function"], "arguments": text}
    return {**call, "id": call.get("id") or call_id(number), "function": function}


def _fit_for_providers(reply: Message) -> Message:
    """They want words or calls in every reply, no text of white space, and plain tool names."""
    content, calls = reply.get("content"), reply.get("tool_calls")
    if not (calls or text_of(reply).strip()):
        # Signed reasoning may be cut short, and is refused without the answer that it led to.
        plain = {key: reply[key] for key in ("reasoning_content", "reasoning") if reply.get(key)}
        return {"role": "assistant", "content": EMPTY, **plain}
    if isinstance(content, list):
        said = [
            part for part in content if part.get("type") != "text" or (part["text"] or "").strip()
        ]
        reply = {**reply, "content": said or None}
    elif content and content.isspace():
        reply = {**reply, "content": None}
    return {**reply, "tool_calls": list(map(_plainly_named, calls))} if calls else reply


def _plainly_named(call: Message) -> Message:
    name = re.sub("[^A-Za-z0-9_-]", "_", (call["function"].get("name") or "unnamed")[:64])
    return {**call, "function": {**call["function"], "name": name}}


def _with_matching_items(reply: Message) -> Message:
    """The items get the mended calls, and lose any reasoning that nothing follows."""
    if not reply.get(RESPONSE_ITEMS):
        return reply
    calls = {call["id"]: call["function"] for call in reply.get("tool_calls") or ()}
    items = [item | calls.get(item.get("call_id"), {}) for item in reply[RESPONSE_ITEMS]]
    while items and items[-1]["type"] == "reasoning":
        items.pop()
    return {**reply, RESPONSE_ITEMS: items}
