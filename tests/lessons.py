"""What the audit's learner is taught, from a task's text alone and so with no browser."""

from sightgym.audit.learner import Lesson


def text_lesson(task, secrets):
    words = task.prompt.lower().split()
    clues = {"budget": task.budget, "length": len(words), **dict.fromkeys(words, True)}
    return Lesson(clues, secrets, [])
