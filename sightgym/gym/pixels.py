"""Pictures as arrays. Through Pillow, this would take longer than most steps do."""

import io
import struct
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from zlib_ng import zlib_ng

from sightgym.core.png import GREY, INDEXED, RGB, SIGNATURE
from sightgym.errors import UsageError

Pixels = NDArray[np.uint8]

UNFILTERED, UP = 0, 2
"""How a PNG stores a row: as it is, which we do, or less the row above, which Chromium does."""
GREYS = bytes(level for level in range(256) for _ in "RGB")


def shape_of(png: bytes) -> tuple[int, int, int]:
    width, height = struct.unpack_from(">II", png, 16)
    return height, width, 3


def decode_all(pngs: Sequence[bytes], shape: tuple[int, int, int]) -> Pixels:
    pixels = np.empty((len(pngs), *shape), np.uint8)
    for png, out in zip(pngs, pixels):
        if shape_of(png) != shape:
            raise UsageError(f"Gymnasium needs every picture as {shape}, not {shape_of(png)}.")
        if not _decode_plain(png, out):
            out[:] = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))
    return pixels


def _decode_plain(png: bytes, out: Pixels) -> bool:
    """False for any other kind of PNG than ours and Chromium's."""
    chunks = _chunks(png)
    depth, colours, interlaced = struct.unpack_from(">BBxxB", chunks[b"IHDR"][0], 8)
    if depth != 8 or interlaced or colours not in (GREY, INDEXED, RGB):
        return False
    size = len(out) + (out.size if colours == RGB else out.size // 3)
    data = zlib_ng.decompress(
        b"".join(chunks[b"IDAT"]), bufsize=size + 1
    )  # or it grows, to find the end
    stored = np.frombuffer(data, np.uint8).reshape(len(out), -1)
    filters, rows, lines = set(stored[:, 0].tobytes()), stored[:, 1:], out.reshape(len(out), -1)
    if colours == RGB and filters == {UNFILTERED}:
        lines[:] = rows
    elif colours == RGB and filters == {UP}:
        lines[0] = rows[0]
        for above, difference, line in zip(lines, rows[1:], lines[1:]):  # faster than cumsum
            np.add(above, difference, line)
    elif filters == {UNFILTERED}:
        palette = np.frombuffer(chunks[b"PLTE"][0] if colours == INDEXED else GREYS, np.uint8)
        _colour(rows, palette.reshape(-1, 3), out)
    else:
        return False
    return True


def _colour(indices: Pixels, palette: Pixels, out: Pixels) -> None:
    """Looks up only the box that is drawn on. The rest is like the corner, and is filled."""
    paper = indices[0, 0]
    out[0] = palette[paper]
    out[1:] = out[0]
    down, across = (
        np.flatnonzero((indices.min(axis) != paper) | (indices.max(axis) != paper))
        for axis in (1, 0)
    )
    if len(down):
        box = np.s_[down[0] : down[-1] + 1, across[0] : across[-1] + 1]
        out[box] = palette.take(indices[box], axis=0)


def _chunks(png: bytes) -> dict[bytes, list[bytes]]:
    chunks, at = defaultdict[bytes, list[bytes]](list), len(SIGNATURE)
    while b"IEND" not in chunks:
        length, kind = struct.unpack_from(">I4s", png, at)
        chunks[kind].append(png[at + 8 : at + 8 + length])
        at += 12 + length
    return chunks
