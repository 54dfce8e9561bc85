"""An Excalidraw canvas as a value.

Excalidraw handles each drag and draws each stroke. The page returns only that stroke's pixels,
which are laid over the picture so far, so a step costs the same however full the canvas is.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from sightgym.browser.host import App
from sightgym.core.screen import Point
from sightgym.errors import InfrastructureError
from sightgym.geometry.picture import Picture, white
from sightgym.geometry.shapes import BOXED, INK, Shape, ToolName

PAGE = Path(__file__).with_name("page")


@dataclass(frozen=True)
class Canvas:
    app: App
    size: Point
    layers: Picture
    given: tuple[Shape, ...] = ()
    drawn: tuple[Shape, ...] = ()
    before: "Canvas | None" = None
    """The canvas without its last drawn shape."""

    @classmethod
    def blank(cls, size: Point, headless: bool) -> Self:
        # The model's ink is grey, so only given shapes call for colour.
        return cls(App(PAGE, headless), size, white(size, channels=1))

    @property
    def picture(self) -> bytes:
        return self.layers.png()

    async def starting_with(self, given: tuple[Shape, ...]) -> Self:
        if not given:
            return await self.shown()
        skeletons = [skeleton(shape) for shape in given]
        ink = await self.app.call("render", skeletons=skeletons, screen=self.size)
        layers = white(self.size, channels=3).inked(ink)
        return await replace(self, layers=layers, given=given).shown()

    async def drag(self, tool: ToolName, start: Point, end: Point) -> Self:
        element = await self.app.call("drag", tool=tool, start=start, end=end, screen=self.size)
        shape = Shape(type=element["type"], points=element["points"])
        if shape.type != tool:
            raise InfrastructureError(f"Excalidraw drew a {shape.type} with the {tool} tool.")
        return await self._with(shape, element["ink"]).shown()

    async def trace(self, shape: Shape) -> Self:
        """Adds a path as one element. Clicked out by points, it could snap shut or end early."""
        ink = await self.app.call("render", skeletons=[skeleton(shape)], screen=self.size)
        return await self._with(shape, ink).shown()

    def _with(self, shape: Shape, ink: str) -> Self:
        return replace(self, layers=self.layers.inked(ink), drawn=(*self.drawn, shape), before=self)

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
        "type": "line" if shape.type == "path" else shape.type,
        "x": x,
        "y": y,
        "width": width,
        "height": height,
        "strokeColor": shape.colour,
        "backgroundColor": shape.fill or (shape.colour if shape.filled else "transparent"),
        "fillStyle": "solid",
        "strokeWidth": shape.stroke or (2 if shape.colour == INK or shape.dashed else 3),
        "strokeStyle": "dashed" if shape.dashed else "solid",
        "roughness": 0,
        "roundness": {"type": 2} if shape.curved else None,
    }
    if shape.type not in BOXED:
        element["points"] = points = [(px - x, py - y) for px, py in shape.points]
        if shape.type == "freedraw":
            element |= {"simulatePressure": True, "pressures": [], "lastCommittedPoint": points[-1]}
    return element
