"""Finds the calls in a model's reply, in linear time and without evaluating any of it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

MOST_REPLY_CHARACTERS = 2_000_000
MOST_CALL_CHARACTERS = 20_000

Fault = Literal["no_call", "syntax", "refused"]
"""How far a bad call got: no call could be found, it could not be read, or it was turned down."""

THINK_TAG = re.compile(r"<(/?)think>", re.IGNORECASE)
CALL = re.compile(r"([A-Za-z_][\w.\- ]*+)(?:\((.*)\))?;?", re.DOTALL)
ARGUMENT = re.compile(
    r"""\s*+(?:["']?(\w++)["']?\s*+[=:]\s*+)?"""
    r"""(?:"([^"]*+)"|'([^']*+)'|(\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]|\([^()]*+\)|[^,"']++))"""
    r"\s*+(?:,\s*+|\Z)"
)


@dataclass(frozen=True)
class Call:
    name: str = ""
    named: Sequence[tuple[str, Any]] = ()
    positional: Sequence[Any] = ()
    fault: Fault | None = None
    problem: str = ""

    @classmethod
    def of(cls, tool: str, /, **arguments: Any) -> Self:
        return cls(tool, tuple(arguments.items()))


class _Pairs(tuple[tuple[str, Any], ...]):
    """A JSON object with its repeated keys kept, so that a contradiction can be noticed."""


def read_native(name: str, arguments: str) -> Call:
    value: Any = arguments.strip() or "null"
    try:
        for _ in range(2):  # some models encode their arguments twice
            if isinstance(value, str):
                value = json.loads(value, object_pairs_hook=_Pairs)
    except (ValueError, RecursionError):
        value = ""
    if value is None or isinstance(value, _Pairs):
        return Call(name, named=value or ())
    if isinstance(value, list):
        return Call(name, positional=value)
    return Call(name, fault="syntax", problem="The arguments are not a complete JSON object.")


def read_xml(text: str, most: int) -> list[Call]:
    """The first `most` calls in <tool> blocks outside <think>."""
    blocks, cut_off = find_blocks(text, "tool")
    calls = [_read_call(block.strip()) for block in blocks[:most]]
    if cut_off and len(calls) < most:
        calls.append(Call(fault="no_call", problem="A <tool> tag was never closed."))
    return calls


def last_block(text: str, tag: str) -> str | None:
    blocks, _ = find_blocks(text, tag)
    return blocks[-1] if blocks else None


def find_blocks(text: str, tag: str) -> tuple[list[str], bool]:
    """The closed blocks outside <think>, and whether the text ends inside an open one."""
    closing = re.compile(f"</{tag}>", re.IGNORECASE)
    blocks, end = [], None
    pieces = re.split(f"<{tag}>", without_thoughts(text), flags=re.IGNORECASE)[1:]
    for piece in pieces:
        if end := closing.search(piece):
            blocks.append(piece[: end.start()])
    return blocks, bool(pieces) and not end


def without_thoughts(text: str) -> str:
    first, *rest = THINK_TAG.split(text)
    spoken, thinking = [first], False
    for slash, piece in zip(rest[::2], rest[1::2]):
        if slash and not thinking:
            spoken.clear()  # the chat template opened <think> before the reply began
        thinking = not slash
        if not thinking:
            spoken.append(piece)
    return "".join(spoken)


def _read_call(text: str) -> Call:
    call = CALL.fullmatch(text) if len(text) <= MOST_CALL_CHARACTERS else None
    if not call:
        return Call(fault="syntax", problem="That is not a call.")
    name, inside = call[1], (call[2] or "").strip()
    if inside.startswith(("{", '"{')):
        return read_native(name, inside)
    named, positional, at = [], [], 0
    while at < len(inside):
        argument = ARGUMENT.match(inside, at)
        if not argument:
            return Call(name, fault="syntax", problem="The arguments could not be read.")
        key, *spellings = argument.groups()
        value = next(spelling for spelling in spellings if spelling is not None)
        if key:
            named.append((key, value))
        else:
            positional.append(value)
        at = argument.end()
    return Call(name, named, positional)
