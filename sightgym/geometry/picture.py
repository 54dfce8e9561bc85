"""A picture as layers of ink, which are put together only when somebody looks."""

import base64
from functools import lru_cache

import numpy as np

from sightgym.core.png import Frame
from sightgym.core.screen import Point

WHITE = 255


class Picture:
    """A reply of many strokes is seen once, and so is decoded and encoded once."""

    def __init__(self, content: "bytes | tuple[Picture, str]") -> None:
        self._content = content
        """A PNG, or the picture beneath and the page's ink to lay on it."""

    def inked(self, ink: str) -> "Picture":
        return Picture((self, ink))

    def png(self) -> bytes:
        content, inks = self._content, []
        while not isinstance(content, bytes):
            beneath, ink = content
            content = beneath._content
            inks.append(ink)
        if inks:
            frame = Frame.reopen(content)
            for ink in reversed(inks):
                _lay(ink, frame)
            self._content = content = frame.encode()
        return content


@lru_cache(maxsize=16)
def white(size: Point, channels: int) -> Picture:
    return Picture(Frame.filled(*size, channels, WHITE).encode())


def _lay(ink: str, frame: Frame) -> None:
    words = np.frombuffer(base64.b64decode(ink), "<i4").reshape(-1, 2)
    index, rgba = words[:, 0], words.view(np.uint8)[:, 4:]
    first_byte = index * frame.channels + index // frame.pixels.shape[1] + 1
    alpha = rgba[:, 3].astype(np.uint16)
    flat = frame.rows.reshape(-1)
    for channel in range(frame.channels):
        # Source-over, rounded as Chromium rounds it.
        at = first_byte + channel
        flat[at] = (rgba[:, channel] * alpha + 127) // 255 + (flat[at] * (256 - alpha) >> 8)
