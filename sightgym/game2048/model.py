"""The rules in Python, for planning only. A property test holds them equal to the page's."""

from collections.abc import Iterator
from functools import lru_cache

Row = tuple[int, ...]
Board = tuple[Row, ...]

DIRECTIONS = ("left", "down", "right", "up")
SPAWNS = ((2, 0.9), (4, 0.1))
"""The tiles that can appear after a move, each with its chance."""


@lru_cache(maxsize=20_000)
def _towards_start(row: Row) -> Row:
    waiting, packed = [tile for tile in row if tile], []
    while waiting:
        tile = waiting.pop(0)
        packed.append(tile + waiting.pop(0) if waiting[:1] == [tile] else tile)
    return (*packed, 0, 0, 0, 0)[:4]


@lru_cache(maxsize=20_000)
def _towards_end(row: Row) -> Row:
    return _towards_start(row[::-1])[::-1]


def slide(board: Board, direction: str) -> Board:
    """The board after a move, before the new tile appears."""
    pack = _towards_start if direction in ("left", "up") else _towards_end
    if direction in ("left", "right"):
        return tuple(map(pack, board))
    return tuple(zip(*map(pack, zip(*board))))


def moves(board: Board) -> Iterator[tuple[str, Board]]:
    """The moves that change the board."""
    for direction in DIRECTIONS:
        if (slid := slide(board, direction)) != board:
            yield direction, slid


def spawns(board: Board) -> Iterator[tuple[Board, float]]:
    """Each board that a new tile can make, with the chance of that tile's value."""
    for tile, chance in SPAWNS:
        for y, row in enumerate(board):
            for x in range(4):
                if not row[x]:
                    yield (*board[:y], (*row[:x], tile, *row[x + 1 :]), *board[y + 1 :]), chance


def highest(board: Board) -> int:
    return max(map(max, board))
