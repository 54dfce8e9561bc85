"""One rollout, frame by frame. Its pictures go straight to disk."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sightgym.chat.messages import Message, picture_urls, text_of
from sightgym.core.png import decode_picture
from sightgym.report.drawing import Drawn
from sightgym.report.reviewing import ReviewedEpisode
from sightgym.report.wording import describe, shortened

UNCHANGED = "The last picture that it saw"


@dataclass(frozen=True)
class Frame:
    picture: str | None
    shows: str
    is_end: bool = False
    thoughts: str = ""
    words: str = ""
    written: str = ""
    """The calls as the model wrote them, where `calls` does not tell it all."""
    calls: Sequence[dict[str, Any]] = ()
    marks: Sequence[Drawn] = ()

    @property
    def searched(self) -> str:
        said = (self.thoughts, self.words, self.written, *(call["text"] for call in self.calls))
        return "\n".join(said).lower()


def frames(
    messages: Sequence[Message], episode: ReviewedEpisode, last_picture: str | None, pictures: Path
) -> list[Frame]:
    """One for each reply, with the picture that the model had last seen, and one for the end."""
    strip: list[Frame] = []
    picture = None
    for message in messages:
        for url in picture_urls(message):
            picture = _save(url, pictures)
        if message["role"] == "assistant":
            strip.append(_frame(message, len(strip), episode, picture))
    end = Frame(picture, "The final state", is_end=True)
    if last_picture:
        targets = [mark for each in strip[-1:] for mark in each.marks if mark.role == "target"]
        return [*strip, replace(end, picture=_save(last_picture, pictures), marks=targets)]
    if strip and picture == strip[-1].picture:
        end = replace(end, shows=UNCHANGED, marks=strip[-1].marks)
    return [*strip, end] if picture or not strip else strip


def _frame(reply: Message, turn: int, episode: ReviewedEpisode, picture: str | None) -> Frame:
    actions = episode.replies[turn] if turn < len(episode.replies) else ()
    marks = episode.marks[turn] if turn < len(episode.marks) else ()
    written = [_as_written(call) for call in reply.get("tool_calls") or ()]
    all_carried_out = len(written) == sum(not action.refused for action in actions)
    return Frame(
        picture,
        "What the model saw",
        thoughts=shortened(_thoughts(reply)),
        words=shortened(text_of(reply)),
        written="" if all_carried_out else shortened("\n".join(written)),
        calls=[describe(action, episode.tools) for action in actions if picture or action.refused],
        marks=marks,
    )


def _thoughts(reply: Message) -> str:
    content = reply.get("content")
    blocks = [
        *(reply.get("thinking_blocks") or ()),
        *(content if isinstance(content, list) else ()),
    ]
    in_blocks = (block.get("thinking") for block in blocks)
    return reply.get("reasoning_content") or "\n".join(
        each for each in in_blocks if isinstance(each, str)
    )


def _as_written(call: Any) -> str:
    call = json.loads(call) if isinstance(call, str) else call  # classic results save it as text
    call = call.get("function") or call
    return f"{call.get('name') or ''}({call.get('arguments') or ''})"


def _save(url: str, folder: Path) -> str:
    png = decode_picture(url)
    path = folder / f"{hashlib.sha256(png).hexdigest()[:24]}.png"
    if not path.exists():
        path.write_bytes(png)
    return f"{folder.name}/{path.name}"
