"""Searches that see only the board, never the game's random numbers."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from sightgym.game2048.model import Board, Row, highest, moves, spawns

LOST = -1e9


def sure_moves(board: Board, target: int, within: int, new_tiles: bool = True) -> Iterator[str]:
    """The moves after which the target can be made in time, wherever new tiles appear."""
    for direction, slid in moves(board):
        if _is_sure(slid, target, within - 1, new_tiles):
            yield direction


def sure_move(board: Board, target: int, within: int, new_tiles: bool) -> str | None:
    """The one of those that is sure soonest."""
    ways = (
        way for depth in range(within) for way in sure_moves(board, target, depth + 1, new_tiles)
    )
    return next(ways, None)


def _is_sure(slid: Board, target: int, within: int, new_tiles: bool) -> bool:
    if not has_material(slid, target, within):
        return False
    if highest(slid) >= target:
        return True
    if not within:
        return False
    # No new tile can come between neighbours, which spares the search its widest level.
    halves = (target // 2,) * 2
    if any(halves in pairwise(line) for line in (*slid, *zip(*slid))):
        return True
    if not new_tiles:
        return any(sure_moves(slid, target, within, new_tiles))
    return all(any(sure_moves(after, target, within)) for after, _ in spawns(slid))


def has_material(board: Board, target: int, within: int) -> bool:
    """A tile at most doubles in a move, so only those that are large enough already can help."""
    smallest = target >> within
    return sum([tile for row in board for tile in row if tile >= smallest]) >= target


def greedy_line(board: Board, length: int) -> Iterator[tuple[str, Board]]:
    """With no new tiles: always the move that makes the largest merge."""
    for _ in range(length):
        way, board = max(moves(board), key=lambda move: sorted(sum(move[1], ()), reverse=True))
        yield way, board


def best_move(board: Board) -> str:
    """Expectimax: two moves deep, and three when the board is crowded."""
    depth = 2 if sum(row.count(0) for row in board) <= 3 else 1
    return max(moves(board), key=lambda move: _expected(move[1], depth))[0]


def _expected(slid: Board, depth: int) -> float:
    if not depth:
        return sum(map(_row_worth, slid)) + sum(map(_row_worth, zip(*slid)))
    total = weight = 0.0
    for board, chance in spawns(slid):
        total += chance * max(
            (_expected(after, depth - 1) for _, after in moves(board)), default=LOST
        )
        weight += chance
    return total / weight


@lru_cache(maxsize=20_000)
def _row_worth(row: Row) -> float:
    """Room, pairs that can merge, and tiles in order of size."""
    powers = [tile.bit_length() ** 3 for tile in row]
    steps = [after - before for before, after in pairwise(powers)]
    disorder = min(
        sum(step for step in steps if step > 0), -sum(step for step in steps if step < 0)
    )
    pairs = sum(first == second for first, second in pairwise(filter(None, row)))
    return 60 * row.count(0) + 50 * pairs - disorder
