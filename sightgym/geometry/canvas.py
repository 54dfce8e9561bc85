"""An Excalidraw canvas as a value.

Excalidraw handles each drag and draws each stroke. The page returns only that stroke's pixels,
which are laid over the picture so far, so a step costs the same however full the canvas is.
"""

import base64
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from sightgym.browser.host import App
from sightgym.core.png import Frame
from sightgym.core.screen import Point
from sightgym.errors import InfrastructureError
from sightgym.geometry.shapes import BOXED, INK, Shape, ToolName

PAGE = Path(__file__).with_name("page")
WHITE = 255


@dataclass(frozen=True)
class Canvas:
    app: App
    size: Point
    picture: bytes
    given: tuple[Shape, ...] = ()
    drawn: tuple[Shape, ...] = ()
    before: "Canvas | None" = None
    """The canvas without its last drawn shape."""

    @classmethod
    def blank(cls, size: Point, headless: bool) -> Self:
        # The model's ink is grey, so only given shapes call for colour.
        return cls(App(PAGE, headless), size, _white(size, channels=1))

    async def starting_with(self, given: tuple[Shape, ...]) -> Self:
        if not given:
            return await self.shown()
        skeletons = [skeleton(shape) for shape in given]
        ink = await self.app.call("render", skeletons=skeletons, screen=self.size)
        picture = _inked(_white(self.size, channels=3), ink)
        return await replace(self, picture=picture, given=given).shown()

    async def drag(self, tool: ToolName, start: Point, end: Point) -> Self:
        element = await self.app.call("drag", tool=tool, start=start, end=end, screen=self.size)
        shape = Shape(type=element["type"], points=element["points"])
        if shape.type != tool:
            raise InfrastructureError(f"Excalidraw drew a {shape.type} with the {tool} tool.")
        picture = _inked(self.picture, element["ink"])
        return await replace(self, picture=picture, drawn=(*self.drawn, shape), before=self).shown()

    async def shown(self) -> Self:
        """Puts this canvas in the window, if there is one."""
        if not self.app.headless:
            skeletons = [skeleton(shape) for shape in self.given + self.drawn]
            await self.app.call("show", skeletons=skeletons, screen=self.size)
        return self


def skeleton(shape: Shape) -> dict[str, Any]:
    """The shape as Excalidraw describes an element."""
    (x, y), (width, height) = shape.start, shape.sides
    element: dict[str, Any] = {
        "type": shape.type,
        "x": x,
        "y": y,
        "width": width,
        "height": height,
        "strokeColor": shape.colour,
        "backgroundColor": shape.colour if shape.filled else "transparent",
        "fillStyle": "solid",
        "strokeWidth": 2 if shape.colour == INK or shape.dashed else 3,
        "strokeStyle": "dashed" if shape.dashed else "solid",
        "roughness": 0,
        "roundness": None,
    }
    if shape.type not in BOXED:
        element["points"] = points = [(px - x, py - y) for px, py in shape.points]
        if shape.type == "freedraw":
            element |= {"simulatePressure": True, "pressures": [], "lastCommittedPoint": points[-1]}
    return element


@lru_cache(maxsize=16)
def _white(size: Point, channels: int) -> bytes:
    return Frame.filled(*size, channels, WHITE).encode()


def _inked(picture: bytes, ink: str) -> bytes:
    frame = Frame.reopen(picture)
    words = np.frombuffer(base64.b64decode(ink), "<i4").reshape(-1, 2)
    index, rgba = words[:, 0], words.view(np.uint8)[:, 4:]
    first_byte = index * frame.channels + index // frame.pixels.shape[1] + 1
    alpha = rgba[:, 3].astype(np.uint16)
    flat = frame.rows.reshape(-1)
    for channel in range(frame.channels):
        # Source-over, rounded as Chromium rounds it.
        at = first_byte + channel
        flat[at] = (rgba[:, channel] * alpha + 127) // 255 + (flat[at] * (256 - alpha) >> 8)
    return frame.encode()
