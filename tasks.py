"""Geometry's tasks. The wheel leaves this file out: use `sightgym.geometry.tasks`."""

from sightgym.geometry.tasks import STANDARD_TASKS, GeometryTask, standard_task

__all__ = ["STANDARD_TASKS", "GeometryTask", "standard_task"]
