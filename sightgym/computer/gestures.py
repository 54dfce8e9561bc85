"""Turns an action into the input events that a hand would make."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from sightgym.browser.script import Burst, Gesture, Hold
from sightgym.computer.actions import Click, Drag, Input, Move, Press, Scroll, Type, Wait
from sightgym.computer.keys import (
    CONTROL,
    MODIFIERS,
    SHIFT,
    Key,
    key_for,
    read_held,
    read_keys,
    with_shift,
)
from sightgym.core.screen import Screen, Spot
from sightgym.errors import Refusal

FRAME = 16  # milliseconds between the parts of a gesture
DRAG_SHARES = (0.25, 0.75, 1, 1)  # a drop target first hears of an entry, and only then of a hover
BUTTONS = {"none": 0, "left": 1, "right": 2, "middle": 4}
# A Mac's Chromium leaves these to the system's menus.
COMMANDS = {"a": "selectAll", "c": "copy", "v": "paste", "x": "cut", "y": "redo", "z": "undo"}

Event = tuple[str, dict[str, Any]]
Events = list[Event]


def gesture_for(action: Input, screen: Screen, zoom: int, pause: int) -> Gesture:
    """`pause` is the milliseconds that pass afterwards."""
    if isinstance(action, Wait):
        return Gesture((Burst((), round(action.seconds * 1000)),))
    # The far edges are valid coordinates, but lie just outside the page.
    spots = [(min(x, screen.width - 1), min(y, screen.height - 1)) for x, y in action.pixels]
    bursts = [Burst(tuple(events), FRAME) for events in _parts(action, spots, zoom)]
    bursts[-1] = replace(bursts[-1], pause=pause)
    if not isinstance(action, Drag):
        return Gesture(tuple(bursts))
    (x, y), end = spots
    click = chain(*_parts(Click(x=action.x1, y=action.y1, keys=action.keys), spots, zoom))
    instead = Burst((_mouse("mouseMoved", end),), sum(burst.pause for burst in bursts))
    return Gesture(tuple(bursts), Hold((x / zoom, y / zoom), tuple(click), instead))


def _parts(action: Input, spots: Sequence[Spot], zoom: int) -> Iterator[Events]:
    match action:
        case Move():
            yield [_mouse("mouseMoved", spots[0])]
        case Click() | Drag():
            held = read_held(action.keys)
            first, *rest = (
                _click(action, spots[0], held)
                if isinstance(action, Click)
                else _drag(spots[0], spots[1], held)
            )
            # A move by itself would wait for a real frame.
            yield [*_holding(held), _mouse("mouseMoved", spots[0], held), *first]
            yield from rest
            if held:
                yield _releasing(held)
        case Scroll():
            if not action.dx and not action.dy:
                raise Refusal("scroll needs a dx or a dy other than 0.")
            yield [_mouse("mouseMoved", spots[0])]
            yield [_mouse("mouseWheel", spots[0], deltaX=action.dx / zoom, deltaY=action.dy / zoom)]
        case Type():
            for character in action.text.replace("\r\n", "\n").replace("\r", "\n"):
                yield _stroke(key_for(character), [])
        case Press():
            yield from _chords(read_keys(action.keys))


def _click(click: Click, spot: Spot, held: Sequence[Key]) -> Iterator[Events]:
    for count in range(1, click.count + 1):
        yield [
            _mouse("mousePressed", spot, held, click.button, clickCount=count),
            _mouse("mouseReleased", spot, held, click.button, clickCount=count, buttons=0),
        ]


def _drag(start: Spot, end: Spot, held: Sequence[Key]) -> Iterator[Events]:
    yield [_mouse("mousePressed", start, held, "left", clickCount=1)]
    for share in DRAG_SHARES:
        x, y = (first + (last - first) * share for first, last in zip(start, end))
        yield [_mouse("mouseMoved", (x, y), held, "left")]
    yield [_mouse("mouseReleased", end, held, "left", clickCount=1, buttons=0)]


def _mouse(
    type: str, spot: Spot, held: Sequence[Key] = (), button: str = "none", **more: Any
) -> Event:
    buttons = BUTTONS[button]
    values = {"type": type, "x": spot[0], "y": spot[1], "button": button, "buttons": buttons}
    values |= {"modifiers": _bits(held), **more}
    return "Input.dispatchMouseEvent", values | {"force": 0.5 if values["buttons"] else 0}


def _chords(keys: Sequence[Key]) -> Iterator[Events]:
    """Modifiers are held for the next key that is none."""
    held: list[Key] = []
    for key in keys:
        if key in MODIFIERS:
            held += [key] * (key not in held)
            continue
        # Shortcuts are written with capitals that nobody means.
        plain = key_for(key.key.lower()) if held and key.code.startswith("Key") else key
        yield [*_holding(held), *_stroke(plain, held), *_releasing(held)]
        held = []
    if held:
        yield [*_holding(held), *_releasing(held)]


def _stroke(key: Key, held: Sequence[Key]) -> Events:
    commands = [COMMANDS[key.key]] if held == [CONTROL] and key.key in COMMANDS else []
    key = with_shift(key) if SHIFT in held else key
    held = [*held, SHIFT] if key.needs_shift else held
    return [_key("keyDown", key, held, commands=commands), _key("keyUp", key, held)]


def _holding(keys: Sequence[Key]) -> Events:
    return [_key("keyDown", key, keys[: at + 1]) for at, key in enumerate(keys)]


def _releasing(keys: Sequence[Key]) -> Events:
    return [_key("keyUp", key, keys[:at]) for at, key in enumerate(keys)][::-1]


def _key(type: str, key: Key, held: Sequence[Key], **more: Any) -> Event:
    writes = type == "keyDown" and _bits(held) in (0, MODIFIERS[SHIFT])
    return "Input.dispatchKeyEvent", {
        "type": type,
        "key": key.key,
        "code": key.code,
        "windowsVirtualKeyCode": key.number,
        "text": key.text if writes else "",
        "modifiers": _bits(held),
        **more,
    }


def _bits(held: Sequence[Key]) -> int:
    return sum({MODIFIERS.get(key, 0) for key in held})
