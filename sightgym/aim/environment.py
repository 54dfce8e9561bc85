"""The aim environment. Its state is the number of targets that have gone by."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from pydantic import Field

from sightgym.aim.picture import draw_target, save_clicks
from sightgym.aim.rubric import OTHER, clicks_on, hits, judge_game
from sightgym.aim.solver import click_at
from sightgym.aim.tasks import AimTask, game_at
from sightgym.core.environment import Action, Environment, Step, Verdict
from sightgym.core.options import PointerOptions, Split, Turns
from sightgym.core.replies import Call
from sightgym.core.screen import Screen, clearly_more
from sightgym.core.tools import Arguments, Tool
from sightgym.errors import UsageError

SCREEN = (1024, 768)
GAMES = 100

CLICK = Tool(
    "click",
    "Click at (x, y).",
    coordinates=("x", "y"),
    aliases=dict.fromkeys(("coordinate", "coordinates", "point", "point_2d", "position"), "x"),
)

logger = logging.getLogger("sightgym")


class AimOptions(PointerOptions):
    FAMILIES: ClassVar[tuple[str, ...]] = ("discs",)

    max_turns: Turns = Field(default=20, description="Targets per game.")
    demo: bool = Field(default=False, description="Save a picture of each click on its target.")
    demo_output: Path = Field(default=Path("demo_output"), description="Where those pictures go.")

    def idle(self) -> Mapping[str, str]:
        return {} if self.demo else {"demo_output": "demo=true"}


class AimLabs(Environment[AimOptions, AimTask, int]):
    """Click red discs."""

    id = "aim-labs"
    version = 1
    options_type = AimOptions
    task_type = AimTask
    tools = (CLICK,)
    screen: Screen

    def __init__(self, options: AimOptions) -> None:
        super().__init__(options)
        self.screen = Screen(*(options.screen_size or SCREEN), options.coordinates)
        self._hits = self._hits_otherwise = 0.0
        self._warned = False

    def count_tasks(self) -> int:
        if self.options.demo:  # a folder that cannot be made should fail at load, not in a rollout
            try:
                self.options.demo_output.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise UsageError(f"demo_output: {error}") from None
        return self.options.num_examples or GAMES

    def task_at(self, index: int, split: Split) -> AimTask:
        return game_at(self.options, split, index, self.screen, self.options.max_turns)

    def instructions(self) -> str:
        return (
            "Each turn you see a picture with one red disc. Click it: anywhere on the disc is a "
            "hit. Only the first call of a reply counts, and a reply with no valid click is a "
            f"miss. {self.screen.describe()}"
        )

    def caption(self, task: AimTask, turns_spent: int) -> str:
        return f"Turn {turns_spent + 1}/{task.budget} - Click the target:"

    async def begin(self, task: AimTask) -> int:
        return 0

    async def step(self, task: AimTask, state: int, tool: str, arguments: Arguments) -> Step[int]:
        hit = hits(self.screen.locate(**arguments), task.targets[state], task.radius)
        return Step(state + 1, "Hit." if hit else "Miss.", new_picture=True)

    def after_refusal(self, state: int, message: str) -> Step[int]:
        return Step(state + 1, message, new_picture=True)

    async def picture(self, task: AimTask, state: int) -> bytes:
        target = task.targets[min(state, len(task.targets) - 1)]
        return draw_target(self.screen.size, target, task.radius)

    def judge(self, task: AimTask, state: int, actions: Sequence[Action]) -> Verdict:
        return judge_game(task, self.screen, actions)

    def standard_weights(self) -> Mapping[str, float]:
        return {"hit_rate": 1.0}

    def solve(self, task: AimTask, state: int) -> list[Call]:
        return [click_at(self.screen, task.targets[state])]

    async def conclude(self, task: AimTask, actions: Sequence[Action]) -> None:
        self._watch_for_other_coordinates(judge_game(task, self.screen, actions).metrics)
        if self.options.demo:
            clicks = clicks_on(self.screen, actions)
            await asyncio.to_thread(
                save_clicks, self.options.demo_output, self.screen.size, task, clicks
            )

    def _watch_for_other_coordinates(self, metrics: Mapping[str, float]) -> None:
        self._hits += metrics["total_hits"]
        self._hits_otherwise += metrics["hits_in_other_coordinates"]
        if not self._warned and clearly_more(self._hits_otherwise, self._hits):
            self._warned = True
            logger.warning(
                "aim-labs: the clicks so far make %d hits, but would make %d with "
                'coordinates="%s". The model probably answers in that convention.',
                self._hits,
                self._hits_otherwise,
                OTHER[self.screen.coordinates],
            )


ENVIRONMENT = AimLabs
