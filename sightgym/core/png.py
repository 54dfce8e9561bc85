"""Lossless PNGs, deflated with zlib-ng: many times faster than Pillow's encoder.

ISA-L is faster still, but its bytes depend on memory addresses, and so differ between processes.
"""

import base64
import struct
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from zlib_ng import zlib_ng

SIGNATURE = b"\x89PNG\r\n\x1a\n"
GREY, RGB, INDEXED = 0, 2, 3
LEVEL = 2
PIECE = 2**16


@dataclass(frozen=True)
class Frame:
    """Pixels laid out as PNG wants them: each row follows a zero byte, which means unfiltered."""

    rows: NDArray[np.uint8]
    channels: int

    @classmethod
    def filled(cls, width: int, height: int, channels: int, value: int) -> Self:
        rows = np.full((height, 1 + width * channels), value, np.uint8)
        rows[:, 0] = 0
        return cls(rows, channels)

    @classmethod
    def reopen(cls, png: bytes) -> Self:
        """The inverse of `encode`, for pictures without a palette. It reads no other PNG."""
        width, height, _, colour_type = struct.unpack_from(">IIBB", png, 16)
        channels = 3 if colour_type == RGB else 1
        rows = np.empty((height, 1 + width * channels), np.uint8)
        # In pieces: a second buffer of this size costs more in page faults than the inflating.
        inflater, data, flat = zlib_ng.decompressobj(), png[41:-16], rows.reshape(-1).data
        for start in range(0, rows.size, PIECE):
            flat[start : start + PIECE] = inflater.decompress(data, PIECE)
            data = inflater.unconsumed_tail
        return cls(rows, channels)

    @property
    def pixels(self) -> NDArray[np.uint8]:
        """A writable view: height x width x channels."""
        return self.rows[:, 1:].reshape(len(self.rows), -1, self.channels)

    def encode(self, palette: bytes = b"") -> bytes:
        height, width, _ = self.pixels.shape
        colour_type = INDEXED if palette else RGB if self.channels == 3 else GREY
        return b"".join(
            (
                SIGNATURE,
                _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, colour_type, 0, 0, 0)),
                _chunk(b"PLTE", palette) if palette else b"",
                _chunk(b"IDAT", zlib_ng.compress(self.rows.data, LEVEL)),
                _chunk(b"IEND", b""),
            )
        )


def picture_url(png: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(png).decode()


def decode_picture(url: str) -> bytes:
    return base64.b64decode(url.partition(",")[2])


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = zlib_ng.crc32(data, zlib_ng.crc32(kind))
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)
