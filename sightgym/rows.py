"""Training data: which tasks may go in it, and a conversation in the layout that TRL reads."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from sightgym.chat.messages import Message, picture_urls, text_of
from sightgym.core.environment import AnyPlayable
from sightgym.core.options import ToolFormat, VisualOptions
from sightgym.core.png import decode_picture
from sightgym.errors import UsageError
from sightgym.registry import environment_type, for_training


def make_for_training(
    environment_id: str, arguments: Mapping[str, Any], tool_format: ToolFormat = "xml"
) -> AnyPlayable:
    """On generated train tasks. As xml a call is text, which no chat template drops."""
    kind, chosen = environment_type(environment_id), for_training(environment_id, arguments)
    options = [member.options for member in kind.from_arguments(chosen).members]
    has_own_format = any(getattr(each, "dialect", "standard") != "standard" for each in options)
    if any(isinstance(each, VisualOptions) for each in options) and not has_own_format:
        chosen.setdefault("tool_format", tool_format)
    return kind.load(chosen)


def refuse_test_tasks(environment: AnyPlayable) -> None:
    if not environment.source.has_splits or environment.split != "train":
        raise UsageError(
            "Training data never comes from test tasks. Use generated tasks and the train split."
        )


def has_pictures(environment: AnyPlayable) -> bool:
    return any(member.has_pictures for member in environment.members)


def pictures_in(messages: Sequence[Message]) -> list[bytes]:
    return [decode_picture(url) for message in messages for url in picture_urls(message)]


def for_trl(message: Message, in_parts: bool) -> Message:
    """Vision models' templates read a list of parts, and others' read text."""
    converted = {**message, "content": _parts(message) if in_parts else text_of(message)}
    if calls := message.get("tool_calls"):
        converted["tool_calls"] = [
            {**call, "function": _with_object_arguments(call["function"])} for call in calls
        ]
    return converted


def _parts(message: Message) -> list[Message]:
    content = message["content"]
    if isinstance(content, str):
        # No empty text beside a call: a template that drops calls would pass it off as the reply.
        return [{"type": "text", "text": content}] if content else []
    return [{"type": "image"} if "image_url" in part else part for part in content]


def _with_object_arguments(function: Message) -> Message:
    return {**function, "arguments": json.loads(function["arguments"])}
