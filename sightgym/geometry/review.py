"""Each drag against the reference solution."""

from typing import Literal

import shapely

from sightgym.core.actions import Replies
from sightgym.core.review import Aim, Mark, Review
from sightgym.core.screen import Screen
from sightgym.geometry.shapes import Shape, ToolName
from sightgym.geometry.tasks import GeometryTask
from sightgym.geometry.tools import DrawShape, SelectTool

NEAR = 20  # px between the centres of a drag and of the solution


def review(screen: Screen, task: GeometryTask, replies: Replies) -> Review:
    tool: ToolName = "line"
    marks = []
    for reply in replies:
        marks.append([_mark("target", shape) for shape in task.solution])
        for action in (each for each in reply if not each.refused):
            if action.tool == SelectTool.NAME:
                tool = action.arguments["name"]
            elif action.tool == DrawShape.NAME:
                ends = DrawShape.called_with(action.arguments, screen).pixels
                marks[-1].append(_mark("action", Shape.dragged(tool, *ends)))
    return Review(marks)


def aims(task: GeometryTask, replies: Replies) -> list[Aim]:
    if not task.given or len(task.solution) != 1:  # the scene does not fix one place
        return []
    drags = (DrawShape.spots(action.arguments) for reply in replies for action in reply)
    return [
        Aim((x1 + x2) / 2, (y1 + y2) / 2, *task.solution[0].centre, NEAR)
        for (x1, y1), (x2, y2) in filter(None, drags)
    ]


def _mark(role: Literal["target", "action"], shape: Shape) -> Mark:
    points = shapely.get_coordinates(shape.region.simplify(0.3)).round(1).tolist()
    return Mark(role, "arrow" if shape.type == "arrow" else "line", points)
