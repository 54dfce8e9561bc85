"""The MiniWoB++ environment. Each page is a family, and judges itself."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from sightgym.computer import Page, PageEnvironment, PageOptions, PageState
from sightgym.core.actions import Action
from sightgym.core.labels import Label, Labels
from sightgym.core.options import Integer, Split, Turns
from sightgym.core.rules import Verdict
from sightgym.core.screen import Screen
from sightgym.core.tasks import Task
from sightgym.miniwob import pages

FULL_REWARD = 1 - 1e-9  # some pages add up shares


class MiniWobOptions(PageOptions):
    max_turns: Turns = Field(default=30, description="Actions per episode.")
    zoom: Annotated[Integer, Field(ge=1, le=6)] = Field(
        default=3, description="How many times the 160x210 page is enlarged."
    )

    @property
    def flights(self) -> set[bool]:
        """For each page that is named, whether it is an airline's."""
        choices = (
            [each] if isinstance(each, str) else each or []
            for each in (self.families, self.holdout)
        )
        return {pages.is_flight(name) for names in choices for name in names}

    @property
    def screen(self) -> Screen:
        width, height = pages.FLIGHT_SIZE if any(self.flights) else pages.SIZE
        return Screen(width * self.zoom, height * self.zoom, self.coordinates or "pixels")

    def implied(self) -> Mapping[str, Any]:
        return {}

    def without_effect(self) -> Mapping[str, str]:
        return {"difficulty": "another environment", "screen_size": "to be given as zoom"}

    @model_validator(mode="after")
    def _have_one_size(self) -> Self:
        if len(self.flights) > 1 or (any(self.flights) and not self.families):
            raise ValueError("the flight pages are larger, so families must name no others")
        return self


class MiniWobTask(Task):
    seed: int
    mode: Split
    """The package's `data_mode`, in which a few pages differ."""


class MiniWob(PageEnvironment[MiniWobOptions, MiniWobTask]):
    """Use the small web forms and widgets of MiniWoB++."""

    id = "browser-miniwob"
    options_type = MiniWobOptions
    task_type = MiniWobTask

    def __init__(self, options: MiniWobOptions) -> None:
        super().__init__(options)
        self.zoom = options.zoom

    @classmethod
    def known_families(cls) -> Sequence[str]:
        return pages.names()

    @classmethod
    def demos(cls) -> Mapping[str, Mapping[str, Any]]:
        return {}  # a demo is played by the solver, and there is none

    @cached_property
    def labels(self) -> Labels:
        pages.folder()  # says so if the package is missing
        names = pages.names()
        return Labels(self.options, names, only_when_named=set(filter(pages.is_flight, names)))

    def generate(self, label: Label) -> MiniWobTask:
        return MiniWobTask(
            **label.fields,
            prompt="",
            budget=self.options.max_turns,
            seed=label.draw(lambda rng: rng.getrandbits(48)),
            mode=label.split,
        )

    def page(self, task: MiniWobTask) -> Page:
        return pages.page_of(task.family, task.seed, task.mode, self.zoom)

    def prompt(self, task: MiniWobTask, state: PageState) -> str:
        asked: str = state.started
        return f"Search for this flight: {asked}" if pages.is_flight(task.family) else asked

    def is_over(self, task: MiniWobTask, state: PageState) -> bool:
        return bool(state.report["done"])

    def judge(self, task: MiniWobTask, state: PageState, actions: Sequence[Action]) -> Verdict:
        raw = state.report["reward"] or 0  # a page that divides by zero reports null
        if raw >= FULL_REWARD:
            return Verdict(True, 1.0, {"raw_reward": raw})
        why = f"The page gave {raw:g}." if state.report["done"] else "The page was not finished."
        return Verdict(False, max(0.0, raw), {"raw_reward": raw}, why)
