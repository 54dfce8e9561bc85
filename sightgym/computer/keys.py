"""A US keyboard, and the usual spellings of its keys."""

import re
import string
from dataclasses import dataclass

from sightgym.errors import Refusal


@dataclass(frozen=True)
class Key:
    key: str
    """As a page's `event.key`."""
    code: str = ""
    number: int = 0
    """As a page's `event.keyCode`."""
    text: str = ""
    needs_shift: bool = False


ALT, CONTROL = Key("Alt", "AltLeft", 18), Key("Control", "ControlLeft", 17)
META, SHIFT = Key("Meta", "MetaLeft", 91), Key("Shift", "ShiftLeft", 16)
MODIFIERS = {ALT: 1, CONTROL: 2, META: 4, SHIFT: 8}
"""Each with its bit in an event."""
ENTER, TAB = Key("Enter", "Enter", 13, "\r"), Key("Tab", "Tab", 9)

_NUMBERS = {
    **{"Backspace": 8, "CapsLock": 20, "Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35},
    **{"Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40},
    **{"Insert": 45, "Delete": 46, "ContextMenu": 93},
    **{f"F{number}": 111 + number for number in range(1, 13)},
}
_PRINTING = {
    **{f"{each.lower()}{each}": (f"Key{each}", ord(each)) for each in string.ascii_uppercase},
    **{f"{digit}{sign}": (f"Digit{digit}", 48 + digit) for digit, sign in enumerate(")!@#$%^&*(")},
    **{";:": ("Semicolon", 186), "=+": ("Equal", 187), ",<": ("Comma", 188), "-_": ("Minus", 189)},
    **{".>": ("Period", 190), "/?": ("Slash", 191), "`~": ("Backquote", 192)},
    **{"[{": ("BracketLeft", 219), "\\|": ("Backslash", 220), "]}": ("BracketRight", 221)},
    "'\"": ("Quote", 222),
}
_CHARACTERS = {" ": Key(" ", "Space", 32, " "), "\n": ENTER, "\t": TAB} | {
    character: Key(character, code, number, character, needs_shift=character != pair[0])
    for pair, (code, number) in _PRINTING.items()
    for character in pair
}
_SHIFTED = {_CHARACTERS[plain]: _CHARACTERS[shifted] for plain, shifted in map(tuple, _PRINTING)}
_SPELLINGS = {
    # The page is told that it runs on Linux, where a Mac's command shortcuts are on Control.
    "control": "ctrl ctl cmd command controlormeta ctrlleft ctrlright controll controlr",
    "alt": "option opt altl altr",
    "shift": "shiftl shiftr",
    "meta": "super win windows",
    "enter": "return kpenter",
    "escape": "esc",
    "delete": "del",
    "insert": "ins",
    "pageup": "pgup prior",
    "pagedown": "pgdn pgdown next",
    "space": "spacebar",
    "contextmenu": "menu apps",
    "period": "dot",
    "equal": "equals",
    "minus": "dash hyphen",
    **{f"arrow{way}": f"{way} {way}arrow" for way in ("left", "up", "right", "down")},
}
_NAMES = {
    **{key.code.lower(): key for key in _CHARACTERS.values() if not key.needs_shift},
    **{name.lower(): Key(name, name, number) for name, number in _NUMBERS.items()},
    **{name.lower(): key for key in MODIFIERS for name in (key.key, key.code)},
    "plus": _CHARACTERS["+"],
}
_NAMES |= {other: _NAMES[name] for name, others in _SPELLINGS.items() for other in others.split()}


def key_for(character: str) -> Key:
    """The key that types a character, even one that no keyboard has."""
    return _CHARACTERS.get(character) or Key(character, text=character)


def with_shift(key: Key) -> Key:
    return _SHIFTED.get(key, key)


def read_keys(text: str) -> list[Key]:
    """The keys that a text names, in order. `+`, `-` and spaces separate them."""
    if key := _named(text):
        return [key]
    joined = re.sub(
        r"(?i)\b(page|arrow|caps|back)[ -](?=up|down|left|right|lock|space)", r"\1", text
    )
    names = re.findall(r"(\w+|\S)\s*[-+]?\s*", joined)
    keys = [key for name in names if (key := _named(name))]
    if not keys or len(keys) < len(names):
        raise Refusal(
            f"{text[:40]!r} names no key. Keys are single characters, or names such as enter, tab, "
            "escape, backspace, up and ctrl. For text, use type."
        )
    return keys


def read_held(names: list[str]) -> list[Key]:
    return list(dict.fromkeys(key for name in names if name for key in read_keys(name)))


def _named(name: str) -> Key | None:
    if len(name) == 1:
        return key_for(name) if name.isprintable() or name in _CHARACTERS else None
    return _NAMES.get(re.sub(r"[\s_]+", "", name).lower())
