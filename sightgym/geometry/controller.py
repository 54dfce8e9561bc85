"""Excalidraw without a task: select a tool, drag, and look."""

from typing import Any

from sightgym.core.actions import Call
from sightgym.core.arguments import read_arguments
from sightgym.core.screen import Screen
from sightgym.geometry.canvas import Canvas, skeleton
from sightgym.geometry.catalogue import STANDARD_SCREEN
from sightgym.geometry.drawing import Drawing
from sightgym.geometry.tools import SelectTool


class BrowserController:
    """One canvas on the shared pages. A bad tool or drag raises `Refusal`."""

    def __init__(
        self, headless: bool = True, screen_size: tuple[int, int] = STANDARD_SCREEN
    ) -> None:
        self._screen = Screen(*screen_size)
        self._drawing = Drawing(Canvas.blank(self._screen.size, headless))

    async def select_tool(self, name: str) -> None:
        tool = read_arguments(SelectTool, Call(positional=[name]), None)["name"]
        self._drawing = Drawing(self._drawing.canvas, tool)

    async def drag(self, x1: int, y1: int, x2: int, y2: int) -> None:
        start, end = self._screen.locate(x1, y1), self._screen.locate(x2, y2)
        self._drawing = await self._drawing.drag(self._screen, start, end)

    async def screenshot(self) -> bytes:
        return self._drawing.canvas.picture

    async def get_scene_elements(self) -> list[dict[str, Any]]:
        """Type, geometry and style, under Excalidraw's own field names."""
        return [skeleton(shape) for shape in self._drawing.canvas.drawn]
