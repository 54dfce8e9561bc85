"""The parts of a chat message."""

from typing import Any

from sightgym.core.png import picture_url

Message = dict[str, Any]
"""A message of OpenAI's chat API."""

REASONING = ("reasoning_content", "reasoning", "reasoning_details", "thinking_blocks")


def text_of(message: Message) -> str:
    content = message.get("content") or ""
    if isinstance(content, str):
        return content
    return "".join(part.get("text") or "" for part in content)


def has_reasoning(message: Message) -> bool:
    return any(map(message.get, REASONING))


def picture_urls(message: Message) -> list[str]:
    content = message.get("content")
    parts = content if isinstance(content, list) else []
    return [part["image_url"]["url"] for part in parts if part["type"] == "image_url"]


def picture_part(png: bytes) -> Message:
    return {"type": "image_url", "image_url": {"url": picture_url(png)}}
