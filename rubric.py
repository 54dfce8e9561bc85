"""Geometry's rubric. The wheel leaves this file out: use `sightgym.geometry.rubric`."""

from sightgym.geometry.rubric import Goal, Group, judge_drawing

__all__ = ["Goal", "Group", "judge_drawing"]
