"""The answer against the reference, line by line."""

from difflib import unified_diff

from sightgym.core.actions import Replies
from sightgym.core.review import Review
from sightgym.tree.format import lines_of
from sightgym.tree.rubric import most_lines
from sightgym.tree.tasks import TreeTask


def review(task: TreeTask, replies: Replies) -> Review:
    right = lines_of(task.reference)
    answer = "".join(action.arguments.get("tree", "") for reply in replies for action in reply)
    given = lines_of(answer)[: most_lines(right)]
    changes = list(unified_diff(right, given, n=len(right), lineterm=""))[3:]  # without headers
    return Review(diff=changes or [f" {line}" for line in right])
