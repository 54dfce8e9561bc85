"""Plays the page, which alone knows the rules and paints the tiles."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sightgym.browser.host import App
from sightgym.core.png import Frame, decode_picture
from sightgym.game2048.model import Board

PAGE = Path(__file__).with_name("page")
MARGIN, CELL = 8, 80  # as in paint.js
SIDE = 2 * MARGIN + 4 * CELL

_photographs: dict[int, NDArray[np.uint8]] = {}
"""By tile: the page's picture of a board full of it."""


@dataclass(frozen=True)
class Game:
    app: App
    board: Board
    random: int
    score: int
    over: bool

    @classmethod
    async def start(cls, seed: int, board: Board | None = None, headless: bool = True) -> Self:
        app = App(PAGE, headless)
        return cls._read(app, await app.call("start", seed=seed, board=board, watched=not headless))

    async def press(self, direction: str, new_tiles: bool = True) -> Self:
        game = {"board": self.board, "random": self.random, "score": self.score, "over": self.over}
        game["closed"] = not new_tiles
        key, watched = f"Arrow{direction.title()}", not self.app.headless
        return self._read(
            self.app, await self.app.call("press", game=game, key=key, watched=watched)
        )

    @classmethod
    def _read(cls, app: App, game: dict[str, Any]) -> Self:
        board = tuple(map(tuple, game["board"]))
        return cls(app, board, game["random"], game["score"], game["over"])

    async def picture(self) -> bytes:
        """The page's own pixels, put together cell by cell, which spares it a paint per move."""
        for tile in {0}.union(*self.board) - _photographs.keys():
            url = await self.app.call("photograph", board=[[tile] * 4] * 4)
            _photographs[tile] = np.asarray(
                Image.open(io.BytesIO(decode_picture(url))).convert("RGB")
            )
        frame = Frame.filled(SIDE, SIDE, channels=3, value=0)
        pixels = frame.pixels
        pixels[:] = _photographs[0]
        for y, row in enumerate(self.board):
            for x, tile in enumerate(row):
                if tile:
                    left, top = MARGIN + x * CELL, MARGIN + y * CELL
                    cell = np.s_[top : top + CELL, left : left + CELL]
                    pixels[cell] = _photographs[tile][cell]
        return frame.encode()
