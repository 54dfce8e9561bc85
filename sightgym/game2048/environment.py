"""The 2048 environment: its options, its tools and what they do."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from pydantic import Field

from sightgym.core.environment import Action, Environment, Step, Verdict
from sightgym.core.options import (
    GENERATED_EXAMPLES,
    Share,
    Split,
    TaskSet,
    ToolFormat,
    Turns,
    VisualOptions,
)
from sightgym.core.replies import Call
from sightgym.core.tools import Arguments, Tool
from sightgym.game2048.config import Weights, read_config
from sightgym.game2048.game import Game
from sightgym.game2048.model import Board, highest
from sightgym.game2048.rubric import judge_game
from sightgym.game2048.solver import best_move, sure_moves
from sightgym.game2048.tasks import (
    FAMILIES,
    PUZZLE_MERGES,
    STANDARD,
    GameTask,
    puzzle,
    standard_game,
)

XML_WEIGHT, ACTION_WEIGHT = 0.6, 0.4
MEAN_SPAWN = 2.2

logger = logging.getLogger("sightgym")


class GameOptions(VisualOptions):
    FAMILIES: ClassVar[tuple[str, ...]] = FAMILIES

    tasks: TaskSet = Field(
        default="standard", description="standard (reach 64, 128, 256) or generated."
    )
    max_turns: Turns | None = Field(
        default=None, description="Replies per game: 100, 170 for 256, or a generated task's moves."
    )
    tool_format: ToolFormat = Field(
        default="xml", description=VisualOptions.model_fields["tool_format"].description
    )
    headless: bool = Field(default=True, description="false shows the game in a window.")
    config_path: Path | None = Field(
        default=None, description="A YAML file of settings. Arguments win over it."
    )
    use_thinking: bool | None = Field(
        default=None, description="Ask for reasoning in <think> tags. Unset: no."
    )
    xml_weight: Share | None = Field(
        default=None, description="The tags' part of format_compliance. Unset: 0.6."
    )
    action_weight: Share | None = Field(
        default=None, description="The syntax's part of it. Unset: 0.4."
    )
    weights: Weights | None = Field(
        default=None, description="Of the three rewards. Unset: 0.8, 0.1 and 0.1."
    )

    def idle(self) -> Mapping[str, str]:
        idle: dict[str, str] = {}
        if self.tasks == "standard":
            idle |= dict.fromkeys(("difficulty", "families"), 'tasks="generated"')
        if self.tasks == "generated" or self.reward == "dense":
            idle["weights"] = "standard tasks and the standard reward"
        return idle

    def with_config(self) -> "GameOptions":
        """With the file's settings filled in, so that a saved episode does not need the file."""
        if self.config_path is None:
            return self
        settings = read_config(self.config_path.expanduser())
        for name in settings.keys() & self.idle().keys():
            logger.warning(
                "%s: %s will not be used; it needs %s.", self.config_path, name, self.idle()[name]
            )
            del settings[name]
        unset = {name: value for name, value in settings.items() if getattr(self, name) is None}
        return self.model_copy(update={**unset, "config_path": None})


@dataclass(frozen=True)
class Play:
    game: Game
    boards: tuple[Board, ...]


class Game2048(Environment[GameOptions, GameTask, Play]):
    """Play 2048 in a browser, from screenshots."""

    id = "browser-2048"
    version = 1
    options_type = GameOptions
    task_type = GameTask
    generated: ClassVar = {"tasks": "generated"}
    tools = (
        *(Tool(way, f"Slide every tile {way}.") for way in ("left", "right", "up", "down")),
        Tool("screenshot", "See the board again."),
        Tool("done", "End the game."),
    )

    def __init__(self, options: GameOptions) -> None:
        super().__init__(options.with_config())

    def count_tasks(self) -> int:
        options = self.options
        if self.is_generated:
            count = options.num_examples or GENERATED_EXAMPLES
            set_up = "set_up" in options.family_weights
            needs = {
                f"{level} puzzles": PUZZLE_MERGES[level] + set_up
                for level in options.difficulty_weights
            }
        else:
            count = options.num_examples or len(STANDARD)
            # The tiles that appear must add up to the target.
            needs = {
                f"the {target} tile": int(target / MEAN_SPAWN) for target, _, _ in STANDARD[:count]
            }
        for goal, moves in needs.items():
            if options.max_turns and options.max_turns < moves:
                logger.warning(
                    "browser-2048: max_turns=%d leaves %s out of reach: about %d moves are needed.",
                    options.max_turns,
                    goal,
                    moves,
                )
        return count

    def task_at(self, index: int, split: Split) -> GameTask:
        build = puzzle if self.is_generated else standard_game
        return build(self.options, split, index, self.options.max_turns)

    def instructions(self) -> str:
        thinking = " Think in <think> tags before each call." if self.options.use_thinking else ""
        return (
            "You play 2048 on a 4x4 board, which you see in pictures. A move slides every tile as "
            "far as it goes, and two equal tiles that meet merge into their sum, once per move. "
            "After each move that changes the board, a 2 or a 4 appears on an empty cell. Make "
            f"exactly one valid call in every reply; only the first counts.{thinking}"
        )

    def caption(self, task: GameTask, turns_spent: int) -> str:
        return f"Turn {turns_spent + 1}/{task.budget}. The board:"

    async def begin(self, task: GameTask) -> Play:
        game = await Game.start(task.seed, task.board, self.options.headless)
        return Play(game, (game.board,))

    async def step(
        self, task: GameTask, state: Play, tool: str, arguments: Arguments
    ) -> Step[Play]:
        if tool == "done":
            return Step(state, "Game ended.", ends="done")
        if tool == "screenshot":
            return Step(state, "Nothing has changed.", new_picture=True)
        game = await state.game.press(tool)
        if game.board == state.game.board:
            return Step(state, f"No tile can move {tool}. The board is unchanged.")
        ends = (
            "target_reached"
            if highest(game.board) >= task.target
            else "no_moves"
            if game.over
            else None
        )
        return Step(Play(game, (*state.boards, game.board)), f"Moved {tool}.", True, ends)

    async def picture(self, task: GameTask, state: Play) -> bytes:
        return await state.game.picture()

    def judge(self, task: GameTask, state: Play, actions: Sequence[Action]) -> Verdict:
        xml, action = self.options.xml_weight, self.options.action_weight
        format_weights = (
            XML_WEIGHT if xml is None else xml,
            ACTION_WEIGHT if action is None else action,
        )
        return judge_game(task, state.boards, state.game.score, actions, format_weights)

    def standard_weights(self) -> Mapping[str, float]:
        if self.is_generated:  # or quitting at once would beat trying
            return {"task_completion": 1.0}
        return (self.options.weights or Weights()).model_dump()

    def solve(self, task: GameTask, state: Play) -> list[Call]:
        board = state.game.board
        sure = (
            way
            for depth in range(task.moves or 0)
            for way in sure_moves(board, task.target, depth + 1)
        )
        return [Call.of(next(sure, None) or best_move(board))]


ENVIRONMENT = Game2048
