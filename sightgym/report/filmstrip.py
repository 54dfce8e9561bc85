"""One rollout's frames. Its pictures go straight to disk."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from sightgym.core.conversation import Message, decode_picture, picture_urls, text_of
from sightgym.core.environment import Action
from sightgym.core.review import Review

MOST_CHARACTERS = 20_000


def frames(
    messages: Sequence[Message], replies: Sequence[Sequence[Action]], review: Review, pictures: Path
) -> list[dict[str, Any]]:
    """One for each reply, with the picture that the model had last seen."""
    strip: list[dict[str, Any]] = []
    picture = None
    for message in messages:
        for url in picture_urls(message):
            picture = _save(decode_picture(url), pictures)
        if message["role"] == "assistant":
            turn = len(strip)
            actions = replies[turn] if turn < len(replies) else ()
            marks = review.marks[turn] if turn < len(review.marks) else ()
            calls = map(_call_text, message.get("tool_calls") or ())
            strip.append(
                {
                    "picture": picture,
                    "thoughts": _shortened(message.get("reasoning_content") or ""),
                    "words": _shortened("\n".join(filter(None, [text_of(message), *calls]))),
                    "results": [action.message for action in actions],
                    "marks": [asdict(mark) for mark in marks],
                }
            )
    return strip


def _save(png: bytes, folder: Path) -> str:
    path = folder / f"{hashlib.sha256(png).hexdigest()[:24]}.png"
    if not path.exists():
        path.write_bytes(png)
    return f"{folder.name}/{path.name}"


def _call_text(call: Any) -> str:
    call = json.loads(call) if isinstance(call, str) else call  # classic results save it as text
    return f"{call.get('name')}({call.get('arguments')})"


def _shortened(text: str) -> str:
    left_out = len(text) - MOST_CHARACTERS
    return text if left_out <= 0 else f"{text[:MOST_CHARACTERS]}\n[{left_out:,} more characters]"
