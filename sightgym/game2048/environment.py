"""The 2048 environment. Its state is the game, and every board so far."""

import logging
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sightgym.core.actions import Action, Replies
from sightgym.core.environment import Environment
from sightgym.core.labels import Label
from sightgym.core.players import Player
from sightgym.core.review import Review
from sightgym.core.rules import Step, Verdict
from sightgym.core.tasks import TaskSource
from sightgym.core.tools import Tool
from sightgym.game2048.game import Game
from sightgym.game2048.model import Board, highest
from sightgym.game2048.options import GameOptions
from sightgym.game2048.players import BOUNDS, players
from sightgym.game2048.review import review
from sightgym.game2048.rubric import judge_game
from sightgym.game2048.solver import best_move
from sightgym.game2048.tasks import FAMILIES, GameTask, moves_needed, puzzle, standard_games
from sightgym.game2048.tools import SLIDES, Done, Screenshot

logger = logging.getLogger("sightgym")


@dataclass(frozen=True)
class GameState:
    game: Game
    boards: tuple[Board, ...]
    """The first, and then the board after each turn."""

    def after_turn(self, game: Game | None = None) -> "GameState":
        game = game or self.game
        return GameState(game, (*self.boards, game.board))


class Game2048(Environment[GameOptions, GameTask, GameState]):
    """Play 2048 in a browser, from screenshots."""

    id = "browser-2048"
    aliases = ("hud-browser-2048",)
    version = 2
    options_type = GameOptions
    task_type = GameTask
    families = FAMILIES
    expert_families = ("set_up",)
    tools = (*SLIDES.values(), Screenshot, Done)
    bounds = BOUNDS

    @classmethod
    def demos(cls) -> Mapping[str, Mapping[str, Any]]:
        return {"2048": {}}

    @cached_property
    def source(self) -> TaskSource[GameTask]:
        if self.options.is_generated:
            return self.generated_source()
        return standard_games(self.options)

    def prepare(self) -> None:
        budget = self.options.max_turns
        labels = self.labels if self.options.is_generated else None
        for goal, moves in moves_needed(labels, self.source.count).items():
            if budget and budget < moves:
                words = "%s: max_turns=%d leaves %s out of reach: about %d moves are needed."
                logger.warning(words, self.id, budget, goal, moves)

    def generate(self, label: Label) -> GameTask:
        return puzzle(label, self.options.max_turns)

    def instructions(self) -> str:
        return (
            "You play 2048 on a 4x4 board, which you see in pictures. A move slides every tile as "
            "far as it goes, and two equal tiles that meet merge into their sum, once per move. "
            "After each move that changes the board, a 2 or a 4 appears on an empty cell, unless "
            "the task says otherwise. Make exactly one valid call in every reply; only the first "
            "counts."
        )

    def addendum(self) -> str | None:
        return "Think in <think> tags before each call." if self.options.use_thinking else None

    def caption(self, task: GameTask, turns_spent: int) -> str:
        return f"Turn {turns_spent + 1}/{task.budget}. The board:"

    async def begin(self, task: GameTask) -> GameState:
        game = await Game.start(task.seed, task.board, self.options.headless)
        return GameState(game, (game.board,))

    async def step(self, task: GameTask, state: GameState, call: Tool) -> Step[GameState]:
        if isinstance(call, Done):
            return Step(state.after_turn(), "Game ended.", ends="done")
        if isinstance(call, Screenshot):
            return Step(state.after_turn(), "Nothing has changed.", new_picture=True)
        way = call.NAME
        game = await state.game.press(way, task.new_tiles)
        if game.board == state.game.board:
            return Step(state.after_turn(), f"No tile can move {way}. The board is unchanged.")
        ends = "no_moves" if game.over else None
        if highest(game.board) >= task.target:
            ends = "target_reached"
        return Step(state.after_turn(game), f"Moved {way}.", new_picture=True, ends=ends)

    def after_refusal(self, state: GameState, message: str) -> Step[GameState]:
        return Step(state.after_turn(), message)

    async def picture(self, task: GameTask, state: GameState) -> bytes:
        return await state.game.picture()

    def judge(self, task: GameTask, state: GameState, actions: Sequence[Action]) -> Verdict:
        return judge_game(task, state.boards, state.game.score, actions, self.options)

    def standard_weights(self) -> Mapping[str, float]:
        weights = self.options.weights  # puzzles have none, or quitting at once would beat trying
        return weights.model_dump() if weights else {"task_completion": 1.0}

    def solve(self, task: GameTask, state: GameState) -> list[Tool]:
        board = state.game.board
        return [SLIDES[task.sure_move(board) or best_move(board)]()]

    def review(self, task: GameTask, replies: Replies) -> Review:
        return review(replies)

    def players(self) -> Sequence[Player]:
        return players(self.source, self.tasks)

    def secrets(self, task: GameTask) -> Mapping[str, Hashable]:
        return {"first move": task.board and task.sure_move(task.board)}
