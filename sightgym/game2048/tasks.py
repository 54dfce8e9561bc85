"""Standard games from an empty board, and generated puzzles from the middle of a game."""

from random import Random

from sightgym.core.labels import Label, Labels
from sightgym.core.options import EXPERT, Split
from sightgym.core.tasks import Task, TaskSource
from sightgym.game2048.model import SPAWNS, Board, highest
from sightgym.game2048.options import GameOptions
from sightgym.game2048.solver import greedy_line, sure_move, sure_moves

# Target, difficulty and default budget. No player can reach 256 in 100 moves.
STANDARD = ((64, "easy", 100), (128, "medium", 100), (256, "hard", 170))
PUZZLE_MERGES = {"easy": 3, "medium": 4, "hard": 5, EXPERT: 8}
SET_UP_MOVES = {"easy": 1, "medium": 1, "hard": 1, EXPERT: 2}
MEAN_SPAWN = sum(tile * chance for tile, chance in SPAWNS)
FAMILIES = ("merge_chain", "set_up")
WORDINGS = (
    "Make a {} tile within {} moves.",
    "Reach {} in at most {} moves.",
    "Merge your way to {}. You have {} moves.",
)
CELLS = [(x, y) for y in range(4) for x in range(4)]


class GameTask(Task):
    target: int
    seed: int
    board: Board | None = None
    """A puzzle's start."""
    moves: int | None = None
    """In how many moves a puzzle can always be won."""
    new_tiles: bool = True

    def sure_move(self, board: Board) -> str | None:
        return sure_move(board, self.target, self.moves or 0, self.new_tiles)


def standard_games(options: GameOptions) -> TaskSource[GameTask]:
    def build(index: int, split: Split) -> GameTask:
        target, difficulty, budget = STANDARD[index % len(STANDARD)]
        label = Label(f"reach_{target}", difficulty, split, options.seed, index)
        seed, budget = label.draw(lambda rng: rng.getrandbits(32)), options.max_turns or budget
        prompt = f"Reach the {target} tile. You have {budget} turns, and every reply spends one."
        return GameTask(**label.fields, prompt=prompt, budget=budget, target=target, seed=seed)

    return TaskSource(options.num_examples or len(STANDARD), build)


def moves_needed(puzzles: Labels | None, count: int) -> dict[str, int]:
    """About how many moves each kind of task takes, by the name that a warning gives it."""
    if puzzles is None:  # the tiles that appear must add up to the target
        return {f"the {tile} tile": int(tile / MEAN_SPAWN) for tile, _, _ in STANDARD[:count]}
    set_up = any("set_up" in families for families in puzzles.families.values())
    return {
        f"{level} puzzles": PUZZLE_MERGES[level] + set_up * SET_UP_MOVES[level]
        for level in puzzles.difficulties
    }


def puzzle(label: Label, max_turns: int | None) -> GameTask:
    # Every move of a merge_chain merges towards the target. A set_up needs one more move first.
    set_up, merges = label.family == "set_up", PUZZLE_MERGES[label.difficulty]
    needed = merges + set_up * SET_UP_MOVES[label.difficulty]
    # So long a win could never be certain if new tiles got in its way.
    new_tiles = label.difficulty != EXPERT
    largest = 2048 if new_tiles else 4096

    def draft(rng: Random) -> tuple[Board, int, Random]:
        sizes = (16, 32, 64, 128) if new_tiles else (8, 16)
        smallest = rng.choice([tile for tile in sizes if tile << merges <= largest])
        chain = [smallest, *(smallest << step for step in range(merges))]
        gaps = rng.randint(1, max(1, 7 - needed) if new_tiles else 3)
        return _board(rng, chain, set_up and new_tiles, gaps), sum(chain), rng

    def is_good(board: Board, target: int) -> bool:
        # With one right first move, few puzzles yield to any fixed sequence.
        if len(list(sure_moves(board, target, needed, new_tiles))) != 1:
            return False
        return new_tiles or not (
            any(sure_moves(board, target, needed - 1, new_tiles))
            or any(highest(after) >= target for _, after in greedy_line(board, needed))
        )

    drafts = label.draws(draft, lambda drafted: drafted[0])
    board, target, rng = next(each for each in drafts if is_good(*each[:2]))
    budget = max_turns or needed
    prompt = rng.choice(WORDINGS).format(target, budget) + " Every reply spends a move."
    prompt += "" if new_tiles else " In this puzzle no new tiles appear."
    seed = rng.getrandbits(32)
    return GameTask(
        **label.fields,
        prompt=prompt,
        budget=budget,
        target=target,
        seed=seed,
        board=board,
        moves=needed,
        new_tiles=new_tiles,
    )


def _board(rng: Random, chain: list[int], set_up: bool, gaps: int) -> Board:
    """The chain's tiles lie near one another, in a crowd of smaller ones."""
    x, y = rng.choice(CELLS)
    tiles = {(x, y): chain[0]}
    for tile in chain[1:]:
        free = [cell for cell in CELLS if cell not in tiles]
        if set_up and len(tiles) == 1:  # the pair shares no line, so it cannot merge at once
            free = [cell for cell in free if cell[0] != x and cell[1] != y]
        distances = [abs(cell[0] - x) + abs(cell[1] - y) + 1.4 * rng.random() for cell in free]
        _, (x, y) = min(zip(distances, free))
        tiles[x, y] = tile
    small = [tile for tile in (2, 4, 8, 16, 32, 64) if tile < chain[0]]
    free = [cell for cell in CELLS if cell not in tiles]
    for x, y in rng.sample(free, len(free) - gaps):
        # A few pairs make tempting wrong moves. Many would clear the board and slow the search.
        around = [tiles.get(cell) for cell in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))]
        tiles[x, y] = rng.choices(small, [0.1 if tile in around else 1 for tile in small])[0]
    return tuple(tuple(tiles.get((x, y), 0) for x in range(4)) for y in range(4))
