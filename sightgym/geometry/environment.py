"""The geometry environment: its options, its tools and what they do."""

import logging
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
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
from sightgym.core.screen import Point, Screen
from sightgym.core.tasks import LazyList, TaskSource
from sightgym.core.tools import Tool
from sightgym.errors import Refusal
from sightgym.geometry.canvas import Canvas
from sightgym.geometry.generator import puzzle_for
from sightgym.geometry.players import BOUNDS, players
from sightgym.geometry.registry import families
from sightgym.geometry.review import aims, review
from sightgym.geometry.rubric import judge_drawing
from sightgym.geometry.shapes import BOXED, Shape, ToolName, heading
from sightgym.geometry.solver import all_calls, next_calls
from sightgym.geometry.tasks import STANDARD_TASKS, GeometryTask, standard_task
from sightgym.geometry.tools import DrawPath, DrawShape, SelectTool, Submit, Undo

STANDARD_SCREEN = (1920, 1080)
GENERATED_SCREEN = (672, 672)
STANDARD_BUDGET = 10
AMPLE_BUDGET = 30
SHORTEST_DRAG = 10  # px; Excalidraw takes a shorter line for a click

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


@dataclass(frozen=True)
class Drawing:
    canvas: Canvas
    tool: ToolName | None = None

    async def drag(self, screen: Screen, start: Point, end: Point) -> "Drawing":
        if self.tool is None:
            raise Refusal("No tool is selected. Call select_tool first.")
        if Shape.dragged(self.tool, start, end).narrowest < SHORTEST_DRAG:
            measure = "width and height" if self.tool in BOXED else "length"
            raise Refusal(
                f"Too small: its {measure} must be at least {screen.length(SHORTEST_DRAG)}."
            )
        return replace(self, canvas=await self.canvas.drag(self.tool, start, end))

    async def trace(self, screen: Screen, points: Sequence[Point]) -> "Drawing":
        corners = [point for point, _ in groupby(points)]
        if len(corners) < 2 or (path := Shape.path(corners)).outline.length < SHORTEST_DRAG:
            raise Refusal(f"Too small: its length must be at least {screen.length(SHORTEST_DRAG)}.")
        return replace(self, canvas=await self.canvas.trace(path))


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
                return Step(await state.trace(self.screen, call.pixels), "Drew the path.", True)
            case Undo():
                if state.canvas.before is None:
                    raise Refusal("You have drawn nothing to undo.")
                canvas = await state.canvas.before.shown()
                return Step(replace(state, canvas=canvas), "Removed your last shape.", True)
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
