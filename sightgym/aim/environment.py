"""The aim environment. Its state is the number of targets that have gone by."""

import asyncio
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import Field

from sightgym.aim.picture import draw_target, save_clicks
from sightgym.aim.players import BOUNDS, players
from sightgym.aim.rubric import clicks_on, hits, judge_game
from sightgym.aim.tasks import SCREEN, AimTask, Click, generated_game
from sightgym.core.actions import Action, Replies
from sightgym.core.environment import Environment
from sightgym.core.labels import Label
from sightgym.core.options import PointerOptions, Turns
from sightgym.core.players import Player
from sightgym.core.review import Aim, Mark, Review
from sightgym.core.rules import Step, Verdict
from sightgym.core.screen import Screen
from sightgym.core.tasks import TaskSource
from sightgym.errors import UsageError

GAMES = 100


class AimOptions(PointerOptions):
    max_turns: Turns = Field(default=20, description="Targets per game.")
    demo: bool = Field(default=False, description="Save a picture of each click on its target.")
    demo_output: Path = Field(default=Path("demo_output"), description="Where those pictures go.")

    def without_effect(self) -> Mapping[str, str]:
        return {} if self.demo else {"demo_output": "demo=true"}

    def implied(self) -> Mapping[str, Any]:
        return {"screen_size": SCREEN}


class AimLabs(Environment[AimOptions, AimTask, int]):
    """Click red discs."""

    id = "aim-labs"
    aliases = ("aim-labs-env",)
    version = 2
    options_type = AimOptions
    task_type = AimTask
    families = ("discs",)
    expert_families = families
    tools = (Click,)
    bounds = BOUNDS
    screen: Screen

    def __init__(self, options: AimOptions) -> None:
        super().__init__(options)
        self.screen = self.options.screen

    @cached_property
    def source(self) -> TaskSource[AimTask]:
        return self.generated_source(GAMES)

    def prepare(self) -> None:
        if self.options.demo:
            try:
                self.options.demo_output.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise UsageError(f"demo_output: {error}") from None

    def generate(self, label: Label) -> AimTask:
        return generated_game(label, self.screen, self.options.max_turns)

    def instructions(self) -> str:
        return (
            "Each turn you see a picture with one whole red disc. Click it: anywhere on the disc "
            "is a hit. Only the first call of a reply counts, and a reply with no valid click "
            f"is a miss. {self.screen.describe()}"
        )

    def caption(self, task: AimTask, turns_spent: int) -> str:
        return f"Turn {turns_spent + 1}/{task.budget} - Click the target:"

    async def begin(self, task: AimTask) -> int:
        return 0

    async def step(self, task: AimTask, state: int, call: Click) -> Step[int]:
        hit = hits((call.x, call.y), task.targets[state], task.radius)
        return Step(state + 1, "Hit." if hit else "Miss.", new_picture=state + 1 < task.budget)

    def after_refusal(self, state: int, message: str) -> Step[int]:
        return Step(state + 1, message, new_picture=True)

    async def picture(self, task: AimTask, state: int) -> bytes:
        return draw_target(self.screen.size, task, min(state, len(task.targets) - 1))

    def judge(self, task: AimTask, state: int, actions: Sequence[Action]) -> Verdict:
        return judge_game(task, self.screen, actions)

    def standard_weights(self) -> Mapping[str, float]:
        return {"hit_rate": 1.0}

    def solve(self, task: AimTask, state: int) -> list[Click]:
        return [Click.at(task.targets[state])]

    async def conclude(self, task: AimTask, state: int, actions: Sequence[Action]) -> None:
        if self.options.demo:
            output, clicks = self.options.demo_output, clicks_on(self.screen, actions)
            await asyncio.to_thread(save_clicks, output, self.screen.size, task, clicks)

    def review(self, task: AimTask, replies: Replies) -> Review:
        return Review([[Mark("target", "ring", [each], task.radius + 3)] for each in task.targets])

    def aims(self, task: AimTask, replies: Replies) -> list[Aim]:
        return [
            Aim(*spot, *target, task.radius)
            for (action,), target in zip(replies, task.targets)
            for spot in Click.spots(action.arguments)
        ]

    def players(self) -> Sequence[Player]:
        return players(self.source, self.screen)

    def secrets(self, task: AimTask) -> Mapping[str, Hashable]:
        return dict(zip(("column", "row"), self.screen.ninth(*task.targets[0])))
