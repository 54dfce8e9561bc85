"""Each drag against the reference solution."""

from collections.abc import Sequence
from typing import Literal

import shapely

from sightgym.core.environment import Action
from sightgym.core.review import Aim, Mark, Review
from sightgym.geometry.environment import DRAW_SHAPE, SELECT_TOOL, Geometry
from sightgym.geometry.shapes import Shape, ToolName
from sightgym.geometry.tasks import GeometryTask

NEAR = 20  # px between the centres of a drag and of the solution


def review(
    environment: Geometry, task: GeometryTask, replies: Sequence[Sequence[Action]]
) -> Review:
    screen = environment.screen
    tool: ToolName = "line"
    marks, aims = [], []
    for reply in replies:
        marks.append([_mark("target", shape) for shape in task.solution])
        for action in reply:
            if action.tool == SELECT_TOOL.name and not action.refused:
                tool = action.arguments["name"]
            elif action.tool == DRAW_SHAPE.name and action.arguments:
                x1, y1, x2, y2 = (action.arguments[name] for name in DRAW_SHAPE.coordinates)
                drag = Shape.dragged(tool, screen.to_pixels(x1, y1), screen.to_pixels(x2, y2))
                marks[-1].append(_mark("action", drag))
                if task.given and len(task.solution) == 1:  # the scene fixes the place
                    aims.append(Aim((x1 + x2) / 2, (y1 + y2) / 2, *task.solution[0].centre, NEAR))
    return Review(marks, aims)


def _mark(role: Literal["target", "action"], shape: Shape) -> Mark:
    points = shapely.get_coordinates(shape.region.simplify(0.3)).round(1).tolist()
    return Mark(role, "arrow" if shape.type == "arrow" else "line", points)
