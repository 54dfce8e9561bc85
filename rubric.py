"""The geometry environment's rubric. Not installed: import it from `sightgym.geometry`."""

from sightgym.geometry.rubric import Goal, Group, judge_drawing

__all__ = ["Goal", "Group", "judge_drawing"]
