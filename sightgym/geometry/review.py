"""Each drag against the reference solution."""

from typing import Literal

import shapely

from sightgym.core.actions import Replies
from sightgym.core.review import Aim, Mark, Review
from sightgym.core.screen import Screen
from sightgym.geometry.shapes import Shape, ToolName
from sightgym.geometry.tasks import GeometryTask
from sightgym.geometry.tools import DrawPath, DrawShape, SelectTool, Undo

NEAR = 20  # px between the centres of a drag and of the solution


def review(screen: Screen, task: GeometryTask, replies: Replies) -> Review:
    tool: ToolName = "line"
    strokes: list[tuple[int, Shape]] = []  # each with the number of its reply
    standing: list[int] = []
    for number, reply in enumerate(replies):
        for action in (each for each in reply if not each.refused):
            if action.tool == SelectTool.NAME:
                tool = action.arguments["name"]
            elif action.tool == Undo.NAME:
                standing.pop()
            elif action.tool == DrawShape.NAME:
                ends = DrawShape.called_with(action.arguments, screen).pixels
                standing.append(len(strokes))
                strokes.append((number, Shape.dragged(tool, *ends)))
            elif action.tool == DrawPath.NAME:
                points = DrawPath.called_with(action.arguments, screen).pixels
                standing.append(len(strokes))
                strokes.append((number, Shape.path(points)))
    targets = [_mark("target", shape) for shape in task.solution]
    marks = [list(targets) for _ in replies]
    for at, (number, shape) in enumerate(strokes):
        marks[number].append(_mark("action" if at in standing else "undone", shape))
    return Review(marks)


def aims(task: GeometryTask, replies: Replies) -> list[Aim]:
    if not task.given or len(task.solution) != 1:  # the scene does not fix one place
        return []
    drags = (DrawShape.spots(action.arguments) for reply in replies for action in reply)
    return [
        Aim((x1 + x2) / 2, (y1 + y2) / 2, *task.solution[0].centre, NEAR)
        for (x1, y1), (x2, y2) in filter(None, drags)
    ]


def _mark(role: Literal["target", "action", "undone"], shape: Shape) -> Mark:
    points = shapely.get_coordinates(shape.outline.simplify(0.3)).round(1).tolist()
    return Mark(role, "arrow" if shape.type == "arrow" else "line", points)
