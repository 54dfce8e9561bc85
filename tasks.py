"""The geometry environment's tasks. Not installed: import them from `sightgym.geometry`."""

from sightgym.geometry.tasks import STANDARD_TASKS, GeometryTask, standard_task

__all__ = ["STANDARD_TASKS", "GeometryTask", "standard_task"]
