"""The base class of page environments."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self, TypeVar, cast

from pydantic import Field, model_validator

from sightgym.browser.host import with_player
from sightgym.browser.moment import Moment
from sightgym.browser.script import Opening, Page
from sightgym.computer.actions import Done
from sightgym.computer.dialects import DIALECTS, DialectName
from sightgym.computer.dialects.dialect import Standard
from sightgym.computer.gestures import gesture_for
from sightgym.core.actions import Action
from sightgym.core.environment import Environment
from sightgym.core.options import PointerOptions
from sightgym.core.reply_format import ReplyFormat
from sightgym.core.rules import Step, TaskT
from sightgym.core.screen import Coordinates, Point, Screen
from sightgym.core.tools import Tool

SCREEN = (1120, 672)


class PageOptions(PointerOptions):
    headless: bool = Field(default=True, description="false shows the pages in windows.")
    dialect: DialectName = Field(
        default="standard",
        description="The form of the actions: standard, qwen, ui-tars or claude.",
    )
    coordinates: Coordinates | None = Field(  # type: ignore[assignment]
        default=None,
        description="pixels, normalized, normalized_yx or percent. Unset: the dialect's.",
    )

    @model_validator(mode="after")
    def _suit_the_dialect(self) -> Self:
        if self.dialect == "ui-tars" and self.tool_format != "native":
            raise ValueError("tool_format would do nothing: ui-tars has a format of its own")
        return self

    def resolved(self) -> Self:
        coordinates = self.coordinates or DIALECTS[self.dialect].coordinates
        return super().resolved().model_copy(update={"coordinates": coordinates})

    def implied(self) -> Mapping[str, Any]:
        return {"screen_size": SCREEN}


OptionsT = TypeVar("OptionsT", bound=PageOptions)


@dataclass(frozen=True)
class PageState:
    moment: Moment
    started: Any
    """What the module's `start` gave."""
    cursor: Point = (0, 0)
    answer: str | None = None
    """What `done` was given, once it has been called."""

    @property
    def report(self) -> Any:
        """What the module's `report` gave after the last action. It must not be changed."""
        return self.moment.sight.report

    @property
    def steps(self) -> int:
        """How many actions have reached the page."""
        return self.moment.steps


class PageEnvironment(Environment[OptionsT, TaskT, PageState]):
    """A subclass gives `generate`, `page` and `judge`, and `solve` if it can."""

    screen: Screen
    zoom = 1
    """How many pixels of the picture each of the page's own takes."""
    seconds_per_action: ClassVar[float] = 0.5
    """The virtual time that passes after the start and after each action."""

    def __init__(self, options: OptionsT) -> None:
        super().__init__(options)
        self.screen = self.options.screen
        self.dialect = DIALECTS[options.dialect]
        self.tools = self.dialect.tools

    @abstractmethod
    def page(self, task: TaskT) -> Page: ...

    def is_over(self, task: TaskT, state: PageState) -> bool:
        """Whether the page ends the episode here, as `done` and the budget also do."""
        return False

    @cached_property
    def reply_format(self) -> ReplyFormat:
        return self.dialect.reply_format(ReplyFormat(self.options.tool_format, many_calls=True))

    def worded(self, call: Tool) -> Sequence[Tool]:
        return self.dialect.wording(cast(Standard, call))

    def instructions(self) -> str:
        return (
            "You use a computer with its mouse and keyboard, and see its screen after each reply. "
            "A reply may hold several calls, and each uses up one turn. Time passes only when you "
            f"act or wait. {self.dialect.instructions} {self.screen.describe()}"
        )

    def caption(self, task: TaskT, turns_spent: int) -> str:
        return f"Turns left: {task.budget - turns_spent}."

    async def begin(self, task: TaskT) -> PageState:
        size = self.screen.width // self.zoom, self.screen.height // self.zoom
        headless = self.options.headless
        opening = Opening(self.page(task), task.id, size, self.zoom, self._pause, headless)
        moment = await with_player(headless, lambda player: player.start(opening))
        return PageState(moment, moment.sight.started)

    async def step(self, task: TaskT, state: PageState, call: Tool) -> Step[PageState]:
        call = self.dialect.understand(call, state.cursor)
        if isinstance(call, Done):
            return Step(replace(state, answer=call.answer), "Done.", ends="done")
        gesture = gesture_for(call, self.screen, self.zoom, self._pause)
        moment = await with_player(
            self.options.headless, lambda player: player.perform(state.moment, gesture)
        )
        state = replace(state, moment=moment, cursor=[state.cursor, *call.pixels][-1])
        return Step(
            state,
            " ".join(moment.sight.notes) or "OK.",
            new_picture=True,
            ends="finished" if self.is_over(task, state) else None,
            observed=state.report,
        )

    async def picture(self, task: TaskT, state: PageState) -> bytes:
        return await with_player(self.options.headless, lambda player: player.picture(state.moment))

    async def conclude(self, task: TaskT, state: PageState, actions: Sequence[Action]) -> None:
        await with_player(self.options.headless, lambda player: player.finish(state.moment))

    @property
    def _pause(self) -> int:
        return max(1, round(self.seconds_per_action * 1000))
