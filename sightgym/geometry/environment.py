"""The geometry environment: its options, its tools and what they do."""

import logging
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

from pydantic import Field

from sightgym.core.actions import Action, Replies
from sightgym.core.environment import Environment
from sightgym.core.labels import Label, Labels
from sightgym.core.options import EXPERT, PointerOptions, Share, TaskSet, Turns
from sightgym.core.players import Player
from sightgym.core.reply_format import ReplyFormat
from sightgym.core.review import Aim, Review
from sightgym.core.rules import Step, Verdict
from sightgym.core.screen import Screen
from sightgym.core.tasks import LazyList, TaskSource
from sightgym.core.tools import Tool
from sightgym.errors import Refusal
from sightgym.geometry.canvas import Canvas
from sightgym.geometry.catalogue import STANDARD_SCREEN
from sightgym.geometry.drawing import Drawing
from sightgym.geometry.generator import puzzle_for
from sightgym.geometry.players import BOUNDS, players
from sightgym.geometry.registry import families
from sightgym.geometry.review import aims, review
from sightgym.geometry.rubric import judge_drawing
from sightgym.geometry.shapes import BOXED, heading
from sightgym.geometry.solver import all_calls, next_calls
from sightgym.geometry.tasks import STANDARD_TASKS, GeometryTask, standard_task
from sightgym.geometry.tools import DrawPath, DrawShape, SelectTool, Submit, Undo

GENERATED_SCREEN = (672, 672)
STANDARD_BUDGET = 10
AMPLE_BUDGET = 30  # no task needs more, so a larger max_turns is not checked

logger = logging.getLogger("sightgym")


class GeometryOptions(PointerOptions):
    GENERATED: ClassVar = {"tasks": "generated"}

    tasks: TaskSet = Field(default="standard", description="standard (35 tasks) or generated.")
    tolerance: Share = Field(
        default=0.1, description="A square or circle has shorter / longer side >= 1 - tolerance."
    )
    max_turns: Turns | None = Field(
        default=None,
        description="Tool calls per task: 10, or what a generated one could need plus 4.",
    )
    headless: bool = Field(default=True, description="false shows the drawing in a window.")

    def without_effect(self) -> Mapping[str, str]:
        if self.is_generated:
            return {"tolerance": 'tasks="standard" (difficulty sets generated tolerances)'}
        return super().without_effect()

    def implied(self) -> Mapping[str, Any]:
        return {"screen_size": GENERATED_SCREEN if self.is_generated else STANDARD_SCREEN}


class Geometry(Environment[GeometryOptions, GeometryTask, Drawing]):
    """Draw geometry on real Excalidraw."""

    id = "excaligym-geometry"
    version = 2
    options_type = GeometryOptions
    task_type = GeometryTask
    bounds = BOUNDS
    screen: Screen

    def __init__(self, options: GeometryOptions) -> None:
        super().__init__(options)
        self.screen = self.options.screen
        extra = (DrawPath, Undo) if options.is_generated else ()
        self.tools = (SelectTool, DrawShape, *extra, Submit)
        self.reply_format = ReplyFormat(options.tool_format, many_calls=True, silence_ends=True)

    @classmethod
    def known_families(cls) -> Sequence[str]:
        return list(families())

    @classmethod
    def demos(cls) -> Mapping[str, Mapping[str, Any]]:
        return {"geometry": {}, "geometry-generated": {"tasks": "generated", "num_examples": 28}}

    @cached_property
    def labels(self) -> Labels:
        expert = [name for name, each in families().items() if EXPERT in each.difficulties]
        outside = [name for name, each in families().items() if not each.built_in]
        return Labels(self.options, self.known_families(), expert, only_when_named=outside)

    @cached_property
    def source(self) -> TaskSource[GeometryTask]:
        options = self.options
        if options.is_generated:
            return self.generated_source()
        settings = self.screen, options.tolerance, options.max_turns or STANDARD_BUDGET
        count = len(STANDARD_TASKS[: options.num_examples])
        return TaskSource.listed(LazyList(count, lambda index: standard_task(index, *settings)))

    def prepare(self) -> None:
        budget = self.options.max_turns
        sample = self.tasks[: len(STANDARD_TASKS)] if budget and budget < AMPLE_BUDGET else []
        needs = [len(all_calls(task.solution)) - 1 for task in sample]  # the budget ends it too
        if budget and (short := sum(calls > budget for calls in needs)):
            words = "%s: max_turns=%d makes %d of the first %d tasks impossible: some need %d."
            logger.warning(words, self.id, budget, short, len(needs), max(needs))

    def generate(self, label: Label) -> GeometryTask:
        return puzzle_for(label, self.screen, self.options.max_turns).task

    def instructions(self) -> str:
        return (
            "You draw on an Excalidraw canvas, and see a picture of it after each change. Select "
            "a tool, drag to draw, and submit when the drawing is finished. A reply may hold "
            "several calls. Each spends one of your tool calls, even a refused one, and a reply "
            "with no call ends the task, as does running out of calls. The canvas is then scored."
        )

    def caption(self, task: GeometryTask, turns_spent: int) -> str:
        return "The canvas:"

    async def begin(self, task: GeometryTask) -> Drawing:
        blank = Canvas.blank(self.screen.size, self.options.headless)
        return Drawing(await blank.starting_with(task.given))

    async def step(self, task: GeometryTask, state: Drawing, call: Tool) -> Step[Drawing]:
        match call:
            case SelectTool(name=name):
                return Step(replace(state, tool=name), f"Selected {name}.")
            case DrawShape():
                drawing = await state.drag(self.screen, *call.pixels)
                return Step(drawing, f"Drew the {state.tool}.", new_picture=True)
            case DrawPath():
                drawing = await state.trace(self.screen, call.pixels)
                return Step(drawing, "Drew the path.", new_picture=True)
            case Undo():
                if state.canvas.before is None:
                    raise Refusal("You have drawn nothing to undo.")
                drawing = replace(state, canvas=await state.canvas.before.shown())
                return Step(drawing, "Removed your last shape.", new_picture=True)
        return Step(state, "Submitted.", ends="submitted")

    async def picture(self, task: GeometryTask, state: Drawing) -> bytes:
        return state.canvas.picture

    def judge(self, task: GeometryTask, state: Drawing, actions: Sequence[Action]) -> Verdict:
        return judge_drawing(task.goal, state.canvas.drawn)

    def standard_weights(self) -> Mapping[str, float]:
        return {"shape_correctness": 1.0}

    def solve(self, task: GeometryTask, state: Drawing) -> list[Tool]:
        return next_calls(task.solution[len(state.canvas.drawn) :], state.tool)

    def review(self, task: GeometryTask, replies: Replies) -> Review:
        return review(self.screen, task, replies)

    def aims(self, task: GeometryTask, replies: Replies) -> list[Aim]:
        return aims(task, replies)

    def players(self) -> Sequence[Player]:
        labels = self.labels if self.options.is_generated else None
        return players(self.source, self.split, labels, self.screen)

    def secrets(self, task: GeometryTask) -> Mapping[str, Hashable]:
        first = task.solution[0]
        column, row = self.screen.ninth(*first.centre)
        middle = self.screen.width / 2, self.screen.height / 2
        # A box has no slope, which its prompt rightly tells. Its bearing stands in for one.
        ends = (middle, first.centre) if first.type in BOXED else first.points
        slope = heading(*ends[:2]) % 180 // 45
        return {"count": len(task.solution), "column": column, "row": row, "slope": slope}
