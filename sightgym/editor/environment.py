"""The editor environment: stock Excalidraw on a live page, judged by its scene."""

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain, islice
from pathlib import Path

from pydantic import Field, field_validator

from sightgym.computer import ACTIONS, Page, PageEnvironment, PageOptions, PageState
from sightgym.core.actions import Action, Replies
from sightgym.core.labels import Label
from sightgym.core.options import Turns
from sightgym.core.players import Player
from sightgym.core.review import Aim, Mark, Review
from sightgym.core.rules import Verdict
from sightgym.core.tools import Tool
from sightgym.editor.elements import WHITE_CANVAS, read_scene, reported, skeleton
from sightgym.editor.families import EXPERT_FAMILIES, FAMILIES
from sightgym.editor.generator import design_for, task_for
from sightgym.editor.players import BOUNDS, players
from sightgym.editor.rubric import judge_scene
from sightgym.editor.shapes import Box, Shape
from sightgym.editor.tasks import DEGREES, PIXELS, SCREEN, EditorTask

FOLDER = Path(__file__).with_name("page")
MEGABYTES = 80  # with its share of the garbage that awaits collection
CANVASES = ".excalidraw__canvas"
STANDARD = {action.NAME: action for action in ACTIONS}
RULES = (
    "The screen shows Excalidraw, a whiteboard. Only the drawing is judged, as it stands when you "
    "finish or run out of turns, so use the toolbar, panels, menus and shortcuts as you like. The "
    "panel on the left opens when something is selected, and scrolls. Search is turned off. The "
    "given arrows are attached to their shapes. An arrow attaches when its end is dropped on a "
    "shape's outline. "
    "Shapes are described as they are at the start. A colour's name allows any shade of it: the "
    "palette's red background looks pink, or brown in the dark theme. Text must match exactly. "
    f"Positions and sizes count to within {PIXELS} pixels of the canvas, and angles to within "
    f"{DEGREES}°. What you draw may have any visible style that the task leaves open. What "
    "Excalidraw changes along with an edit, such as attached arrows and a label's colour, does no "
    "harm, and nor do selecting, scrolling and zooming."
)


class EditorOptions(PageOptions):
    max_turns: Turns | None = Field(
        default=None, description="Calls per task. Unset: 15, 35, 65 or 110, by difficulty."
    )

    @field_validator("screen_size")
    @classmethod
    def _keep_the_layout(cls, size: tuple[int, int] | None) -> tuple[int, int] | None:
        if size not in (None, SCREEN):
            raise ValueError(f"the scenes are laid out for {list(SCREEN)} only")
        return size


class Editor(PageEnvironment[EditorOptions, EditorTask]):
    """Edit diagrams in the whole of Excalidraw, by mouse and keyboard."""

    id = "excaligym-editor"
    version = 2
    options_type = EditorOptions
    task_type = EditorTask
    families = tuple(FAMILIES)
    expert_families = EXPERT_FAMILIES
    bounds = BOUNDS

    def generate(self, label: Label) -> EditorTask:
        return task_for(label, self.options.max_turns)

    def instructions(self) -> str:
        return f"{super().instructions()}\n\n{RULES}"

    def page(self, task: EditorTask) -> Page:
        skeletons = [skeleton(shape) for shape in task.shapes]
        data = {"skeletons": skeletons, "theme": task.theme, "searchable": task.searchable}
        return Page(
            folder=FOLDER, data=data, in_place=True, megabytes=MEGABYTES, drawn_on_demand=CANVASES
        )

    def judge(self, task: EditorTask, state: PageState, actions: Sequence[Action]) -> Verdict:
        before, after = read_scene(state.started), read_scene(reported(state.started, state.report))
        new_canvas = state.report["canvas"] != WHITE_CANVAS
        return judge_scene(task.goals, before, after, state.answer or "", new_canvas)

    def solve(self, task: EditorTask, state: PageState) -> list[Tool]:
        """A call at a time, so that each is made in sight of what it clicks."""
        calls = [STANDARD[name].model_validate(arguments) for name, arguments in task.solution]
        steps_after = accumulate(len(self.worded(call)) for call in calls)
        return [next((c for c, steps in zip(calls, steps_after) if steps > state.steps), calls[-1])]

    def review(self, task: EditorTask, replies: Replies) -> Review:
        """On the first picture, since the view may move after it."""
        boxes = [each.bounds.grown(6).corners for each in _concerned(task)]
        return Review([[Mark("target", "line", [*box, box[0]]) for box in boxes]])

    def aims(self, task: EditorTask, replies: Replies) -> list[Aim]:
        """The first point, where it can only be meant for one shape."""
        name, arguments = task.solution[0]
        shapes, spots = _concerned(task), STANDARD[name].spots(arguments)
        if len(shapes) != 1 or not spots or not shapes[0].box.holds(Box(*spots[0], 0, 0)):
            return []
        made = (
            spot
            for action in chain(*replies)
            if action.tool
            for spot in self.tool_named[action.tool].spots(action.arguments)
        )
        box = shapes[0].box
        return [Aim(*spot, *box.centre, max(box.width, box.height) / 2) for spot in islice(made, 1)]

    def players(self) -> Sequence[Player]:
        return players(lru_cache(64)(lambda index: design_for(self.labels.at(index, self.split))))

    def secrets(self, task: EditorTask) -> Mapping[str, Hashable]:
        answer = task.goals[0].answer
        secrets: dict[str, Hashable] = {"answer": answer} if answer else {}
        # The smallest, since a zone's place is less telling, and their order follows their places.
        for shape in sorted(_concerned(task), key=lambda shape: (shape.height, shape.text))[:1]:
            column, row = self.screen.ninth(*shape.box.centre)
            secrets |= {"column": column, "row": row}
        return secrets


def _concerned(task: EditorTask) -> list[Shape]:
    """The given shapes that are to change, be joined or be drawn into."""
    given = {shape.id: shape for shape in task.shapes}
    wants = [want for goal in task.goals for want in goal.wants]
    ids = (
        id
        for want in wants
        for id in (want.id, want.inside, want.has.get("start"), want.has.get("end"))
    )
    return [given[id] for id in dict.fromkeys(ids) if id in given]
