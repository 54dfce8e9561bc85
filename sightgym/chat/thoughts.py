"""The marks between which models think. Nothing between them is a call or an answer."""

import re

from sightgym.core.literals import Reader

_NAMES = "think|thinking|thought|reasoning|seed:think"
OPENS = rf"<(?:{_NAMES})>|\[THINK\]|◁think▷|<\|begin_of_thought\|>|<\|channel>thought"
CLOSES = rf"</(?:{_NAMES})>|\[/THINK\]|◁/think▷|<\|end_of_thought\|>|<channel\|>"
_CLOSING = re.compile(CLOSES, re.IGNORECASE)
_MARK = re.compile(f"(?=[<\\[◁])(?:({OPENS})|{CLOSES})", re.IGNORECASE)


def end_of_thought(text: str, start: int) -> int:
    closing = _CLOSING.search(text, start)
    return closing.end() if closing else len(text)


def without_thoughts(text: str) -> str:
    spoken, at, reader = [], 0, Reader()
    while mark := _MARK.search(text, at):
        reader.spend()
        if mark[1]:
            spoken.append(text[at : mark.start()])
            at = end_of_thought(text, mark.end())
        else:  # the chat template opened the thought before the reply began
            spoken, at = [], mark.end()
    return "".join([*spoken, text[at:]])
