"""Reads the values that models write, as JSON, as Python or as something between.

It takes linear time and evaluates nothing. A word or number without quotes stays text, since only
its parameter knows what it should be.
"""

import re
from typing import Any

MOST_CALL_CHARACTERS = 20_000
MOST_PIECES = 10_000
"""In one reply: values, tags and every twenty characters of quoted text."""
DEEPEST = 8

SPACE = re.compile(r"\s*+")
KEY = re.compile(r"""(["']?) *+([^\s"'=:,()\[\]{}<]{1,80}+) *+\1\s*+[=:]""")
BARE = re.compile(r"""[^,()\[\]{}"'<\n]++""")
QUOTED = re.compile(r"""(["'])((?:(?!\1)[^\\]|\\.)*+)(\1?)""", re.DOTALL)
VERBATIM = re.compile(r'<\|"\|>(.*?)(?:(<\|"\|>)|\Z)', re.DOTALL)  # Gemma's quotes
HEX = "[0-9a-fA-F]"
ESCAPE = re.compile(rf"""\\(u{HEX}{{4}}|U00(?:0{HEX}|10){HEX}{{4}}|x{HEX}{{2}}|[ntrbf\\/"'])""")
ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}
CLOSING = {"(": ")", "[": "]", "{": "}"}


class Unreadable(Exception):
    """The text is not what was expected, or is cut off."""


class TooMuch(Exception):
    """The reply has more pieces than any real one."""


class Pairs(tuple[tuple[str, Any], ...]):
    """An object with its repeated keys kept, so that a contradiction can be noticed."""


class Reader:
    def __init__(self, text: str = "") -> None:
        self._allowance = MOST_PIECES
        self.start(text, 0)

    def start(self, text: str, at: int) -> None:
        """Goes to the beginning of a call."""
        self.text, self.at, self._end = text, at, at + MOST_CALL_CHARACTERS

    def spend(self, pieces: int = 1) -> None:
        self._allowance -= pieces
        if self._allowance < 0:
            raise TooMuch

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Moves past the pattern, if it comes next after any white space."""
        start = self._past_space()
        found = pattern.match(self.text, start, self._end)
        if found:
            self.at = found.end()
            self.spend((self.at - start) // 20)
        return found

    def peek(self) -> str:
        at = self._past_space()
        return self.text[at : at + 1]

    def whole(self, text: str) -> Any:
        """The one value that the text is."""
        self.start(text, 0)
        value = self.value()
        if self.peek():
            raise Unreadable
        return value

    def value(self, depth: int = 0) -> Any:
        self.spend()
        first = self.peek()
        if first in CLOSING:
            positional, named = self.bracketed(depth + 1)
            if positional and (named or first == "{"):
                raise Unreadable
            return named if named or first == "{" else positional
        if (quoted := self.take(QUOTED)) and quoted[3]:
            return _unescaped(quoted[2])
        if not quoted and (quoted := self.take(VERBATIM)) and quoted[2]:
            return quoted[1]
        if not quoted and (bare := self.take(BARE)):
            word = bare[0].rstrip()
            return None if word in ("null", "None") else word
        raise Unreadable

    def bracketed(self, depth: int = 0) -> tuple[list[Any], Pairs]:
        """The values without a name and those with one, from an opening bracket to its closing."""
        closing = CLOSING[self.peek()]
        if depth > DEEPEST:
            raise Unreadable
        self.at += 1
        positional, named = [], []
        while self.peek() != closing:
            if key := self.take(KEY):
                named.append((key[2], self.value(depth)))
            else:
                positional.append(self.value(depth))
            if self.peek() == ",":
                self.at += 1
            elif self.peek() != closing:
                raise Unreadable
        self.at += 1
        return positional, Pairs(named)

    def _past_space(self) -> int:
        space = SPACE.match(self.text, self.at, max(self.at, self._end))
        assert space
        self.at = space.end()
        return self.at


def _unescaped(text: str) -> str:
    def meaning(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if code[1:] else ESCAPED.get(code, code)

    # JSON writes a rare character as two escapes, which this joins.
    return ESCAPE.sub(meaning, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
