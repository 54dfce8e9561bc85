"""The geometry environment: its options, its tools and what they do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, get_args

from pydantic import Field

from sightgym.core.environment import Action, Environment, Step, Verdict
from sightgym.core.options import GENERATED_EXAMPLES, PointerOptions, Share, Split, TaskSet, Turns
from sightgym.core.replies import Call
from sightgym.core.screen import Screen
from sightgym.core.tools import Arguments, Tool
from sightgym.errors import Refusal
from sightgym.geometry.canvas import Canvas
from sightgym.geometry.generator import FAMILIES, puzzle_at
from sightgym.geometry.rubric import judge_drawing
from sightgym.geometry.shapes import BOXED, Shape, ToolName
from sightgym.geometry.solver import next_calls
from sightgym.geometry.tasks import STANDARD_TASKS, GeometryTask, standard_task

STANDARD_SCREEN = (1920, 1080)
GENERATED_SCREEN = (672, 672)
STANDARD_BUDGET = 10
SHORTEST_DRAG = 10  # px; Excalidraw takes a shorter line for a click

SELECT_TOOL = Tool(
    "select_tool",
    "Choose what to draw: rectangle, ellipse, diamond, arrow, line or freedraw. A square is a "
    "rectangle and a circle an ellipse. The tool stays selected.",
    word="name",
    choices=get_args(ToolName),
    aliases={"tool": "name", "tool_name": "name"},
)
DRAW_SHAPE = Tool(
    "draw_shape",
    "Drag from (x1, y1) to (x2, y2) with the selected tool. These are opposite corners of a "
    "shape's bounding box, the ends of a line, or an arrow's tail and tip.",
    coordinates=("x1", "y1", "x2", "y2"),
    aliases={
        **dict.fromkeys(("start", "from", "start_coordinate", "coordinates", "bbox"), "x1"),
        **dict.fromkeys(("end", "to", "end_coordinate", "coordinate"), "x2"),
    },
)
UNDO = Tool("undo", "Remove the last shape that you drew.")
SUBMIT = Tool("submit", "Finish, and have the canvas scored.")


class GeometryOptions(PointerOptions):
    FAMILIES: ClassVar[tuple[str, ...]] = tuple(FAMILIES)

    tasks: TaskSet = Field(default="standard", description="standard (35 tasks) or generated.")
    tolerance: Share = Field(
        default=0.1, description="A square or circle has shorter / longer side >= 1 - tolerance."
    )
    max_turns: Turns | None = Field(
        default=None, description="Tool calls per task: 10, or a generated task's solution plus 4."
    )
    headless: bool = Field(default=True, description="false shows the drawing in a window.")

    def idle(self) -> Mapping[str, str]:
        if self.tasks == "generated":
            return {"tolerance": 'tasks="standard" (difficulty sets generated tolerances)'}
        return dict.fromkeys(("seed", "split", "difficulty", "families"), 'tasks="generated"')


@dataclass(frozen=True)
class Drawing:
    canvas: Canvas
    tool: ToolName | None = None

    async def drag(self, screen: Screen, x1: int, y1: int, x2: int, y2: int) -> "Drawing":
        if self.tool is None:
            raise Refusal("No tool is selected. Call select_tool first.")
        start, end = screen.locate(x1, y1), screen.locate(x2, y2)
        if Shape.dragged(self.tool, start, end).narrowest < SHORTEST_DRAG:
            measure = "width and height" if self.tool in BOXED else "length"
            raise Refusal(
                f"Too small: its {measure} must be at least {screen.length(SHORTEST_DRAG)}."
            )
        return replace(self, canvas=await self.canvas.drag(self.tool, start, end))


class Geometry(Environment[GeometryOptions, GeometryTask, Drawing]):
    """Draw geometry on real Excalidraw."""

    id = "excaligym-geometry"
    version = 1
    options_type = GeometryOptions
    task_type = GeometryTask
    generated: ClassVar = {"tasks": "generated"}
    many_calls_per_reply = True
    silence_ends = True
    screen: Screen

    def __init__(self, options: GeometryOptions) -> None:
        super().__init__(options)
        size = GENERATED_SCREEN if self.is_generated else STANDARD_SCREEN
        self.screen = Screen(*(options.screen_size or size), options.coordinates)
        self.tools = (SELECT_TOOL, DRAW_SHAPE, *[UNDO] * self.is_generated, SUBMIT)

    def count_tasks(self) -> int:
        if self.is_generated:
            return self.options.num_examples or GENERATED_EXAMPLES
        return len(STANDARD_TASKS[: self.options.num_examples])

    def task_at(self, index: int, split: Split) -> GeometryTask:
        options = self.options
        if self.is_generated:
            return puzzle_at(options, split, index, self.screen, options.max_turns).task
        budget = options.max_turns or STANDARD_BUDGET
        return standard_task(index, self.screen, options.tolerance, budget)

    def instructions(self) -> str:
        return (
            "You draw on an Excalidraw canvas, and see a picture of it after each change. Select "
            "a tool, drag to draw, and submit when the drawing is finished. A reply may hold "
            "several calls. Each spends one of your tool calls, even a refused one, and a reply "
            "with no call ends the task."
        )

    def caption(self, task: GeometryTask, turns_spent: int) -> str:
        return "The canvas:"

    async def begin(self, task: GeometryTask) -> Drawing:
        blank = Canvas.blank(self.screen.size, self.options.headless)
        return Drawing(await blank.starting_with(task.given))

    async def step(
        self, task: GeometryTask, state: Drawing, tool: str, arguments: Arguments
    ) -> Step[Drawing]:
        if tool == SELECT_TOOL.name:
            return Step(replace(state, tool=arguments["name"]), f"Selected {arguments['name']}.")
        if tool == DRAW_SHAPE.name:
            drawing = await state.drag(self.screen, **arguments)
            return Step(drawing, f"Drew the {state.tool}.", new_picture=True)
        if tool == UNDO.name:
            if state.canvas.before is None:
                raise Refusal("You have drawn nothing to undo.")
            canvas = await state.canvas.before.shown()
            return Step(replace(state, canvas=canvas), "Removed your last shape.", new_picture=True)
        return Step(state, "Submitted.", ends="submitted")

    async def picture(self, task: GeometryTask, state: Drawing) -> bytes:
        return state.canvas.picture

    def judge(self, task: GeometryTask, state: Drawing, actions: Sequence[Action]) -> Verdict:
        return judge_drawing(task.goal, state.canvas.drawn)

    def standard_weights(self) -> Mapping[str, float]:
        return {"shape_correctness": 1.0}

    def solve(self, task: GeometryTask, state: Drawing) -> list[Call]:
        return next_calls(task.solution[len(state.canvas.drawn) :], state.tool, self.screen)


ENVIRONMENT = Geometry
