"""Excalidraw without a task: select a tool, drag, and look."""

from typing import Any, cast

from sightgym.core.screen import Screen
from sightgym.geometry.canvas import Canvas, skeleton
from sightgym.geometry.environment import SELECT_TOOL, STANDARD_SCREEN, Drawing
from sightgym.geometry.shapes import ToolName


class BrowserController:
    """One canvas on the shared pages. A bad tool or drag raises `Refusal`."""

    def __init__(
        self, headless: bool = True, screen_size: tuple[int, int] = STANDARD_SCREEN
    ) -> None:
        self._screen = Screen(*screen_size)
        self._drawing = Drawing(Canvas.blank(self._screen.size, headless))

    async def select_tool(self, name: str) -> None:
        tool = cast(ToolName, SELECT_TOOL.read([name], [])["name"])
        self._drawing = Drawing(self._drawing.canvas, tool)

    async def drag(self, x1: int, y1: int, x2: int, y2: int) -> None:
        self._drawing = await self._drawing.drag(self._screen, x1, y1, x2, y2)

    async def screenshot(self) -> bytes:
        return self._drawing.canvas.picture

    async def get_scene_elements(self) -> list[dict[str, Any]]:
        """Type, geometry and style, under Excalidraw's own field names."""
        return [skeleton(shape) for shape in self._drawing.canvas.drawn]
