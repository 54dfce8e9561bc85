"""The widgets environment. The page reports what has changed, and Python judges that."""

import logging
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from pydantic import Field, model_validator

from sightgym.computer import Page, PageEnvironment, PageOptions, PageState
from sightgym.computer.environment import SCREEN
from sightgym.core.actions import Action, Replies
from sightgym.core.labels import Label
from sightgym.core.options import Share, Turns
from sightgym.core.players import Player
from sightgym.core.review import Aim, Review
from sightgym.core.rules import Verdict
from sightgym.core.tools import Tool
from sightgym.widgets.families import FAMILIES
from sightgym.widgets.generator import task_for
from sightgym.widgets.players import BOUNDS, players
from sightgym.widgets.review import aims, review
from sightgym.widgets.rubric import IMPOSSIBLE, judge_page
from sightgym.widgets.solver import next_call
from sightgym.widgets.tasks import PRESSED, WidgetTask

logger = logging.getLogger("sightgym")

ONE_ACTION = [name for name, family in FAMILIES.items() if family.takes_one_action]
LARGEST_SCREEN = (1920, 1200)
PAGE = Path(__file__).with_name("page")
RULES = (
    "Do what is asked, and change nothing else. Names in a request are exact. You may scroll, "
    "search, sort, filter, and open tabs, menus and lists, and you may close a dialog without "
    "agreeing to it. Any other button or link takes effect at once and ends the task. If the "
    "request cannot be met, because something that it needs is missing or disabled, finish "
    f'with the answer "{IMPOSSIBLE}".'
)


class WidgetOptions(PageOptions):
    max_turns: Turns | None = Field(
        default=None, description="Calls per task. Unset: 4 for one action, up to 24 for several."
    )
    impossible: Share = Field(
        default=0.025, description="The share of requests that cannot be met."
    )

    def implied(self) -> Mapping[str, Any]:
        return {**super().implied(), **({"families": ONE_ACTION} if self.max_turns == 1 else {})}

    @model_validator(mode="after")
    def _refuse_a_screen_that_pages_do_not_fit(self) -> Self:
        sides = zip(SCREEN, self.screen_size or (), LARGEST_SCREEN)
        if not all(least <= side <= most for least, side, most in sides):
            raise ValueError(f"screen_size must be from {[*SCREEN]} to {[*LARGEST_SCREEN]}")
        return self


class Widgets(PageEnvironment[WidgetOptions, WidgetTask]):
    """Use generated interfaces: buttons, tables, forms, menus and drags."""

    id = "browser-widgets"
    options_type = WidgetOptions
    task_type = WidgetTask
    families = expert_families = tuple(FAMILIES)
    bounds = BOUNDS

    @classmethod
    def demos(cls) -> Mapping[str, Mapping[str, Any]]:
        return {cls.id: {"num_examples": 6, "families": list(FAMILIES)[::4]}}

    def prepare(self) -> None:
        turns, chosen = self.options.max_turns, self.labels.families[self.split]
        several = (name for name in chosen if name not in ONE_ACTION)
        if turns and (short := [name for name in several if turns < FAMILIES[name].turns]):
            words = "%s: max_turns=%d may be too few to finish tasks of %s."
            logger.warning(words, self.id, turns, ", ".join(short))

    def generate(self, label: Label) -> WidgetTask:
        return task_for(label, self.screen.size, self.options.impossible, self.options.max_turns)

    def instructions(self) -> str:
        return f"{super().instructions()}\n\n{RULES}"

    def page(self, task: WidgetTask) -> Page:
        data = {"html": task.html, "watch": task.watched}
        return Page(folder=PAGE, data=data, in_place=True, megabytes=25)

    def is_over(self, task: WidgetTask, state: PageState) -> bool:
        return PRESSED in state.report["changes"]

    def judge(self, task: WidgetTask, state: PageState, actions: Sequence[Action]) -> Verdict:
        return judge_page(task, state.report["changes"], state.answer)

    def solve(self, task: WidgetTask, state: PageState) -> Sequence[Tool]:
        return [next_call(task, state.report)]

    def review(self, task: WidgetTask, replies: Replies) -> Review:
        return review(task, replies)

    def aims(self, task: WidgetTask, replies: Replies) -> Sequence[Aim]:
        return aims(task, replies, self.tool_named)

    def players(self) -> Sequence[Player]:
        return players(self.screen)

    def secrets(self, task: WidgetTask) -> Mapping[str, Hashable]:
        return {"possible": task.possible}
